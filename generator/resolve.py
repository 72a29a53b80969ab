"""Builds the model from files whose shape has been checked.

A part that has a mistake is left out, and its declaration is marked as flawed. Checks that might
only be missing that part pass over a flawed declaration, so that one mistake gives one message.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from . import grammar, graph, json_rules, limits, rules, values
from .diagnostics import Diagnostics, Position, quote
from .inheritance import Inheritance
from .layout import Extent, Layouts
from .model import (
    ArrayOf,
    ClonePolicy,
    Declaration,
    EnumType,
    EnumValue,
    ExternType,
    Field,
    Hook,
    Method,
    Module,
    Named,
    ObjectType,
    Parameter,
    Scalar,
    StructType,
    Type,
    Value,
    WeakOf,
)
from .nodes import Text
from .scope import BUILT_IN, Scope
from .shape import Section
from .typecheck import CONTAINERS, GENERICS, TypeChecker, innermost, is_parameter, is_plain

_Kind = TypeVar("_Kind", EnumType, StructType, ExternType, ObjectType)


class Resolver:
    """What the modules of one run share."""

    def __init__(self, standard: Callable[[], Module], diagnostics: Diagnostics) -> None:
        self.standard = standard
        self.diagnostics = diagnostics
        self.declared: dict[Module, dict[str, Named]] = {}
        self.incomplete: set[Module] = set()  # those that may have lost a declaration
        self.flawed: set[Declaration] = set()
        self.layouts = Layouts()
        self.inheritance = Inheritance(self.layouts, self.flawed, diagnostics)
        self.hierarchies = json_rules.Hierarchies(diagnostics)

    def resolve(self, module: Module, schema: Section, imports_found: bool) -> None:
        """Fill in a module, after all those that it imports."""
        self.declared[module] = {}
        if not schema.whole or not self._within_limit(schema):
            self.incomplete.add(module)
        complete = imports_found and self.incomplete.isdisjoint([module, *module.imports])
        scope = Scope(module, self.declared, self.standard, self.diagnostics, complete)
        _ModuleBuilder(self, module, schema, scope).build()

    def _within_limit(self, schema: Section) -> bool:
        names = [name for key in grammar.DECLARATION_KEYS for name, _ in schema.sections(key)]
        if len(names) > limits.DECLARATIONS:
            self.diagnostics.error(
                names[limits.DECLARATIONS].position,
                f"the file has more than the limit of {limits.DECLARATIONS:,} declarations",
                "split it into files that import each other",
            )
        return len(names) <= limits.DECLARATIONS


class _ModuleBuilder:
    def __init__(self, run: Resolver, module: Module, schema: Section, scope: Scope) -> None:
        self._run = run
        self._module = module
        self._schema = schema
        self._json = schema.section("json")
        self._diagnostics = run.diagnostics
        self._flawed = run.flawed
        self._types = TypeChecker(scope, run.diagnostics)
        self._converter = values.Converter(run.layouts, run.flawed, run.diagnostics)

    def build(self) -> None:
        module = self._module
        module.doc = self._schema.doc
        module.prefix = self._schema.string("prefix") or ""
        enums = self._declare("enums", EnumType)
        structs = self._declare("structs", StructType)
        externs = self._declare("externs", ExternType)
        types = self._declare("types", ObjectType)
        module.enums = [self._enum(enum, section) for enum, section in enums.items()]
        module.externs = [_extern(extern, section) for extern, section in externs.items()]
        module.structs = self._structs(structs)
        for type_, section in types.items():
            type_.wrapper = "wraps" in section
            type_.abstract = section.flag("abstract")
        module.types = self._run.inheritance.link(types, self._types)
        for type_ in module.types:
            self._object(type_, types[type_])
        rules.check_creatable(module, self._diagnostics)

    def _declare(self, key: str, kind: type[_Kind]) -> dict[_Kind, Section]:
        names = self._run.declared[self._module]
        sections = {}
        for name, section in self._schema.sections(key):
            declaration = kind(name.value, self._module, name.position, section.doc)
            sections[declaration] = section
            if not section.sound:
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
        enum.json_number = section.section("json").flag("number")
        numbers: dict[int, EnumValue] = {}
        for index, (name, written) in enumerate(section.pairs("values")):
            number = self._enum_number(written) if written else index
            value = EnumValue(name.value, number or 0, name.position, enum)
            enum.values.append(value)
            if written and number is not None and numbers.setdefault(number, value) is not value:
                first = numbers[number]
                self._diagnostics.error(
                    written.position,
                    f"{quote(value.text)} and {quote(first.text)} both have the number {number}",
                    "each number has one name",
                    note=(first.position, f"{quote(first.text)} is here"),
                )
        if not enum.values:
            self._refuse_empty(enum, "values")
        return enum

    def _enum_number(self, written: Text) -> int | None:
        try:
            return values.parse_sized_integer(written.value, Scalar.INT32)
        except values.LiteralError as error:
            self._diagnostics.error(written.position, str(error), error.hint)
            return None

    def _refuse_empty(self, declaration: Declaration, key: str) -> None:
        if declaration not in self._flawed:
            self._flawed.add(declaration)
            message = f"{quote(declaration.name)} has no {key}"
            self._diagnostics.error(declaration.position, message, "C needs at least one")

    def _structs(self, sections: dict[StructType, Section]) -> list[StructType]:
        members = {struct: self._members(struct, section) for struct, section in sections.items()}

        def holds(struct: StructType) -> Iterator[tuple[Field, StructType]]:
            for field in members[struct]:
                held = innermost(field.type)
                if isinstance(held, StructType) and held in sections:
                    yield field, held

        ordered = graph.dependencies_first(sections, holds, self._report_struct_cycle)
        for struct in ordered:
            self._struct(struct, members[struct])
        return ordered

    def _members(self, struct: StructType, section: Section) -> dict[Field, Section]:
        members = {}
        for name, member in section.sections("fields"):
            text = member.text("type")
            type_ = self._types.resolve(text)
            if type_ and (is_plain(type_) or isinstance(type_, ArrayOf)):
                members[Field(name.value, type_, name.position)] = member
                continue
            self._flawed.add(struct)
            if text and type_:
                self._diagnostics.error(
                    text.position,
                    f"a struct cannot hold {quote(text.value)}",
                    "structs hold numbers, bools, enums, structs and arrays; for more, declare"
                    f" {quote(struct.name)} under 'types'",
                )
        if not members:
            self._refuse_empty(struct, "fields")
        return members

    def _report_struct_cycle(self, structs: list[StructType], fields: list[Field]) -> None:
        steps = [f"{s.name}.{f.name}" for s, f in zip(structs, fields, strict=True)]
        through = f" ({graph.show_cycle(steps)})" if len(steps) > 1 else ""
        self._diagnostics.error(
            fields[0].position,
            f"the struct {quote(structs[0].name)} holds itself{through}",
            "declare it under 'types', where a field can be optional<T>",
        )

    def _struct(self, struct: StructType, members: dict[Field, Section]) -> None:
        layouts = self._run.layouts
        for field, section in members.items():
            held = innermost(field.type)
            on_cycle = isinstance(held, StructType) and held not in layouts.structs
            if on_cycle or held in self._flawed:
                self._flawed.add(struct)
            else:
                self._describe(field, section)
                struct.fields.append(field)
        json_rules.keys_of(struct.fields, [], self._diagnostics)
        extent = layouts.of_fields(struct.fields)
        if self._struct_fits(struct, extent):
            layouts.structs[struct] = extent
        else:
            self._flawed.add(struct)
            layouts.structs[struct] = Extent(1, 1)

    def _struct_fits(self, struct: StructType, extent: Extent) -> bool:
        if extent.depth > limits.STRUCT_NESTING:
            message = f"structs nest deeper than the limit of {limits.STRUCT_NESTING}"
            self._diagnostics.error(struct.position, message)
        elif extent.size > limits.STRUCT_BYTES:
            self._diagnostics.error(
                struct.position,
                f"{quote(struct.name)} is larger than the limit of"
                f" {limits.STRUCT_BYTES // limits.MIB} MiB for a struct",
                "structs are passed by value: declare it under 'types'",
            )
        else:
            return True
        return False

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
        self._describe(field, section)
        if innermost(type_) not in self._flawed or not isinstance(innermost(type_), ExternType):
            clonable = owner.clonable and owner not in self._flawed
            rules.check_field(field, section, clonable, self._diagnostics)
        json_rules.check_skip(field, section, self._diagnostics)

    def _describe(self, field: Field, section: Section) -> None:
        """Fill in all that a field has besides its name and type."""
        if not section.short:
            field.doc = section.doc
            field.default = self._value(field.type, section, "default")
            field.example = self._value(field.type, section, "example")
            field.clone = ClonePolicy(section.string("clone") or "deep")
            field.compare = section.flag("compare", True)
            field.readonly = section.flag("readonly")
        json_rules.apply_to_field(field, section, self._json, self._diagnostics)

    def _value(self, type_: Type, section: Section, key: str) -> Value | None:
        node = section.node(key)
        if node is None:
            return None
        if values.takes_value(type_):
            return self._converter.convert(node, type_)
        hint = "only numbers, bools, strings, enums, structs, and lists and arrays of them can"
        if key == "default" and isinstance(type_, CONTAINERS):
            hint = "remove it: the container starts empty"
        elif key == "default":
            hint = "an optional<T> starts absent, and an init hook can fill it"
        message = f"a field of type {quote(section.string('type') or '')} can have no {key}"
        self._diagnostics.error(section.where(key), message, hint)
        return None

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
    return extern
