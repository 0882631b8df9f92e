"""Builds the wheel, the sdist and the module's zip: python3 scripts/build.py [FOLDER], by default dist/."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from setup import ROOT, python, require


def build(folder: Path) -> None:
    """All three take their version from tenagain_bridge.__version__."""
    from tenagain_bridge import __version__
    from tenagain_bridge.server.module_files import module_zip

    require(sys.executable, "-m", "hatchling", "build", "--directory", folder, otherwise="The build failed.")
    (folder / f"tenagain-{__version__}-module.zip").write_bytes(module_zip(None))
    print(*sorted(folder.glob(f"tenagain-{__version__}[-.]*")), sep="\n")


if __name__ == "__main__":
    if not (find_spec("hatchling") and find_spec("tenagain_bridge")):
        python.prepare(development=True)
        sys.exit(subprocess.call([python.PYTHON, *sys.argv]))
    build(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist")
