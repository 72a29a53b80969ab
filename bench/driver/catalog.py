"""The contenders and the workloads."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Contender:
    name: str
    title: str
    program: str
    environment: dict[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    routine: str
    """The harness's name for it."""
    size: int
    tries: int = 1
    """Runs in each pass. A workload with no slow set-up can afford more."""

    def times(self, factor: int) -> "Workload":
        return replace(self, size=self.size * factor)


REFGEN = Contender("refgen", "refgen", "refgen")
BASELINE = Contender("baseline", "baseline", "baseline")
GOBJECT = Contender("gobject", "GObject", "gobject")
JANSSON = Contender("jansson", "Jansson", "jansson")
PEERS = (
    BASELINE,
    Contender("mimalloc", "mimalloc", "mimalloc"),
    Contender("make_shared", "make_shared", "make_shared"),
    GOBJECT,
    Contender("rc_box", "g_rc_box", "rc_box"),
    JANSSON,
    Contender("malloc", "malloc", "malloc"),
)
FLOOR = Contender("bump", "bump (floor)", "bump")
COMPARED = (REFGEN, *PEERS, FLOOR)

REFGEN_LIBRARY = Contender("refgen-library", "refgen (library)", "refgen-library")
REFGEN_PLUGIN = Contender("refgen-plugin", "refgen (plugin)", "refgen-plugin")
REFGEN_DEBUG = Contender("refgen-debug", "refgen (debug)", "refgen", {"REF_DEBUG": "1"})
CONTENDERS = {
    contender.name: contender
    for contender in (*COMPARED, REFGEN_LIBRARY, REFGEN_PLUGIN, REFGEN_DEBUG)
}


FRAME = Workload("frame", "1,000 Integers a frame", "frame", 1_000, tries=3)
ROWS = (
    FRAME,
    Workload("frame-100k", "100,000 Integers a frame", "frame", 100_000, tries=3),
    Workload("retain", "retain and release 1,000", "retain", 1_000, tries=3),
    Workload("string-12", "1,000 Strings of 12 bytes", "string-12", 1_000, tries=3),
    Workload("string-100", "1,000 Strings of 100 bytes", "string-100", 1_000, tries=3),
    Workload("tree", "clone a 100,000-node tree", "tree", 100_000),
    Workload("fragmented", "the tree, on a fragmented heap", "fragmented", 100_000),
    Workload("map", "a map of 100,000 string keys", "map", 100_000),
)
CHAIN = Workload("chain", "clone a chain of a million", "chain", 1_000_000)
MEMORY = Workload("memory", "five million live Integers", "memory", 5_000_000)

PROFILABLE = {workload.name: workload for workload in (*ROWS, CHAIN)}
