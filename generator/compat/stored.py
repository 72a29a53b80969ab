"""Whether every text that the old schemas read is still read, and gives the same values.

That takes in what they wrote, with or without REF_JSON_GRAPH, and what people wrote for them, which
may leave keys out. Any object type may be the top of a file. Enums and structs count where a stored
field has them, and JSON does not know their names.
"""

from collections.abc import Collection

from ..base.diagnostics import listing, quote
from ..capi import names
from ..model import (
    AnyObject,
    ArrayOf,
    EnumType,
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
    StructType,
    Type,
    WeakOf,
    has_form,
    holds_callbacks,
    innermost,
    is_stored,
    spelling,
)
from . import defaults
from .cases import captures
from .forms import (
    Forms,
    Record,
    fields_of,
    has_rest,
    keys_of,
    must_be_there,
    tags_of,
    whole_numbers,
)
from .stored_enums import compare_enums
from .tags import Tags, add_aliases
from .versions import ADD_ANOTHER, Part, Report, Versions, dotted, namesakes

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
            self._wrapper(new, old.fields[0], new.fields[0])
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
            last_needed = max((i for i, f in enumerate(before) if must_be_there(f)), default=-1)
            for index, (was, now) in enumerate(zip(before, after, strict=False)):
                if was.name != now.name and (was.name in kept or now.name in kept):
                    message = f"what was stored for {quote(was.name)} goes to {dotted(new, now)}"
                    self._report(now, message, "keep the order of the members")
                elif index <= last_needed:
                    self._value(new, was, now)
                else:  # the last members may be left out
                    self._field(new, was, now, old, new)

    def _record(self, old: Record, new: Record) -> None:
        before, after = keys_of(old), keys_of(new)
        named = dict(namesakes(fields_of(old), fields_of(new)))
        kept = set(named.values())
        owners = _owners(old) | _owners(new)
        fed: set[Field | None] = set()
        for was in (f for f in fields_of(old) if is_stored(f) and not f.json_rest):
            keys = [key for key in (was.json_key, *was.json_aliases) if before[key] is was]
            if not keys:  # a weak field, whose key is in other use
                continue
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
        if (blocker := _unreadable(new)) and not _unreadable(old):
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

    def _wrapper(self, owner: Part, old: Field, new: Field) -> None:
        if is_stored(old):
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
        for rival, was in captures(old, new, self._forms):
            message = f"{dotted(new, rival)} may now take what was {quote(was.name)}"
            hint = "the first case that fits is read: keep them, and add one at the end"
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
        if not defaults.are_same(*starts):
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
        return holds

    def _retyped(self, owner: Part, old: Field, new: Field) -> None:
        was, now = spelling(old.type), spelling(new.type)
        if was == now and self._takes_null(old.type) != self._takes_null(new.type):
            message = f"a null in {dotted(owner, new)} is now read as another value"
            self._report(new, message, "it goes to a union's empty case, if there is one")
        else:
            now = f"another {now}" if was == now else now
            message = f"{dotted(owner, new)} was {was}, which {now} may not read alike"
            self._report(new, message, ADD_ANOTHER)

    def _takes_null(self, type_: Type) -> bool:
        """Whether what a field holds makes something of a null, and not an absent value."""
        return Nothing.NOTHING in self._forms.leaves(innermost(type_))

    def _holds(self, old: Type, new: Type) -> bool:
        """Whether the new type reads what the old one did, as the same values."""
        match old, new:
            case OptionalOf(before), OptionalOf(after):
                return self._takes_null(old) == self._takes_null(new) and self._holds(before, after)
            case _, OptionalOf(after):
                loses_null = has_form(old, Form.WRAPPER) and self._takes_null(old)
                return not loses_null and self._holds(old, after)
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
            case MapOf(), MapOf():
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
            fitting = (f.type for f in new.fields if self._forms.overlap(f.type, old))
            if new in seen or (inner := next(fitting, None)) is None:
                return False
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


def _unreadable(record: Record) -> Field | None:
    """A field that is never NULL, and that JSON has nothing for."""
    for field in fields_of(record):
        copied = isinstance(field.type, ExternType) and field.type.copy
        if field.required and (copied or holds_callbacks(field.type)):
            return field
    return None
