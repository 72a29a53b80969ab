"""Reads the `json` keys of fields into the model, and refuses what could not be read back."""

from __future__ import annotations

import re

from ..base.diagnostics import Diagnostics, Position, quote
from ..model import (
    AnyObject,
    Container,
    Field,
    ListOf,
    MapOf,
    OptionalOf,
    Scalar,
    SetOf,
    WeakOf,
    innermost,
    is_stored,
)
from ..syntax.sections import EMPTY, Section
from . import rules

# The fields of one type or struct, by their keys and aliases. The `rest` field's key is None.
Keys = dict[str | None, Field]

_CAN_BE_EMPTY = (ListOf, SetOf, MapOf)
_REST = MapOf(Scalar.STRING, AnyObject.REF)


def camel_case(name: str) -> str:
    return re.sub(r"(?<=[^_])_+([^_])", lambda match: match[1].upper(), name)


def apply_to_field(field: Field, section: Section, file: Section, diagnostics: Diagnostics) -> None:
    """`section` declares the field, and `file` is the `json` at the top of its file."""
    field.json_key = camel_case(field.name) if "case" in file and not field.is_case else field.name
    # An empty list that was left out would come back as its default.
    can_omit = isinstance(field.type, _CAN_BE_EMPTY) and not field.default
    field.json_omit_empty = can_omit and file.flag("omit_empty")
    json = section.section("json")
    if json is EMPTY:
        return
    if key := json.text("key"):
        field.json_key = key.value
    aliases = (alias.value for alias in json.texts("aliases"))
    field.json_aliases = tuple(alias for alias in aliases if alias != field.json_key)
    field.json_skip = json.flag("skip")
    field.json_required = json.flag("required")
    omitted = field.json_omit_empty and not field.json_required
    field.json_omit_empty = json.flag("omit_empty", omitted)
    field.json_null = json.flag("null")
    field.json_rest = json.flag("rest")
    if field.json_omit_empty and not can_omit:
        _refuse_omit_empty(field, json.where("omit_empty"), diagnostics)
    if field.json_null and not isinstance(field.type, OptionalOf):
        hint = "only an optional<T> can be absent"
        diagnostics.error(json.where("null"), "'null' is only for optional fields", hint)
    if field.json_rest:
        _check_rest(field, json, diagnostics)
    elif not is_stored(field):
        for other in _raised(aliases=field.json_aliases, required=field.json_required):
            message = f"{quote(field.name)} is never read, so it cannot have '{other}'"
            hint = "JSON passes over externs, callbacks, signals and fields with 'skip'"
            diagnostics.error(json.where(other), message, hint)
    elif field.json_required:
        _check_required(field, json, diagnostics)


def _raised(**keys: object) -> list[str]:
    return [key for key, value in keys.items() if value]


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
        return
    for other in _raised(
        key="key" in json,
        aliases="aliases" in json,
        skip=field.json_skip,
        required=field.json_required,
    ):
        hint = "its entries are written as keys of the object itself"
        diagnostics.error(json.where(other), f"a 'rest' field cannot have '{other}'", hint)


def _check_required(field: Field, json: Section, diagnostics: Diagnostics) -> None:
    where = json.where("required")
    if not isinstance(field.type, Container):
        hint = "any other field is required unless it is optional or has a default"
        diagnostics.error(where, "'required' is only for lists, arrays, sets and maps", hint)
    elif isinstance(innermost(field.type), WeakOf):
        hint = "only REF_JSON_GRAPH saves them, and it leaves out those that lead elsewhere"
        diagnostics.error(where, "'required' is not for weak references", hint)
    elif field.json_omit_empty:
        message = "a 'required' field cannot have 'omit_empty'"
        diagnostics.error(json.where("omit_empty"), message, "an empty one could not be read back")


def check_has_no_key(member: Section, diagnostics: Diagnostics) -> None:
    """For a member of a struct that is written as an array."""
    json = member.section("json")
    for key in ("key", "aliases"):
        if key in json:
            message = f"a member of a struct with 'array' cannot have '{key}'"
            diagnostics.error(json.where(key), message, "JSON knows it by its place alone")


def keys_of(fields: list[Field], inherited: list[Keys], diagnostics: Diagnostics) -> Keys:
    """Each key and alias must be new."""
    keys: Keys = {}
    levels = [*inherited, keys]
    for field in fields:
        if not is_stored(field):
            continue
        for key in (None,) if field.json_rest else (field.json_key, *field.json_aliases):
            if first := next((level[key] for level in levels if key in level), None):
                _refuse_shared_key(key, field, first, diagnostics)
            else:
                keys[key] = field
    return keys


def _refuse_shared_key(
    key: str | None, field: Field, first: Field, diagnostics: Diagnostics
) -> None:
    both = f"{quote(field.name)} and {quote(first.name)} both have"
    if key is None:
        message, hint = f"{both} 'rest'", "only one field can keep the unknown keys"
    else:
        message = f"{both} the JSON key {quote(key)}"
        hint = "give one of them another with 'json: {key: ...}'"
        if key in field.json_aliases or key in first.json_aliases:
            hint = "an alias is a key too: remove it"
    note = (first.position, f"{quote(first.name)} is here")
    diagnostics.error(field.position, message, hint, note=note)
