"""Runs the bridge from a checkout: python3 scripts/run.py [flags of `tenagain serve`]."""

import os
import signal
import subprocess
import sys

from setup import python

if __name__ == "__main__":
    python.prepare(development=False)
    command = [str(python.BIN / "tenagain"), "serve", *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl+C reaches the bridge too, and this process waits for it to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
