"""Who can clone and destroy a chain of a million nodes on the default stack."""

from collections.abc import Sequence

from . import harness
from .catalog import CHAIN, Contender
from .markdown import NONE, number, table


def report(contenders: Sequence[Contender]) -> str:
    header = [CHAIN.title, *(contender.title for contender in contenders)]
    return table(header, [["ns for each node", *map(_cell, contenders)]])


def _cell(contender: Contender) -> str:
    try:
        least = harness.least_nanoseconds([(contender, CHAIN)], passes=1)
    except harness.SegmentationFault:
        return "crashes"
    return number(least[contender, CHAIN]) if least else NONE
