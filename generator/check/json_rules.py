"""Reads the `json` keys into the model, and refuses what could not be read back."""

from __future__ import annotations

import re

from ..base.diagnostics import Diagnostics, Position, quote
from ..model import (
    AnyObject,
    ExternType,
    Field,
    ListOf,
    MapOf,
    ObjectType,
    OptionalOf,
    Scalar,
    SetOf,
    WeakOf,
    holds_callbacks,
    innermost,
)
from ..syntax.sections import EMPTY, Section
from . import rules

_CAN_BE_EMPTY = (ListOf, SetOf, MapOf)
_REST = MapOf(Scalar.STRING, AnyObject.REF)


def camel_case(name: str) -> str:
    return re.sub(r"(?<=[^_])_+([^_])", lambda match: match[1].upper(), name)


def apply_to_field(field: Field, section: Section, file: Section, diagnostics: Diagnostics) -> None:
    """`section` declares the field, and `file` is the `json` at the top of its file."""
    field.json_key = camel_case(field.name) if "case" in file else field.name
    # An empty list that was left out would come back as its default.
    can_omit = isinstance(field.type, _CAN_BE_EMPTY) and not field.default
    field.json_omit_empty = can_omit and file.flag("omit_empty")
    json = section.section("json")
    if json is EMPTY:
        return
    if key := json.text("key"):
        field.json_key = key.value
    field.json_skip = json.flag("skip")
    field.json_omit_empty = json.flag("omit_empty", field.json_omit_empty)
    field.json_null = json.flag("null")
    field.json_rest = json.flag("rest")
    if field.json_omit_empty and not can_omit:
        _refuse_omit_empty(field, json.where("omit_empty"), diagnostics)
    if field.json_null and not isinstance(field.type, OptionalOf):
        hint = "only an optional<T> can be absent"
        diagnostics.error(json.where("null"), "'null' is only for optional fields", hint)
    if field.json_rest:
        _check_rest(field, json, diagnostics)


def check_skip(field: Field, section: Section, diagnostics: Diagnostics) -> None:
    """For an object's field only: a struct's member can always start at zero."""
    if field.json_skip and rules.is_required(field, section):
        diagnostics.error(
            section.section("json").where("skip"),
            f"{quote(field.name)} cannot be skipped, because it would have no value when read",
            rules.how_to_omit(field),
        )


def _refuse_omit_empty(field: Field, position: Position, diagnostics: Diagnostics) -> None:
    if isinstance(field.type, _CAN_BE_EMPTY):
        message = f"an empty {quote(field.name)} would be read back as its default"
        diagnostics.error(position, message, "remove 'omit_empty' or the default")
    else:
        hint = "to leave out another value, make it optional<T>: an absent one is not written"
        diagnostics.error(position, "'omit_empty' is only for lists, sets and maps", hint)


def _check_rest(field: Field, json: Section, diagnostics: Diagnostics) -> None:
    if field.type != _REST:
        message = "'rest' needs a field of type map<string, Ref>"
        diagnostics.error(json.where("rest"), message, "that type can keep any key and any value")
    elif "key" in json or field.json_skip:
        other = "key" if "key" in json else "skip"
        hint = "its entries are written as keys of the object itself"
        diagnostics.error(json.where(other), f"a 'rest' field cannot have '{other}'", hint)


def keys_of(
    fields: list[Field], inherited: list[dict[str | None, Field]], diagnostics: Diagnostics
) -> dict[str | None, Field]:
    """The fields by their JSON key, which must be new. The `rest` field's key is None."""
    keys: dict[str | None, Field] = {}
    levels = [*inherited, keys]
    for field in fields:
        if field.json_skip or isinstance(innermost(field.type), WeakOf | ExternType):
            continue
        if holds_callbacks(field.type):
            continue
        key = None if field.json_rest else field.json_key
        for level in levels:
            if key in level:
                _refuse_shared_key(field, level[key], diagnostics)
                break
        else:
            keys[key] = field
    return keys


def _refuse_shared_key(field: Field, first: Field, diagnostics: Diagnostics) -> None:
    both = f"{quote(field.name)} and {quote(first.name)} both have"
    if field.json_rest:
        message, hint = f"{both} 'rest'", "only one field can keep the unknown keys"
    else:
        message = f"{both} the JSON key {quote(field.json_key)}"
        hint = "give one of them another with 'json: {key: ...}'"
    note = (first.position, f"{quote(first.name)} is here")
    diagnostics.error(field.position, message, hint, note=note)


class Hierarchies:
    """The keys and tags in use, through all the files of a run."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        self._keys: dict[ObjectType, list[dict[str | None, Field]]] = {}  # for each level
        self._tags: dict[ObjectType, dict[str, ObjectType]] = {}  # one shared by a hierarchy

    def add(self, type_: ObjectType, json: Section, sound: bool) -> None:
        """The parent was added before. `sound` is False if an ancestor may be missing."""
        inherited = self._keys[type_.parent] if type_.parent else []
        self._keys[type_] = [*inherited, keys_of(type_.fields, inherited, self._diagnostics)]
        self._set_tag_key(type_, json)
        if type_.json_tag_key is not None:
            self._check_tag_key_is_free(type_, type_.json_tag_key)
            self._set_tag(type_, json)
        elif "tag" in json and sound:
            hint = "give this type or an ancestor 'json: {tag_key: type}'"
            self._diagnostics.error(json.where("tag"), "'tag' needs a 'tag_key'", hint)

    def _set_tag_key(self, type_: ObjectType, json: Section) -> None:
        parent, tag_key = type_.parent, json.string("tag_key")
        if parent and parent.json_tag_key is not None:
            type_.json_tag_key = parent.json_tag_key
            self._tags[type_] = self._tags[parent]
            if tag_key not in (None, parent.json_tag_key):
                self._diagnostics.error(
                    json.where("tag_key"),
                    f"{quote(type_.name)} inherits the tag key {quote(parent.json_tag_key)}",
                    "a hierarchy has one tag key: remove this one",
                )
        elif tag_key is not None:
            type_.json_tag_key = tag_key
            self._tags[type_] = {}

    def _check_tag_key_is_free(self, type_: ObjectType, tag_key: str) -> None:
        for level in self._keys[type_]:
            if field := level.get(tag_key):
                self._diagnostics.error(
                    field.position,
                    f"the JSON key {quote(tag_key)} of {quote(field.name)} is also the tag key",
                    "the tag is read and written for you: remove the field, or give it another key",
                )

    def _set_tag(self, type_: ObjectType, json: Section) -> None:
        tag = json.text("tag")
        type_.json_tag = tag.value if tag else type_.name
        first = self._tags[type_].setdefault(type_.json_tag, type_)
        if first is not type_:
            self._diagnostics.error(
                tag.position if tag else type_.position,
                f"{quote(type_.name)} and {quote(first.name)} both have the JSON tag"
                f" {quote(type_.json_tag)}",
                "give one of them another with 'json: {tag: ...}'",
                note=(first.position, f"{quote(first.name)} is here"),
            )
