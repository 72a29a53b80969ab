"""Whether every text that the old schemas read is still read, and gives the same values.

That takes in what they wrote, with or without REF_JSON_GRAPH, and what people wrote for them, which
may leave keys out. Any object type may be the top of a file. Enums and structs count where a stored
field has them, and JSON does not know their names.
"""

from collections.abc import Collection
from functools import partial

from ..base.diagnostics import listing, quote
from ..capi import names
from ..model import (
    AnyObject,
    ArrayOf,
    Container,
    EnumType,
    Field,
    Form,
    ListOf,
    MapOf,
    Nothing,
    ObjectType,
    OptionalOf,
    Scalar,
    SetOf,
    StructType,
    Type,
    WeakOf,
    innermost,
    is_keyed_by_value,
    is_stored,
    spelling,
)
from . import defaults
from .cases import captured_fractions, captures
from .forms import (
    Forms,
    Record,
    fields_of,
    has_rest,
    keeps_null,
    keys_of,
    must_be_there,
    tags_of,
    unreadable_field,
    whole_numbers,
)
from .stored_enums import compare_enums
from .stored_keys import merged_keys
from .tags import Tags, add_aliases
from .versions import ADD_ANOTHER, Part, Report, Versions, dotted, namesakes
from .widening import Widening

_KEEP = "keep it with 'deprecated'"


def compare(versions: Versions, report: Report) -> None:
    comparison = _Comparison(versions, report)
    for module in versions.old:
        for type_ in module.types:
            comparison.object_type(type_)
    comparison.values()


