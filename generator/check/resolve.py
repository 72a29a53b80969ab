"""Builds the model from files whose shape has been checked.

A part that has a mistake is left out, and its declaration is marked as flawed. Checks that might
only be missing that part pass over a flawed declaration, so that one mistake gives one message.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeVar

from ..base import limits
from ..base.diagnostics import Diagnostics, Position, quote
from ..model import (
    Declaration,
    EnumType,
    ExternType,
    Field,
    Hook,
    Method,
    Module,
    Named,
    ObjectType,
    Parameter,
    StructType,
    Type,
    WeakOf,
    innermost,
)
from ..syntax.grammar import BUILT_IN, GENERICS
from ..syntax.nodes import Text
from ..syntax.sections import Section
from ..syntax.shape import Schema
from . import enums, json_rules, rules, values
from .fields import FieldReader
from .inheritance import Inheritance
from .layout import Layouts
from .scope import Scope
from .structs import StructBuilder
from .typecheck import TypeChecker, is_parameter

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
        self.hierarchies = json_rules.Hierarchies(diagnostics)

    def resolve(self, module: Module, schema: Schema, imports_found: bool) -> None:
        """Fill in a module, after all those that it imports."""
        self.declared[module] = {}
        self._lost[module] = schema.may_have_lost

        def excused(name: str) -> bool:
            visible = (module, *module.imports)
            return not imports_found or any(self._lost[other](name) for other in visible)

        scope = Scope(module, self.declared, self.standard, excused, self.diagnostics)
        _ModuleBuilder(self, module, schema.top, scope).build()


class _ModuleBuilder:
    def __init__(self, run: Resolver, module: Module, schema: Section, scope: Scope) -> None:
        self._run = run
        self._module = module
        self._schema = schema
        self._diagnostics = run.diagnostics
        self._flawed = run.flawed
        self._types = TypeChecker(scope, run.diagnostics)
        converter = values.Converter(run.layouts, run.flawed, run.diagnostics)
        self._fields = FieldReader(converter, schema.section("json"), run.diagnostics)

    def build(self) -> None:
        module = self._module
        module.doc = self._schema.doc
        module.prefix = self._schema.string("prefix") or ""
        enum_sections = self._declare("enums", EnumType)
        struct_sections = self._declare("structs", StructType)
        extern_sections = self._declare("externs", ExternType)
        type_sections = self._declare("types", ObjectType)
        module.enums = [self._enum(*entry) for entry in enum_sections.items()]
        module.externs = [_extern(*entry) for entry in extern_sections.items()]
        module.structs = StructBuilder(
            self._types, self._fields, self._run.layouts, self._flawed, self._diagnostics
        ).build(struct_sections)
        for type_, section in type_sections.items():
            type_.wrapper = "wraps" in section
            type_.abstract = section.flag("abstract")
        module.types = self._run.inheritance.link(type_sections, self._types)
        for type_ in module.types:
            self._object(type_, type_sections[type_])
        rules.check_creatable(module, self._diagnostics)

    def _declare(self, key: str, kind: type[_Kind]) -> dict[_Kind, Section]:
        names = self._run.declared[self._module]
        sections = {}
        for name, section in self._schema.sections(key):
            declaration = kind(name.value, self._module, name.position, section.doc)
            sections[declaration] = section
            if not (section.whole and section.section("json").sound):
                self._flawed.add(declaration)
            if name.value in BUILT_IN or name.value in GENERICS:
                message = f"{quote(name.value)} is a built-in type"
                self._diagnostics.error(name.position, message, "choose another name")
            elif (first := names.setdefault(name.value, declaration)) is not declaration:
                earlier, later = sorted((first.position, name.position))
                self._diagnostics.error(
                    later,
                    f"{quote(name.value)} is declared twice",
                    "enums, structs, externs and types share one set of names",
                    note=(earlier, "the first one is here"),
                )
        return sections

    def _enum(self, enum: EnumType, section: Section) -> EnumType:
        enums.fill(enum, section, self._diagnostics)
        if not enum.values:
            self._flawed.add(enum)
        return enum

    def _object(self, type_: ObjectType, section: Section) -> None:
        if type_.wrapper:
            self._check_wrapper(type_, section)
            self._field(type_, "value", section.where("wraps"), section.section("wraps"))
        else:
            for name, field in section.sections("fields"):
                self._field(type_, name.value, name.position, field)
        type_.methods = [self._method(type_, *entry) for entry in section.sections("methods")]
        type_.hooks = frozenset(Hook(text.value) for text in section.texts("hooks"))
        sound = type_ not in self._flawed
        if sound:
            rules.check_hooks(type_, section, self._diagnostics)
        self._run.inheritance.add(type_, section)
        if not type_.wrapper:
            self._run.hierarchies.add(type_, section.section("json"), sound)

    def _check_wrapper(self, type_: ObjectType, section: Section) -> None:
        for key in ("fields", "extends", "abstract", "json"):
            if key in section and (key != "abstract" or type_.abstract):
                self._diagnostics.error(
                    section.where(key),
                    f"a wrapper cannot have '{key}'",
                    "a wrapper is one value and no more: move what it wraps under 'fields'",
                )

    def _field(self, owner: ObjectType, name: str, position: Position, section: Section) -> None:
        type_ = self._types.resolve(section.text("type"))
        if type_ is None:
            return
        field = Field(name, type_, position)
        owner.fields.append(field)
        self._fields.fill(field, section)
        rules.check_clone_policy(field, section, self._diagnostics)
        held = innermost(type_)
        if isinstance(held, ExternType) and held not in self._flawed:
            clonable = owner.clonable and owner not in self._flawed and section.sound
            rules.check_extern(field, held, clonable, self._diagnostics)
        json_rules.check_skip(field, section, self._diagnostics)

    def _method(self, owner: ObjectType, name: Text, section: Section) -> Method:
        method = Method(name.value, owner, name.position, section.doc)
        method.abstract = section.flag("abstract")
        method.returns = self._parameter_type(section.text("returns"), "return")
        for parameter, text in section.pairs("params"):
            if type_ := self._parameter_type(text, "take"):
                method.parameters.append(Parameter(parameter.value, type_, parameter.position))
        if len(method.parameters) > limits.PARAMETERS:
            message = f"a method takes more than the limit of {limits.PARAMETERS:,} parameters"
            self._diagnostics.error(name.position, message)
        return method

    def _parameter_type(self, text: Text | None, verb: str) -> Type | None:
        type_ = self._types.resolve(text)
        if text is None or type_ is None or is_parameter(type_):
            return type_
        hint = f"wrap it: declare 'Item: {text.value}' under 'types', and write 'Item' here"
        if isinstance(type_, WeakOf):
            hint = "an argument is only borrowed: write optional<T> for an object that can be NULL"
        self._diagnostics.error(text.position, f"a method cannot {verb} {quote(text.value)}", hint)
        return None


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
