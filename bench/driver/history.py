"""What a history costs on a tree of 100,000 nodes, beside GObject's `notify` and a clone."""

from collections.abc import Sequence
from typing import NamedTuple

from . import harness
from .catalog import Contender, Workload
from .markdown import number, table

OURS = Contender("history-addon", "refgen", "history-addon")
GOBJECT = Contender("gobject-notify", "GObject", "gobject-notify")
CONTENDERS = (OURS, GOBJECT)


def _task(name: str, title: str = "") -> Workload:
    return Workload(name, title, name, 100_000)


class Row(NamedTuple):
    workload: Workload
    peer_title: str = "GObject's `notify`"
    peer: harness.Entry = (GOBJECT, _task("notify"))


_ROWS = (
    Row(_task("history-set", "a recorded set")),
    Row(_task("history-commit", "a set, its commit and an observer")),
    Row(_task("history-undo", "undoing that, with the observer")),
    Row(
        _task("history-start", "starting a history, for each node"),
        "refgen, cloning the tree",
        (OURS, _task("history-clone")),
    ),
)
_SIZES = _task("history-sizes")
_SIZE_TITLES = {
    "set": "a recorded set",
    "member": "a history, for each node",
    "dragged": "the line for a node with a new `x` and `y`",
    "reparented": "the line for a node with a new parent",
}
NAMES = [*(row.workload.name for row in _ROWS), _SIZES.name]


def report(names: Sequence[str], passes: int) -> str:
    rows = [row for row in _ROWS if row.workload.name in names]
    tables = [_times(rows, passes)] if rows else []
    if _SIZES.name in names and (figures := harness.run(OURS, _SIZES)):
        cells = [[title, number(figures[name])] for name, title in _SIZE_TITLES.items()]
        tables.append(table(["size of", "bytes"], cells))
    return "\n\n".join(tables)


def _times(rows: Sequence[Row], passes: int) -> str:
    entries = dict.fromkeys(entry for row in rows for entry in ((OURS, row.workload), row.peer))
    least = harness.least_nanoseconds(list(entries), passes)

    def cells(row: Row) -> list[str]:
        ours, theirs = least[OURS, row.workload], least[row.peer]
        title = row.workload.title
        return [title, number(ours), row.peer_title, *map(number, (theirs, ours / theirs))]

    return table(["ns for each", "refgen", "peer", "its time", "ratio"], list(map(cells, rows)))
