"""A script's use of an object, through the Lua add-on and through a binding written by hand."""

from collections.abc import Sequence

from . import harness
from .catalog import Contender, Workload
from .markdown import number, table

OURS = Contender("lua-addon", "refgen", "lua-addon")
BY_HAND = Contender("lua-by-hand", "by hand", "lua-by-hand")
CONTENDERS = (OURS, BY_HAND)

_TITLES = {
    "lua-get": "get a number field",
    "lua-set": "set a number field",
    "lua-object": "get an object field",
    "lua-call": "call a method",
}
# A turn is so short that it takes many to outlast a busy spell of the machine.
WORKLOADS = {name: Workload(name, title, name, 1_000, tries=24) for name, title in _TITLES.items()}


def report(names: Sequence[str], passes: int) -> str:
    workloads = [WORKLOADS[name] for name in names]
    entries = [(contender, workload) for workload in workloads for contender in CONTENDERS]
    least = harness.least_nanoseconds(entries, passes)

    def cells(workload: Workload) -> list[str]:
        ours, theirs = least[OURS, workload], least[BY_HAND, workload]
        return [workload.title, *map(number, (ours, theirs, ours / theirs))]

    return table(["ns for each", OURS.title, BY_HAND.title, "ratio"], list(map(cells, workloads)))
