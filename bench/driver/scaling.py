"""Whether the time for each object holds at ten times the size."""

from . import harness
from .catalog import BASELINE, REFGEN, ROWS
from .markdown import number, table

FACTOR = 10
CONTENDERS = (REFGEN, BASELINE)


def report(passes: int) -> str:
    entries = [
        (contender, workload.times(factor))
        for workload in ROWS
        for factor in (1, FACTOR)
        for contender in CONTENDERS
    ]
    least = harness.least_nanoseconds(entries, passes)
    rows = [
        [
            small.title,
            *(number(least[who, small.times(FACTOR)] / least[who, small]) for who in CONTENDERS),
        ]
        for small in ROWS
    ]
    return table([f"time for each object, at {FACTOR}x / at 1x", "refgen", "baseline"], rows)
