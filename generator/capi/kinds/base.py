"""What every kind of field has, and what the templates may ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from types import SimpleNamespace
from typing import ClassVar, NamedTuple

from ...model import (
    ClonePolicy,
    Field,
    ObjectType,
    OptionalOf,
    SetOf,
    Type,
    Value,
    innermost,
    is_stored,
    is_tracked,
)
from .. import names, text
from ..functions import Access, Function, Parameter, Receiver, Result
from ..items import item_of, key_of
from .recording import announcement

_POLICY_NOTES = {
    ClonePolicy.DETACH: "In a clone, `{}` refers to its target's copy, or else to nothing.",
    ClonePolicy.LINK: "In a clone, `{}` refers to its target's copy, or else to the same object.",
    ClonePolicy.SHARE: "A clone shares what `{}` refers to.",
    ClonePolicy.RESET: "In a clone, `{}` starts as it does in a new object.",
}


class Step(NamedTuple):
    """A call on `self`. One that can fail gives a bool."""

    call: str
    fallible: bool


class Verb(NamedTuple):
    """An accessor, less its name and `self`."""

    result: Result
    parameters: Sequence[Parameter] = ()
    doc: str = ""


Verbs = dict[str, Verb]


def _row_address(owner: ObjectType, field: Field) -> str:
    return f"&{names.class_object(owner)}.fields[{owner.fields.index(field)}]"


class FieldKind(ABC):
    """A field of an object type. A subclass is one kind, laid out by `templates/fields/`."""

    template: ClassVar[str]
    shape: ClassVar[str | None] = None  # its Ref__Shape, unless that is REF__SINGLE
    child_place: ClassVar[str | None] = None  # the macro that lets walks go straight to its objects

    def __init__(self, owner: ObjectType, field: Field, item_type: Type) -> None:
        self.field = field
        self.owner = names.type_name(owner)
        self.upcast = names.upcast(owner)
        self.item_type = item_type
        self.item = key_of(item_type) if isinstance(field.type, SetOf) else item_of(item_type)
        self.optional = isinstance(field.type, OptionalOf)
        self.member = f"m_{field.name}"
        self.reset = field.clone is ClonePolicy.RESET
        self._stem = names.stem(owner)
        self._wrapped = owner.wrapper
        # The runtime keeps the links back to a field, and is given the field's row for that.
        self.row = _row_address(owner, field) if field.has_link_back else None
        self.deprecated = owner.deprecated if field.deprecated is None else field.deprecated
        changing = f"{self._stem}_priv_" if field.readonly else f"{self._stem}_"
        # Each public function, by its verb.
        functions = self._functions(self.readers(), f"{self._stem}_", Access.READS)
        mutators = {} if field.is_link_back else self.mutators()
        # A `reset` field is no part of the value, so an immutable object may keep a cache there.
        access = Access.BUILDS if owner.immutable and not self.reset else Access.CHANGES
        functions |= self._functions(mutators, changing, access)
        if is_tracked(owner) and is_stored(field):
            row = _row_address(owner, field)
            for verb in mutators:
                statement = announcement(row, verb, functions, self.item.strong)
                functions[verb] = functions[verb]._replace(announcement=statement)
        if doc := self.doc:
            verb, first = next(iter(functions.items()))
            functions[verb] = first._replace(doc=f"{doc}\n{first.doc}".strip())
        self.api = SimpleNamespace(**functions)

    def _functions(self, verbs: Verbs, start: str, access: Access) -> dict[str, Function]:
        receiver, deprecated = Receiver(self.owner, access), self.deprecated
        return {
            verb: Function(start + self.spell(verb), result, receiver, parameters, doc, deprecated)
            for verb, (result, parameters, doc) in verbs.items()
        }

    @property
    def functions(self) -> Collection[Function]:
        return vars(self.api).values()

    @abstractmethod
    def readers(self) -> Verbs: ...

    @abstractmethod
    def mutators(self) -> Verbs: ...

    @abstractmethod
    def spell(self, verb: str) -> str:
        """The end of a function's name."""

    def assignment(self, target: str, value: Value, constant: str) -> Step:
        """What makes the field of `target` a default. `constant` names its items, if it has any."""
        raise AssertionError(f"a {self.template} has no default")

    @property
    def starts_zeroed(self) -> bool:
        return self.field.default is None

    def default_step(self) -> Step | None:
        """What turns the zeroed field into its default, if that is anything else."""
        if self.field.default is None or self.starts_zeroed:
            return None
        return self.assignment("self", self.field.default, self.default_name)

    @property
    def default_name(self) -> str:
        return f"ref__default_{self._stem}" + ("" if self._wrapped else f"_{self.field.name}")

    def constant_for(self, value: Value, name: str) -> str | None:
        """The definition of the constant that an assignment reads, if it reads one."""
        return None

    @property
    def default_data(self) -> str | None:
        if self.field.default is None or self.starts_zeroed:
            return None
        return self.constant_for(self.field.default, self.default_name)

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
        return self.holds_objects

    @property
    def holds_objects(self) -> bool:
        return self.item.strong

    @property
    def in_core(self) -> bool:
        """Whether the runtime's core alone can store and copy it."""
        return self.shape in (None, "REF__ARRAY") and (self.item.plain or self.item.is_text)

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
    def link_member(self) -> str:
        """The arguments of `offsetof` that find the link back in an object that the field holds."""
        link, held = self.field.inverse, innermost(self.field.type)
        assert link
        assert isinstance(held, ObjectType)
        owner = next(level for level in held.lineage if link in level.fields)
        return f"{names.type_name(owner)}, m_{link.name}"

    @property
    def doc(self) -> str:
        note = _POLICY_NOTES.get(self.field.clone, "").format(self.field.name)
        if other := self.field.inverse:
            note = f"Storing an object here sets its `{other.name}`, and takes it from its holder."
            if self.field.is_link_back:
                note = f"The object whose `{other.name}` holds this one, or NULL."
        return f"{self.field.doc.strip()}\n{note}".strip() if note else self.field.doc
