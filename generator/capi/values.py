"""Enums, structs and externs in C."""

import re
from functools import cached_property
from typing import NamedTuple

from ..base.diagnostics import quote
from ..model import ArrayOf, EnumType, ExternType, Field, StructType, is_zero
from . import names, text
from .functions import STATUS, Function, Parameter, Result
from .items import Item, descriptor_name, is_managed, item_of
from .namespace import Namespace, Origin

QUALIFIERS = frozenset(("const", "volatile", "restrict"))


class CEnum:
    def __init__(self, model: EnumType) -> None:
        self.model = model
        self.name = names.type_name(model)
        self.stem = names.stem(model)
        self.descriptor = descriptor_name(model)
        self.constants = [(names.constant(value), value) for value in model.values]
        self.has_negative = any(value.number < 0 for value in model.values)
        other = "not one flag" if model.flags else f"not a {self.name}"
        self.name_function = Function(
            f"{self.stem}_name",
            Result("const char *"),
            parameters=[Parameter(f"{self.name} ", "value")],
            doc=f"The value's text, or NULL if it is {other}.",
            deprecated=model.deprecated,
        )
        self.parse_function = Function(
            f"{self.stem}_parse",
            STATUS,
            parameters=[Parameter("const char *", "text"), Parameter(f"{self.name} *", "value")],
            doc="Finds the value that has this text. False if there is none.",
            deprecated=model.deprecated,
        )

    @property
    def functions(self) -> list[Function]:
        return [self.name_function, self.parse_function]

    def claim(self, namespace: Namespace) -> None:
        model = self.model
        origin = Origin(f"enum '{model.name}'", model.position, model.module)
        namespace.claim(origin, [self.name, *map(str, self.functions), f"{self.stem}__values"])
        for constant, value in () if namespace.refused(origin) else self.constants:
            what = f"value {quote(value.name)} of '{model.name}'"
            source = Origin(what, value.position, model.module, is_macro=model.flags)
            namespace.claim(source, [constant])


class Member(NamedTuple):
    field: Field
    name: str
    declaration: str
    item: Item


class CStruct:
    def __init__(self, model: StructType) -> None:
        self.model = model
        self.name = names.type_name(model)
        self.stem = names.stem(model)
        self.descriptor = descriptor_name(model)
        self._member_names = {field.name for field in model.fields}
        self.members = [self._member(field) for field in model.fields]

    def _member(self, field: Field) -> Member:
        name = names.struct_member(field.name)
        type_ = field.type.item if isinstance(field.type, ArrayOf) else field.type
        item = item_of(type_)
        declaration = item.type + name
        if isinstance(field.type, ArrayOf):
            declaration += f"[{field.type.length}]"
        # In C++ a member hides a type of the same name, unless the type has its keyword.
        if isinstance(type_, EnumType) and item.type.strip() in self._member_names:
            declaration = f"enum {declaration}"
            if type_.flags:
                declaration = declaration.replace(f"enum {item.type}", "uint32_t ", 1)
        elif isinstance(type_, StructType) and item.type.strip() in self._member_names:
            declaration = f"struct {declaration}"
        return Member(field, name, declaration, item)

    @property
    def defaults(self) -> list[str]:
        """Initializers for the members whose default is not zero."""
        return [
            f".{member.name} = {text.initializer(default, member.field.type)}"
            for member in self.members
            if (default := member.field.default) is not None and not is_zero(default)
        ]

    def claim(self, namespace: Namespace) -> None:
        model = self.model
        origin = Origin(f"struct '{model.name}'", model.position, model.module)
        namespace.claim(origin, [self.name, f"{self.stem}__fields", f"{self.stem}__defaults"])
        seen: dict[str, Origin] = {}
        for member in self.members:
            origin = Origin(f"member '{member.field.name}'", member.field.position, model.module)
            if seen.setdefault(member.name, origin) is not origin:
                namespace.refuse_clash(member.name, seen[member.name], origin)
            elif macro := namespace.macro(member.name, model.module):
                namespace.refuse_clash(member.name, macro, origin)


class CExtern:
    def __init__(self, model: ExternType) -> None:
        self.model = model
        self.item = item_of(model)
        self.descriptor = descriptor_name(model)
        self.managed = is_managed(model)
        self.pointer = "*" in model.spelling  # a typedef may hide one too
        self.words = [word for word in re.findall(r"\w+", model.spelling) if word not in QUALIFIERS]
        keys = (("copy", model.copy), ("free", model.free))
        self.functions = {key: function for key, function in keys if function}

    @property
    def include(self) -> str | None:
        header = self.model.include
        return f'"{header}"' if header and not header.startswith("<") else header

    @property
    def forward_declaration(self) -> str | None:
        """A tag that first appears among parameters would mean a new type in each function."""
        match self.words:
            case ["struct" | "union" as keyword, tag] if self.pointer and not self.model.include:
                return f"{keyword} {tag};"
        return None

    @cached_property
    def local(self) -> dict[str, str]:
        """The parameters of the functions that call `copy` and `free`, which they must not hide."""
        taken = {*self.words, *self.functions.values()}
        chosen = {}
        for wanted in ("target", "source", "slot"):
            chosen[wanted] = wanted
            while chosen[wanted] in taken:
                chosen[wanted] = f"arg_{chosen[wanted]}"
        return chosen

    def claim(self, namespace: Namespace) -> None:
        model = self.model
        origin = Origin(f"extern '{model.name}'", model.position, model.module, prefixed=False)
        namespace.claim_private(origin, [self.descriptor + end for end in ("", "_copy", "_free")])
        namespace.avoid(self.words)
