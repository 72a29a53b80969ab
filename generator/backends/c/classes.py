"""What lies behind an object type's functions: its size, its steps and its tables."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from ...capi import names, text
from ...capi.classes import CClass
from ...capi.constructors import Constructor
from ...capi.items import key_descriptor_name
from ...capi.kinds.base import FieldKind, Step
from ...capi.methods import Implementation
from ...model import Form, Value, is_tracked
from .compared import compared_list
from .methods import Signature
from .tables import with_aliases


class Steps(NamedTuple):
    """Calls in the order that they are made: those that cannot fail, then those that can."""

    statements: list[str]
    conditions: list[str]

    @classmethod
    def of(cls, steps: Iterable[Step]) -> Steps:
        made = cls([], [])
        for call, fallible in steps:
            (made.conditions if fallible else made.statements).append(call)
        return made

    @property
    def any(self) -> bool:
        return bool(self.statements or self.conditions)


class Conformance(NamedTuple):
    """One interface of a class. An abstract class has no methods for it."""

    interface: str
    table: str
    methods: list[Implementation]


def _form_flag(form: Form) -> str | None:
    match form:
        case Form.RECORD:
            return None
        case Form.WRAPPER | Form.UNION | Form.INTERFACE | Form.CALLBACK:
            return f"REF__{form.name}"
        case _:
            assert_never(form)


def _target(cls: CClass, kind: FieldKind) -> str:
    """`self` as the type that declares the field."""
    return "self" if kind.owner == cls.name else f"{kind.upcast}(self)"


class Layout:
    """The totals cover what it inherits."""

    def __init__(self, cls: CClass, parent: Layout | None) -> None:
        self.cls = cls
        fields = cls.fields
        self.hooked: bool = bool(cls.hooks or (parent and parent.hooked))
        self.nests: bool = (
            self.hooked
            or cls.is_callback
            or bool(parent and parent.nests)
            or any(field.nests for field in fields)
        )
        self.owns: bool = (
            cls.is_callback or bool(parent and parent.owns) or any(field.owns for field in fields)
        )
        # Whether it takes more than the core to clone it.
        self.is_graph: bool = (
            cls.is_callback
            or bool(parent and parent.is_graph)
            or any(not field.in_core for field in fields)
        )

        # The constants that give lists and arrays their defaults, and the steps that read them.
        self.constants = [data for field in fields if (data := field.default_data)]
        defaults = [step for field in fields if (step := field.default_step())]
        resets = []
        for index, (kind, value) in enumerate(self._replaced_defaults()):
            name = f"ref__other_default_{cls.name}_{index}"
            self.constants += filter(None, [kind.constant_for(value, name)])
            defaults.append(kind.assignment(_target(cls, kind), value, name))
            resets += defaults[-1:] if kind.reset and cls.model.clonable else []
        self.defaults, self.resets = Steps.of(defaults), Steps.of(resets)
        self.has_defaults: bool = self.defaults.any or bool(parent and parent.has_defaults)
        self.has_resets: bool = self.resets.any or bool(parent and parent.has_resets)

    def _replaced_defaults(self) -> list[tuple[FieldKind, Value]]:
        replaced = self.cls.model.defaults
        levels = self.cls.lineage if replaced else []
        kinds = (kind for level in levels for kind in level.fields)
        return [(kind, replaced[kind.field]) for kind in kinds if kind.field in replaced]

    def construction(self, constructor: Constructor) -> Steps:
        steps = [Step("ref__object_set_defaults(self)", fallible=True)] if self.has_defaults else []
        # An empty case has no argument.
        pairs = zip(constructor.fields, constructor.new.arguments or [""], strict=False)
        steps += [kind.set_step(_target(self.cls, kind), value) for kind, value in pairs]
        return Steps.of(steps)

    @property
    def names(self) -> str:
        return with_aliases(self.cls.name, self.cls.model.json_aliases)

    @property
    def children(self) -> list[str]:
        """Where it holds objects, unless that takes the table of fields to say."""
        holders = [f for level in self.cls.lineage for f in level.fields if f.holds_objects]
        if self.cls.model.abstract or not all(f.child_place for f in holders):
            return []
        return [f"{f.child_place}({f.owner}, {f.member})" for f in holders]

    @property
    def compared(self) -> list[str]:
        """A class that the core alone can serve has none, as its runtime may lack the graph."""
        return compared_list(self.cls) if self.is_graph or self.cls.model.immutable else []

    @property
    def key_descriptor(self) -> str | None:
        return key_descriptor_name(self.cls.model) if self.cls.model.immutable else None

    @property
    def size(self) -> str:
        words, name = self.nests + self.hooked, self.cls.name
        return f"REF__BLOCK_SIZE({name}, {words})" if words else f"sizeof({name})"

    @property
    def flags(self) -> str:
        model = self.cls.model
        flags = (
            ("REF__OWNS", self.owns),
            ("REF__NESTS", self.nests),
            ("REF__HOOKED", self.hooked),
            ("REF__RESETS", self.has_resets),
            ("REF__UNCLONABLE", not model.clonable),
            ("REF__IMMUTABLE", model.immutable),
            ("REF__ABSTRACT", model.abstract),
            (_form_flag(model.form), True),
            ("REF__TRACKED", is_tracked(model)),
            ("REF__DECLARES_TAG_KEY", model.declares_tag_key),
            ("REF__NUMBERED_TAGS", model.json_number),
            ("REF__DEFAULT_CLASS", model.json_default),
            ("REF__FALLBACK_CLASS", model.json_fallback),
            ("REF__ALIASED_CLASS", bool(model.json_aliases)),
        )
        return " | ".join(flag for flag, is_set in flags if flag and is_set)

    @property
    def base(self) -> str:
        """The type of what its struct starts with."""
        if self.cls.is_callback:
            return "Ref__Callback"
        return self.cls.parent.name if self.cls.parent else "Ref"

    @property
    def tags(self) -> list[str]:
        """A member for each type that it can stand for."""
        types = ["Ref", *map(names.type_name, self.cls.model.supertypes)]
        return [f"ref__is_{name}" for name in types]

    @property
    def has_own_steps(self) -> bool:
        """The runtime copies and destroys unions and callbacks, and an interface has no objects."""
        return self.cls.model.form in (Form.RECORD, Form.WRAPPER)

    @property
    def copies(self) -> bool:
        return self.cls.model.clonable and bool(self.cls.fields)

    @property
    def copy_reads_source(self) -> bool:
        return not all(field.reset for field in self.cls.fields)

    @property
    def copy_can_fail(self) -> bool:
        return any(field.copy_can_fail for field in self.cls.fields)

    @property
    def method_table(self) -> list[Implementation]:
        """Empty for an abstract class, which no object has."""
        return [] if self.cls.model.abstract else [own for own in self.cls.table.values() if own]

    @property
    def conformances(self) -> list[Conformance]:
        cls = self.cls
        table = {} if cls.model.abstract else cls.table
        return [
            Conformance(
                names.class_object(interface),
                f"ref__serving_{cls.name}_{index}",
                [own for method in methods if (own := table.get(method))],
            )
            for index, (interface, methods) in enumerate(cls.model.all_interfaces.items())
        ]

    @property
    def details(self) -> list[str]:
        """The members of its Ref__Details that are not zero."""
        model, count = self.cls.model, len(self.cls.methods)
        members = [f".signatures = ref__signatures_{self.cls.name}"] if count else []
        members += [f".signature_count = {count}"] if count else []
        tags = {"json_tag_key": model.json_tag_key, "json_tag": model.json_tag}
        return members + [
            f".{name} = {text.string(tag)}" for name, tag in tags.items() if tag is not None
        ]

    @property
    def signatures(self) -> list[Signature]:
        return [Signature(method) for method in self.cls.methods]
