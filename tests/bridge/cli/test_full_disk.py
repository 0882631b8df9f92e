"""A disk that is really full: a small one in memory, which Linux lets any user mount for one process."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest

from tenagain_bridge.rows import EntryRow
from tenagain_bridge.server.tables import create_table
from tenagain_bridge.store import open_store
from tenagain_bridge.store.base import DiskFull
from tenagain_bridge.store.sqlite_folder import _RESERVE_BYTES, WRITE_AHEAD_BYTES
from tests.support.bridge import tenagain

MIB = 1024 * 1024
# The worst case: it is full just when a whole write-ahead log waits to be moved into the database.
DISK_BYTES = _RESERVE_BYTES + 2 * WRITE_AHEAD_BYTES + MIB // 2


def on_a_small_disk(folder, *command):
    mount = f'mount -t tmpfs -o size={DISK_BYTES} none "$0" && exec "$@"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, folder, *command]
    return subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])


def test_deleting_the_table_that_filled_the_disk_gives_the_space_back(tmp_path):
    if not shutil.which("unshare") or on_a_small_disk(tmp_path, "true").returncode:
        pytest.skip("This system has no user namespaces.")
    done = on_a_small_disk(tmp_path, sys.executable, "-m", "tests.bridge.cli.test_full_disk", tmp_path)
    assert done.returncode == 0, done.stderr


async def fill_and_delete(disk):
    async with await open_store(disk / "data") as store:
        await store.enlist(print, print)  # As a running bridge has it open.
        made = [await create_table(store, name, "nwod") for name in ("Culprit", "Friday")]
        culprit, friday = [await store.read(each.table) for each in made]

        async def append(snapshot, number, size):
            body = b"x" + Random(number).randbytes(size)
            assert await store.append(snapshot.number, EntryRow(number, "ana", f"id{number}", body))

        with suppress(DiskFull):
            for number in count(1):
                await append(culprit, number, 50_000)
        with (disk / "another program's").open("wb", buffering=0) as other, suppress(OSError):
            while other.write(bytes(4096)):
                pass
        assert shutil.disk_usage(disk).free == 0

        delete = ("table", "delete", culprit.table, "--yes", "--data", disk / "data")
        await asyncio.to_thread(tenagain, *delete, afresh=True)
        assert shutil.disk_usage(disk).free > WRITE_AHEAD_BYTES  # The write-ahead log and the reserve stay.
        assert [listing.table for listing in await store.tables()] == [friday.table]
        await append(friday, 1, 100)


if __name__ == "__main__":
    asyncio.run(fill_and_delete(Path(sys.argv[1])))
