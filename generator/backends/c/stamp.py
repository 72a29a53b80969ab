"""The digest of a module's layout, by which the linker knows an object file that is stale.

It covers what the header compiles into its users: members, numbers, slots, arguments, and what
inline code may leave undone. Names count, since two fields of one type may change places.
"""

import zlib
from collections.abc import Iterator

from ...capi import names
from ...capi.functions import Function
from ...capi.kinds.base import FieldKind
from ...capi.module import CModule
from ...model import ExternType, Module, innermost, is_keyed_by_value


def stamp(module: CModule) -> list[str]:
    """The arguments of REF__LAYOUT, or none if there is no layout to guard."""
    model = module.model
    declared = [*model.types, *model.enums, *model.structs]
    if model.standard or not declared:  # the standard values go with the runtime
        return []
    # Unrelated modules in one program may share a name, unless both define a visitor's function.
    # They share no type's name.
    first, last = names.type_name(declared[0]), names.type_name(declared[-1])
    name = names.function_prefix(model) + module.stem + ("" if module.visited else f"_{first}")
    # So a module of plain values may lose that name in an edit, and its importers stand in for it.
    plain = [imported for imported in model.closure if imported is model or not imported.types]
    facts = [*(fact for each in plain for fact in _values(each)), *_objects(module)]
    digest = zlib.crc32(";".join(facts).encode())
    return [module.stem, name, first, last, f"{digest:#010x}"]


def _values(module: Module) -> Iterator[str]:
    for enum in sorted(module.enums, key=names.type_name):
        yield f"{names.type_name(enum)} {enum.flags}"
        yield from sorted(f"{names.constant(value)} = {value.number}" for value in enum.values)
    for struct in sorted(module.structs, key=names.type_name):
        yield names.type_name(struct)
        yield from (f"{field.name}: {names.c_spelling(field.type)}" for field in struct.fields)


def _objects(module: CModule) -> Iterator[str]:
    for cls in sorted(module.classes, key=lambda cls: cls.name):
        yield f"{cls.name} {cls.model.form.value} {cls.parent and cls.parent.name}"
        yield from sorted(map(names.type_name, cls.model.interfaces))
        yield from map(_field, cls.fields)
        yield from (case.constant for case in cls.cases)
        yield from (f"new({[f.member for f in each.fields]})" for each in cls.constructors)
        yield from ["create only zeroes"] if cls.constructors and cls.is_plain else []
        yield from (_signature(method.function) for method in cls.methods)
    yield from module.visits.values()


def _field(kind: FieldKind) -> str:
    """An inverse, a key by value and an extern's functions decide how it is set."""
    fact = f"{kind.member}: {names.c_spelling(kind.field.type)}"
    if inverse := kind.field.inverse:
        fact += f" inverse {inverse.name}"
    if is_keyed_by_value(kind.field.type):
        fact += " by value"
    if isinstance(held := innermost(kind.field.type), ExternType):
        return f"{fact} {bool(held.copy)} {bool(held.free)}"
    return fact


def _signature(function: Function) -> str:
    parameters = ", ".join(parameter.type for parameter in function.parameters)
    return f"{function.result.type}{function.name}({parameters})"
