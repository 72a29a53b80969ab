"""How the tests fill and read one field. `templates/tests/fields.j2` lays it out."""

from __future__ import annotations

from ...capi import names, text
from ...capi.items import is_managed
from ...capi.kinds.base import FieldKind
from ...model import (
    ArrayOf,
    ClonePolicy,
    EnumType,
    ExternType,
    ListOf,
    MapOf,
    ObjectType,
    OptionalOf,
    Scalar,
    Value,
)
from .building import is_weak, item_type, target_of
from .context import Context

# The items that a list, set or map gets. Two show order, and can make a diamond.
_ITEMS = 2


class FieldDescription:
    def __init__(self, owner: ObjectType, kind: FieldKind, context: Context) -> None:
        self.kind = kind
        self.api = kind.api
        self.model = field = kind.field
        self.item = item_type(field)
        self.plain_extern = isinstance(self.item, ExternType) and not is_managed(self.item)
        self.obstacle = context.building.obstacle_to_filling(field)
        self._context = context
        context.values.need(self.item)
        if isinstance(field.type, MapOf) and not self.obstacle:
            context.values.need(field.type.key)

        # A wrapper's one field goes by the wrapper's name.
        self.stem = names.stem(owner) + ("" if owner.wrapper else f"_{field.name}")
        declare = context.names.declare
        self.fill = None if self.obstacle else declare(f"fill_{self.stem}")
        self.read = declare(f"read_{self.stem}")
        self.read_default = declare(f"read_default_{self.stem}") if self._has_default else None

    @property
    def layout(self) -> str:
        if self.plain_extern:
            return "plain_extern"
        shape = self.kind.template
        return shape if shape in ("array", "list", "set", "map") else "single"

    @property
    def row(self) -> list[str]:
        """The initializers of its Ref__TestField."""
        field, target = self.model, target_of(self.model)
        members = {
            "name": f'"{field.name}"',
            "fill": self.fill,
            "read": self.read,
            "read_default": self.read_default,
            "target": target and self._context.describe(target),
            "clone": field.clone is not ClonePolicy.DEEP and f"REF__CLONE_{field.clone.name}",
            "weak": is_weak(field) and "true",
            "required": field.required and "true",
            "readonly": field.readonly and "true",
            "example": field.example is not None and "true",
            "plain_extern": self.plain_extern and "true",
        }
        return [f".{name} = {value}" for name, value in members.items() if value]

    # Filling

    @property
    def argument(self) -> str:
        """What `create` is given."""
        if self.model.example is None:
            return self._context.values.some(self.item)
        return text.expression(self.model.example, self.item)

    @property
    def value(self) -> str:
        """What the setter is given, or the container at each position."""
        context, single = self._context, self.layout == "single"
        some = context.values.some(self.item, "0" if single else context.local.i)
        if self.model.example in (None, ()):
            return some
        example = self.argument if single else f"{context.local.example}[{context.local.i}]"
        return f"ref__changing() ? {some} : {example}"

    @property
    def key(self) -> str:
        assert isinstance(self.model.type, MapOf)
        return self._context.values.some(self.model.type.key, self._context.local.i)

    @property
    def count(self) -> int:
        if isinstance(self.model.type, ArrayOf):
            return self.model.type.length
        return len(self.model.example) if isinstance(self.model.example, tuple) else _ITEMS

    @property
    def example_items(self) -> str | None:
        return self._constant(self._context.local.example, self.model.example)

    @property
    def takes_null(self) -> bool:
        """Whether a list's elements are optional."""
        return isinstance(self.kind.item_type, OptionalOf)

    # Reading

    def see(self, value: str) -> str:
        return self._context.values.see(self.item, value)

    @property
    def see_key(self) -> str:
        assert isinstance(self.model.type, MapOf)
        key = self.model.type.key
        if self.obstacle and isinstance(key, EnumType):  # its helpers may not be in the program
            key = Scalar.INT32
        return self._context.values.see(key, "key")

    @property
    def is_string(self) -> bool:
        """A single one is read with its length, as it may hold NULs."""
        return self.item is Scalar.STRING

    # The default: what a reset field must have, and what shows that no hook has set a readonly one.

    @property
    def _has_default(self) -> bool:
        field = self.model
        if field.clone is not ClonePolicy.RESET and not field.readonly:
            return False
        if isinstance(field.type, ListOf):
            return bool(field.default)
        return isinstance(field.type, ArrayOf) or not (field.default is None or self.kind.optional)

    @property
    def see_default(self) -> str:
        default = self.model.default
        assert default is not None
        if isinstance(default, str):
            return f"ref__see_text({text.string(default)}, {len(default.encode())})"
        return self.see(text.expression(default, self.item))

    @property
    def default_items(self) -> str | None:
        return self._constant(self._context.local.items, self.model.default)

    @property
    def default_count(self) -> int:
        return len(self.model.default) if isinstance(self.model.default, tuple) else self.count

    def _constant(self, name: str, items: Value | None) -> str | None:
        return self.kind.constant_array(name, items, "    ") if items else None
