"""The functions of a library, and the bracket that goes around each use of them."""

import contextlib
import ctypes
import threading
from collections.abc import Iterator
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_ssize_t
from ctypes import c_void_p as pointer
from typing import Any, TypeAlias

from .errors import RefusedError

Address: TypeAlias = int

_OUT_OF_MEMORY = 1  # REF_ERROR_MEMORY


class _Pool(ctypes.Structure):
    _fields_ = (("serial", ctypes.c_uint64), ("depth", c_size_t))


Visitor = ctypes.CFUNCTYPE(None, pointer, pointer)
Destructor = ctypes.CFUNCTYPE(None, pointer)

# Each function's result, and then its parameters. Most of the private ones are in binding.h.
_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "ref_last_error": (c_int,),
    "ref_reflect_message": (c_char_p,),
    "ref_pool_push": (_Pool, c_char_p),
    "ref_pool_pop": (None, _Pool),
    "ref_retain": (pointer, pointer),
    "ref_release": (None, pointer),
    "ref_autorelease": (pointer, pointer),
    "ref_count": (ctypes.c_uint32, pointer),
    "ref_class_of": (pointer, pointer),
    "ref_clone": (pointer, pointer),
    "ref_copy": (pointer, pointer),
    "ref_equal": (c_bool, pointer, pointer),
    "ref_hash": (c_int64, pointer),
    "ref_each_child": (None, pointer, Visitor, pointer),
    "ref_create": (pointer, pointer, pointer),
    "ref_get": (pointer, pointer, c_char_p),
    "ref_set": (c_bool, pointer, c_char_p, pointer),
    "ref_call": (pointer, pointer, c_char_p, pointer),
    "ref__callback_new_relayed": (pointer, pointer, pointer, Destructor, pointer),
    "ref__callback_relay_of": (pointer, pointer, POINTER(c_size_t)),
    "ref__describe_modules": (pointer,),
    "ref__box_bool": (pointer, c_bool),
    "ref__box_integer": (pointer, c_int64),
    "ref__box_real": (pointer, c_double),
    "ref__box_text": (pointer, c_char_p, c_size_t, c_bool),
    "ref__box_container": (pointer, POINTER(c_char_p), POINTER(pointer), c_size_t),
    "ref__unbox_integer": (c_int64, pointer),
    "ref__unbox_real": (c_double, pointer),
    "ref__unbox_text": (pointer, pointer, POINTER(c_size_t)),
    "ref__unbox_next": (pointer, pointer, POINTER(c_size_t)),
    "ref__convert": (pointer, pointer, pointer, pointer, c_bool),
    "ref__box_argument": (pointer, pointer, pointer),
    "ref__unbox_result": (c_bool, pointer, pointer, pointer),
    "ref__count_items": (c_size_t, pointer, pointer),
    "ref__get_keys": (pointer, pointer, pointer),
    "ref__get_item": (pointer, pointer, pointer, pointer),
    "ref__edit_item": (c_bool, pointer, pointer, c_int, pointer, pointer),
    "ref__find_item": (c_ssize_t, pointer, pointer, pointer),
    "ref__emit_boxes": (c_bool, pointer, pointer, pointer),
}

# Threads take turns, since counts are not atomic and a borrowed pointer must stay good.
LOCK = threading.RLock()

# For each call in progress, innermost last: what callbacks have raised. The lock guards it.
_raised: list[list[BaseException]] = []


class Native:
    """Its attributes are the library's functions."""

    def __init__(self, library: ctypes.PyDLL) -> None:
        self.library = library
        for name, (result, *parameters) in _PROTOTYPES.items():
            function = library[name]
            function.restype, function.argtypes = result, parameters
            setattr(self, name, function)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{name} has no prototype")

    @contextlib.contextmanager
    def call(self) -> Iterator[None]:
        """Holds a pool for the boxes, and afterwards raises what callbacks raised meanwhile."""
        raised: list[BaseException] = []
        with LOCK:
            _raised.append(raised)
            pool = self.ref_pool_push(b"python")
            try:
                yield
            finally:
                self.ref_pool_pop(pool)
                _raised.pop()
                if len(raised) > 1:
                    raise BaseExceptionGroup("several callbacks failed", raised)
                if raised:
                    raise raised.pop()

    def check(self, result: int | None, reason: str = "") -> Address:
        """Returns a result that is neither NULL nor false. `reason` is for what has no message."""
        if result:
            return result
        if self.ref_last_error() == _OUT_OF_MEMORY:
            raise MemoryError
        raise RefusedError(reason or self.ref_reflect_message().decode())

    def text_in(self, box: Address) -> bytes:
        size = c_size_t()
        data = self.ref__unbox_text(box, size)
        return ctypes.string_at(data, size.value)

    def boxes_in(self, container: Address) -> list[Address]:
        cursor = c_size_t()
        return list(iter(lambda: self.ref__unbox_next(container, cursor), None))

    def container(self, boxes: list[Address | None], keys: list[str] | None = None) -> Address:
        """A RefArray or, with keys, a RefDictionary."""
        names = None if keys is None else (c_char_p * len(keys))(*map(str.encode, keys))
        return self.check(
            self.ref__box_container(names, (pointer * len(boxes))(*boxes), len(boxes))
        )


def raise_later(error: BaseException) -> None:
    """Keeps an exception from unwinding through C. With no Python caller, it is only printed."""
    if not _raised:
        raise error
    _raised[-1].append(error)
