"""Arrays, lists, sets and maps."""

from ...model import ArrayOf, MapOf, is_zero
from ..items import Item, item_of
from .base import FieldKind, Step
from .single import Verbs


class ContainerField(FieldKind):
    def spell(self, verb: str) -> str:
        return verb if self._wrapped else f"{self.field.name}_{verb}"

    @property
    def owns(self) -> bool:
        return True


class SequenceField(ContainerField):
    """Its default is a constant array."""

    @property
    def has_default(self) -> bool:
        return bool(self.field.default)

    @property
    def default_name(self) -> str:
        return "ref__default_" + str(self.api.at).removesuffix("_at")

    @property
    def default_data(self) -> str | None:
        if self.field.default is None or not self.has_default:
            return None
        return self.constant_array(self.default_name, self.field.default)


class ArrayField(SequenceField):
    template = "array"

    def verbs(self) -> Verbs:
        return ("count", "at", "items"), ("set",)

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
    def has_default(self) -> bool:
        return self.field.default is not None and not is_zero(self.field.default)

    def default_step(self) -> Step | None:
        array = f"self->{self.member}"
        call = f"memcpy({array}, {self.default_name}, sizeof {array})"
        return Step(call, fallible=False) if self.has_default else None


class ListField(SequenceField):
    template = "list"

    def verbs(self) -> Verbs:
        readers = ("count", "at", "index_of")
        mutators = ("append", "insert", "set", "remove_at", "remove", "clear", "reserve", "sort")
        return (*readers, "items") if self.item.addressable else readers, mutators

    @property
    def declaration(self) -> str:
        return f"Ref__List {self.member}"

    def default_step(self) -> Step | None:
        default = self.field.default
        if not default or not isinstance(default, tuple):
            return None
        arguments = f"{self.item.descriptor}, {self.default_name}, {len(default)}"
        return Step(f"ref__list_fill(&self->{self.member}, {arguments})", fallible=True)


class TableField(ContainerField):
    @property
    def declaration(self) -> str:
        return f"Ref__Table *{self.member}"


class SetField(TableField):
    template = "set"

    def verbs(self) -> Verbs:
        return ("count", "has", "next"), ("add", "remove", "clear")


class MapField(TableField):
    template = "map"

    def verbs(self) -> Verbs:
        return ("count", "has", "get", "next"), ("put", "remove", "clear")

    @property
    def key(self) -> Item:
        assert isinstance(self.field.type, MapOf)
        return item_of(self.field.type.key)
