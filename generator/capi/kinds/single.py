"""Fields that hold one item, or one if it is present."""

from ...model import ExternType, Type, Value, is_zero, present
from .. import text
from ..functions import BOOL, SIZE, STATUS, VOID, Parameter
from ..items import Item
from .base import FieldKind, Step, Verb, Verbs

LENGTH = Parameter("size_t ", "length")


def extern_mutators(extern: ExternType, item: Item) -> Verbs:
    value = (item.parameter("value"),)
    verbs = {"set": Verb(STATUS, value, "Stores a copy.")} if extern.copy else {}
    if extern.free:
        verbs["take"] = Verb(VOID, value, "Stores `value` itself, which the object will free.")
    return verbs


class SingleField(FieldKind):
    def own_readers(self) -> Verbs:
        return {"get": Verb(self.item.result)}

    def own_mutators(self) -> Verbs:
        return {"set": Verb(VOID if self.item.plain else STATUS, (self.item.parameter("value"),))}

    def readers(self) -> Verbs:
        return self.own_readers() | ({"has": Verb(BOOL)} if self.optional else {})

    def mutators(self) -> Verbs:
        return self.own_mutators() | ({"clear": Verb(VOID)} if self.optional else {})

    def spell(self, verb: str) -> str:
        """`get_length` on the field `name` gives `get_name_length`."""
        action, underscore, detail = verb.partition("_")
        return f"{action}_{self.field.name}{underscore}{detail}"

    @property
    def value_type(self) -> Type:
        return present(self.item_type)

    @property
    def absent(self) -> str | None:
        """The default of an optional, which is not stored: its getter gives it."""
        default = self.field.default
        return None if default is None else text.initializer(default, self.value_type)

    def set_step(self, target: str, value: str) -> Step:
        return Step(f"{self.api.set}({target}, {value})", self.api.set.result.can_fail)

    @property
    def starts_zeroed(self) -> bool:
        return self.field.default is None or self.optional or is_zero(self.field.default)

    def assignment(self, target: str, value: Value, constant: str) -> Step:
        return self.set_step(target, text.expression(value, self.value_type))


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

    def own_readers(self) -> Verbs:
        return super().own_readers() | {"get_length": Verb(SIZE)}

    def own_mutators(self) -> Verbs:
        value = self.item.parameter("value")
        return {"set": Verb(STATUS, (value,)), "set_n": Verb(STATUS, (value, LENGTH))}

    @property
    def absent_length(self) -> int:
        default = self.field.default
        return len(default.encode()) if isinstance(default, str) else 0

    def assignment(self, target: str, value: Value, constant: str) -> Step:
        if isinstance(value, str) and "\0" in value:
            call = f"{self.api.set_n}({target}, {text.string(value)}, {len(value.encode())})"
            return Step(call, fallible=True)
        return super().assignment(target, value, constant)


class BytesField(StoredField):
    template = "bytes"


class ObjectField(SingleField):
    """A required, optional or weak reference."""

    template = "object"
    child_place = "REF__ONE_AT"


class ExternField(SingleField):
    """A pointer that the user's functions copy or free."""

    template = "extern"

    @property
    def extern(self) -> ExternType:
        assert isinstance(self.value_type, ExternType)
        return self.value_type

    def own_mutators(self) -> Verbs:
        return extern_mutators(self.extern, self.item)

    @property
    def nests(self) -> bool:
        return bool(self.extern.free)
