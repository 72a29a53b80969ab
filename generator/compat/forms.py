"""What JSON texts a type reads, as far as is needed to tell which case of a union takes one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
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
    innermost,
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
    """Where a weak field shares a key, the other has it."""
    fields = [field for field in fields_of(record) if is_stored(field) and not field.json_rest]
    fields.sort(key=lambda field: not isinstance(innermost(field.type), WeakOf))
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


class Forms:
    def __init__(self, versions: Versions) -> None:
        self._versions = versions
        self._below: dict[ObjectType, list[ObjectType]] = defaultdict(list)
        self.leaves = cache(self._leaves)
        self._keys = cache(keys_of)
        for type_ in versions.types:
            for above in () if type_.abstract else type_.lineage:
                self._below[above].append(type_)

    def _leaves(self, type_: Type) -> list[Leaf]:
        found: dict[Leaf, None] = {}
        waiting, seen = [type_], set()
        while waiting:
            if (each := waiting.pop()) in seen:
                continue
            seen.add(each)
            match each:
                case OptionalOf(item):
                    waiting += [item, Nothing.NOTHING]
                case WeakOf() | ExternType() | SignalOf():
                    found[Nothing.NOTHING] = None
                case ObjectType(form=Form.WRAPPER):
                    waiting.append(each.fields[0].type)
                case ObjectType(form=Form.UNION):
                    waiting += [case.type for case in each.fields if is_stored(case)]
                case ObjectType(form=Form.CALLBACK | Form.INTERFACE):
                    pass  # only a graph has the latter, and then names the union's case
                case ObjectType() if each.module.standard:
                    found[Nothing.NOTHING] = None
                case ObjectType():
                    found |= dict.fromkeys(self._below[each])
                case _:
                    found[each] = None
        return list(found)

    def overlap(self, one: Type, other: Type) -> bool:
        """Whether some text may fit both."""
        return any(self._meet(a, b) for a in self.leaves(one) for b in self.leaves(other))

    def _meet(self, one: Leaf, other: Leaf) -> bool:
        if AnyObject.REF in (one, other):
            return True
        if _kind(one) != _kind(other):
            return False
        if isinstance(one, EnumType) and isinstance(other, EnumType) and not one.flags:
            lenient = one.json_fallback or other.json_fallback or other.flags
            return bool(lenient or spellings(one) & spellings(other))
        if isinstance(one, Record) and isinstance(other, Record) and _kind(one) == "object":
            return self._may_fit(one, other) and self._may_fit(other, one)
        return True

    def _may_fit(self, record: Record, other: Record) -> bool:
        """Whether the other's objects can have every key that this one needs, and its tags."""
        tags, keys = tags_of(other), self._keys(other)
        for key, level in tags_of(record).items():
            rival = tags.get(key)
            if rival and not (
                _is_open(level) or _is_open(rival) or spellings(level) & spellings(rival)
            ):
                return False
        needed = (f for f in self._keys(record).values() if must_be_there(f))
        return has_rest(other) or all(
            any(key in keys or key in tags for key in (f.json_key, *f.json_aliases)) for f in needed
        )

    def gains(self, old: Type, new: Type, other: Type) -> bool:
        """Whether a text of `other` that did not fit `old` may fit `new`."""
        waiting, seen = [(old, new, other)], set()
        while waiting:
            if (three := waiting.pop()) in seen:
                continue
            seen.add(three)
            before, after, rivals = map(self.leaves, three)
            origins = {self._identity(each, is_old=True): each for each in before}
            for leaf, rival in ((a, b) for a in after for b in rivals if self._meet(a, b)):
                was = origins.get(self._identity(leaf, is_old=False))
                if was is None and self._is_told_apart(leaf, rival):
                    continue
                if was is None or not self._meet(was, rival) or self._loosens(was, leaf, rival):
                    return True
                waiting += self._inner(was, leaf, rival)
        return False

    def needed_keys(self, type_: Type) -> set[str] | None:
        """Keys of which each of its texts has one, if there are such."""
        found: set[str] = set()
        for leaf in self.leaves(type_):
            keys = self._keys(leaf) if isinstance(leaf, Record) and _kind(leaf) == "object" else {}
            if not (needed := [field for field in keys.values() if must_be_there(field)]):
                return None
            found |= {needed[-1].json_key, *needed[-1].json_aliases}
        return found

    def possible_keys(self, type_: Type) -> set[str] | None:
        """Those that its texts can have, or None if they can have any."""
        leaves = self.leaves(type_)
        if any(None in self._places(leaf) and _kind(leaf) != "array" for leaf in leaves):
            return None
        return {key for leaf in leaves for key in self._known_keys(leaf)}

    def _known_keys(self, leaf: Leaf) -> set[str]:
        """What takes any key is there for the keys to come, so it does not count."""
        return {*self._keys(leaf), *tags_of(leaf)} if isinstance(leaf, Record) else set()

    def _is_told_apart(self, leaf: Leaf, rival: Leaf) -> bool:
        """Whether it is a subclass that needs a tag or a `$type` which the rival never had."""
        if not isinstance(leaf, ObjectType) or not leaf.parent or _is_open(leaf):
            return False
        return not tags_of(leaf).keys() & (self._keys(rival) if isinstance(rival, Record) else {})

    def _identity(self, type_: Type, is_old: bool) -> object:
        """What an old type and a new one share if they differ at most in what is inside."""
        match type_:
            case EnumType() | StructType() | ObjectType():
                return self._versions.successor(type_) if is_old else type_
            case ArrayOf():
                return ArrayOf, type_.length
            case MapOf():
                return MapOf, self._identity(type_.key, is_old)
            case ListOf() | SetOf():
                return type(type_)
            case _:
                return type_

    def _loosens(self, old: Leaf, new: Leaf, rival: Leaf) -> bool:
        if isinstance(old, EnumType) and isinstance(new, EnumType):
            added = spellings(new) - spellings(old)
            if new.json_fallback and not old.json_fallback:
                return True
            # A case of text or a number after an enum is there for the values to come.
            return isinstance(rival, EnumType) and bool(added & spellings(rival))
        if not (isinstance(old, Record) and isinstance(new, Record)) or _kind(new) != "object":
            return False
        before, after = self._keys(old), self._keys(new)
        added = {*after, *tags_of(new)} - {*before, *tags_of(old)}
        added &= self._known_keys(rival)
        relaxed = (
            must_be_there(f) and not must_be_there(after.get(k, f)) for k, f in before.items()
        )
        return has_rest(new) > has_rest(old) or bool(added) or any(relaxed)

    def _inner(self, old: Leaf, new: Leaf, rival: Leaf) -> Iterator[tuple[Type, Type, Type]]:
        before, after, others = self._places(old), self._places(new), self._places(rival)
        for key in before.keys() & after.keys():
            inside = [others[key]] if key in others else others.values()
            if key is None or key in others or None in others:
                yield from ((before[key], after[key], each) for each in inside)

    def _places(self, leaf: Leaf) -> dict[str | None, Type]:
        """The types inside it, by their keys. None stands for any key or index."""
        if isinstance(leaf, Record):
            rest: dict[str | None, Type] = {None: AnyObject.REF} if has_rest(leaf) else {}
            return rest | {key: field.type for key, field in self._keys(leaf).items()}
        if isinstance(leaf, Sequence | MapOf):
            return {None: leaf.item}
        return {None: leaf} if leaf is AnyObject.REF else {}


def _kind(leaf: Leaf) -> str:
    match leaf:
        case Scalar.STRING | Scalar.BYTES:
            return "string"
        case Scalar():
            return "bool" if leaf is Scalar.BOOL else "number"
        case EnumType():
            return "number" if leaf.json_number else "array" if leaf.flags else "string"
        case StructType():
            return "array" if leaf.json_array else "object"
        case ObjectType() | MapOf():
            return "object"
        case ListOf() | ArrayOf() | SetOf():
            return "array"
        case Nothing() | AnyObject():
            return str(leaf.value)
        case _:
            assert_never(leaf)


def _is_open(type_: ObjectType) -> bool:
    """Whether it can be read without a tag of its own."""
    return type_.json_default or type_.json_fallback
