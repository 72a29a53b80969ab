"""Whether the time for each object holds at ten times the size."""

from . import harness
from .catalog import BASELINE, REFGEN, ROWS, Workload
from .markdown import against, number, table

FACTOR = 10
TARGET_GROWTH = 2.0
CONTENDERS = (REFGEN, BASELINE)


def report(passes: int) -> str:
    entries = [
        (contender, row.workload.times(factor))
        for row in ROWS
        for factor in (1, FACTOR)
        for contender in CONTENDERS
    ]
    least = harness.least_nanoseconds(entries, passes)
    header = ["ns for each object", "refgen", f"at {FACTOR}x", "growth", "target", "met"]
    return table([*header, "baseline's growth"], [_row(row.workload, least) for row in ROWS])


def _row(small: Workload, least: dict[harness.Entry, float]) -> list[str]:
    large = small.times(FACTOR)
    return [
        small.title,
        number(least[REFGEN, small]),
        number(least[REFGEN, large]),
        *against(least[REFGEN, large] / least[REFGEN, small], TARGET_GROWTH),
        number(least[BASELINE, large] / least[BASELINE, small]),
    ]
