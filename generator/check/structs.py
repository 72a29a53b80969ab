"""Fills in a module's structs, each after those that it holds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..base import graph, limits
from ..base.diagnostics import Diagnostics, quote
from ..model import ArrayOf, Declaration, Field, StructType, innermost
from ..syntax.sections import Section
from . import json_rules
from .fields import FieldReader
from .layout import Extent, Layouts
from .typecheck import TypeChecker, is_plain


class StructBuilder(NamedTuple):
    types: TypeChecker
    fields: FieldReader
    layouts: Layouts
    flawed: set[Declaration]
    diagnostics: Diagnostics

    def build(self, sections: dict[StructType, Section]) -> list[StructType]:
        members = {struct: self._members(struct, section) for struct, section in sections.items()}

        def holds(struct: StructType) -> Iterator[tuple[Field, StructType]]:
            for field in members[struct]:
                held = innermost(field.type)
                if isinstance(held, StructType) and held in sections:
                    yield field, held

        ordered = graph.dependencies_first(sections, holds, self._report_cycle)
        for struct in ordered:
            struct.json_array = sections[struct].section("json").flag("array")
            self._fill(struct, members[struct])
            self._measure(struct)
        return ordered

    def _members(self, struct: StructType, section: Section) -> dict[Field, Section]:
        members = {}
        for name, member in section.sections("fields"):
            text = member.text("type")
            type_ = self.types.resolve(text)
            if type_ and (is_plain(type_) or isinstance(type_, ArrayOf)):
                members[Field(name.value, type_, name.position)] = member
                continue
            self.flawed.add(struct)
            if text and type_:
                self.diagnostics.error(
                    text.position,
                    f"a struct cannot hold {quote(text.value)}",
                    "structs hold numbers, bools, enums, structs and arrays; for more, declare"
                    f" {quote(struct.name)} under 'types'",
                )
        if not members and struct not in self.flawed:
            self.flawed.add(struct)
            message = f"{quote(struct.name)} has no fields"
            self.diagnostics.error(struct.position, message, "a C struct needs at least one")
        return members

    def _report_cycle(self, structs: list[StructType], fields: list[Field]) -> None:
        steps = [f"{s.name}.{f.name}" for s, f in zip(structs, fields, strict=True)]
        through = f" ({graph.show_cycle(steps)})" if len(steps) > 1 else ""
        self.diagnostics.error(
            fields[0].position,
            f"the struct {quote(structs[0].name)} holds itself{through}",
            "declare it under 'types', where a field can be optional<T>",
        )

    def _fill(self, struct: StructType, members: dict[Field, Section]) -> None:
        for field, section in members.items():
            held = innermost(field.type)
            on_cycle = isinstance(held, StructType) and held not in self.layouts.structs
            if on_cycle or held in self.flawed:
                self.flawed.add(struct)
            else:
                self.fields.fill(field, section)
                struct.fields.append(field)
                if struct.json_array:
                    json_rules.check_has_no_key(section, self.diagnostics)
        if not struct.json_array:
            json_rules.keys_of(struct.fields, [], self.diagnostics)

    def _measure(self, struct: StructType) -> None:
        extent = self.layouts.of_fields(struct.fields)
        if extent.depth <= limits.STRUCT_NESTING and extent.size <= limits.STRUCT_BYTES:
            self.layouts.structs[struct] = extent
            return
        self.flawed.add(struct)
        self.layouts.structs[struct] = Extent(1, 1)
        if extent.depth > limits.STRUCT_NESTING:
            message = f"structs nest deeper than the limit of {limits.STRUCT_NESTING} levels"
            self.diagnostics.error(struct.position, message)
        else:
            limit = limits.STRUCT_BYTES // limits.MIB
            self.diagnostics.error(
                struct.position,
                f"{quote(struct.name)} is larger than the limit of {limit} MiB for a struct",
                "structs are passed by value: declare it under 'types'",
            )
