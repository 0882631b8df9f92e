"""Runs the commands that arrive together in step: the first phase of each, then the second, and so on.

A whole command runs through more code than a processor can keep in its caches and predict. One phase does
not, so all but the first of a cohort run it nearly twice as fast. One that comes alone waits for nobody.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Generator
from functools import partial

from tenagain_bridge.server.logs import report_fault
from tenagain_bridge.server.services import Services

# Each `yield` ends a phase. One that hands over a future goes on when that, and all that its
# cohort handed over before it, is done.
Errand = Generator[asyncio.Future[bool] | None, None, None]

_COHORT_MAX = 32  # More gain nothing, and the store would wait longer for their entries.
_WORTH_TELLING_SECONDS = 0.001
_ENDED = object()


class Job:
    __slots__ = ("errand", "seconds", "took")

    def __init__(self, errand: Errand, took: Callable[[float], None]) -> None:
        """`took` is told the CPU of any long run of its phases."""
        self.errand, self.took = errand, took
        self.seconds = 0.0


_Stopped = tuple[Job, asyncio.Future[bool]]  # And what it waits for.


class Cohorts:
    def __init__(self, services: Services) -> None:
        self._services = services
        # Apart, so that a cohort's members are at the same place.
        self._new: list[Job] = []
        self._resumed: list[Job] = []

    def start(self, job: Job) -> None:
        self._join(self._new, job)

    def _resume(self, stopped: deque[_Stopped], _: object = None) -> None:
        """The store answers in order and a batch at a time, so one callback serves many."""
        while stopped and stopped[0][1].done():
            self._join(self._resumed, stopped.popleft()[0])
        if stopped:
            stopped[0][1].add_done_callback(partial(self._resume, stopped))

    def _join(self, waiting: list[Job], job: Job) -> None:
        if not waiting:
            self._services.make_way()
            asyncio.get_running_loop().call_soon(self._run_all, waiting)
        waiting.append(job)

    def _run_all(self, waiting: list[Job]) -> None:
        jobs = waiting.copy()
        waiting.clear()
        for first in range(0, len(jobs), _COHORT_MAX):
            self._run_timed(jobs[first : first + _COHORT_MAX])

    def _run_timed(self, cohort: list[Job]) -> None:
        """Reading the thread's CPU takes a system call, so each job goes by the clock, less all waiting."""
        clock, cpu_clock = self._services.clock, self._services.cpu_clock
        started, cpu_started = clock(), cpu_clock()
        self._run(cohort)
        waited = max(0, (clock() - started) - (cpu_clock() - cpu_started))  # On Windows, CPU comes in leaps.
        for job in cohort:
            seconds, job.seconds = job.seconds - waited, 0.0
            if seconds > _WORTH_TELLING_SECONDS:
                try:
                    job.took(seconds)
                except Exception:
                    report_fault()

    def _run(self, cohort: list[Job]) -> None:
        clock = self._services.clock
        last, stopped = clock(), deque[_Stopped]()
        while cohort:
            going_on = []
            for job in cohort:
                try:
                    awaited = next(job.errand, _ENDED)
                except Exception:  # The others must go on.
                    awaited = report_fault()
                now = clock()
                job.seconds += now - last
                last = now
                if awaited is None:
                    going_on.append(job)
                elif isinstance(awaited, asyncio.Future):
                    stopped.append((job, awaited))
            cohort = going_on
        self._resume(stopped)
