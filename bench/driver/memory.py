"""Resident memory for each live Integer, and how much of it comes back when they die."""

from collections.abc import Sequence

from . import harness
from .catalog import MEMORY, REFGEN, Contender
from .markdown import NONE, number, table, verdict

TARGET_BYTES = 25
TARGET_RETURNED = 0.90


def report(contenders: Sequence[Contender]) -> str:
    header = [MEMORY.title, "bytes each", f"at most {TARGET_BYTES}"]
    header += ["given back", f"at least {TARGET_RETURNED:.0%}"]
    rows = [
        _row(contender, figures["bytes"], figures["returned"])
        for contender in contenders
        if (figures := harness.run(contender, MEMORY))
    ]
    return table(header, rows)


def _row(contender: Contender, size: float, returned: float) -> list[str]:
    judged = contender == REFGEN
    return [
        contender.title,
        number(size),
        verdict(size <= TARGET_BYTES) if judged else NONE,
        f"{returned:.0%}",
        verdict(returned >= TARGET_RETURNED) if judged else NONE,
    ]
