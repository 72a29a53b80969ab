"""The grammar as a JSON Schema, which gives YAML editors completion and hover text.

An editor types a bare scalar as YAML does, while refgen reads text: wherever text is expected, a
number, a bool or null must pass too.
"""

from __future__ import annotations

from typing import Any

from . import grammar
from .grammar import (
    BUILT_IN,
    GENERICS,
    Atom,
    Choice,
    Form,
    Items,
    ItemsOrNamed,
    Named,
    Record,
    Word,
)

Json = dict[str, Any]

_SCALARS = ["string", "number", "boolean", "null"]

# What YAML leaves of an unquoted `{type: map<K, V>}` after the comma: a key with no value.
_CUT_TYPE = {">$": {"type": "null"}}


def document() -> Json:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "refgen schema",
        "description": "Object types, from which refgen generates reference-counted C structs.",
        **_form(grammar.SCHEMA),
    }


def _form(form: Form) -> Json:
    if isinstance(form, Atom):
        return _atom(form)
    if isinstance(form, Word):
        return {"type": _SCALARS, "pattern": _anchored(form.pattern)}
    if isinstance(form, Choice):
        return {"anyOf": [{"const": word, "description": doc} for word, doc in form.words.items()]}
    if isinstance(form, Items):
        return {"type": ["array", "null"], "items": _form(form.item)}
    if isinstance(form, ItemsOrNamed):
        return {"anyOf": [_form(form.items), _form(form.named)]}
    return _named(form) if isinstance(form, Named) else _record(form)


def _atom(atom: Atom) -> Json:
    if atom is Atom.FLAG:
        words = "|".join(_any_case(word) for word in grammar.FLAG_WORDS)
        return {"anyOf": [{"type": "boolean"}, {"type": "string", "pattern": _anchored(words)}]}
    if atom is Atom.INTEGER:
        return {"type": ["integer", "string"], "pattern": "^[-+]?[0-9]"}
    if atom is Atom.TYPE:
        generics = [f"{name}<{', '.join(arguments)}>" for name, arguments in GENERICS.items()]
        return {"type": "string", "examples": [*BUILT_IN, *generics]}
    return {"type": _SCALARS} if atom is Atom.TEXT else {}


def _named(form: Named) -> Json:
    schema: Json = {
        "type": ["object", "null"],
        "patternProperties": {_anchored(form.name.pattern): _form(form.item)},
        "additionalProperties": False,
    }
    if form.name is not grammar.ENUM_VALUE:
        schema["patternProperties"] |= _CUT_TYPE
    return schema


def _record(form: Record) -> Json:
    schema: Json = {
        "type": "object" if form.required else ["object", "null"],
        "properties": {
            name: {"description": key.doc, **_form(key.form)} for name, key in form.keys.items()
        },
        "additionalProperties": False,
    }
    if form.required:
        schema["required"] = [form.required]
    if form.short is None:
        return schema
    short = _short(form.keys[form.short].form)
    if short["type"] == "string":
        schema["patternProperties"] = _CUT_TYPE
    return {"anyOf": [short, schema]}


def _short(form: Form) -> Json:
    """What may stand for a whole record: the forms of one of its keys, less any mapping."""
    if isinstance(form, Record) and form.short:
        return _short(form.keys[form.short].form)
    if isinstance(form, ItemsOrNamed):
        return {**_form(form.items), "type": "array"}
    return _form(form)


def _anchored(pattern: str) -> str:
    return f"^(?:{pattern})$"


def _any_case(word: str) -> str:
    return "".join(f"[{letter}{letter.upper()}]" for letter in word)
