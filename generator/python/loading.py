"""`refgen.load`: a module of a shared library, as a Python module."""

import ctypes
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from ..capi import names
from ..cli import commands
from ..model import Declaration, EnumType, Module, ObjectType
from .classes import Notes
from .errors import BuildError
from .native import LOCK
from .runtime import Runtime

AnyPath: TypeAlias = str | os.PathLike[str]


def load(library: AnyPath, module: AnyPath, include_dirs: Sequence[AnyPath] = ()) -> ModuleType:
    """Returns the classes of a module in a shared library that has the reflect add-on.

    `module` is the module's name, or else the path of its schema, which adds the schema's docs.
    """
    is_schema = Path(module).suffix in {".yaml", ".yml"}
    return open_module(library, read_schema(module, include_dirs) if is_schema else str(module))


def read_schema(schema: AnyPath, include_dirs: Sequence[AnyPath]) -> Module:
    try:
        [model] = commands.models([Path(schema)], [Path(each) for each in include_dirs])
    except commands.SchemaError as error:
        raise BuildError(error.diagnostics.format(False).rstrip()) from None
    return model


def open_module(library: AnyPath, wanted: Module | str) -> ModuleType:
    """It also has the other modules' classes, where their names are free."""
    name = wanted if isinstance(wanted, str) else wanted.title
    declared = [] if isinstance(wanted, str) else list(_declarations(wanted))
    with LOCK:
        classes = _open(library).classes
        classes.notes |= {names.type_name(each): _notes(each) for each in declared}
        classes.refresh()
    if name not in classes.modules and isinstance(wanted, str):
        raise BuildError(f"{library} has no module {name}, but only {', '.join(classes.modules)}")
    module = ModuleType(name, "" if isinstance(wanted, str) else wanted.doc)
    found = vars(module)
    for types in classes.modules.values():
        found |= types
    found |= {each.name: found[c] for each in declared if (c := names.type_name(each)) in found}
    return module


def _open(library: AnyPath) -> Runtime:
    """A PyDLL keeps the interpreter's lock during a call."""
    try:
        return Runtime.of(ctypes.PyDLL(os.path.abspath(library)))
    except OSError as error:
        raise BuildError(str(error)) from None
    except AttributeError as error:
        advice = "it must export the runtime and the reflect add-on of this version of refgen"
        raise BuildError(f"{error}: {advice}") from None


def _declarations(model: Module) -> Iterator[Declaration]:
    for each in model.closure:
        yield from [*each.enums, *each.structs, *each.types]


def _notes(declaration: Declaration) -> Notes:
    notes = Notes(declaration.doc)
    if isinstance(declaration, ObjectType):
        notes.member_docs = {field.name: field.doc for field in declaration.fields}
        notes.member_docs |= {method.name: method.doc for method in declaration.methods}
    if isinstance(declaration, EnumType):
        notes.value_names = {value.text: value.name for value in declaration.values}
    return notes
