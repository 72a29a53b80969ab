"""One loaded copy of the C runtime, and the Python classes and objects that stand for its own."""

from __future__ import annotations

import ctypes
import gc
import json
import weakref
from collections.abc import Iterable

from .callbacks import Callbacks
from .classes import Classes
from .cycles import CycleFinder
from .errors import RefusedError
from .native import Address, Native
from .objects import Object
from .values import Converter

_loaded: dict[Address | None, Runtime] = {}


class Runtime:
    def __init__(self, library: ctypes.PyDLL) -> None:
        self.c = Native(library)
        self.classes = Classes(self)
        self.values = Converter(self)
        self.callbacks = Callbacks(self)
        # Each object has at most one wrapper, which owns one reference to it.
        self.wrappers: weakref.WeakValueDictionary[Address, Object] = weakref.WeakValueDictionary()
        self.dying: list[Object] = []  # wrappers that last only until their callback returns
        gc.callbacks.append(CycleFinder(self))

    @staticmethod
    def of(library: ctypes.PyDLL) -> Runtime:
        """Libraries that link one shared runtime get the same one."""
        address = ctypes.cast(library["ref_last_error"], ctypes.c_void_p).value
        if address not in _loaded:
            _loaded[address] = Runtime(library)
        return _loaded[address]

    def describe(self) -> Iterable[dict[str, object]]:
        with self.c.call():
            text = self.c.text_in(self.c.check(self.c.ref__describe_modules()))
        modules: list[dict[str, object]] = json.loads(text)
        return modules

    def wrap(self, address: Address, cls: type[Object] | None = None) -> Object:
        wrapper = self.wrappers.get(address)
        if wrapper is None:
            wrapper = object.__new__(cls or self.classes.of(self.c.ref_class_of(address)))
            if self.c.ref_count(address):
                self.wrappers[self.c.ref_retain(address)] = wrapper
            else:
                self.dying.append(wrapper)
            wrapper.ref__address = address
        return wrapper

    def unwrap(self, wrapper: Object) -> Address:
        if wrapper.ref__runtime is not self:
            name = type(wrapper).__name__
            raise RefusedError(f"the {name} belongs to another library, with its own runtime")
        if not wrapper.ref__address:
            raise ReferenceError(f"the {type(wrapper).__name__} has been destroyed")
        return wrapper.ref__address
