"""Runs the contenders' programs, each in a fresh process, and reads their figures."""

import os
import resource
import signal
import subprocess
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from .catalog import Contender, Workload
from .commands import OUT, BenchError, Command, spelled

STACK_BYTES = 8 * 1024 * 1024
_EXIT_NOT_OFFERED = 3

# An entry stops taking turns once it has used its time, which is more in a table of few entries.
_SECONDS_FOR_AN_ENTRY = 0.6
_SECONDS_FOR_A_TABLE = 15
_FEWEST_TURNS = 2

# With these, glibc and mimalloc keep what is freed, so a round never pays to fault it in again.
KEEPING_MEMORY = {
    "GLIBC_TUNABLES": f"glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold={2**40}",
    "MIMALLOC_ALLOW_DECOMMIT": "0",
    "MIMALLOC_PAGE_RESET": "0",
}

Figures = dict[str, float]
Entry = tuple[Contender, Workload]


class SegmentationFault(BenchError):
    """How a program ends when it runs out of stack."""


def run(
    contender: Contender,
    workload: Workload,
    rounds: int = 0,
    profiler: Command = (),
    settings: Mapping[str, str] | None = None,
) -> Figures | None:
    """Return the figures of one run, or None if the contender cannot do that work."""
    program = OUT / "bin" / contender.program
    command = [*profiler, program, workload.routine, str(workload.size), str(rounds)]
    inherited = {name: value for name, value in os.environ.items() if name != "REF_DEBUG"}
    done = subprocess.run(
        command,
        env={**inherited, **(settings or {}), **contender.environment},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode == _EXIT_NOT_OFFERED:
        return None
    if done.returncode == -signal.SIGSEGV:
        raise SegmentationFault(f"{spelled(command)}: segmentation fault")
    if done.returncode != 0:
        raise BenchError(f"{spelled(command)} ended with {done.returncode}:\n{done.stderr}")
    return {name: float(value) for name, value in map(str.split, done.stdout.splitlines())}


def least_nanoseconds(
    entries: Sequence[Entry], passes: int, seconds_each: float = _SECONDS_FOR_AN_ENTRY
) -> dict[Entry, float]:
    """Return each entry's least time for one object, leaving out those that cannot run.

    The entries take turns, so a slow spell of the machine falls on all of them alike. An entry that
    is slow takes fewer, which are spread over the whole run.
    """
    least: dict[Entry, float] = {}
    spent: defaultdict[Entry, float] = defaultdict(float)
    turns: Counter[Entry] = Counter()
    allowance = max(seconds_each, _SECONDS_FOR_A_TABLE / len(entries))
    laps = passes * max(workload.tries for _, workload in entries)
    for lap in range(laps):
        for entry in entries:
            contender, workload = entry
            has_time = spent[entry] * laps <= allowance * lap
            most = passes * workload.tries
            if turns[entry] * laps > lap * (most if has_time else min(most, _FEWEST_TURNS)):
                continue
            start = time.monotonic()
            figures = run(contender, workload, settings=KEEPING_MEMORY)
            spent[entry] += time.monotonic() - start
            turns[entry] += 1
            if figures:
                nanoseconds = figures["seconds"] * 1e9 / workload.size
                least[entry] = min(nanoseconds, least.get(entry, nanoseconds))
    return least


def set_limits() -> None:
    """Give the programs Linux's default stack, and no core file when they overflow it."""
    for limit, value in ((resource.RLIMIT_STACK, STACK_BYTES), (resource.RLIMIT_CORE, 0)):
        resource.setrlimit(limit, (value, resource.getrlimit(limit)[1]))
