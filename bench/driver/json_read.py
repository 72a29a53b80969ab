"""Reading JSON into typed objects, against Jansson's own parse of the same text."""

from . import harness
from .catalog import JANSSON, JSON, REFGEN_JSON
from .markdown import against, number, table, verdict

MEGABYTES = (1, 10, 100)
TARGET_RATIO = 1.5
TARGET_GROWTH = 2.0
CONTENDERS = (JANSSON, REFGEN_JSON)


def report(passes: int) -> str:
    entries = [(contender, JSON.times(size)) for size in MEGABYTES for contender in CONTENDERS]
    least = harness.least_nanoseconds(entries, passes)
    header = ["ns for each byte", "Jansson", "refgen", "refgen / Jansson", "target", "met"]
    header += ["refgen / its 1 MB time", "linear"]
    return table(header, [_row(size, least) for size in MEGABYTES])


def _row(megabytes: int, least: dict[harness.Entry, float]) -> list[str]:
    parsed, typed = (least[contender, JSON.times(megabytes)] for contender in CONTENDERS)
    growth = typed / least[REFGEN_JSON, JSON]
    return [
        f"{megabytes} MB",
        number(parsed),
        number(typed),
        *against(typed / parsed, TARGET_RATIO),
        number(growth),
        verdict(growth <= TARGET_GROWTH),
    ]
