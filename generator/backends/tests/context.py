"""What the parts of one test program share."""

from types import SimpleNamespace

from ...capi import names
from ...capi.module import CModule
from ...model import AnyObject, ObjectType
from .building import Building, Target
from .naming import Declared, Names
from .reach import near_types
from .shapes import Shapes
from .values import Values

# Variables whose names, unlike `self` and `source`, a schema is free to give to a type.
_LOCALS = ("before", "choices", "example", "i", "items", "pool", "position", "tests", "types")


class Context:
    def __init__(self, module: CModule, declared: Declared) -> None:
        self.types = near_types(module.model)
        self.names = Names(module.model, declared)
        self.local = SimpleNamespace(**{name: self.names.declare(name) for name in _LOCALS})
        self.building = Building(self.types)
        self.shapes = Shapes(self.building)
        self.values = Values(self.names, self.local.i, self.describe)
        self.descriptions: dict[ObjectType, str] = {}
        self.undescribed: list[ObjectType] = []
        self.distant: list[ObjectType] = []  # the runtime describes these

    def describe(self, target: Target) -> str:
        """The address of a type's description, which the program must then define."""
        if isinstance(target, AnyObject):
            return "&ref__any_type"
        if target not in self.descriptions:
            self.descriptions[target] = self.names.declare(f"{names.stem(target)}_type")
            (self.undescribed if self.building.is_near(target) else self.distant).append(target)
        return f"&{self.descriptions[target]}"
