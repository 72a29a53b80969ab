"""A field's row in the table that the runtime's generic operations read."""

from ..model import ArrayOf, ClonePolicy, Field, ListOf, MapOf, SetOf
from . import text
from .items import Item, item_of

_SHAPES = {ArrayOf: "REF__ARRAY", ListOf: "REF__LIST", SetOf: "REF__SET", MapOf: "REF__MAP"}


def field_row(
    field: Field, item: Item, owner: str, member: str, presence: str | None = None
) -> str:
    """The initializer of a Ref__Field. `member` and `presence` belong to the C type `owner`."""
    row = [
        f'.name = "{field.name}"',
        f".item = {item.descriptor}",
        f".offset = offsetof({owner}, {member})",
    ]
    compared = field.compare and item.compared and field.clone is not ClonePolicy.RESET
    flags = (
        ("REF__REQUIRED", field.required),
        ("REF__UNCOMPARED", not compared),
        ("REF__JSON_SKIP", field.json_skip),
        ("REF__JSON_OMIT_EMPTY", field.json_omit_empty),
        ("REF__JSON_NULL", field.json_null),
        ("REF__JSON_REST", field.json_rest),
    )
    if raised := [flag for flag, is_set in flags if is_set]:
        row.append(f".flags = {' | '.join(raised)}")
    if shape := _SHAPES.get(type(field.type)):
        row.append(f".shape = {shape}")
    if isinstance(field.type, ArrayOf):
        row.append(f".length = {field.type.length}")
    if presence:
        row.append(f".presence = offsetof({owner}, {presence})")
    if isinstance(field.type, MapOf):
        row.append(f".key = {item_of(field.type.key).descriptor}")
    if item.cls:
        row.append(f".cls = {item.cls}")
    if field.json_key != field.name:
        row.append(f".json_key = {text.string(field.json_key)}")
    return text.fill("    {", row, "},")
