"""What JSON texts a type reads, as far as is needed to tell which case of a union takes one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import TypeAlias, assert_never

from ..model import (
    AnyObject,
    ArrayOf,
    EnumType,
    EnumValue,
    ExternType,
    Field,
    Form,
    ListOf,
    MapOf,
    Nothing,
    ObjectType,
    OptionalOf,
    Scalar,
    SetOf,
    SignalOf,
    StructType,
    Type,
    WeakOf,
    holds_callbacks,
    is_keyed_by_value,
    is_stored,
)
from .versions import Versions

Record: TypeAlias = ObjectType | StructType
Sequence: TypeAlias = ListOf | ArrayOf | SetOf
# What is left of a type without its wrappers, unions, optionals and choice of subclasses.
Leaf: TypeAlias = Scalar | AnyObject | Nothing | EnumType | Record | Sequence | MapOf

_SIGNIFICANT_BITS = {Scalar.FLOAT: 24, Scalar.DOUBLE: 53}


def whole_numbers(type_: Type) -> range:
    """The run of integers that it holds exactly, which is empty unless it is a number."""
    if type_ in _SIGNIFICANT_BITS:
        bits = _SIGNIFICANT_BITS[type_]
        return range(-(2**bits), 2**bits + 1)
    if not isinstance(type_, Scalar) or "int" not in type_.value:
        return range(0)
    sign, _, width = type_.value.partition("int")
    return (
        range(2 ** int(width)) if sign else range(-(2 ** (int(width) - 1)), 2 ** (int(width) - 1))
    )


def fields_of(record: Record) -> list[Field]:
    return record.all_fields if isinstance(record, ObjectType) else record.fields


def must_be_there(field: Field) -> bool:
    return field.required or field.json_required


def has_rest(record: Record) -> bool:
    return any(field.json_rest for field in fields_of(record))


def keys_of(record: Record) -> dict[str, Field]:
    fields = [field for field in fields_of(record) if is_stored(field) and not field.json_rest]
    return {key: field for field in fields for key in (field.json_key, *field.json_aliases)}


def tags_of(record: Record) -> dict[str, ObjectType]:
    """Each tag key, with the type whose tag stands under it in this one's objects."""
    levels = record.lineage if isinstance(record, ObjectType) else []
    keys = (
        (level, (level.parent and level.parent.json_tag_key) or level.json_tag_key)
        for level in levels
    )
    return {key: level for level, key in keys if key is not None}


def spellings(named: EnumType | EnumValue | ObjectType) -> set[str]:
    """What JSON may have for an enum, for one of its values, or for a type's tag."""
    match named:
        case EnumType():
            return {text for value in named.values for text in spellings(value)}
        case EnumValue():
            return {str(named.number)} if named.enum.json_number else {named.text, *named.aliases}
        case ObjectType():
            return {tag for tag in (named.json_tag, *named.json_aliases) if tag is not None}
        case _:
            assert_never(named)


def keeps_null(type_: Type) -> bool:
    """Whether an optional of this type reads a null as a value, and not as absent."""
    cases = type_.fields if isinstance(type_, ObjectType) and type_.form is Form.UNION else []
    return type_ is AnyObject.REF or any(case.type is Nothing.NOTHING for case in cases)


def unreadable_field(record: Record) -> Field | None:
    """A field that is never NULL, and that JSON has nothing for."""
    for field in fields_of(record):
        copied = isinstance(field.type, ExternType) and field.type.copy
        if field.required and (copied or holds_callbacks(field.type)):
            return field
    return None


def lengths(leaf: Leaf) -> range:
    """How many elements its arrays may have."""
    if isinstance(leaf, StructType):
        members = [member for member in leaf.fields if is_stored(member)]
        needed = [place for place, member in enumerate(members, 1) if must_be_there(member)]
        return range(max(needed, default=0), len(members) + 1)
    return range(leaf.length, leaf.length + 1) if isinstance(leaf, ArrayOf) else range(2**32)


