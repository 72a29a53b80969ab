"""The Python binding: a schema's types as Python classes, over ctypes and the reflect add-on.

Values cross as *boxes*, which are the runtime's standard values. C decides what fits a field.
"""

from .building import build
from .errors import BuildError, RefusedError
from .loading import load

__all__ = ["BuildError", "RefusedError", "build", "load"]
