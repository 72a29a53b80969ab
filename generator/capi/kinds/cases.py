"""A case of a union. The cases share their storage, and the runtime switches between them."""

from ...model import ExternType, Field, Nothing, ObjectType, Scalar, Type
from .. import names
from ..functions import SIZE, STATUS, VOID
from .base import Step, Verb, Verbs
from .single import LENGTH, SingleField, extern_mutators


class CaseField(SingleField):
    template = "case"
    shape = "REF__CASE"

    def __init__(self, owner: ObjectType, field: Field, item_type: Type) -> None:
        self.empty = item_type is Nothing.NOTHING
        self.constant = f"{names.stem(owner)}_case_{field.name}".upper()
        super().__init__(owner, field, item_type)
        if self.empty:
            self.member = "ref__case"  # it takes no room, so any place will do

    def own_readers(self) -> Verbs:
        if self.empty:
            return {}
        length = {"get_length": Verb(SIZE)} if self.item_type is Scalar.STRING else {}
        return super().own_readers() | length

    def own_mutators(self) -> Verbs:
        if self.empty:
            return {"set": Verb(VOID)}
        if isinstance(self.item_type, ExternType) and not self.item.plain:
            return extern_mutators(self.item_type, self.item)
        verbs = super().own_mutators()
        if self.item_type is Scalar.STRING:
            verbs["set_n"] = Verb(STATUS, (self.item.parameter("value"), LENGTH))
        return verbs

    def set_step(self, target: str, value: str) -> Step:
        if self.empty:
            return Step(f"{self.api.set}({target})", fallible=False)
        return super().set_step(target, value)

    @property
    def value(self) -> str:
        """What its getter gives while the union has this case."""
        place = f"self->{self.member}"
        return place if self.item.stored == self.item.type else self.item.read(f"&{place}")

    @property
    def nests(self) -> bool:
        frees = isinstance(self.item_type, ExternType) and bool(self.item_type.free)
        return self.item.strong or frees
