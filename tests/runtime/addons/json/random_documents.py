"""Draws the JSON of a random object of any type, by the manual's rules and not by the add-on's."""

import base64
import json
from typing import assert_never

import random_texts

from generator import model
from generator.model import Form, Scalar
from properties.random_types import INTEGERS

ANY_VALUES = [None, True, -3, 0.5, "text", [], [1, [None]], {"a": {"b": 2.0}}]
ALL_KINDS = {type(value) for value in ANY_VALUES}
NUMBER_KINDS = {int, float}
UNKNOWN_TAG = 987654321


class Unfit(Exception):
    """No JSON gives such a value, or none within the depth."""


class Name(str):
    """A key, a tag or an enum's text, which may be spelled in other ways too."""

    def __new__(cls, text, aliases):
        name = super().__new__(cls, text)
        name.spellings = [text, *aliases]
        return name


def with_aliases(random, value):
    match value:
        case Name():
            return random.choice(value.spellings)
        case list():
            return [with_aliases(random, item) for item in value]
        case dict():
            return {with_aliases(random, k): with_aliases(random, v) for k, v in value.items()}
    return value


def is_left_out(field):
    """Raises Unfit if that leaves it without a value that it needs."""
    held = model.innermost(field.type)
    is_extern = isinstance(held, model.ExternType)
    is_callback = model.holds_callbacks(held)
    if field.required and (is_callback or (is_extern and held.copy)):
        raise Unfit
    return field.json_skip or is_extern or is_callback or isinstance(held, model.WeakOf)


def kinds_taken_by(type_):
    """At least those Python types that a union's case of this type could read."""
    match type_:
        case Scalar.BOOL:
            return {bool}
        case Scalar.STRING | Scalar.BYTES:
            return {str}
        case Scalar() | model.EnumType(json_number=True):
            return NUMBER_KINDS
        case model.EnumType():
            return {list if type_.flags else str}
        case model.StructType():
            return {list if type_.json_array else dict}
        case model.Nothing():
            return {type(None)}
        case model.ObjectType(form=Form.RECORD) if not type_.module.standard:
            return {dict}
    return ALL_KINDS


class Documents:
    """Each value is just what the add-on writes for the object that it reads from it."""

    def __init__(self, random, types):
        self.random, self.types = random, types

    def draw(self, type_, depth=4):
        match type_:
            case Scalar():
                return self.scalar(type_)
            case model.AnyObject():
                return self.random.choice(ANY_VALUES)
            case model.Nothing():
                return None
            case model.EnumType():
                return self.enum(type_)
            case model.StructType():
                members = self.members(type_.fields, depth)
                return list(members.values()) if type_.json_array else members
            case model.ObjectType():
                return self.object(type_, depth - 1)
            case model.OptionalOf(item):
                return next(iter(self.some(item, depth, most=1)), None)
            case model.ArrayOf(item, length):
                return [self.draw(item, depth) for _ in range(length)]
            case model.ListOf(item):
                return self.some(item, depth)
            case model.SetOf(item) if model.is_keyed_by_value(type_):
                return self.some(item, depth, most=1)
            case model.SetOf(item):
                return list(
                    {json.dumps(member): member for member in self.some(item, depth)}.values()
                )
            case model.MapOf(model.ObjectType() as key, item):
                keys = self.some(key, depth, most=1)  # two could be equal though their texts differ
                return [list(pair) for pair in zip(keys, self.some(item, depth), strict=False)]
            case model.MapOf(key, item):
                return {self.key(key): value for value in self.some(item, depth)}
            case model.ExternType() | model.WeakOf() | model.SignalOf():
                raise Unfit
            case _:
                assert_never(type_)

    def some(self, type_, depth, most=3):
        try:
            return [self.draw(type_, depth) for _ in range(self.random.randint(0, most))]
        except Unfit:
            return []

    def scalar(self, type_):
        if type_.value in INTEGERS:
            low, high = INTEGERS[type_.value]
            return self.random.choice([low, high, 0, self.random.randint(low, high)])
        if type_ is Scalar.STRING:
            return random_texts.text(self.random).replace("$", "")
        if type_ is Scalar.BYTES:
            return base64.b64encode(self.random.randbytes(self.random.randint(0, 40))).decode()
        number = self.random.randint(-400, 400)
        return number > 0 if type_ is Scalar.BOOL else number / 8

    def enum(self, type_):
        chosen = [value for value in type_.values if self.random.random() < 0.5]
        values = chosen if type_.flags else [self.random.choice(type_.values)]
        if type_.json_number:
            return sum(value.number for value in values)
        names = [Name(value.text, value.aliases) for value in values]
        return names if type_.flags else names[0]

    def key(self, type_):
        if isinstance(type_, model.EnumType) and type_.flags:
            return str(self.random.choice(type_.values).number)
        key = self.draw(type_)
        return key if isinstance(key, str) else str(key)

    def object(self, declared, depth):
        if depth < 0 or declared.form in (Form.INTERFACE, Form.CALLBACK):
            raise Unfit
        if declared.form is Form.UNION:
            return self.union(declared, depth)
        if declared.form is Form.WRAPPER:
            (field,) = declared.fields
            return None if is_left_out(field) else self.draw(field.type, depth)
        if declared.module.standard:
            return None  # RefNull
        family = [t for t in self.types if declared in t.lineage] if declared.json_tag_key else []
        choices = [type_ for type_ in family or [declared] if not type_.abstract]
        if not choices:
            raise Unfit
        type_ = self.random.choice(choices)
        fields = [field for level in type_.lineage for field in level.fields]
        rest = {"an unknown key": [1]} if any(field.json_rest for field in fields) else {}
        if type_.json_fallback:
            rest[type_.json_tag_key] = UNKNOWN_TAG if type_.json_number else str(UNKNOWN_TAG)
        return self.tags(type_) | self.members(fields, depth) | rest

    def tags(self, type_):
        """Under each key, the tag of the last of its lineage that the key chooses."""
        tags = {}
        for level in type_.lineage:
            chooser = level.parent if level.parent and level.parent.json_tag_key else level
            tag = level.json_tag
            if tag is not None:
                tag = int(tag) if chooser.json_number else Name(tag, level.json_aliases)
            tags[chooser.json_tag_key] = tag
        return {key: tag for key, tag in tags.items() if tag is not None}

    def members(self, fields, depth):
        members = {}
        for field in fields:
            if is_left_out(field) or field.json_rest:
                continue
            value = self.draw(field.type, depth)
            absent = value is None and isinstance(field.type, model.OptionalOf)
            if not (absent and not field.json_null) and not (field.json_omit_empty and not value):
                members[Name(field.json_key, field.json_aliases)] = value
        return members

    def union(self, type_, depth):
        index = self.random.randrange(len(type_.fields))
        value = self.draw(type_.fields[index].type, depth)
        for earlier in type_.fields[:index]:
            if isinstance(value, tuple(kinds_taken_by(earlier.type))):
                raise Unfit
        return value
