"""Runs the contenders' programs, each in a fresh process, and reads their figures."""

import os
import resource
import signal
import subprocess
from collections.abc import Sequence

from .catalog import Contender, Workload
from .commands import OUT, BenchError, Command, spelled

STACK_BYTES = 8 * 1024 * 1024
_EXIT_NOT_OFFERED = 3

Figures = dict[str, float]
Entry = tuple[Contender, Workload]


class SegmentationFault(BenchError):
    """How a program ends when it runs out of stack."""


def run(
    contender: Contender, workload: Workload, rounds: int = 0, profiler: Command = ()
) -> Figures | None:
    """Return the figures of one run, or None if the contender cannot do that work."""
    program = OUT / "bin" / contender.program
    command = [*profiler, program, workload.routine, str(workload.size), str(rounds)]
    inherited = {name: value for name, value in os.environ.items() if name != "REF_DEBUG"}
    done = subprocess.run(
        command,
        env=inherited | contender.environment,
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


def least_nanoseconds(entries: Sequence[Entry], passes: int) -> dict[Entry, float]:
    """Return each entry's least time for one object, leaving out those that cannot run.

    The entries take turns, so a slow spell of the machine falls on all of them alike.
    """
    least: dict[Entry, float] = {}
    most_tries = max(workload.tries for _, workload in entries)
    one_pass = [entry for turn in range(most_tries) for entry in entries if turn < entry[1].tries]
    for entry in one_pass * passes:
        contender, workload = entry
        if figures := run(contender, workload):
            time = figures["seconds"] * 1e9 / workload.size
            least[entry] = min(time, least.get(entry, time))
    return least


def set_limits() -> None:
    """Give the programs Linux's default stack, and no core file when they overflow it."""
    for limit, value in ((resource.RLIMIT_STACK, STACK_BYTES), (resource.RLIMIT_CORE, 0)):
        resource.setrlimit(limit, (value, resource.getrlimit(limit)[1]))
