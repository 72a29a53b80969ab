"""One loaded copy of the C runtime, and the Python classes and objects that stand for its own."""

from __future__ import annotations

import ctypes
import gc
import json
import sys
from collections.abc import Callable
from typing import Any

from .callbacks import Callbacks
from .classes import Classes
from .cycles import CycleFinder
from .errors import RefusedError
from .native import Address, Native
from .objects import Handle, Object
from .values import Converter

_loaded: dict[Address | None, Runtime] = {}


class Runtime:
    def __init__(self, library: ctypes.PyDLL) -> None:
        self.c = Native(library)
        self.classes = Classes(self)
        self.values = Converter(self)
        self.callbacks = Callbacks(self)
        # Each object has at most one wrapper, which owns one reference to it.
        self.handles: dict[Address, Handle] = {}
        self.dying: list[Handle] = []  # these last only until their callback returns
        gc.callbacks.append(CycleFinder(self))

    @staticmethod
    def of(library: ctypes.PyDLL) -> Runtime:
        """Libraries that link one shared runtime get the same one."""
        address = ctypes.cast(library["ref_last_error"], ctypes.c_void_p).value
        if address not in _loaded:
            _loaded[address] = Runtime(library)
        return _loaded[address]

    def describe(self) -> list[Any]:
        with self.c.call():
            text = self.c.text_in(self.c.check(self.c.ref__describe_modules()))
        modules: list[Any] = json.loads(text)
        return modules

    def wrap(self, address: Address, cls: type[Object] | None = None) -> Object:
        if (older := self.handles.get(address)) and (known := older()) is not None:
            return known
        wrapper = object.__new__(cls or self.classes.of(self.c.ref_class_of(address)))
        is_alive = self.c.ref_count(address) > 0
        handle = wrapper.ref__handle = Handle(wrapper, self._release if is_alive else None)
        handle.address = address
        if is_alive:
            self.handles[self.c.ref_retain(address)] = handle
        else:
            self.dying.append(handle)
        return wrapper

    def wrappers(self) -> dict[Address, Object]:
        found = {address: handle() for address, handle in list(self.handles.items())}
        return {address: wrapper for address, wrapper in found.items() if wrapper is not None}

    def _release(self, handle: Handle, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if is_exiting():
            return
        with self.c.call():
            address, handle.address = handle.address, 0
            if self.handles.get(address) is handle:
                del self.handles[address]
            self.c.ref_release(address)

    def unwrap(self, wrapper: Object) -> Address:
        if wrapper.ref__runtime is not self:
            name = type(wrapper).__name__
            raise RefusedError(f"the {name} belongs to another library, with its own runtime")
        if not wrapper.ref__handle.address:
            raise ReferenceError(f"the {type(wrapper).__name__} has been destroyed")
        return wrapper.ref__handle.address
