"""A class's `compared` list, which lets equality and the hash go straight to its values."""

from collections.abc import Iterator
from itertools import islice

from ...capi import names
from ...capi.classes import CClass
from ...capi.kinds.base import FieldKind
from ...model import EnumType, Scalar, StructType, Type
from .tables import is_compared

_MOST_ENTRIES = 32  # so that a deep hierarchy, or structs of structs, cannot make it long
_FORMS = (
    "INTEGER",
    "REAL",
    "TEXT",
    "INTEGERS",
    "OBJECT",
    "LIST",
    "FIELD",
)  # in the runtime's order


def compared_list(cls: CClass) -> list[str]:
    """Empty if the runtime must read the table of fields instead."""
    if cls.model.abstract or cls.is_union or cls.is_callback:
        return []
    kinds = (kind for level in cls.lineage for kind in level.fields)
    entries = (entry for index, kind in enumerate(kinds) for entry in _entries(kind, index))
    found = list(islice(entries, _MOST_ENTRIES))
    found.sort(key=lambda entry: _FORMS.index(entry[0]))
    return [text for _, text in found] if len(found) < _MOST_ENTRIES else []


def _entries(kind: FieldKind, index: int) -> Iterator[tuple[str, str]]:
    """The form and the text of each entry for one field."""
    if not is_compared(kind.field, kind.item):
        return
    if kind.shape == "REF__LIST" and _form(kind.item_type) == "INTEGER":
        item = kind.item.stored.rstrip()
        yield "INTEGERS", f"REF__COMPARED_LIST_OF({item}, {kind.owner}, {kind.member})"
        return
    if kind.holds_objects and kind.shape in (None, "REF__LIST"):
        values = [("LIST" if kind.shape else "OBJECT", kind.member)]
    else:
        values = list(islice(_values(kind.field.type, kind.member), _MOST_ENTRIES))
    if any(form == "FIELD" for form, _ in values):
        yield "FIELD", f"REF__COMPARED_AT({index})"
    else:
        yield from ((form, f"REF__COMPARED({form}, {kind.owner}, {at})") for form, at in values)


def _values(type_: Type, member: str) -> Iterator[tuple[str, str]]:
    """The form and the name of each value that a member consists of."""
    if isinstance(type_, StructType):
        for each in type_.fields:
            if each.compare:
                yield from _values(each.type, f"{member}.{names.struct_member(each.name)}")
            else:
                yield "FIELD", member
    else:
        yield _form(type_), member


def _form(type_: Type) -> str:
    if type_ in (Scalar.STRING, Scalar.BYTES):
        return "TEXT"
    if type_ in (Scalar.FLOAT, Scalar.DOUBLE):
        return "REAL"
    return "INTEGER" if isinstance(type_, Scalar | EnumType) else "FIELD"
