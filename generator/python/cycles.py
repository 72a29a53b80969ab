"""Lets Python's collector free a listener that refers to the object that it listens to.

That cycle runs through C, where the collector cannot look. So for the length of each full
collection, every C object that a wrapper reaches has a *shadow*: a list of its children's shadows
and of its listener. A wrapper keeps its object's shadow, and the relays let go of their listeners.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from .callbacks import Relay
from .native import LOCK, Address, Visitor

if TYPE_CHECKING:
    from .runtime import Runtime

_OLDEST_GENERATION = 2


class CycleFinder:
    """One of `gc.callbacks`."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._held_by_c: list[object] | None = None  # a list while there are shadows

    def __call__(self, phase: str, facts: dict[str, int]) -> None:
        if phase == "stop" and self._held_by_c is not None:
            self._remove_shadows()
            LOCK.release()
        elif (
            phase == "start"
            and facts["generation"] == _OLDEST_GENERATION
            and self._runtime.callbacks.relays
            and LOCK.acquire(blocking=False)
        ):
            self._held_by_c = []
            self._cast_shadows(self._held_by_c)

    def _cast_shadows(self, held_by_c: list[object]) -> None:
        c, wrappers = self._runtime.c, self._runtime.wrappers()
        shadows: dict[Address, list[object]] = {address: [] for address in wrappers}
        explained = Counter(wrappers.keys())  # the references that come from what was walked
        children: list[Address] = []
        visit = Visitor(lambda child, _context: children.append(child))
        unseen_copies: dict[Relay, int] = {}
        pending = list(shadows)
        for address in pending:
            c.ref_each_child(address, visit, None)
            explained.update(children)
            for child in children:
                if child not in shadows:
                    shadows[child] = []
                    pending.append(child)
                shadows[address].append(shadows[child])
            children.clear()
            relay, copies = self._runtime.callbacks.relay_of(address)
            if relay:
                shadows[address].append(relay.keeps)
                unseen_copies[relay] = unseen_copies.get(relay, copies) - 1
        held_by_c += [shadows[each] for each in shadows if c.ref_count(each) > explained[each]]
        for address, wrapper in wrappers.items():
            wrapper.ref__keeps = shadows[address]
        for relay, unseen in unseen_copies.items():
            relay.keeps = relay.keeps if unseen else None

    def _remove_shadows(self) -> None:
        for relay in list(self._runtime.callbacks.relays.values()):
            relay.keeps = relay.listener()
        for wrapper in self._runtime.wrappers().values():
            wrapper.ref__keeps = None
        self._held_by_c = None
