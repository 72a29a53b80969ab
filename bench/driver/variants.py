"""The frame workload in other settings: shared libraries, checks and threads."""

from dataclasses import replace

from . import harness
from .catalog import FRAME, REFGEN, REFGEN_DEBUG, REFGEN_LIBRARY, REFGEN_PLUGIN
from .markdown import number, table

_SETTINGS = {
    "runtime and types in a shared library": (REFGEN_LIBRARY, FRAME),
    "the calling code in that library too": (REFGEN_PLUGIN, FRAME),
    "with `REF_DEBUG=1`": (REFGEN_DEBUG, FRAME),
    "on each of two threads at once (wall time)": (REFGEN, replace(FRAME, routine="threads")),
}
CONTENDERS = (REFGEN, *(contender for contender, _ in _SETTINGS.values()))


def report(passes: int) -> str:
    least = harness.least_nanoseconds([(REFGEN, FRAME), *_SETTINGS.values()], passes)
    static = least[REFGEN, FRAME]
    rows = [[title, number(least[entry] / static)] for title, entry in _SETTINGS.items()]
    return table([FRAME.title, "time / linked statically"], rows)
