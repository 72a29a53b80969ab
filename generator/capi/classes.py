"""An object type in C: its struct, its constructor and its class."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from ..model import Hook, Method, ObjectType
from . import names
from .kinds import kind_of
from .kinds.base import Step
from .kinds.single import SingleField
from .methods import CMethod, Implementation
from .namespace import Namespace, Origin


class Steps(NamedTuple):
    """Calls in the order that they are made: those that cannot fail, then those that can."""

    statements: list[str]
    conditions: list[str]

    @classmethod
    def of(cls, steps: list[Step]) -> Steps:
        return cls(
            [step.call for step in steps if not step.fallible],
            [step.call for step in steps if step.fallible],
        )


class CClass:
    def __init__(
        self, model: ObjectType, index: int, parent: CClass | None, namespace: Namespace
    ) -> None:
        self.model = model
        self.index = index
        self.parent = parent
        self.lineage: list[CClass] = [*parent.lineage, self] if parent else [self]
        self.name = names.type_name(model)
        self.stem = names.stem(model)
        self.upcast = names.upcast(model)
        self.class_object = names.class_object(model)
        self.fields = [kind_of(model, field) for field in model.fields]
        self.hooks = [hook.value for hook in Hook if hook in model.hooks]
        self.inherited_count: int = parent.inherited_count + len(parent.fields) if parent else 0
        self._namespace = namespace

        # Each method's slot and nearest implementation, in the order of the class's table.
        self.slots: dict[Method, CMethod] = dict(parent.slots) if parent else {}
        self.table: dict[Method, Implementation | None] = dict(parent.table) if parent else {}
        for method in model.methods:
            self.slots[method] = CMethod(method, len(self.slots), namespace)
            self.table[method] = None
        self.methods = [self.slots[method] for method in model.methods]
        self.implementations = [
            Implementation(self.slots[method], model, self.table[method])
            for method in [*(own for own in model.methods if not own.abstract), *model.overrides]
        ]
        self.table.update((own.method.model, own) for own in self.implementations)

    @cached_property
    def required(self) -> list[tuple[CClass, SingleField]]:
        """The fields that `create` takes, each with the class that declares it."""
        inherited = self.parent.required if self.parent else []
        own = [f for f in self.fields if isinstance(f, SingleField) and f.field.required]
        return inherited + [(self, field) for field in own]

    @cached_property
    def arguments(self) -> list[str]:
        return self._namespace.parameters([kind.field.name for _, kind in self.required])

    @property
    def parameters(self) -> list[str]:
        pairs = zip(self.required, self.arguments, strict=True)
        return [kind.item.type + argument for (_, kind), argument in pairs] or ["void"]

    @cached_property
    def defaults(self) -> Steps | None:
        """What gives this level's own fields their defaults, if zero will not do."""
        steps = [step for field in self.fields if (step := field.default_step())]
        return Steps.of(steps) if steps else None

    @property
    def construction(self) -> Steps:
        steps = [
            kind.set_step("self" if level is self else f"{level.upcast}(self)", argument)
            for (level, kind), argument in zip(self.required, self.arguments, strict=True)
        ]
        if any(level.defaults for level in self.lineage):
            steps.insert(0, Step("ref__object_set_defaults(self)", fallible=True))
        return Steps.of(steps)

    @property
    def hooked(self) -> bool:
        return any(level.hooks for level in self.lineage)

    @cached_property
    def nests(self) -> bool:
        own = bool(self.hooks) or any(field.nests for field in self.fields)
        return own or (self.parent is not None and self.parent.nests)

    @cached_property
    def owns(self) -> bool:
        own = any(field.owns for field in self.fields)
        return own or (self.parent is not None and self.parent.owns)

    @property
    def size(self) -> str:
        words = self.nests + self.hooked
        return f"REF__BLOCK_SIZE({self.name}, {words})" if words else f"sizeof({self.name})"

    @property
    def flags(self) -> str:
        flags = (
            ("REF__OWNS", self.owns),
            ("REF__NESTS", self.nests),
            ("REF__HOOKED", self.hooked),
            ("REF__UNCLONABLE", not self.model.clonable),
            ("REF__ABSTRACT", self.model.abstract),
            ("REF__WRAPPER", self.model.wrapper),
        )
        return " | ".join(flag for flag, is_set in flags if is_set)

    @property
    def copies(self) -> bool:
        return self.model.clonable and bool(self.fields)

    @property
    def copy_reads_source(self) -> bool:
        return not all(field.reset for field in self.fields)

    @property
    def copy_can_fail(self) -> bool:
        return any(field.copy_can_fail for field in self.fields)

    @property
    def method_table(self) -> list[Implementation]:
        """Empty for an abstract class, which no object has."""
        return [] if self.model.abstract else [own for own in self.table.values() if own]

    def claim(self, namespace: Namespace) -> None:
        model = self.model
        ends = [] if model.abstract else ["_create", "_new"]
        ends += ["_clone", "_new_clone"] if model.clonable else []
        ends += ["_class", "_cast", "_destroy", "__fields", "__methods", "__defaults", "__copy"]
        ends += [f"{gap}on_{hook}" for hook in self.hooks for gap in ("_", "__")]
        origin = Origin(f"type '{model.name}'", model.position, model.module)
        namespace.claim(origin, [self.name, *(self.stem + end for end in ends), self.upcast])
        if namespace.refused(origin):
            return
        for kind in self.fields:
            field = kind.field
            what = f"field '{field.name}' of '{model.name}'"
            source = origin if model.wrapper else Origin(what, field.position, model.module)
            namespace.claim(source, vars(kind.api).values())
        for method in self.methods:
            what = f"method '{method.model.name}' of '{model.name}'"
            namespace.claim(Origin(what, method.model.position, model.module), [method.name])
        for own in self.implementations:
            declared = own.method.model
            position = declared.position if declared.owner is model else model.position
            what = f"method '{declared.name}' of '{model.name}'"
            functions = [own.name, own.super_name] if own.overridden else [own.name]
            namespace.claim(Origin(what, position, model.module), functions)
