"""Resident memory for each live Integer, and how much of it comes back when they die."""

from collections.abc import Sequence

from . import harness
from .catalog import MEMORY, Contender
from .markdown import number, table


def report(contenders: Sequence[Contender]) -> str:
    found = {who: figures for who in contenders if (figures := harness.run(who, MEMORY))}
    rows = [
        ["bytes each", *(number(figures["bytes"]) for figures in found.values())],
        ["given back", *(f"{figures['returned']:.0%}" for figures in found.values())],
    ]
    return table([MEMORY.title, *(who.title for who in found)], rows)
