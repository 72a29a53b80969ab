"""How the tests make and call a callback. `templates/tests/classes.j2` lays it out."""

from ...capi.classes import CClass
from ...capi.items import item_of
from ...model import ObjectType
from .naming import Names


def zero_arguments(callback: ObjectType) -> list[str]:
    [call] = callback.methods
    return [item_of(parameter.type).zero for parameter in call.parameters]


class CallbackDescription:
    def __init__(self, cls: CClass, names: Names) -> None:
        [self.method] = cls.methods
        self.with_context, self.bound = (each.create for each in cls.constructors)
        self.listener = names.declare(f"hear_{cls.stem}")
        self.call = names.declare(f"call_{cls.stem}")
        self.arguments = zero_arguments(cls.model)
        self.parameters = [names.local(f"argument{n + 1}") for n in range(len(self.arguments))]

    @property
    def declarations(self) -> list[str]:
        """The listener's parameters, but for the last."""
        pairs = zip(self.method.items, self.parameters, strict=True)
        return [item.type + name for item, name in pairs]
