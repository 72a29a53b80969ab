"""Whether a type has come to read texts that used to be left to a later case of a union.

Only edits that are harmless by themselves matter here, since the others are reported anyway. The
*rival* is the type that had those texts.
"""

from collections.abc import Iterator
from functools import cache

from ..model import (
    AnyObject,
    ArrayOf,
    Declaration,
    EnumType,
    ListOf,
    MapOf,
    ObjectType,
    OptionalOf,
    Scalar,
    SetOf,
    Type,
    is_keyed_by_value,
)
from .forms import (
    Forms,
    Leaf,
    Record,
    has_rest,
    kind_of,
    lengths,
    must_be_there,
    spellings,
    tags_of,
    unreadable_field,
)
from .versions import Versions

_Question = tuple[Type, Type, Type]  # the old type, the new one and the rival


class Widening:
    def __init__(self, versions: Versions, forms: Forms) -> None:
        self._versions = versions
        self._forms = forms
        self._harmless: set[_Question] = set()  # kept, since recursive types ask them again
        self._origins = cache(self._find_origins)

    def gains(self, old: Type, new: Type, rival: Type) -> bool:
        """Whether a text of `rival` that did not fit `old` may fit `new`."""
        waiting, seen = [(old, new, rival)], set()
        while waiting:
            if (question := waiting.pop()) in seen or question in self._harmless:
                continue
            seen.add(question)
            before, after, rivals = map(self._forms.leaves, question)
            origins = self._origins(*question[:2])
            for other, is_open in rivals.items():
                if other in before and before[other] >= is_open:
                    continue  # the old type read all its texts
                for leaf, was in origins.items():
                    if not self._forms.meet(leaf, other, after[leaf] and is_open):
                        continue
                    if was is None and not after[leaf] and not self._may_have_tag(other, leaf):
                        continue
                    if was is None or after[leaf] > before[was] or self._widens(was, leaf, other):
                        return True
                    if not self._forms.meet(was, other, before[was] and is_open):
                        return True
                    waiting += self._inner(was, leaf, other)
        self._harmless |= seen
        return False

    def _find_origins(self, old: Type, new: Type) -> dict[Leaf, Leaf | None]:
        """For each leaf of the new type, the same one of the old, or else one of its shape."""
        same = {self._as_now(leaf): leaf for leaf in self._forms.leaves(old)}
        alike = {_shape(now): leaf for now, leaf in same.items()}
        return {leaf: same.get(leaf) or alike.get(_shape(leaf)) for leaf in self._forms.leaves(new)}

    def _as_now(self, old: Type) -> Type:
        match old:
            case Declaration():
                return self._versions.successor(old) or old
            case MapOf(key, item):
                return MapOf(self._as_now(key), self._as_now(item))
            case ArrayOf(item, length):
                return ArrayOf(self._as_now(item), length)
            case ListOf(item) | SetOf(item) | OptionalOf(item):
                return type(old)(self._as_now(item))
            case _:
                return old

    def _may_have_tag(self, rival: Leaf, leaf: Leaf) -> bool:
        """Whether a text of the rival may have a tag that chooses this class."""
        tags = tags_of(leaf) if isinstance(leaf, ObjectType) else {}
        if not isinstance(rival, Record):
            return bool(tags)
        theirs = tags_of(rival)
        return any(
            key in self._forms.keys(rival) or (key in theirs and spellings(theirs[key]) & known)
            for key, known in ((key, spellings(level)) for key, level in tags.items())
        )

    def _widens(self, old: Leaf, new: Leaf, rival: Leaf) -> bool:
        """Leaving aside the types inside it."""
        if isinstance(old, EnumType) and isinstance(new, EnumType):
            return _enum_widens(old, new, rival)
        if isinstance(old, MapOf) and isinstance(new, MapOf):
            keys = old.key, new.key
            if is_keyed_by_value(new):
                anything = AnyObject.REF
                return self.gains(*keys, anything) or self.gains(old.item, new.item, anything)
            return self.gains(*keys, Scalar.STRING) or self.gains(*keys, Scalar.INT64)
        if not (isinstance(old, Record) and isinstance(new, Record)):
            return False
        if kind_of(new) == "array":
            pairs = zip(old.fields, new.fields, strict=False)
            relaxed = any(must_be_there(was) > must_be_there(now) for was, now in pairs)
            return relaxed or lengths(old) != lengths(new)
        return self._record_widens(old, new, rival)

    def _record_widens(self, old: Record, new: Record, rival: Leaf) -> bool:
        """What a rival's `rest` took may go to a new key, as it may within one type."""
        forms = self._forms
        before, after = forms.keys(old), forms.keys(new)
        added = forms.known_keys(new) - forms.known_keys(old)
        if isinstance(rival, Record):
            added &= forms.known_keys(rival)
        return bool(
            added
            or any(must_be_there(f) > must_be_there(after.get(k, f)) for k, f in before.items())
            or has_rest(new) > has_rest(old)
            or (unreadable_field(old) and not unreadable_field(new))
            or (_tags(new) - _tags(old) and self._may_have_tag(rival, new))
            or _is_fallback(new) > _is_fallback(old)
        )

    def _inner(self, old: Leaf, new: Leaf, rival: Leaf) -> Iterator[_Question]:
        before, after, others = map(self._forms.places, (old, new, rival))
        for key in before.keys() & after.keys():
            if key is None:
                yield from ((before[key], after[key], each) for each in others.values())
            elif inside := others.get(key, others.get(None)):
                yield before[key], after[key], inside


def _shape(leaf: Type) -> object:
    """What two leaves share if they differ at most in their items."""
    match leaf:
        case ArrayOf():
            return ArrayOf, leaf.length
        case MapOf():
            return MapOf, leaf.key
        case ListOf() | SetOf():
            return type(leaf), is_keyed_by_value(leaf)
        case _:
            return leaf


def _enum_widens(old: EnumType, new: EnumType, rival: Leaf) -> bool:
    """What a rival's fallback took may go to a new value, as it may within one enum."""
    added = spellings(new) - spellings(old)
    if isinstance(rival, EnumType) and not (new.json_number and (new.flags or rival.flags)):
        added &= spellings(rival)
    return bool(added or (new.json_fallback and not old.json_fallback))


def _tags(record: Record) -> set[tuple[str, str]]:
    return {(key, tag) for key, level in tags_of(record).items() for tag in spellings(level)}


def _is_fallback(record: Record) -> bool:
    return isinstance(record, ObjectType) and record.json_fallback
