"""The Foundry module's files, its manifest and its zip."""

import io
import json
import zipfile
from functools import cache, lru_cache
from pathlib import Path

from tenagain_bridge import __version__

MANIFEST = "module.json"
ZIP = "module.zip"
_FOLDERS = ("icons", "lang", "scripts", "styles", "table")


@cache
def files() -> dict[str, Path]:
    """By path within the module. A request can name nothing else."""
    package = Path(__file__).resolve().parents[1]
    root = package / "module" if (package / "module").is_dir() else package.parents[1] / "foundry-module"
    found = [root / MANIFEST, *sorted(path for folder in _FOLDERS for path in (root / folder).rglob("*"))]
    return {
        path.relative_to(root).as_posix(): path for path in found if path.is_file() and path.name[0] != "."
    }


def manifest(address: str | None) -> bytes:
    """With a bridge's address, Foundry installs and updates the module from that bridge."""
    fields = json.loads(files()[MANIFEST].read_bytes()) | {"version": __version__}
    if address:
        fields |= {"manifest": f"{address}/{MANIFEST}", "download": f"{address}/{ZIP}"}
    return json.dumps(fields, indent=2).encode()


def module_zip(address: str | None) -> bytes:
    archive = io.BytesIO(_zip_without_manifest())
    with zipfile.ZipFile(archive, "a") as opened:
        _add(opened, MANIFEST, manifest(address))
    return archive.getvalue()


@lru_cache(maxsize=1)
def _zip_without_manifest() -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, path in files().items():
            if name != MANIFEST:
                _add(opened, name, path.read_bytes())
    return archive.getvalue()


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    member = zipfile.ZipInfo(name)  # With no date, so the same files always make the same zip.
    member.external_attr = 0o100644 << 16
    archive.writestr(member, data, zipfile.ZIP_DEFLATED)
