"""The bridge's own backups: one for each day on which it ran, renewed hourly while anyone plays."""

import asyncio
import os
import subprocess
import sys
from datetime import date
from pathlib import Path

from tenagain_bridge.server.logs import log
from tenagain_bridge.store.base import Listing, Store, StoreError
from tenagain_bridge.store.sqlite_folder import (
    FILE_NAME,
    backups_of,
    make_private_folder,
    remove_forgotten_drafts,
)

FIRST_SECONDS = 60  # Not at once, so that starting stays quick.
EVERY_SECONDS = 3600
_DATED = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].sqlite3"


class DatedBackups:
    def __init__(self, store: Store, folder: Path, days_kept: int, database: str | None = None) -> None:
        self._database = database or ""
        self._store, self._folder, self._days_kept = store, folder, days_kept
        self._backed_up: list[Listing] = []

    async def keep_making(self) -> None:
        await asyncio.sleep(FIRST_SECONDS)
        while True:
            try:
                await self.make(date.today())
            except (StoreError, OSError) as error:
                log.error("no backup was made", cause=str(error))
            await asyncio.sleep(EVERY_SECONDS)

    async def make(self, today: date) -> None:
        tables = await self._store.tables()
        if tables and tables != self._backed_up:
            await asyncio.to_thread(self._write, today)
            self._backed_up = tables

    def _write(self, today: date) -> None:
        """In a process of its own, because checking every entry would hold up play in this one."""
        file = backups_of(self._folder / FILE_NAME, of_postgres=bool(self._database)) / f"{today}.sqlite3"
        make_private_folder(file.parent)
        remove_forgotten_drafts(file.parent)
        command = ["backup", str(file), "--force", "--data", str(self._folder)]
        done = subprocess.run(
            [sys.executable, "-m", "tenagain_bridge", *command],
            env=os.environ | {"TENAGAIN_DATABASE": self._database},  # Anyone can read a command line.
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
        if done.returncode:
            raise StoreError(done.stderr.strip())
        # Never today's, which a clock that was set back would make the oldest.
        older = sorted((other for other in file.parent.glob(_DATED) if other != file), reverse=True)
        for surplus in older[self._days_kept - 1 :]:
            surplus.unlink(missing_ok=True)