class _Comparison:
    def __init__(self, versions: Versions, report: Report) -> None:
        self._versions = versions
        self._report = report
        self._forms = Forms(versions)
        self._widening = Widening(versions, self._forms)
        self._tags = Tags(versions, report)
        self._met: list[tuple[Type, Type]] = []  # enums or structs, which are yet to be compared

    def object_type(self, old: ObjectType) -> None:
        new = self._versions.successor(old)
        if old.form is Form.CALLBACK or (new is None and old.abstract and not old.json_tag_key):
            return
        if new is None:
            known_as = list(dict.fromkeys([old.json_tag or "", names.type_name(old)]))
            hint = f"{_KEEP}; if it was renamed, {add_aliases([*filter(None, known_as)])}"
            home = self._versions.modules.get(old.module)
            self._report(home or old, f"{quote(old.name)} is gone", hint, old)
            return
        self._tags.compare(old, new)
        if old.form is new.form is Form.RECORD:
            if not (old.abstract and self._forms.leaves(old)):  # else its subclasses show it all
                self._record(old, new)
        elif old.form is new.form is Form.UNION:
            self._union(old, new)
        elif old.form is new.form is Form.WRAPPER:
            self._wrapper(old, new)
        elif old.form is not new.form:
            message = f"the {old.form.value} {quote(new.name)} has changed its form"
            self._report(new, message, f"{_KEEP}, and add another type")

    def values(self) -> None:
        done = set()
        while self._met:
            if (pair := self._met.pop()) in done:
                continue
            done.add(pair)
            match pair:
                case EnumType() as old, EnumType() as new:
                    compare_enums(old, new, self._report)
                case StructType() as struct, StructType() as successor:
                    self._struct(struct, successor)

    # Declarations

    def _struct(self, old: StructType, new: StructType) -> None:
        name = quote(new.name)
        if old.json_array != new.json_array:
            message = f"{name} was {'an array' if old.json_array else 'an object'}"
            self._report(new, message, "keep 'array' as it was")
        elif not old.json_array:
            self._record(old, new)
        else:
            before, after = ([f for f in each.fields if is_stored(f)] for each in (old, new))
            if len(after) < len(before) or any(map(must_be_there, after[len(before) :])):
                message = f"{name} was an array of {len(before)}, and is now one of {len(after)}"
                self._report(new, message, "keep its members, and give each new one a default")
                return
            kept = {was.name for was, _ in namesakes(old.fields, new.fields)}
            for was, now in zip(before, after, strict=False):
                if was.name != now.name and (was.name in kept or now.name in kept):
                    message = f"what was stored for {quote(was.name)} goes to {dotted(new, now)}"
                    self._report(now, message, "keep the order of the members")
                else:  # one with a default may be null, or left out at the end
                    self._field(new, was, now, old, new)

    def _record(self, old: Record, new: Record) -> None:
        after = keys_of(new)
        named = dict(namesakes(fields_of(old), fields_of(new)))
        kept = set(named.values())
        owners = _owners(old) | _owners(new)
        fed: set[Field | None] = set()
        for was in (f for f in fields_of(old) if is_stored(f) and not f.json_rest):
            keys = [was.json_key, *was.json_aliases]
            now = after.get(keys[0])
            if now and now.name != was.name and (was in named or now in kept or now in fed):
                message = f"the key {quote(keys[0])} of {quote(was.name)} now goes to"
                hint = "give each field the key that it had"
                self._report(now, f"{message} {dotted(owners[now], now)}", hint)
            elif now and all(after.get(key) is now for key in keys):
                self._field(owners[now], was, now, old, new)
            else:
                now = now or named.get(was)
                self._lost_keys(
                    owners, was, now, [k for k in keys if after.get(k) is not now] or keys
                )
            fed.add(now)
        for field in after.values():
            if field not in fed and must_be_there(field):
                hint = "give it a default, or make it optional<T>"
                hint = "drop 'required'" if field.json_required else hint
                message = f"{dotted(owners[field], field)} is required, and old files lack its key"
                self._report(field, message, hint)
        if has_rest(old) and not has_rest(new):
            self._report(new, f"{quote(new.name)} no longer keeps unknown keys", "keep its 'rest'")
        if (blocker := unreadable_field(new)) and not unreadable_field(old):
            message = f"JSON cannot fill {dotted(owners[blocker], blocker)}, which is required"
            self._report(blocker, message, "make it optional<T>")

    def _lost_keys(
        self, owners: dict[Field, Record], old: Field, new: Field | None, keys: list[str]
    ) -> None:
        shown = listing(map(quote, keys), "or")
        if new is None:
            hint = f"{_KEEP}; if it was renamed, {add_aliases(keys)}"
            place = self._versions.place_of(owners[old])
            self._report(place, f"no field of {quote(place.name)} has the key {shown}", hint, old)
        else:
            hint = add_aliases(keys) if is_stored(new) else f"{_KEEP}, and add another field"
            self._report(new, f"{dotted(owners[new], new)} no longer reads the key {shown}", hint)

    def _wrapper(self, was_in: ObjectType, owner: ObjectType) -> None:
        [old], [new] = was_in.fields, owner.fields
        if is_stored(old) and isinstance(old.type, OptionalOf):  # a null reads as its default
            self._field(owner, old, new, was_in, owner)
        elif is_stored(old):
            self._value(owner, old, new)
        elif is_stored(new):
            self._retyped(owner, old, new)

    def _union(self, old: ObjectType, new: ObjectType) -> None:
        successors = dict(namesakes(old.fields, new.fields))
        for was in filter(is_stored, old.fields):
            if was in successors:
                self._value(new, was, successors[was])
            else:
                hint = f"{_KEEP}: a graph stores its name"
                self._report(new, f"the case {dotted(old, was)} is gone", hint, was)
        for rival, was in captures(old, new, self._forms, self._widening):
            message = f"{dotted(new, rival)} may now take what was {quote(was.name)}"
            hint = "the first case that fits is read: keep them, and add one at the end"
            self._report(rival, message, hint)
        if captured := captured_fractions(old, new, self._forms):
            rival, was = captured
            message = f"{dotted(new, rival)} now takes numbers such as 2.0 from {quote(was.name)}"
            hint = "those try the floating cases first: add another union under a new name"
            self._report(rival, message, hint)

    # Fields

    def _field(self, owner: Part, old: Field, new: Field, was_in: Record, now_in: Record) -> None:
        if not self._value(owner, old, new) or must_be_there(old):
            return
        if must_be_there(new):
            message = f"{dotted(owner, new)} is now required, and old files may lack its key"
            hint = "drop 'required'" if new.json_required else "keep its default"
            self._report(new, message, hint)
            return
        others = [
            each.all_defaults if isinstance(each, ObjectType) else {} for each in (was_in, now_in)
        ]
        starts = defaults.start(old, others[0]), old.type, defaults.start(new, others[1]), new.type
        if isinstance(old.type, Container) and isinstance(new.type, OptionalOf):
            message = f"a missing {dotted(owner, new)} was a container, and is now absent"
            self._report(new, message, ADD_ANOTHER)
        elif not defaults.are_same(*starts):
            # The nearest class that gives it a default in either version stands for those below.
            givers = {self._versions.successor(t) for t in _levels(was_in) if old in _given(t)}
            giving = [t for t in _levels(now_in) if t in givers or new in _given(t)]
            place = giving[-1] if giving else owner
            message = f"the default for a missing {dotted(place, new)} {defaults.change(*starts)}"
            hint = "keep the default, or first save each file that lacks the key"
            self._report(new if place is owner else place, message, hint)

    def _value(self, owner: Part, old: Field, new: Field) -> bool:
        if not (holds := self._holds(old.type, new.type)):
            self._retyped(owner, old, new)
        elif merged := merged_keys(old.type, new.type, self._forms, self._versions):
            message = f"{dotted(owner, new)} may have {merged}"
            hint = "a read would now refuse them as one key twice: keep them apart"
            self._report(new, message, hint)
        elif new.has_link_back and not old.has_link_back:
            message = f"a graph in which {dotted(owner, new)} has one object twice is now refused"
            self._report(new, message, "that includes two holders: see that no stored file has any")
        elif old.is_link_back and not new.is_link_back:
            message = f"{dotted(owner, new)} was never stored, and is no longer set by a read"
            self._report(new, message, "keep the 'inverse'")
        return holds

    def _retyped(self, owner: Part, old: Field, new: Field) -> None:
        was, now = spelling(old.type), spelling(new.type)
        if was == now and keeps_null(innermost(old.type)) != keeps_null(innermost(new.type)):
            message = f"a null in {dotted(owner, new)} is now read as another value"
            self._report(new, message, "it goes to a union's empty case, if there is one")
        else:
            now = f"another {now}" if was == now else now
            message = f"{dotted(owner, new)} was {was}, which {now} may not read alike"
            self._report(new, message, ADD_ANOTHER)

    def _null_survives_optional(self, old: Type) -> bool:
        """An optional reads a null as absent, unless it holds `Ref` or has an empty case for it."""
        takes_null = partial(self._forms.overlap, Nothing.NOTHING)
        if isinstance(old, ObjectType) and keeps_null(old):
            return next(filter(takes_null, (case.type for case in old.fields))) is Nothing.NOTHING
        return old is AnyObject.REF or not takes_null(old)

    def _holds(self, old: Type, new: Type) -> bool:
        """Whether the new type reads what the old one did, as the same values."""
        match old, new:
            case OptionalOf(before), OptionalOf(after):
                return keeps_null(before) == keeps_null(after) and self._holds(before, after)
            case _, OptionalOf(after):
                return self._null_survives_optional(old) and self._holds(old, after)
            case WeakOf(target), WeakOf(wider):
                return wider is AnyObject.REF or self._is_within(target, wider)
            case ObjectType(), ObjectType() if self._versions.successor(old) is new:
                return True
            case ObjectType(), _:
                # What has no tag and no '$type' is read as the declared type.
                if not isinstance(new, ObjectType) or self._tags.untagged(old):
                    return False
                return tags_of(old).keys() == tags_of(new).keys() and self._is_within(old, new)
            case AnyObject() | WeakOf(), _:  # a graph's marks would go to a wrapper around it
                return old is new
            case _, ObjectType(form=Form.WRAPPER | Form.UNION):
                return self._holds_inside(old, new)
            case (ListOf(item) | SetOf(item) | ArrayOf(item), ListOf(after)) | (
                SetOf(item),
                SetOf(after),
            ):
                return self._holds(item, after)
            case ArrayOf(), ArrayOf():
                return old.length == new.length and self._holds(old.item, new.item)
            case MapOf(), MapOf() if is_keyed_by_value(old) == is_keyed_by_value(new):
                as_text = bool(whole_numbers(old.key)) and new.key is Scalar.STRING
                return (as_text or self._holds(old.key, new.key)) and self._holds(
                    old.item, new.item
                )
            case (EnumType(), EnumType()) | (StructType(), StructType()):
                self._met.append((old, new))
                return True
            case EnumType(flags=False, json_number=False, json_fallback=None), Scalar.STRING:
                return not any(value.aliases for value in old.values)
            case Scalar.FLOAT | Scalar.DOUBLE, _:
                return new in (old, Scalar.DOUBLE)
            case Scalar(), Scalar() if narrow := whole_numbers(old):
                return narrow[0] in whole_numbers(new) and narrow[-1] in whole_numbers(new)
            case _:
                return old is new

    def _holds_inside(self, old: Type, new: Type) -> bool:
        """A plain value may become a wrapper, or the first case of a union that fits it."""
        seen = set()
        while isinstance(new, ObjectType) and new.form in (Form.WRAPPER, Form.UNION):
            fitting = [f.type for f in new.fields if self._forms.overlap(f.type, old)]
            if new in seen or not fitting:
                return False
            inner = fitting[0]
            if not self._forms.float_bits(inner) and any(map(self._forms.float_bits, fitting)):
                return False  # 2.0 would go to the floating case
            seen.add(new)
            new = inner.item if isinstance(inner, OptionalOf) and old != inner else inner
        return self._holds(old, new)

    def _is_within(self, old: Type, new: Type) -> bool:
        now = self._versions.successor(old) if isinstance(old, ObjectType) else None
        return now is not None and new in now.supertypes


def _levels(record: Record) -> list[Record]:
    return [*record.lineage] if isinstance(record, ObjectType) else [record]


def _given(record: Record) -> Collection[Field]:
    return record.defaults if isinstance(record, ObjectType) else ()


def _owners(record: Record) -> dict[Field, Record]:
    return {field: level for level in _levels(record) for field in level.fields}
