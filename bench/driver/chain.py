"""Who can clone and destroy a chain of a million nodes on the default stack."""

from collections.abc import Sequence

from . import harness
from .catalog import CHAIN, Contender
from .markdown import NONE, number, table


def report(contenders: Sequence[Contender]) -> str:
    rows = [[contender.title, *_cells(contender)] for contender in contenders]
    return table([CHAIN.title, "finishes", "ns for each node"], rows)


def _cells(contender: Contender) -> list[str]:
    try:
        least = harness.least_nanoseconds([(contender, CHAIN)], passes=1)
    except harness.SegmentationFault:
        return ["no: it crashes", NONE]
    return ["yes", number(least[contender, CHAIN])] if least else [NONE, NONE]
