"""Unpacks Debian or Ubuntu packages under .tools/, which needs no root and starts no service."""

import shlex
import shutil
from functools import cache
from pathlib import Path

from setup import TOOLS, require, say

UNPACKED = TOOLS / "debian"
WRAPPERS = TOOLS / "bin"
_APT = TOOLS / "apt"
_APT_GET = (
    "apt-get",
    *("-o", f"Dir::State::lists={_APT / 'lists'}"),
    *("-o", f"Dir::Cache={_APT}"),
    *("-o", f"Dir::Cache::archives={_APT / 'archives'}"),
    *("-o", "Debug::NoLocking=1"),
    *("-o", "Acquire::Retries=3"),
)


def available() -> bool:
    return bool(shutil.which("apt-get") and shutil.which("dpkg-deb"))


@cache
def _update() -> None:
    for folder in ("lists", "archives"):
        (_APT / folder / "partial").mkdir(parents=True, exist_ok=True)
    require(*_APT_GET, "update", otherwise="The list of packages could not be fetched. Check the network.")


def unpack(*packages: str, otherwise: str) -> None:
    """Also unpacks those of their dependencies that the system lacks."""
    say(f"Fetching {packages[0]} into {TOOLS}")
    _update()
    flags = ("--yes", "--download-only", "--no-install-recommends")
    require(*_APT_GET, *flags, "satisfy", *packages, otherwise=otherwise)
    for package in (_APT / "archives").glob("*.deb"):
        require("dpkg-deb", "--extract", package, UNPACKED, otherwise=otherwise)
        package.unlink()


def wrap(name: str, *command: object, **variables: object) -> None:
    """Puts `name` in WRAPPERS: a script that runs the command with the unpacked libraries."""
    libraries = [*UNPACKED.glob("lib/*-linux-*"), *UNPACKED.glob("usr/lib/*-linux-*")]
    libraries += UNPACKED.glob("usr/lib/*-linux-*/pulseaudio")
    if libraries:
        variables["LD_LIBRARY_PATH"] = ":".join(map(str, libraries))
    exports = [f"export {key}={shlex.quote(str(value))}" for key, value in variables.items()]
    wrapper = WRAPPERS / name
    wrapper.parent.mkdir(parents=True, exist_ok=True)
    wrapper.write_text("\n".join(["#!/bin/sh", *exports, f'exec {shlex.join(map(str, command))} "$@"\n']))
    wrapper.chmod(0o755)


def pip_wheel() -> Path:
    """Debian's Python comes without pip, and without the means to make one."""
    pattern = "usr/share/python-wheels/pip-*.whl"
    if not [*Path("/").glob(pattern), *UNPACKED.glob(pattern)]:
        unpack("python3-pip-whl", otherwise="Install pip with: sudo apt install python3-venv")
    return max([*Path("/").glob(pattern), *UNPACKED.glob(pattern)])
