"""What a test program knows of one object type. `templates/tests/classes.j2` lays it out."""

from typing import NamedTuple

from ...capi import text
from ...capi.classes import CClass
from ...model import Hook, ObjectType
from .context import Context
from .fields import FieldDescription


class Argument(NamedTuple):
    """`create` takes variables, because C leaves open the order in which arguments are made."""

    name: str
    field: FieldDescription


class TypeDescription:
    def __init__(self, cls: CClass, context: Context) -> None:
        self.cls = cls
        self.model = model = cls.model
        self.name = context.descriptions[model]
        self.fields = [FieldDescription(model, kind, context) for kind in cls.fields]
        self.table = context.names.declare(f"{cls.stem}_fields")
        buildable = model in context.building.buildable
        self.create = context.names.declare(f"create_{cls.stem}") if buildable else None
        self.hooks = {hook for level in model.lineage for hook in level.hooks} - {Hook.LOAD}
        self.arguments: list[Argument] = []

        # Asking for the other types' descriptions brings them into the program.
        self.rows = [field.row for field in self.fields]
        self._parent = model.parent and context.describe(model.parent)
        self._stand_ins = [context.describe(each) for each in context.building.stand_ins[model]]
        onward = context.shapes.towards_cycle(model)
        self._towards_cycle = onward and context.describe(onward)
        self._context = context

    def take_arguments(self, described: dict[ObjectType, "TypeDescription"]) -> None:
        """Once all the types are described, and so all the names at file scope are known."""
        levels = (described[level] for level in self.model.lineage)
        required = [field for level in levels for field in level.fields if field.model.required]
        chosen: set[str] = set()
        for wanted, field in zip(self._argument_names, required, strict=True):
            name = self._context.names.local(wanted)
            while name in chosen:
                name = self._context.names.local(f"{name}_")
            chosen.add(name)
            self.arguments.append(Argument(name, field))

    @property
    def _argument_names(self) -> list[str]:
        if self.cls.constructors:
            return self.cls.constructors[0].new.arguments
        return [kind.field.name for kind in self.cls.required]

    @property
    def members(self) -> list[str]:
        """The lines of its Ref__TestType."""
        members = {
            "cls": f"{self.cls.stem}_class",
            "parent": self._parent,
            "fields": self.fields and self.table,
            "field_count": len(self.fields),
            "hooks": " | ".join(f"REF__{hook.name}_HOOK" for hook in Hook if hook in self.hooks),
            "unclonable": not self.model.clonable and "true",
            "create": self.create,
            "towards_cycle": self._towards_cycle,
        }
        lines = [f"    .{name} = {value}," for name, value in members.items() if value]
        if self._stand_ins:
            lines.append(text.fill("    .stand_ins = {", self._stand_ins, "},"))
        return lines
