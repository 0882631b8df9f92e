"""Fetches what the bridge and its tests need into the checkout. It uses the standard library alone."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools"
if sys.platform == "linux" and os.geteuid() == 0 and not all(f.stat().st_mode & 1 for f in TOOLS.parents):
    # Root's tests run PostgreSQL as nobody, who could not enter this checkout.
    TOOLS = Path("/var/cache/tenagain-tools")

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Ten Again needs Python 3.11 or later, and this is {sys.version.split()[0]}. See python.org.")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    try:
        return subprocess.run([*map(str, command)], capture_output=True).returncode == 0
    except OSError:
        return False


def require(*command: object, otherwise: str, cwd: Path = ROOT) -> None:
    """Runs a command quietly. If it fails, shows its output and stops with advice."""
    done = subprocess.run([*map(str, command)], cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')[-4000:]}\n{otherwise}")
