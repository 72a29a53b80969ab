"""The timed rows: refgen against its targets and against every peer."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import harness
from .catalog import PEERS, REFGEN, Contender, Row
from .markdown import NONE, against, number, table, verdict

LEVEL_RATIO = 1.05
"""Minimums move by a few percent from one run to the next."""


@dataclass(frozen=True)
class Result:
    row: Row
    nanoseconds: dict[Contender, float]

    @property
    def reference(self) -> float | None:
        """The time that the target is relative to, if all the references ran."""
        if not all(contender in self.nanoseconds for contender in self.row.references):
            return None
        return min(self.nanoseconds[contender] for contender in self.row.references)

    @property
    def best_peer(self) -> Contender | None:
        peers = [peer for peer in PEERS if peer in self.nanoseconds]
        return min(peers, key=lambda peer: self.nanoseconds[peer], default=None)


def measure(rows: Sequence[Row], contenders: Sequence[Contender], passes: int) -> list[Result]:
    entries = [(contender, row.workload) for row in rows for contender in contenders]
    least = harness.least_nanoseconds(entries, passes)
    return [
        Result(row, {who: time for (who, what), time in least.items() if what == row.workload})
        for row in rows
    ]


def times_table(results: Sequence[Result], contenders: Sequence[Contender]) -> str:
    rows = [
        [result.row.workload.title, *(number(result.nanoseconds.get(who)) for who in contenders)]
        for result in results
    ]
    return table(["ns for each object", *(who.title for who in contenders)], rows)


def targets_table(results: Sequence[Result]) -> str:
    header = ["workload", "refgen / baseline", "target", "met"]
    header += ["best peer", "refgen / best peer", "level"]
    rows = [
        [result.row.workload.title, *_target_cells(result), *_peer_cells(result)]
        for result in results
    ]
    return table(header, rows)


def _target_cells(result: Result) -> list[str]:
    if result.reference is None:
        return [NONE, number(result.row.target), NONE]
    return against(result.nanoseconds[REFGEN] / result.reference, result.row.target)


def _peer_cells(result: Result) -> list[str]:
    peer = result.best_peer
    if peer is None:
        return [NONE] * 3
    ratio = result.nanoseconds[REFGEN] / result.nanoseconds[peer]
    return [peer.title, number(ratio), verdict(ratio <= LEVEL_RATIO)]
