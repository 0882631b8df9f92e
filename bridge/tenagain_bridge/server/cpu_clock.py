"""The CPU that a thread has spent on work of its own."""

import gc
import threading
import time


class CpuClock(threading.local):
    """It stands still during garbage collections, which strike whichever table happens to be at work."""

    _collecting = 0.0

    def start(self) -> None:
        gc.callbacks.append(self._on_collection)

    def stop(self) -> None:
        gc.callbacks.remove(self._on_collection)

    def read(self) -> float:
        return time.thread_time() - self._collecting

    def _on_collection(self, phase: str, _: object) -> None:
        self._collecting += time.thread_time() if phase == "stop" else -time.thread_time()
