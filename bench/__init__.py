"""The benchmark: python3 scripts/bench.py. It needs Linux, for epoll and /proc."""
