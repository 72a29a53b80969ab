"""The parts of the runtime that `refgen runtime --for` leaves out unless they are needed.

The part NAME is the folder runtime/ref/NAME/ and the header runtime/ref/NAME.h. The standard values
are laid out as an add-on is. Every runtime has each part's `public.h`, so that a call into a
missing part can fail with the part's name.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .addons import ADDONS


class Part(NamedTuple):
    summary: str
    needs: tuple[str, ...] = ()


PARTS = {
    "containers": Part("stores objects, lists, maps, sets and unions"),
    "graph": Part("has ref_equal, ref_hash, ref_share and ref_watch", ("containers",)),
    "events": Part("has callbacks and signals", ("graph",)),
    "inspect": Part("has ref_print", ("events",)),
    "values": Part("has the standard values", ("inspect",)),
}


def with_needs(names: Iterable[str]) -> set[str]:
    """These parts and add-ons, and all that they need."""
    found = set(names)
    pending = list(found)
    while pending:
        name = pending.pop()
        needs = set(PARTS[name].needs if name in PARTS else ADDONS[name].needs)
        pending += needs - found
        found |= needs
    return found
