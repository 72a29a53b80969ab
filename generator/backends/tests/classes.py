"""What a test program knows of one object type. `templates/tests/classes.j2` lays it out."""

from typing import NamedTuple

from ...capi import text
from ...capi.classes import CClass
from ...capi.functions import Function
from ...model import Field, Hook, ObjectType
from .callbacks import CallbackDescription
from .context import Context
from .fields import Default, FieldDescription


class Argument(NamedTuple):
    """`create` takes variables, because C leaves open the order in which arguments are made."""

    name: str
    field: FieldDescription


class Creator(NamedTuple):
    function: str
    constructor: Function
    arguments: list[Argument]


class TypeDescription:
    def __init__(self, cls: CClass, context: Context) -> None:
        self.cls = cls
        self.model = model = cls.model
        self.name = context.descriptions[model]
        self.fields = [FieldDescription(model, kind, context) for kind in cls.fields]
        self.table = context.names.declare(f"{cls.stem}_fields")
        self.callback = CallbackDescription(cls, context.names) if cls.is_callback else None
        self.create: str | None = None
        if simplest := context.building.buildable.get(model):
            self.create = self.fields[model.fields.index(simplest)].create
        elif model in context.building.buildable:
            self.create = context.names.declare(f"create_{cls.stem}")
        self.hooks = {hook for level in model.lineage for hook in level.hooks} - {Hook.LOAD}
        self.creators: list[Creator] = []
        self.defaults: dict[str, Default | None] = {}  # by the address of an inherited field's row

        # Asking for the other types' descriptions brings them into the program.
        self.rows = [field.row for field in self.fields]
        self.rows += [field.row_of_keys for field in self.fields if field.read_keys]
        self._parent = model.parent and context.describe(model.parent)
        self._stand_ins = [context.describe(each) for each in context.building.stand_ins[model]]
        onward = context.shapes.towards_cycle(model)
        self._towards_cycle = onward and context.describe(onward)
        self._context = context

    def row_address(self, index: int) -> str:
        return f"&{self.table}[{index}]"

    def finish(self, described: dict[ObjectType, "TypeDescription"]) -> None:
        """Once all the types are described, and so all the names at file scope are known."""
        fields: dict[Field, FieldDescription] = {}
        for level in (described[level] for level in self.model.lineage):
            for index, field in enumerate(level.fields):
                fields[field.model] = field
                if field.model in self.model.defaults and field.default_matters:
                    default = field.default_in(self.model, self.model.defaults[field.model])
                    self.defaults[level.row_address(index)] = default
        for constructor in () if self.callback else self.cls.constructors:
            filled = [fields[kind.field] for kind in constructor.fields]
            if function := filled[0].create if self.cls.is_union else self.create:
                arguments = self._arguments(constructor.create.arguments, filled)
                self.creators.append(Creator(function, constructor.create, arguments))

    def _arguments(self, wanted: list[str], fields: list[FieldDescription]) -> list[Argument]:
        chosen: dict[str, FieldDescription] = {}
        for first_choice, field in zip(wanted, fields, strict=False):  # an empty case takes none
            name = self._context.names.local(first_choice)
            while name in chosen:
                name = self._context.names.local(f"{name}_")
            chosen[name] = field
        return [Argument(*pair) for pair in chosen.items()]

    @property
    def members(self) -> list[str]:
        """The lines of its Ref__TestType."""
        members = {
            "cls": f"&{self.cls.class_object}",
            "parent": self._parent,
            "fields": self.fields and self.table,
            "field_count": len(self.rows),
            "hooks": " | ".join(f"REF__{hook.name}_HOOK" for hook in Hook if hook in self.hooks),
            "unclonable": not self.model.clonable and "true",
            "immutable": self.model.immutable and "true",
            "is_union": self.cls.is_union and "true",
            "create": self.create,
            "listener": self.callback and f"(Ref__Function){self.callback.listener}",
            "call": self.callback and self.callback.call,
            "towards_cycle": self._towards_cycle,
        }
        lines = [f"    .{name} = {value}," for name, value in members.items() if value]
        if self.defaults:
            pairs = [
                f"{{{row}, {d.function if d else 'NULL'}}}" for row, d in self.defaults.items()
            ]
            head = "    .defaults = (const Ref__TestDefault[]){"
            lines.append(text.fill(head, [*pairs, "{NULL, NULL}"], "},"))
        if self._stand_ins:
            lines.append(text.fill("    .stand_ins = {", self._stand_ins, "},"))
        return lines
