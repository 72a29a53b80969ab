"""Reading and writing JSON, beside the fastest C++ libraries and the usual C ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from . import harness
from .catalog import Contender, Workload
from .markdown import number, table

OURS = Contender("refgen-json", "refgen", "refgen-json")
_PEERS = {
    "read": Contender("simdjson", "simdjson", "json-structs"),
    "write": Contender("rapidjson", "RapidJSON", "json-structs"),
}
_TREES = (
    Contender("json-jansson", "Jansson", "json-jansson"),
    Contender("cjson", "cJSON", "json-cjson"),
)
_OURS_ON_A_SCENE = Contender("refgen-scene", "refgen", "refgen-json-scene")
OUR_PROGRAMS = {OURS.program, _OURS_ON_A_SCENE.program}

# Shapes other than a large plain document, with freeing included, and the peers on mimalloc.
_SHAPES = {
    Workload("read-message", "read a message of 180 bytes", "read-message", 1_000, 15): (
        OURS,
        Contender("simdjson-kept", "simdjson, keeping its parser", "json-structs-mimalloc"),
    ),
    Workload("write-message", "write that message", "write-message", 1_000, 15): (
        OURS,
        Contender("rapidjson-kept", "RapidJSON, keeping its buffer", "json-structs-mimalloc"),
    ),
    Workload("read-scene", "read a graph of 100,000 nodes, for each", "read-scene", 100_000, 8): (
        _OURS_ON_A_SCENE,
        Contender("cereal", "cereal's binary archive", "json-cereal"),
    ),
}
CONTENDERS = (OURS, *_PEERS.values(), *_TREES, *{who for pair in _SHAPES.values() for who in pair})

_MEGABYTE = 1_000_000
_KINDS = ("records", "reals", "text")
# The runs in a pass, by megabytes. The trees would take minutes over the largest.
_TRIES = {1: 10, 10: 10, 100: 4}
_SECONDS_EACH = 3  # each run first makes its document, so the usual time allows too few
_TREE_TRIES = {1: 3, 10: 1}
_PEAKS = (
    Workload("peak", "read", "peak-records", 25 * _MEGABYTE),
    Workload("damaged", "refused in its last record", "damaged-records", 25 * _MEGABYTE),
)

_ALL, _MEMORY = "json", "json-memory"
_DOCUMENTS = {
    f"{verb}-{kind}": Workload(f"{verb}-{kind}", kind, f"{verb}-{kind}", _MEGABYTE)
    for verb in _PEERS
    for kind in _KINDS
}
WORKLOADS = _DOCUMENTS | {workload.name: workload for workload in _SHAPES}
NAMES = (_ALL, _MEMORY, *WORKLOADS)


def report(names: Sequence[str], passes: int) -> str:
    """A workload that is named by itself runs without Jansson and cJSON, which is quicker."""
    tables = []
    if _ALL in names:
        tables.append(_times(list(_DOCUMENTS), _TREES, passes))
    elif chosen := [name for name in _DOCUMENTS if name in names]:
        tables.append(_times(chosen, (), passes))
    if shapes := [shape for shape in _SHAPES if {_ALL, shape.name} & set(names)]:
        tables.append(_shapes(shapes, passes))
    if {_ALL, _MEMORY} & set(names):
        tables.append(_peaks())
    return "\n\n".join(tables)


def _times(names: Sequence[str], trees: Sequence[Contender], passes: int) -> str:
    entries = {
        (name, megabytes, who): (who, replace(WORKLOADS[name].times(megabytes), tries=tries))
        for name in names
        for who in (OURS, _PEERS[name.partition("-")[0]], *trees)
        for megabytes, tries in (_TREE_TRIES if who in trees else _TRIES).items()
    }
    least = harness.least_nanoseconds(list(entries.values()), passes, _SECONDS_EACH)
    times = {key: least[entry] for key, entry in entries.items()}
    verbs = [verb for verb in _PEERS if any(name.startswith(verb) for name in names)]
    header = ["ns for each byte"]
    for verb in verbs:
        header += [f"refgen {verb}s", _PEERS[verb].title, "ratio", *(who.title for who in trees)]
    rows = [
        [f"{kind}, {megabytes} MB", *_cells(times, verbs, kind, megabytes, trees)]
        for kind in _KINDS
        if any(name.endswith(kind) for name in names)
        for megabytes in _TRIES
    ]
    return table(header, rows)


def _cells(
    times: Mapping[tuple[str, int, Contender], float],
    verbs: Sequence[str],
    kind: str,
    megabytes: int,
    trees: Sequence[Contender],
) -> list[str]:
    figures: list[float | None] = []
    for verb in verbs:
        ours, theirs, *others = (
            times.get((f"{verb}-{kind}", megabytes, who)) for who in (OURS, _PEERS[verb], *trees)
        )
        figures += [ours, theirs, ours / theirs if ours and theirs else None, *others]
    return list(map(number, figures))


def _shapes(shapes: Sequence[Workload], passes: int) -> str:
    entries = [(who, shape) for shape in shapes for who in _SHAPES[shape]]
    times = harness.least_nanoseconds(entries, passes)
    rows = []
    for shape in shapes:
        ours, theirs = (times[who, shape] for who in _SHAPES[shape])
        peer = _SHAPES[shape][1].title
        rows.append([shape.title, number(ours), peer, number(theirs), number(ours / theirs)])
    return table(["ns", "refgen", "peer", "its time", "ratio"], rows)


def _peaks() -> str:
    readers = (OURS, _PEERS["read"], *_TREES)

    def peak(who: Contender, workload: Workload) -> str:
        figures = harness.run(who, workload)
        return number(figures["peak"] / _MEGABYTE if figures else None)

    rows = [[workload.title, *(peak(who, workload) for who in readers)] for workload in _PEAKS]
    return table(["peak MB beyond 25 MB of records", *(who.title for who in readers)], rows)
