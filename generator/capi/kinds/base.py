"""What every kind of field has, and what the templates may ask of it."""

from types import SimpleNamespace
from typing import ClassVar, NamedTuple

from ...model import ClonePolicy, Field, ObjectType, OptionalOf, Type, Value
from .. import names, tables, text
from ..items import item_of

_POLICY_NOTES = {
    ClonePolicy.DETACH: "In a clone, `{}` refers to its target's copy, or else to nothing.",
    ClonePolicy.SHARE: "A clone shares what `{}` refers to.",
    ClonePolicy.RESET: "In a clone, `{}` starts as it does in a new object.",
}


class Step(NamedTuple):
    """A call on `self`. One that can fail gives a bool."""

    call: str
    fallible: bool


class FieldKind:
    """A field of an object type. A subclass is one kind, laid out by `templates/fields/`."""

    template: ClassVar[str]

    def __init__(self, owner: ObjectType, field: Field, item_type: Type) -> None:
        self.field = field
        self.owner = names.type_name(owner)
        self.item_type = item_type
        self.item = item_of(item_type)
        self.optional = isinstance(field.type, OptionalOf)
        self.member = f"m_{field.name}"
        self.reset = field.clone is ClonePolicy.RESET
        self._stem = names.stem(owner)
        self._wrapped = owner.wrapper
        readers, mutators = self.verbs()
        reading = f"{self._stem}_"
        changing = f"{self._stem}_priv_" if field.readonly else reading
        # The name of each public function, by its verb.
        self.api = SimpleNamespace(
            **{verb: reading + self.spell(verb) for verb in readers},
            **{verb: changing + self.spell(verb) for verb in mutators},
        )

    def verbs(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Those that read the field, and those that change it."""
        raise NotImplementedError

    def spell(self, verb: str) -> str:
        """The end of a function's name."""
        raise NotImplementedError

    def default_step(self) -> Step | None:
        """What turns the zeroed field into its default, if that is anything else."""
        return None

    @property
    def default_data(self) -> str | None:
        """The definition of a constant that the default step reads."""
        return None

    def constant_array(self, name: str, items: Value, indent: str = "") -> str:
        """The definition of a constant that holds a list's or an array's items."""
        type_ = self.item.type
        constant = f"{type_}const " if type_.endswith("*") else f"const {type_}"
        values = text.initializers(items, self.field.type)
        return text.fill(f"{indent}static {constant}{name}[] = {{", values, "};")

    @property
    def declaration(self) -> str:
        """Its member of the object's struct."""
        return self.item.stored + self.member

    @property
    def presence(self) -> str | None:
        """The member that says whether an optional is present, if it needs one."""
        return None

    @property
    def owns(self) -> bool:
        """Whether the destructor has something to do."""
        return not self.item.plain

    @property
    def nests(self) -> bool:
        """Whether releasing it can lead to another object's death."""
        return self.item.strong

    @property
    def copy_can_fail(self) -> bool:
        if not self.reset:
            return self.owns
        step = self.default_step()
        return step is not None and step.fallible

    @property
    def policy(self) -> str:
        return f"REF__{self.field.clone.name}"

    @property
    def doc(self) -> str:
        note = _POLICY_NOTES.get(self.field.clone, "").format(self.field.name)
        return text.comment(f"{self.field.doc.strip()}\n{note}" if note else self.field.doc)

    @property
    def row(self) -> str:
        return tables.field_row(self.field, self.item, self.owner, self.member, self.presence)
