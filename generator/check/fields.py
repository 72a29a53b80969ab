"""Reads the keys that the fields of objects and the members of structs have in common."""

from __future__ import annotations

from collections.abc import Iterator

from ..base.diagnostics import Diagnostics, quote
from ..model import ClonePolicy, Container, Field, Type, Value
from ..syntax.sections import Section
from . import json_rules, values


class FieldReader:
    def __init__(
        self, converter: values.Converter, file_json: Section, diagnostics: Diagnostics
    ) -> None:
        self._converter = converter
        self._file_json = file_json
        self._diagnostics = diagnostics

    def fill(self, field: Field, section: Section) -> None:
        """Set all that a field has besides its name and type."""
        if not section.short:
            field.doc = section.doc
            field.default = self._value(field.type, section, "default")
            field.example = self._value(field.type, section, "example")
            if policy := section.string("clone"):
                field.clone = ClonePolicy(policy)
            field.compare = section.flag("compare", True)
            field.readonly = section.flag("readonly")
            field.meta = tuple(self._meta(section))
            field.deprecated = section.deprecated
        if field.default is None:
            field.default = self._converter.implied_default(field.type, field.position)
        json_rules.apply_to_field(field, section, self._file_json, self._diagnostics)

    def _meta(self, section: Section) -> Iterator[tuple[str, str]]:
        for key, text in section.pairs("meta"):
            if text and "\0" in text.value:
                self._diagnostics.error(text.position, "a meta value cannot hold a NUL")
            elif text:
                yield key.value, text.value

    def _value(self, type_: Type, section: Section, key: str) -> Value | None:
        node = section.node(key)
        if node is None:
            return None
        if values.takes_value(type_):
            return self._converter.convert(node, type_)
        if key == "example":
            hint = "only numbers, bools, strings, enums, structs, and lists and arrays of them can"
        elif isinstance(type_, Container):
            hint = "remove it: the container starts empty"
        else:
            hint = "an optional<T> starts absent, and an init hook can fill it"
        message = f"a field of type {quote(section.string('type') or '')} can have no {key}"
        self._diagnostics.error(section.where(key), message, hint)
        return None
