"""Builds the model from files whose shape has been checked.

A part that has a mistake is left out, and its declaration is marked as flawed. Checks that might
only be missing that part pass over a flawed declaration, so that one mistake gives one message.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import chain
from typing import TypeVar

from ..base.diagnostics import Diagnostics, quote
from ..model import (
    Declaration,
    EnumType,
    ExternType,
    Form,
    Module,
    Named,
    ObjectType,
    StructType,
    parts_of,
)
from ..syntax.grammar import BUILT_IN
from ..syntax.sections import Section
from ..syntax.shape import Schema
from . import creation, enums, json_tags, tracking, values
from .fields import FieldReader
from .inheritance import Inheritance
from .layout import Layouts
from .objects import ObjectBuilder
from .scope import Scope
from .structs import StructBuilder
from .typecheck import RESERVED_GENERICS, TypeChecker

_Kind = TypeVar("_Kind", EnumType, StructType, ExternType, ObjectType)


class Resolver:
    """What the modules of one run share."""

    def __init__(self, standard: Callable[[], Module], diagnostics: Diagnostics) -> None:
        self.standard = standard
        self.diagnostics = diagnostics
        self.declared: dict[Module, dict[str, Named]] = {}
        self._lost: dict[Module, Callable[[str], bool]] = {}
        self.flawed: set[Declaration] = set()
        self.layouts = Layouts()
        self.inheritance = Inheritance(self.layouts, self.flawed, diagnostics)
        self.hierarchies = json_tags.Hierarchies(diagnostics)

    def resolve(self, module: Module, schema: Schema, imports_found: bool) -> None:
        """Fill in a module, after all those that it imports."""
        self.declared[module] = {}
        self._lost[module] = schema.may_have_lost

        def excused(name: str) -> bool:
            visible = (module, *module.imports)
            return not imports_found or any(self._lost[other](name) for other in visible)

        scope = Scope(module, self.declared, self.standard, excused, self.diagnostics)
        _close(module)
        _ModuleBuilder(self, module, schema.top, scope).build()
        _close(module)  # it may have come to use the standard values


def _close(module: Module) -> None:
    reached = chain.from_iterable(imported.closure for imported in module.imports)
    module.closure = [*dict.fromkeys(reached), module]


class _ModuleBuilder:
    def __init__(self, run: Resolver, module: Module, schema: Section, scope: Scope) -> None:
        self._run = run
        self._module = module
        self._schema = schema
        self._diagnostics = run.diagnostics
        self._flawed = run.flawed
        self._types = TypeChecker(scope, run.diagnostics)
        self._converter = values.Converter(run.layouts, run.flawed, run.diagnostics)
        self._fields = FieldReader(self._converter, schema.section("json"), run.diagnostics)

    def build(self) -> None:
        module = self._module
        module.doc = self._schema.doc
        module.prefix = self._schema.string("prefix") or ""
        module.given_name = self._schema.string("module") or ""
        module.implicit_upcasts = self._schema.string("upcasts") != "explicit"
        module.tracked = self._schema.flag("tracked")
        enum_sections = self._declare("enums", EnumType)
        struct_sections = self._declare("structs", StructType)
        extern_sections = self._declare("externs", ExternType)
        interface_sections = self._declare("interfaces", ObjectType)
        callback_sections = self._declare("callbacks", ObjectType)
        type_sections = self._declare("types", ObjectType)
        for type_ in interface_sections:
            type_.form, type_.abstract = Form.INTERFACE, True
        for type_ in callback_sections:
            type_.form = Form.CALLBACK
        module.enums = [self._enum(*entry) for entry in enum_sections.items()]
        module.externs = [_extern(*entry) for entry in extern_sections.items()]
        module.structs = StructBuilder(
            self._types, self._fields, self._run.layouts, self._flawed, self._diagnostics
        ).build(struct_sections)
        objects = ObjectBuilder(
            self._types,
            self._fields,
            self._converter,
            self._run.inheritance,
            self._run.hierarchies,
            self._flawed,
            self._diagnostics,
            [],
        )
        module.types = objects.build(interface_sections, callback_sections, type_sections)
        module.deprecates = any(part.deprecated is not None for part in parts_of(module))
        creation.check(module, self._diagnostics)
        tracking.check(module, self._diagnostics)

    def _declare(self, key: str, kind: type[_Kind]) -> dict[_Kind, Section]:
        names = self._run.declared[self._module]
        sections = {}
        for name, section in self._schema.sections(key):
            declaration = kind(name.value, self._module, name.position, section.doc)
            declaration.deprecated = section.deprecated
            sections[declaration] = section
            if not (section.whole and section.section("json").sound):
                self._flawed.add(declaration)
            if name.value in BUILT_IN or name.value in RESERVED_GENERICS:
                message = f"{quote(name.value)} is a built-in type"
                self._diagnostics.error(name.position, message, "choose another name")
            elif (first := names.setdefault(name.value, declaration)) is not declaration:
                earlier, later = sorted((first.position, name.position))
                self._diagnostics.error(
                    later,
                    f"{quote(name.value)} is declared twice",
                    "all that a file declares shares one set of names",
                    note=(earlier, "the first one is here"),
                )
        return sections

    def _enum(self, enum: EnumType, section: Section) -> EnumType:
        enums.fill(enum, section, self._diagnostics)
        if not enum.values:
            self._flawed.add(enum)
        return enum


def _extern(extern: ExternType, section: Section) -> ExternType:
    tokens = re.findall(r"\w+|\*", section.string("c") or "")
    extern.spelling = " ".join(tokens).replace("* ", "*")
    extern.include = section.string("include")
    extern.copy = section.string("copy")
    extern.free = section.string("free")
    extern.positions = {
        key: text.position
        for key in ("c", "include", "copy", "free")
        if (text := section.text(key))
    }
    return extern
