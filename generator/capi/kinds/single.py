"""Fields that hold one item, or one if it is present."""

from ...model import ExternType, OptionalOf, Type, is_zero
from .. import text
from .base import FieldKind, Step

Verbs = tuple[tuple[str, ...], tuple[str, ...]]


class SingleField(FieldKind):
    def own_verbs(self) -> Verbs:
        return ("get",), ("set",)

    def verbs(self) -> Verbs:
        readers, mutators = self.own_verbs()
        return ((*readers, "has"), (*mutators, "clear")) if self.optional else (readers, mutators)

    def spell(self, verb: str) -> str:
        """`get_length` on the field `name` gives `get_name_length`."""
        action, underscore, detail = verb.partition("_")
        return f"{action}_{self.field.name}{underscore}{detail}"

    @property
    def value_type(self) -> Type:
        return self.item_type.item if isinstance(self.item_type, OptionalOf) else self.item_type

    @property
    def absent(self) -> str | None:
        """The default of an optional, which is not stored: its getter gives it."""
        default = self.field.default
        return None if default is None else text.initializer(default, self.value_type)

    def set_step(self, target: str, value: str) -> Step:
        return Step(f"{self.api.set}({target}, {value})", fallible=not self.item.plain)

    def default_step(self) -> Step | None:
        default = self.field.default
        if default is None or self.optional or is_zero(default):
            return None
        return self.set_step("self", text.expression(default, self.value_type))


class StoredField(SingleField):
    """The object holds the value itself, so an optional needs a flag."""

    @property
    def presence(self) -> str | None:
        return f"has_{self.field.name}" if self.optional else None


class PlainField(StoredField):
    """A number, bool, enum, struct or plain extern."""

    template = "plain"

    @property
    def present_after_set(self) -> str:
        if self.item.zero == "NULL":
            return "value != NULL"
        return "!REF__IS_NULL(value)" if isinstance(self.value_type, ExternType) else "true"


class StringField(StoredField):
    template = "string"

    def own_verbs(self) -> Verbs:
        return ("get", "get_length"), ("set", "set_n")

    @property
    def absent_length(self) -> int:
        default = self.field.default
        return len(default.encode()) if isinstance(default, str) else 0

    def default_step(self) -> Step | None:
        default = self.field.default
        if isinstance(default, str) and "\0" in default and not self.optional:
            call = f"{self.api.set_n}(self, {text.string(default)}, {self.absent_length})"
            return Step(call, fallible=True)
        return super().default_step()


class BytesField(StoredField):
    template = "bytes"


class ObjectField(SingleField):
    """A required, optional or weak reference."""

    template = "object"


class ExternField(SingleField):
    """A pointer that the user's functions copy or free."""

    template = "extern"

    @property
    def extern(self) -> ExternType:
        assert isinstance(self.value_type, ExternType)
        return self.value_type

    def own_verbs(self) -> Verbs:
        available = (("set", self.extern.copy), ("take", self.extern.free))
        return ("get",), tuple(verb for verb, function in available if function)

    @property
    def nests(self) -> bool:
        return bool(self.extern.free)
