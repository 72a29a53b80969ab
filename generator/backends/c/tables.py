"""The rows of the tables that the runtime's generic operations read."""

from ...capi import text
from ...capi.items import Item, item_of, key_of
from ...capi.kinds.base import FieldKind
from ...capi.values import Member
from ...model import ArrayOf, ClonePolicy, Field, MapOf, OptionalOf, Type, holds_callbacks, spelling


def with_aliases(name: str, aliases: tuple[str, ...]) -> str:
    if not aliases:
        return text.string(name)
    literals = [f"REF__LISTED({text.literal(each)})" for each in (name, *aliases)]
    return text.long_strings(" ".join(literals), len(" ".join((name, *aliases, "")).encode()))


def _start(name: str, type_: Type, item: Item, meta: tuple[tuple[str, str], ...] = ()) -> list[str]:
    about = f'REF__TYPED("{name}", "{spelling(type_)}")'
    if meta:
        notes = [f"REF__META({text.literal(key)}, {text.literal(value)})" for key, value in meta]
        about = " ".join([about, *notes])
        about = text.long_strings(
            about, sum(len(f"{k} {v} ".encode()) for k, v in meta) + len(about)
        )
    return [f".name = {about}", f".item = {item.descriptor}"]


def _counts(field: Field) -> bool:
    return field.compare and field.clone is not ClonePolicy.RESET and not field.is_link_back


def is_compared(field: Field, item: Item) -> bool:
    """Whether equality and the hash look at the field."""
    return _counts(field) and item.compared


def _row(field: Field, item: Item, owner: str, member: str, shape: str | None) -> list[str]:
    row = _start(field.name, field.type, item, field.meta)
    row.append(f".offset = offsetof({owner}, {member})")
    flags = (
        ("REF__REQUIRED", field.required),
        ("REF__READONLY", field.readonly or field.is_link_back),
        ("REF__HAS_LINK_BACK", field.has_link_back),
        ("REF__LINK_BACK", field.is_link_back),
        ("REF__UNCOMPARED", not is_compared(field, item)),
        ("REF__DIFF_SKIP", item.weak and not _counts(field)),
        ("REF__JSON_SKIP", field.json_skip or holds_callbacks(field.type)),
        ("REF__JSON_OMIT_EMPTY", field.json_omit_empty),
        ("REF__JSON_NULL", field.json_null),
        ("REF__JSON_REST", field.json_rest),
        ("REF__JSON_REQUIRED", field.json_required),
        ("REF__JSON_ALIASED", bool(field.json_aliases)),
    )
    if raised := [flag for flag, is_set in flags if is_set]:
        row.append(f".flags = {' | '.join(raised)}")
    if shape:
        row.append(f".shape = {shape}")
    if field.clone is not ClonePolicy.DEEP:
        row.append(f".policy = REF__{field.clone.name}")
    if isinstance(field.type, ArrayOf):
        row.append(f".length = {field.type.length}")
    if isinstance(field.type, MapOf):
        row.append(f".key = {key_of(field.type.key).descriptor}")
    if item.cls:
        row.append(f".cls = {item.cls}")
    if field.json_key != field.name or field.json_aliases:
        row.append(f".json_key = {with_aliases(field.json_key, field.json_aliases)}")
    return row


def field_row(kind: FieldKind) -> str:
    row = _row(kind.field, kind.item, kind.owner, kind.member, kind.shape)
    if kind.field.has_link_back:
        row.append(f".link_offset = offsetof({kind.link_member})")
    if kind.presence:
        row.append(f".presence = offsetof({kind.owner}, {kind.presence})")
    return text.fill("    {", row, "},")


def member_row(member: Member, owner: str) -> str:
    shape = "REF__ARRAY" if isinstance(member.field.type, ArrayOf) else None
    return text.fill("    {", _row(member.field, member.item, owner, member.name, shape), "},")


def parameter_row(name: str, type_: Type) -> str:
    """For a parameter or a result, which is described like a field that is stored nowhere."""
    item = item_of(type_)
    row = _start(name, type_, item)
    if not isinstance(type_, OptionalOf):
        row.append(".flags = REF__REQUIRED")
    if item.cls:
        row.append(f".cls = {item.cls}")
    return text.fill("    {", row, "},")
