"""Python functions as the schema's callbacks."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Callable
from ctypes import c_void_p
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .errors import RefusedError
from .native import LOCK, Address, Destructor, raise_later
from .objects import Object
from .tables import Class, Kind, Method

if TYPE_CHECKING:
    from .runtime import Runtime

# Ref__Relay's one member: (relay, class, target, arguments, result).
_Run = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_void_p, ctypes.POINTER(c_void_p), c_void_p)


@dataclass(eq=False)
class Listener:
    function: Callable[..., Any]


class Relay:
    """What a callback and its clones share. It lasts until C frees the last of them."""

    def __init__(self, run: Any, method: Method, function: Callable[..., Any]) -> None:
        self.struct = ctypes.cast(run, c_void_p)
        self.method = method
        listener = Listener(function)
        self.listener = weakref.ref(listener)
        self.keeps: Listener | None = listener  # cycles.py lets go of it during a collection


class Callbacks:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.relays: dict[Address, Relay] = {}
        self._run_in_c = _Run(self._run)
        self._free_in_c = Destructor(self._free)

    def create(self, cls: Class, function: Callable[..., Any]) -> Address:
        """An autoreleased callback."""
        if not callable(function):
            raise RefusedError(f"expected a function, not {type(function).__name__}")
        c = self._runtime.c
        relay = Relay(self._run_in_c, cls.methods[0], function)
        address = ctypes.addressof(relay.struct)
        callback = c.check(c.ref__callback_new_relayed(cls.address, address, self._free_in_c, None))
        self.relays[address] = relay
        return c.check(c.ref_autorelease(callback))

    def relay_of(self, address: Address) -> tuple[Relay | None, int]:
        """The object's relay, if it is one of these callbacks, and how many share that."""
        copies = ctypes.c_size_t()
        relay = self._runtime.c.ref__callback_relay_of(address, copies)
        return self.relays.get(relay), copies.value

    def function_of(self, callback: Object) -> object:
        """The Python function behind a callback, or else the callback itself."""
        relay, _ = self.relay_of(self._runtime.unwrap(callback))
        listener = relay.listener() if relay else None
        return listener.function if listener else callback

    def _free(self, relay: Address) -> None:
        del self.relays[relay]

    def _run(self, relay: Address, _cls: Any, _target: Any, arguments: Any, result: Any) -> None:
        dying = self._runtime.dying
        with LOCK:
            older = len(dying)
            try:
                self._answer(self.relays[relay], arguments, result)
            except BaseException as error:
                raise_later(error)
            finally:
                while len(dying) > older:
                    dying.pop().address = 0

    def _answer(self, relay: Relay, arguments: Any, result: Address) -> None:
        """The result's box goes to the caller's pool, since C borrows from it."""
        c, values = self._runtime.c, self._runtime.values
        listener, method = relay.listener(), relay.method
        if listener is None:
            return
        with c.call():
            given = [
                None
                if each.item.kind is Kind.EXTERN
                else values.unbox(
                    c.check(c.ref__box_argument(each.address, arguments[i])), each.item
                )
                for i, each in enumerate(method.parameters)
            ]
        answer = listener.function(*given)
        if method.result:
            box = values.box(answer, method.result.item)
            if isinstance(answer, Object):
                c.check(c.ref_autorelease(c.ref_retain(box)), "the result is being destroyed")
            c.check(c.ref__unbox_result(method.result.address, box, result))