class Forms:
    def __init__(self, versions: Versions) -> None:
        self.below: dict[ObjectType, list[ObjectType]] = defaultdict(list)
        self.leaves = cache(self._leaves)
        self.keys = cache(keys_of)
        self.meet = cache(self._meet)
        self.places = cache(self._places)
        for type_ in versions.types:
            for above in () if type_.abstract else type_.lineage:
                self.below[above].append(type_)

    def _leaves(self, type_: Type) -> dict[Leaf, bool]:
        """Each comes with whether it is read with no tag, or with an unknown one."""
        found: dict[Leaf, bool] = {}
        waiting, seen = [type_], set()
        while waiting:
            if (each := waiting.pop()) in seen:
                continue
            seen.add(each)
            match each:
                case OptionalOf(item):
                    waiting += [item, Nothing.NOTHING]
                case WeakOf() | ExternType() | SignalOf():
                    found[Nothing.NOTHING] = True
                case ObjectType(form=Form.WRAPPER):
                    waiting.append(each.fields[0].type)
                case ObjectType(form=Form.UNION):
                    waiting += [case.type for case in each.fields if is_stored(case)]
                case ObjectType(form=Form.CALLBACK | Form.INTERFACE):
                    pass  # only a graph has the latter, and then names the union's case
                case ObjectType() if each.module.standard:
                    found[Nothing.NOTHING] = True
                case ObjectType():
                    for below in self.below[each]:
                        found[below] = found.get(below) or below is each or _is_open(below)
                case _:
                    found[each] = True
        return found

    def overlap(self, one: Type, other: Type) -> bool:
        """Whether some text may fit both."""
        pairs = product(self.leaves(one).items(), self.leaves(other).items())
        return any(self.meet(a, b, a_open and b_open) for (a, a_open), (b, b_open) in pairs)

    def _meet(self, one: Leaf, other: Leaf, untagged: bool) -> bool:
        """`untagged` is whether both are read with no tag, so that their tags need not agree."""
        if AnyObject.REF in (one, other):
            return True
        if (kind := kind_of(one)) != kind_of(other):
            return False
        if kind == "array":
            ours, theirs = lengths(one), lengths(other)
            return ours.start < theirs.stop and theirs.start < ours.stop
        if isinstance(one, EnumType) and isinstance(other, EnumType) and not one.flags:
            lenient = one.json_fallback or other.json_fallback or other.flags
            return bool(lenient or spellings(one) & spellings(other))
        if isinstance(one, Record) and isinstance(other, Record):
            fits = self._may_fit(one, other) and self._may_fit(other, one)
            return fits and (untagged or _tags_may_agree(one, other))
        return True

    def _may_fit(self, record: Record, other: Record) -> bool:
        """Whether the other's objects can have every key that this one needs."""
        tags, keys = tags_of(other), self.keys(other)
        needed = (f for f in self.keys(record).values() if must_be_there(f))
        return has_rest(other) or all(
            any(key in keys or key in tags for key in (f.json_key, *f.json_aliases)) for f in needed
        )

    def float_bits(self, type_: Type) -> int:
        """The width of the widest floating number that it reads, or 0."""
        leaves = self.leaves(type_)
        return 64 if Scalar.DOUBLE in leaves else 32 if Scalar.FLOAT in leaves else 0

    def needed_keys(self, type_: Type) -> set[str] | None:
        """Keys of which each of its texts has one, if there are such."""
        found: set[str] = set()
        for leaf in self.leaves(type_):
            keys = self.keys(leaf) if isinstance(leaf, Record) and kind_of(leaf) == "object" else {}
            if not (needed := [field for field in keys.values() if must_be_there(field)]):
                return None
            found |= {needed[-1].json_key, *needed[-1].json_aliases}
        return found

    def possible_keys(self, type_: Type) -> set[str] | None:
        """Those that its texts can have, or None if they can have any."""
        leaves = self.leaves(type_)
        if any(None in self.places(leaf) and kind_of(leaf) != "array" for leaf in leaves):
            return None
        return {key for leaf in leaves for key in self.known_keys(leaf)}

    def known_keys(self, leaf: Leaf) -> set[str]:
        return {*self.keys(leaf), *tags_of(leaf)} if isinstance(leaf, Record) else set()

    def _places(self, leaf: Leaf) -> dict[str | int | None, Type]:
        """The types inside it, by their keys or indexes. None stands for any other."""
        places: dict[str | int | None, Type] = {}
        if isinstance(leaf, Record):
            fields: Iterable[tuple[str | int, Field]] = self.keys(leaf).items()
            if kind_of(leaf) == "array":
                fields = enumerate(filter(is_stored, leaf.fields))
            places |= {key: f.type if must_be_there(f) else OptionalOf(f.type) for key, f in fields}
            if isinstance(leaf, ObjectType):
                places |= dict.fromkeys(tags_of(leaf), AnyObject.REF)
        has_pairs = isinstance(leaf, MapOf) and is_keyed_by_value(leaf)
        if leaf is AnyObject.REF or has_pairs or (isinstance(leaf, Record) and has_rest(leaf)):
            places[None] = AnyObject.REF
        elif isinstance(leaf, Sequence | MapOf):
            places[None] = leaf.item
        elif isinstance(leaf, EnumType) and kind_of(leaf) == "array":
            places[None] = Scalar.STRING
        return places


def kind_of(leaf: Leaf) -> str:
    match leaf:
        case Scalar.STRING | Scalar.BYTES:
            return "string"
        case Scalar():
            return "bool" if leaf is Scalar.BOOL else "number"
        case EnumType():
            return "number" if leaf.json_number else "array" if leaf.flags else "string"
        case StructType():
            return "array" if leaf.json_array else "object"
        case MapOf():
            return "array" if is_keyed_by_value(leaf) else "object"
        case ObjectType():
            return "object"
        case ListOf() | ArrayOf() | SetOf():
            return "array"
        case Nothing() | AnyObject():
            return str(leaf.value)
        case _:
            assert_never(leaf)


def _tags_may_agree(one: Record, other: Record) -> bool:
    theirs = tags_of(other)
    pairs = ((level, theirs[key]) for key, level in tags_of(one).items() if key in theirs)
    return all(_is_open(a) or _is_open(b) or spellings(a) & spellings(b) for a, b in pairs)


def _is_open(type_: ObjectType) -> bool:
    """Whether it can be read without a tag of its own."""
    return type_.json_default or type_.json_fallback
