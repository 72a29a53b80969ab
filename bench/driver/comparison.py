"""The timed rows: refgen against every peer."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import harness
from .catalog import BASELINE, PEERS, REFGEN, Contender, Workload
from .markdown import NONE, number, table


@dataclass(frozen=True)
class Result:
    workload: Workload
    nanoseconds: dict[Contender, float]

    def share_of(self, peer: Contender | None) -> float | None:
        """refgen's time over the peer's, if that ran."""
        theirs = self.nanoseconds.get(peer) if peer else None
        return self.nanoseconds[REFGEN] / theirs if theirs else None

    @property
    def best_peer(self) -> Contender | None:
        peers = [peer for peer in PEERS if peer in self.nanoseconds]
        return min(peers, key=lambda peer: self.nanoseconds[peer], default=None)


def measure(
    workloads: Sequence[Workload], contenders: Sequence[Contender], passes: int
) -> list[Result]:
    entries = [(contender, workload) for workload in workloads for contender in contenders]
    least = harness.least_nanoseconds(entries, passes)
    return [
        Result(workload, {who: time for (who, what), time in least.items() if what == workload})
        for workload in workloads
    ]


def times_table(results: Sequence[Result], contenders: Sequence[Contender]) -> str:
    rows = [
        [result.workload.title, *(number(result.nanoseconds.get(who)) for who in contenders)]
        for result in results
    ]
    return table(["ns for each object", *(who.title for who in contenders)], rows)


def ratios_table(results: Sequence[Result]) -> str:
    rows = [
        [
            result.workload.title,
            number(result.share_of(BASELINE)),
            result.best_peer.title if result.best_peer else NONE,
            number(result.share_of(result.best_peer)),
        ]
        for result in results
    ]
    return table(["workload", "refgen / baseline", "best peer", "refgen / best peer"], rows)
