"""Typed, reference-counted C structs from a YAML schema.

`refgen.build` and `refgen.load` make a schema's types into Python classes.
"""

import importlib

__all__ = ["BuildError", "RefusedError", "build", "load"]
__version__ = "0.3.0"


def __getattr__(name: str) -> object:
    """Imports the binding on first use, since the command has no need of it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(".python", __name__), name)
