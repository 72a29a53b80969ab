"""What programs do all day, each task beside the peer that a C++ programmer would reach for."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import harness
from .catalog import Contender, Workload
from .markdown import number, table

OURS = Contender("refgen-daily", "refgen", "refgen-daily")
BY_HAND = Contender("by-hand", "C++", "by-hand")
ON_MIMALLOC = Contender("by-hand-mimalloc", "C++ on mimalloc", "by-hand-mimalloc")
GOBJECT = Contender("gobject-signal", "GObject", "gobject-signal")
CONTENDERS = (OURS, BY_HAND, ON_MIMALLOC, GOBJECT)

_TREE = 100_000


@dataclass(frozen=True)
class Row:
    workload: Workload
    peer_title: str
    peer: Contender = BY_HAND
    peer_workload: Workload | None = None

    @property
    def entries(self) -> tuple[harness.Entry, harness.Entry]:
        return (OURS, self.workload), (self.peer, self.peer_workload or self.workload)


def _task(name: str, title: str, size: int = 1_000, routine: str = "") -> Workload:
    return Workload(name, title, routine or name, size, tries=1 if size == _TREE else 2)


_EMIT = _task("emit", "emit to ten listeners, for each")
_PARENTS = _task("parents", "clone a tree with weak parents", _TREE)
_FLAT_MAP = "`boost::unordered_flat_map`"
ROWS = (
    Row(_task("equal", "`ref_equal` on a tree", _TREE), "C++ by hand"),
    Row(_task("equal-parents", "`ref_equal` on a tree with parent links", _TREE), "C++ by hand"),
    Row(
        _task("equal-small", "`ref_equal` on such a tree of 1,400", 1_400, "equal-parents"),
        "C++ by hand",
    ),
    Row(_task("hash", "`ref_hash` of a record"), "C++ by hand"),
    Row(_task("walk", "walk a tree with `ref_each_child`", _TREE), "C++ by hand"),
    Row(_task("set", "set an object field"), "`shared_ptr`"),
    Row(_task("append", "append an object"), "`shared_ptr`"),
    Row(
        _task("adopt", "append to a list with an `inverse`, and clear it"),
        "refgen, setting and clearing each parent by hand",
        OURS,
        _task("adopt-by-hand", "append a child and set its parent, and undo both"),
    ),
    Row(_task("weak", "set a weak field"), "`weak_ptr`"),
    Row(_PARENTS, "`shared_ptr` on mimalloc", ON_MIMALLOC),
    Row(
        _task("inverse", "clone a tree with `inverse` parents", _TREE),
        "`shared_ptr` on mimalloc",
        ON_MIMALLOC,
        _PARENTS,
    ),
    Row(
        _task("pooled", "clone a tree that is still in a pool", _TREE),
        "refgen, once it is not",
        OURS,
        _task("unpooled", "clone a tree that is in no pool", _TREE),
    ),
    Row(_task("integers", "a map of 1,000 integer keys"), _FLAT_MAP),
    Row(_task("integers-100k", "a map of 100,000 integer keys", _TREE, "integers"), _FLAT_MAP),
    Row(_task("interface", "call through an interface"), "a C++ virtual call"),
    Row(_task("downcast", "a downcast, of which half succeed"), "`dynamic_cast`"),
    Row(_EMIT, "a loop over `std::function`"),
    Row(_EMIT, "a GObject signal", GOBJECT),
)
WORKLOADS = {row.workload.name: row.workload for row in ROWS}


def report(names: Sequence[str], passes: int) -> str:
    rows = [row for row in ROWS if row.workload.name in names]
    entries = list(dict.fromkeys(entry for row in rows for entry in row.entries))
    least = harness.least_nanoseconds(entries, passes)

    def cells(row: Row) -> list[str]:
        ours, theirs = (least[entry] for entry in row.entries)
        return [
            row.workload.title,
            number(ours),
            row.peer_title,
            *map(number, (theirs, ours / theirs)),
        ]

    return table(["ns for each", "refgen", "peer", "its time", "ratio"], list(map(cells, rows)))
