"""Reading JSON into typed objects, against Jansson's own parse of the same text."""

from . import harness
from .catalog import JANSSON, JSON, REFGEN_JSON
from .markdown import number, table

MEGABYTES = (1, 10, 100)
CONTENDERS = (JANSSON, REFGEN_JSON)


def report(passes: int) -> str:
    entries = [(contender, JSON.times(size)) for size in MEGABYTES for contender in CONTENDERS]
    least = harness.least_nanoseconds(entries, passes)
    header = ["ns for each byte", "Jansson", "refgen", "refgen / Jansson"]
    return table(header, [_row(size, least) for size in MEGABYTES])


def _row(megabytes: int, least: dict[harness.Entry, float]) -> list[str]:
    parsed, typed = (least[contender, JSON.times(megabytes)] for contender in CONTENDERS)
    return [f"{megabytes} MB", *map(number, (parsed, typed, typed / parsed))]
