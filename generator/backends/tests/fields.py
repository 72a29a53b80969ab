"""How the tests fill and read one field. `templates/tests/fields.j2` lays it out."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ...capi import names, text
from ...capi.items import is_managed
from ...capi.kinds.base import FieldKind
from ...capi.kinds.cases import CaseField
from ...model import (
    ArrayOf,
    ClonePolicy,
    EnumType,
    ExternType,
    ListOf,
    MapOf,
    Nothing,
    ObjectType,
    OptionalOf,
    Scalar,
    SignalOf,
    Value,
    is_stored,
    value_key,
)
from .building import is_weak, item_type, target_of
from .callbacks import zero_arguments
from .context import Context

# The items that a list, set or map gets. Two show order, and can make a diamond.
_ITEMS = 2


class Default(NamedTuple):
    """What a reset field must have, and what shows that no hook has set a readonly one."""

    function: str
    field: FieldDescription
    value: Value | None

    @property
    def see(self) -> str:
        assert self.value is not None
        if isinstance(self.value, str):
            return f"ref__see_text({text.string(self.value)}, {len(self.value.encode())})"
        return self.field.see(text.expression(self.value, self.field.item))

    @property
    def length(self) -> int:
        return len(self.value) if isinstance(self.value, tuple) else self.field.count


def _initializers(members: Mapping[str, object]) -> list[str]:
    return [f".{name} = {value}" for name, value in members.items() if value]


class FieldDescription:
    def __init__(self, owner: ObjectType, kind: FieldKind, context: Context) -> None:
        self.kind = kind
        self.api = kind.api
        self.model = field = kind.field
        self.item = item_type(field)
        self.plain_extern = isinstance(self.item, ExternType) and not is_managed(self.item)
        self.obstacle = context.building.obstacle_to_filling(field)
        self._owner = owner
        self._context = context
        context.values.need(self.item)
        if isinstance(field.type, MapOf) and not self.obstacle:
            context.values.need(field.type.key)

        # A wrapper's one field goes by the wrapper's name.
        self.stem = names.stem(owner) + ("" if owner.wrapper else f"_{field.name}")
        declare = context.names.declare
        self.fill = None if self.obstacle else declare(f"fill_{self.stem}")
        self.read = declare(f"read_{self.stem}")
        self.emit = declare(f"emit_{self.stem}") if isinstance(field.type, SignalOf) else None
        self.create = declare(f"create_{self.stem}") if field.is_case and self.fill else None
        self.key_class = value_key(field.type)
        self.has = declare(f"{self.stem}_finds") if self.key_class else None
        has_object_keys = self.key_class and isinstance(field.type, MapOf)
        self.read_keys = declare(f"read_keys_{self.stem}") if has_object_keys else None
        self.default = self.default_in(owner, field.default)

    @property
    def layout(self) -> str:
        if self.plain_extern:
            return "plain_extern"
        if self.item is Nothing.NOTHING:
            return "nothing"
        if self.read_keys:
            return "object_map"
        shape = self.kind.template
        return shape if shape in ("array", "list", "set", "map", "signal") else "single"

    @property
    def row(self) -> list[str]:
        """The initializers of its Ref__TestField."""
        field, target = self.model, target_of(self.model)
        members = {
            "name": f'"{field.name}"',
            "fill": self.fill,
            "read": self.read,
            "read_default": self.default and self.default.function,
            "emit": self.emit,
            "create": self.create,
            "target": target and self._context.describe(target),
            "link_back": self._link_back,
            "has": not self.read_keys and self.has,
            "clone": field.clone is not ClonePolicy.DEEP and self.kind.policy,
            "weak": is_weak(field) and "true",
            "required": field.required and "true",
            "readonly": field.readonly and "true",
            "example": field.example is not None and "true",
            "plain_extern": self.plain_extern and "true",
            "unrecorded": self._owner.module.tracked and not is_stored(field) and "true",
        }
        return _initializers(members)

    @property
    def row_of_keys(self) -> list[str]:
        """The second Ref__TestField of a map whose keys are objects."""
        assert self.key_class
        is_deep = self.model.clone in (ClonePolicy.DEEP, ClonePolicy.DETACH)
        members = {
            "name": f'"{self.model.name}"',
            "read": self.read_keys,
            "target": self._context.describe(self.key_class),
            "link_back": self._link_back,
            "has": self.has,
            "clone": not is_deep and self.kind.policy,
            "unrecorded": self._owner.module.tracked and not is_stored(self.model) and "true",
        }
        return _initializers(members)

    @property
    def _link_back(self) -> str | None:
        link = self.model.inverse
        return f'"{link.name}"' if link and self.model.has_link_back else None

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
        if self.key_class:
            return f"ref__some_key({self._context.describe(self.key_class)})"
        return self._context.values.some(self.model.type.key, self._context.local.i)

    @property
    def count(self) -> int:
        if isinstance(self.model.type, ArrayOf):
            return self.model.type.length
        return len(self.model.example) if isinstance(self.model.example, tuple) else _ITEMS

    @property
    def example_items(self) -> str | None:
        return self.constant(self._context.local.example, self.model.example)

    @property
    def takes_null(self) -> bool:
        """Whether a list's elements are optional."""
        return isinstance(self.kind.item_type, OptionalOf)

    # Reading

    @property
    def presence(self) -> str | None:
        """The condition on which it has a value, unless it always has."""
        if isinstance(self.kind, CaseField):
            return f"{names.stem(self._owner)}_case(self) == {self.kind.constant}"
        return f"{self.api.has}(self)" if self.kind.optional else None

    @property
    def emit_arguments(self) -> list[str]:
        assert isinstance(self.item, ObjectType)
        return zero_arguments(self.item)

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

    @property
    def default_matters(self) -> bool:
        return self.model.clone is ClonePolicy.RESET or self.model.readonly

    def default_in(self, type_: ObjectType, value: Value | None) -> Default | None:
        """For its owner, or for a subclass that gives it another. None if it reads as nothing."""
        field = self.model
        if isinstance(field.type, ListOf):
            empty = not value
        else:
            empty = not isinstance(field.type, ArrayOf) and (value is None or self.kind.optional)
        if empty or not self.default_matters:
            return None
        stem = self.stem if type_ is self._owner else f"{names.stem(type_)}_{field.name}"
        return Default(self._context.names.declare(f"read_default_{stem}"), self, value)

    def constant(self, name: str, items: Value | None) -> str | None:
        return self.kind.constant_array(name, items, "    ") if items else None
