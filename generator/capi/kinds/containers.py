"""Arrays, lists, sets, maps and signals."""

from ...model import ArrayOf, MapOf, ObjectType, Value, is_keyed_by_value, is_zero
from .. import names
from ..functions import BOOL, SIZE, STATUS, VOID, Function, Ownership, Parameter, Result
from ..items import Item, item_of, key_of
from .base import FieldKind, Step, Verb, Verbs

_INDEX = Parameter("size_t ", "index")
_CURSOR = Parameter("size_t *", "cursor")
_COUNT = Verb(SIZE)
_CLEAR = Verb(VOID)


def _output(item: Item, name: str) -> Parameter:
    return Parameter(f"{item.type}*", name)


def _next(*outputs: tuple[Item, str]) -> Verb:
    lends = not all(item.plain for item, _ in outputs)
    parameters = (_CURSOR, *(_output(*output) for output in outputs))
    return Verb(BOOL, parameters, "What it gives is borrowed." if lends else "")


class ContainerField(FieldKind):
    def spell(self, verb: str) -> str:
        return verb if self._wrapped else f"{self.field.name}_{verb}"

    @property
    def owns(self) -> bool:
        return True

    @property
    def loop_name(self) -> str:
        """What users call it in REF_EACH and REF_EACH_ENTRY."""
        count: Function = self.api.count
        return count.name.removesuffix("_count")

    @property
    def step(self) -> Function:
        """What REF_EACH calls for each item."""
        parameters = (Parameter("const void *", "owner"), Parameter("Ref__Loop *", "loop"))
        return Function(f"ref__next_in_{self.loop_name}", Result(self.item.type), None, parameters)


class SequenceField(ContainerField):
    """Its default is a constant array."""

    def readers(self) -> Verbs:
        verbs = {"count": _COUNT, "at": Verb(self.item.result, (_INDEX,))}
        if self.item.addressable:
            verbs["items"] = Verb(Result(self.item.slot, Ownership.BORROWED))
        return verbs

    def constant_for(self, value: Value, name: str) -> str | None:
        return self.constant_array(name, value) if value else None


class ArrayField(SequenceField):
    template = "array"
    shape = "REF__ARRAY"

    def mutators(self) -> Verbs:
        return {"set": Verb(STATUS, (_INDEX, self.item.parameter("value")))}

    @property
    def length(self) -> int:
        assert isinstance(self.field.type, ArrayOf)
        return self.field.type.length

    @property
    def declaration(self) -> str:
        return f"{self.item.stored}{self.member}[{self.length}]"

    @property
    def owns(self) -> bool:
        return False

    @property
    def starts_zeroed(self) -> bool:
        return self.field.default is None or is_zero(self.field.default)

    def assignment(self, target: str, value: Value, constant: str) -> Step:
        array = f"{target}->{self.member}"
        return Step(f"memcpy({array}, {constant}, sizeof {array})", fallible=False)


class ListField(SequenceField):
    template = "list"
    shape = "REF__LIST"
    child_place = "REF__LIST_AT"

    def readers(self) -> Verbs:
        index_of = Verb(Result("ptrdiff_t "), (self.item.parameter("value"),))
        return super().readers() | {"index_of": index_of}

    def mutators(self) -> Verbs:
        value, type_ = self.item.parameter("value"), self.item.type
        by_value, by_both = Verb(STATUS, (value,)), Verb(STATUS, (_INDEX, value))
        compare = Parameter("int (*", "compare", f")({type_}a, {type_}b, void *context)")
        return {
            "append": by_value,
            "insert": by_both,
            "set": by_both,
            "remove_at": Verb(STATUS, (_INDEX,)),
            "remove": by_value,
            "clear": _CLEAR,
            "reserve": Verb(STATUS, (Parameter("size_t ", "capacity"),)),
            "sort": Verb(STATUS, (compare, Parameter("void *", "context"))),
        }

    @property
    def declaration(self) -> str:
        return f"Ref__List {self.member}"

    @property
    def starts_zeroed(self) -> bool:
        return not self.field.default

    def assignment(self, target: str, value: Value, constant: str) -> Step:
        assert isinstance(value, tuple)
        if not value:
            return Step(f"{self.api.clear}({target})", fallible=False)
        arguments = f"{self.item.descriptor}, {constant}, {len(value)}"
        return Step(f"ref__list_fill(&{target}->{self.member}, {arguments})", fallible=True)


class TableField(ContainerField):
    @property
    def declaration(self) -> str:
        return f"Ref__Table *{self.member}"

    @property
    def key(self) -> Item:
        return self.item

    @property
    def is_plain(self) -> bool:
        """Whether an entry has nothing to retain or release."""
        return self.key.plain and self.item.plain

    @property
    def holds_objects(self) -> bool:
        return self.key.strong or self.item.strong

    def find(self, key: str) -> str:
        if self.key.addressable and not is_keyed_by_value(self.field.type):
            return f"ref__table_find_word(self->{self.member}, REF__WORD({key}))"
        return f"ref__table_find(self->{self.member}, &{key})"

    def remove(self, key: str) -> str:
        if self.row:
            return f"ref__held_remove(self, {self.row}, &{key})"
        if self.is_plain:
            return f"ref__table_remove_word(&self->{self.member}, REF__WORD({key}))"
        return f"ref__table_remove(&self->{self.member}, &{key})"


class SetField(TableField):
    template = "set"
    shape = "REF__SET"

    def readers(self) -> Verbs:
        has = Verb(BOOL, (self.item.parameter("member"),))
        return {"count": _COUNT, "has": has, "next": _next((self.item, "member"))}

    def mutators(self) -> Verbs:
        by_member = Verb(STATUS, (self.item.parameter("member"),))
        return {"add": by_member, "remove": by_member, "clear": _CLEAR}


class MapField(TableField):
    template = "map"
    shape = "REF__MAP"

    def readers(self) -> Verbs:
        key = (self.key.parameter("key"),)
        return {
            "count": _COUNT,
            "has": Verb(BOOL, key),
            "get": Verb(self.item.result, key),
            "next": _next((self.key, "key"), (self.item, "value")),
        }

    def mutators(self) -> Verbs:
        key = self.key.parameter("key")
        put = Verb(STATUS, (key, self.item.parameter("value")))
        return {"put": put, "remove": Verb(STATUS, (key,)), "clear": _CLEAR}

    @property
    def key(self) -> Item:
        assert isinstance(self.field.type, MapOf)
        return key_of(self.field.type.key)

    @property
    def key_type(self) -> str:
        """What REF_EACH_ENTRY declares its key as."""
        return f"ref__key_of_{self.loop_name}"


class SignalField(ContainerField):
    template = "signal"
    shape = "REF__SIGNAL"
    child_place = "REF__LIST_AT"

    @property
    def callback(self) -> ObjectType:
        assert isinstance(self.item_type, ObjectType)
        return self.item_type

    @property
    def emitter(self) -> str:
        return names.emitter(self.callback)

    def readers(self) -> Verbs:
        return {"count": _COUNT}

    def mutators(self) -> Verbs:
        by_callback = Verb(STATUS, (self.item.parameter("value"),))
        [call] = self.callback.methods
        arguments = [item_of(each.type).parameter(each.name) for each in call.parameters]
        return {
            "connect": by_callback,
            "disconnect": by_callback,
            "emit": Verb(VOID, arguments, "Calls each connected callback, in order."),
            "clear": _CLEAR,
        }

    @property
    def declaration(self) -> str:
        return f"Ref__Signal {self.member}"
