"""Reads the `json` keys of types: the tags by which JSON tells a hierarchy's classes apart."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field

from ..base.diagnostics import Diagnostics, Position, quote
from ..model import Form, ObjectType, Scalar
from ..syntax.nodes import Text
from ..syntax.sections import Section
from . import json_rules, literals

_NEEDS_TAG_KEY = "give this type or an ancestor 'json: {tag_key: type}'"


@dataclass
class _Choice:
    """One tag key, and the types that it chooses among."""

    owner: ObjectType
    key: str
    numbered: bool
    outer: _Choice | None  # the one that chooses the owner
    tags: dict[str, ObjectType] = field(default_factory=dict)  # with aliases
    roles: dict[str, ObjectType] = field(default_factory=dict)  # "default" and "fallback"

    @property
    def keys(self) -> list[str]:
        return [*self.outer.keys, self.key] if self.outer else [self.key]


class Hierarchies:
    """The keys and tags in use, through all the files of a run."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        self._keys: dict[ObjectType, list[json_rules.Keys]] = {}  # for each level
        self._choices: dict[ObjectType | None, _Choice] = {}  # the nearest

    def add(self, type_: ObjectType, json: Section, sound: bool) -> None:
        """The parent was added before. `sound` is False if an ancestor may be missing."""
        type_.json_aliases = tuple(alias.value for alias in json.texts("aliases"))
        if type_.form is not Form.RECORD:
            for key in _given(json, "tag_key", "tag", "number", "default", "fallback"):
                hint = "JSON has only its value, with no room for a tag"
                self._error(json.where(key), f"a {type_.form.value} cannot have '{key}'", hint)
            return
        inherited = self._keys[type_.parent] if type_.parent else []
        own = json_rules.keys_of(type_.fields, inherited, self._diagnostics)
        self._keys[type_] = [*inherited, own]
        choice = self._nearest_choice(type_, json)
        if choice is None:
            for key in _given(json, "tag", "number", "default", "fallback") if sound else ():
                self._error(json.where(key), f"'{key}' needs a 'tag_key'", _NEEDS_TAG_KEY)
            return
        self._choices[type_] = choice
        type_.json_tag_key, type_.json_number = choice.key, choice.numbered
        self._check_keys_are_free(type_, choice)
        type_.json_default, type_.json_fallback = json.flag("default"), json.flag("fallback")
        for role in _given(json, "default", "fallback"):
            self._give_role(type_, role, choice, json.where(role))
        if type_.json_fallback and sound and not any(None in keys for keys in self._keys[type_]):
            self._error(
                json.where("fallback"),
                f"{quote(type_.name)} needs a 'rest' field, to keep the unknown tag in",
                "add 'rest: {type: \"map<string, Ref>\", json: {rest: true}}' to its fields",
            )
        self._set_tag(type_, json, self._choices.get(type_.parent, choice))

    def _error(
        self, position: Position, message: str, hint: str, other: ObjectType | None = None
    ) -> None:
        note = (other.position, f"{quote(other.name)} is here") if other else None
        self._diagnostics.error(position, message, hint, note=note)

    def _nearest_choice(self, type_: ObjectType, json: Section) -> _Choice | None:
        outer, key = self._choices.get(type_.parent), json.string("tag_key")
        if key is not None and not (outer and key in outer.keys):
            return _Choice(type_, key, json.flag("number"), outer)
        if outer and key is not None and key != outer.key:
            message = f"the tag key {quote(key)} already chooses an ancestor of {quote(type_.name)}"
            self._error(json.where("tag_key"), message, "an object has each key once")
        elif outer and json.flag("number", outer.numbered) != outer.numbered:
            message = f"'number' belongs to the type that brings in the tag key {quote(outer.key)}"
            hint = "the tags under one key are all integers, or all text"
            self._error(json.where("number"), message, hint, outer.owner)
        return outer

    def _check_keys_are_free(self, type_: ObjectType, choice: _Choice) -> None:
        levels = self._keys[type_]
        pairs = [(key, levels[-1]) for key in choice.keys]
        if choice.owner is type_:
            pairs += [(choice.key, level) for level in levels[:-1]]
        for key, level in pairs:
            if held := level.get(key):
                self._error(
                    held.position,
                    f"the JSON key {quote(key)} of {quote(held.name)} is also the tag key",
                    "the tag is read and written for you: remove the field, or give it another key",
                )

    def _give_role(self, type_: ObjectType, role: str, choice: _Choice, where: Position) -> None:
        owner, name = choice.owner, quote(type_.name)
        if type_.abstract:
            hint = "choose a type that can be created"
            self._error(where, f"{name} is abstract, so it cannot be the {role}", hint)
        elif (first := choice.roles.setdefault(role, type_)) is not type_:
            message = f"{name} and {quote(first.name)} are both the {role} for {quote(choice.key)}"
            self._error(where, message, "a tag key has at most one", first)
        elif choice.outer and not (owner.abstract or owner.json_default or owner.json_fallback):
            self._error(
                where,
                f"{quote(owner.name)} is written with no {quote(choice.key)}, so it would be read"
                f" back as {name}",
                f"make {quote(owner.name)} abstract, or the default",
                owner,
            )

    def _set_tag(self, type_: ObjectType, json: Section, choice: _Choice) -> None:
        """`choice` is the one that chooses this type."""
        nested = choice.key != type_.json_tag_key
        has_role = not nested and (type_.json_default or type_.json_fallback)
        tag = json.text("tag")
        if tag and has_role and type_.json_fallback:
            hint = "it writes the tag that it was read with, from its 'rest' field"
            self._error(json.where("tag"), "the fallback cannot have a 'tag'", hint)
        elif tag:
            type_.json_tag = self._decimal(tag, choice) if choice.numbered else tag.value
        elif not has_role and not choice.numbered:
            type_.json_tag = type_.name
        elif not has_role and (nested or not type_.abstract) and json.sound:
            message = f"{quote(type_.name)} needs a number for its tag under {quote(choice.key)}"
            self._error(type_.position, message, "give it one with 'json: {tag: ...}'")
        if type_.json_tag is not None:
            self._claim(type_, type_.json_tag, tag.position if tag else type_.position, choice)
        if choice.numbered:
            type_.json_aliases = tuple(map(_decimal_if_integer, type_.json_aliases))
        for alias, text in zip(type_.json_aliases, json.texts("aliases"), strict=True):
            self._claim(type_, alias, text.position, choice)

    def _decimal(self, tag: Text, choice: _Choice) -> str | None:
        try:
            return str(literals.parse_sized_integer(tag.value, Scalar.INT64))
        except literals.LiteralError as error:
            hint = error.hint or f"the tag key {quote(choice.key)} has 'number: true'"
            self._error(tag.position, str(error), hint)
            return None

    def _claim(self, type_: ObjectType, tag: str, position: Position, choice: _Choice) -> None:
        first = choice.tags.setdefault(tag, type_)
        if first is not type_:
            both = f"{quote(type_.name)} and {quote(first.name)} both have"
            hint = "give one of them another with 'json: {tag: ...}'"
            if tag in type_.json_aliases or tag in first.json_aliases:
                hint = "an alias is a tag too: remove it"
            self._error(position, f"{both} the JSON tag {quote(tag)}", hint, first)


def _given(json: Section, *keys: str) -> list[str]:
    """Those that are there and not false."""
    return [key for key in keys if json.flag(key)]


def _decimal_if_integer(alias: str) -> str:
    """Any other alias is an old name for `$type`."""
    with suppress(literals.LiteralError):
        return str(literals.parse_sized_integer(alias, Scalar.INT64))
    return alias
