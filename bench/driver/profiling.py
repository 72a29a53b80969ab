"""One contender on one workload, for a fixed number of rounds, under callgrind or perf."""

import re
import shutil
from collections.abc import Callable

from . import harness
from .catalog import Contender, Workload
from .commands import OUT, BenchError, Command, output_of, spelled

_SHOWN_LINES = 25


def _callgrind(contender: Contender, workload: Workload, rounds: int | None) -> str:
    rounds = rounds or max(1, 200_000 // workload.size)
    data = OUT / f"callgrind.{contender.name}.{workload.name}"
    # The pattern also matches the copies of a function that GCC specialises.
    options = ["--tool=callgrind", "--toggle-collect=run_rounds*", "--dump-instr=yes"]
    _run(contender, workload, rounds, ["valgrind", *options, f"--callgrind-out-file={data}"])
    (total,) = re.findall(r"^totals: (\d+)", data.read_text(encoding="utf-8"), re.MULTILINE)
    summary = f"{int(total) / rounds / workload.size:.1f} instructions for each object"
    listing = output_of(["callgrind_annotate", "--auto=no", data])
    functions = [line for line in listing.splitlines() if re.match(r" *[\d,]+ \(", line)]
    return _report(summary, functions, ["callgrind_annotate", "--auto=yes", data])


def _perf(contender: Contender, workload: Workload, rounds: int | None) -> str:
    rounds = rounds or max(1, 50_000_000 // workload.size)
    data = OUT / f"perf.{contender.name}.{workload.name}"
    record: Command = ["perf", "record", "--quiet", "--clockid=monotonic", "-o", data, "--"]
    figures = _run(contender, workload, rounds, record)
    start, stop = figures["start"], figures["stop"]
    summary = f"{(stop - start) * 1e9 / rounds / workload.size:.2f} ns for each object, on average"
    report: Command = ["perf", "report", "-i", data, f"--time={start:.6f},{stop:.6f}"]
    listing = output_of([*report, "--stdio", "--quiet", "--sort=dso,symbol"])
    return _report(summary, listing.splitlines(), report)


PROFILERS: dict[str, Callable[[Contender, Workload, int | None], str]] = {
    "callgrind": _callgrind,
    "perf": _perf,
}


def _run(who: Contender, workload: Workload, rounds: int, profiler: Command) -> harness.Figures:
    if not shutil.which(profiler[0]):
        raise BenchError(f"{profiler[0]} is not installed")
    figures = harness.run(who, workload, rounds, profiler, harness.KEEPING_MEMORY)
    if figures is None:
        raise BenchError(f"{who.name} does not run the workload {workload.name}")
    return figures


def _report(summary: str, lines: list[str], more: Command) -> str:
    shown = "\n".join(line.rstrip() for line in lines[:_SHOWN_LINES]).rstrip()
    return f"{summary}\n\n{shown}\n\nFor more: {spelled(more)}"
