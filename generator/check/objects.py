"""Fills in a module's object types: interfaces, callbacks, and those under `types`."""

from __future__ import annotations

from typing import NamedTuple

from ..base.diagnostics import Diagnostics, Position, quote
from ..model import Declaration, ExternType, Field, Form, Hook, Nothing, ObjectType, Type, innermost
from ..syntax.sections import Section
from . import defaults, immutables, inverses, json_rules, json_tags, rules
from .fields import FieldReader
from .inheritance import Inheritance
from .methods import MethodReader
from .typecheck import TypeChecker, is_case
from .values import Converter

Sections = dict[ObjectType, Section]

_HINTS = {
    Form.WRAPPER: "a wrapper is one value and no more: move what it wraps under 'fields'",
    Form.UNION: "a union is one of its cases and no more: hold it in a field of another type",
}
_ONLY_FOR_RECORDS = ("fields", "extends", "abstract", "defaults")


class ObjectBuilder(NamedTuple):
    types: TypeChecker
    fields: FieldReader
    converter: Converter
    inheritance: Inheritance
    hierarchies: json_tags.Hierarchies
    flawed: set[Declaration]
    diagnostics: Diagnostics
    links_back: list[inverses.LinkBack]  # starts empty

    def build(
        self, interfaces: Sections, callbacks: Sections, others: Sections
    ) -> list[ObjectType]:
        """Gives them all, each after its parent and its interfaces."""
        for type_, section in others.items():
            type_.form = _form_of(section)
            type_.abstract = section.flag("abstract")

        methods = MethodReader(self.types, self.flawed, self.diagnostics)
        for type_, section in callbacks.items():
            type_.methods = [methods.call_of(type_, section)]
        for type_, section in interfaces.items():
            type_.methods = methods.of(type_, section)
        ordered = self.inheritance.link(others, self.types)
        for type_ in ordered:
            self._fill(type_, others[type_], methods)
        # A field whose type was refused is missing, and an `inverse` may name it.
        partial = {t for t, each in others.items() if len(t.fields) < len(each.sections("fields"))}
        excused = self.flawed | partial
        for link in self.links_back:
            inverses.pair(link, excused, self.diagnostics)
        return [*interfaces, *callbacks, *ordered]

    def _fill(self, type_: ObjectType, section: Section, methods: MethodReader) -> None:
        if type_.form is Form.RECORD:
            for name, field in section.sections("fields"):
                self._field(type_, name.value, name.position, field)
        elif type_.form is Form.WRAPPER:
            self._refuse_keys(type_, section, "one_of", *_ONLY_FOR_RECORDS)
            self._field(type_, "value", section.where("wraps"), section.section("wraps"))
        else:
            self._refuse_keys(type_, section, *_ONLY_FOR_RECORDS)
            self._cases(type_, section)
        type_.methods = methods.of(type_, section)
        type_.hooks = frozenset(Hook(text.value) for text in section.texts("hooks"))
        sound = type_ not in self.flawed
        if sound:
            rules.check_hooks(type_, section, self.diagnostics)
            immutables.check_ancestors(type_, section, self.diagnostics)
        if "implements" in section:
            methods.implement(type_, section.texts("implements"))
        self.inheritance.add(type_, section)
        self.hierarchies.add(type_, section.section("json"), sound)
        if type_.form is Form.RECORD and sound and "defaults" in section:
            defaults.fill(type_, section, self.converter, self.diagnostics)

    def _refuse_keys(self, type_: ObjectType, section: Section, *keys: str) -> None:
        for key in keys:
            if key in section and (key != "abstract" or type_.abstract):
                message = f"a {type_.form.value} cannot have '{key}'"
                self.diagnostics.error(section.where(key), message, _HINTS[type_.form])

    def _field(self, owner: ObjectType, name: str, position: Position, section: Section) -> None:
        if type_ := self.types.resolve(section.text("type")):
            self._add(owner, Field(name, type_, position), section)

    def _cases(self, union: ObjectType, section: Section) -> None:
        cases = section.sections("one_of")
        for name, case in cases:
            if type_ := self._case_type(case):
                self._add(union, Field(name.value, type_, name.position, is_case=True), case)
            else:
                self.flawed.add(union)
        if not cases and section.sound:
            message = f"{quote(union.name)} has no cases"
            self.diagnostics.error(union.position, message, "give 'one_of' at least one")
        elif union not in self.flawed:
            rules.check_cases(union, self.diagnostics)

    def _case_type(self, case: Section) -> Type | None:
        text = case.text("type")
        if text is None:
            return Nothing.NOTHING if case.sound else None
        type_ = self.types.resolve(text)
        if type_ is None or is_case(type_):
            return type_
        hint = f"wrap it: declare 'Item: {text.value}' under 'types', and write 'Item' here"
        if text.value.startswith("optional"):
            hint = "write the inner type alone, and add an empty case such as 'none:'"
        self.diagnostics.error(text.position, f"a union cannot hold {quote(text.value)}", hint)
        return None

    def _add(self, owner: ObjectType, field: Field, section: Section) -> None:
        owner.fields.append(field)
        self.fields.fill(field, section)
        rules.check_clone_policy(field, section, self.diagnostics)
        if owner.immutable:
            field.readonly = True
            immutables.check_field(owner, field, section, self.flawed, self.diagnostics)
        if "inverse" in section:
            self.links_back.append(inverses.LinkBack(owner, field, section))
        held = innermost(field.type)
        if isinstance(held, ExternType) and held not in self.flawed:
            clonable = owner.clonable and owner not in self.flawed and section.sound
            rules.check_extern(field, held, clonable, self.diagnostics)
        json_rules.check_skip(field, section, self.diagnostics)


def _form_of(section: Section) -> Form:
    if "wraps" in section:
        return Form.WRAPPER
    return Form.UNION if "one_of" in section else Form.RECORD
