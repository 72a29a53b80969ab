"""An object type in C: its names and its functions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from ..model import Form, Hook, Method, ObjectType
from . import callbacks, names
from .constructors import Constructor, constructor
from .functions import BOOL, VOID, Access, Function, Ownership, Parameter, Receiver, Result
from .kinds import kind_of
from .kinds.cases import CaseField
from .kinds.containers import SignalField
from .kinds.single import SingleField
from .methods import CMethod, Implementation
from .namespace import Namespace, Origin

_HOOK_DOCS = {
    Hook.INIT: "runs once the fields of a new object are set. False refuses it.",
    Hook.CLONE: "runs once the whole copied graph is linked. False fails the clone.",
    Hook.DESTROY: "runs when the object dies, before its fields are released.",
    Hook.LOAD: "runs in place of init on an object that was read. False refuses it.",
}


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
        for field in self.fields:
            if isinstance(field, SignalField):
                namespace.parameters(field.api.emit.parameters)
        self.hooks = {hook.value: self._hook(hook) for hook in Hook if hook in model.hooks}
        self.inherited_count: int = parent.inherited_count + len(parent.fields) if parent else 0

        # The fields that `create` takes, inherited ones first.
        own = [f for f in self.fields if isinstance(f, SingleField) and f.field.required]
        self.required: list[SingleField] = parent.required + own if parent else own

        # Each method's slot and nearest implementation, in the order of the class's table.
        self.slots: dict[Method, CMethod] = dict(parent.slots) if parent else {}
        self.table: dict[Method, Implementation | None] = dict(parent.table) if parent else {}
        for method in model.methods:
            self.slots[method] = CMethod(method, len(self.slots), namespace)
            self.table[method] = None
        self.methods = [self.slots[method] for method in model.methods]
        defined = [own for own in model.methods if not own.abstract and not self.is_callback]
        self.implementations = [
            Implementation(self.slots[method], model, self.table[method])
            for method in [*defined, *model.overrides]
        ]
        self.table.update((own.method.model, own) for own in self.implementations)
        self.constructors = self._constructors(namespace)

    @property
    def is_union(self) -> bool:
        return self.model.form is Form.UNION

    @property
    def is_interface(self) -> bool:
        return self.model.form is Form.INTERFACE

    @property
    def is_callback(self) -> bool:
        return self.model.form is Form.CALLBACK

    @property
    def is_plain(self) -> bool:
        """Whether zeroing an object and storing the arguments is all that it takes to make one."""
        return not self.is_union and all(
            not level.hooks
            and not level.model.defaults
            and all(not field.owns and field.starts_zeroed for field in level.fields)
            for level in self.lineage
        )

    @property
    def cases(self) -> list[CaseField]:
        return [field for field in self.fields if isinstance(field, CaseField)]

    def _constructors(self, namespace: Namespace) -> list[Constructor]:
        model = self.model
        match model.form:
            case Form.RECORD | Form.WRAPPER:
                if model.abstract:
                    return []
                wanted = [kind.item.parameter(kind.field.name) for kind in self.required]
                return [constructor(model, "", namespace.parameters(wanted), self.required)]
            case Form.UNION:
                return [
                    constructor(
                        model,
                        f"_{case.field.name}",
                        namespace.parameters(list(case.api.set.parameters)),
                        [case],
                        deprecated=case.field.deprecated,
                    )
                    for case in self.cases
                    if hasattr(case.api, "set")
                ]
            case Form.CALLBACK:
                return callbacks.constructors(model, self.methods[0], namespace)
            case Form.INTERFACE:
                return []
            case _:
                assert_never(model.form)

    def _hook(self, hook: Hook) -> Function:
        parameters = [Parameter(f"{self.name} *", "copy" if hook is Hook.CLONE else "self")]
        if hook is Hook.CLONE:
            parameters.append(Parameter(f"const {self.name} *", "source"))
        return Function(
            f"{self.stem}_on_{hook.value}",
            VOID if hook is Hook.DESTROY else BOOL,
            parameters=parameters,
            doc=f"You define this: {_HOOK_DOCS[hook]}",
        )

    def _function(self, end: str, result: Result, access: Access | None, doc: str = "") -> Function:
        receiver = Receiver(self.name, access) if access else None
        return Function(f"{self.stem}_{end}", result, receiver, (), doc, self.model.deprecated)

    @property
    def class_function(self) -> Function:
        return self._function("class", Result("const RefClass *"), None)

    @property
    def clones(self) -> list[Function]:
        """`new_clone` and `clone`."""
        if not self.model.clonable:
            return []
        return [
            self._function(
                end,
                Result(f"{self.name} *", ownership, can_fail=True, is_object=True),
                Access.COPIES,
                "A deep copy.",
            )
            for end, ownership in (
                ("new_clone", Ownership.OWNED),
                ("clone", Ownership.AUTORELEASED),
            )
        ]

    @property
    def emitter(self) -> Function | None:
        """What a callback type's signals run, if it can have signals."""
        if not self.is_callback or self.methods[0].result:
            return None
        call = self.methods[0].function
        first = [Parameter("Ref *", "self"), Parameter("Ref__Signal *", "ref__signal")]
        return Function(names.emitter(self.model), VOID, None, [*first, *call.parameters])

    @property
    def case_type(self) -> str:
        return f"{self.name}Case"

    @property
    def case_function(self) -> Function:
        return self._function("case", Result(f"{self.case_type} "), Access.READS)

    @property
    def dispatchers(self) -> list[CMethod]:
        """The methods that users call by this type's name."""
        return [method for method in self.methods if not method.model.implied_by]

    @property
    def functions(self) -> Iterator[Function]:
        """All that users call."""
        yield self.class_function
        for each in self.constructors:
            yield from (each.new, each.create)
        yield from self.clones
        yield from [self.case_function] if self.is_union else []
        for field in self.fields:
            yield from field.functions
        yield from (method.function for method in self.dispatchers)
        yield from (own.super_function for own in self.implementations if own.overridden)

    @property
    def users_functions(self) -> list[Function]:
        """All that users define."""
        return [*(own.function for own in self.implementations), *self.hooks.values()]

    def claim(self, namespace: Namespace) -> None:
        model = self.model
        noun = model.form.value if model.form is not Form.WRAPPER else Form.RECORD.value
        origin = Origin(f"{noun} '{model.name}'", model.position, model.module)
        namespace.claim(origin, self._own_names())
        if namespace.refused(origin):
            return
        for kind in self.fields:
            field = kind.field
            what = f"{'case' if field.is_case else 'field'} '{field.name}' of '{model.name}'"
            source = origin if model.wrapper else Origin(what, field.position, model.module)
            namespace.claim(source, [function.name for function in kind.functions])
            if isinstance(kind, CaseField):
                ends = (f"_{verb}_{field.name}" for verb in ("create", "new"))
                namespace.claim(source, [kind.constant, *(self.stem + end for end in ends)])
        for method in self.dispatchers:
            what = f"method '{method.model.name}' of '{model.name}'"
            source = Origin(what, method.model.position, model.module)
            namespace.claim(origin if self.is_callback else source, [method.function.name])
        for own in self.implementations:
            declared = own.method.model
            position = declared.position if declared.owner is model else model.position
            what = f"method '{declared.name}' of '{model.name}'"
            functions = [own.function, own.super_function] if own.overridden else [own.function]
            namespace.claim(Origin(what, position, model.module), map(str, functions))

    def _own_names(self) -> Iterator[str]:
        yield self.name
        if self.is_union:
            yield from (self.case_type, self.case_function.name)
        else:
            yield from (f.name for each in self.constructors for f in (each.create, each.new))
        yield from (function.name for function in reversed(self.clones))
        yield self.class_function.name
        for end in ("_cast", "_destroy", "__fields", "__methods", "__defaults", "__copy"):
            yield self.stem + end
        for hook, function in self.hooks.items():
            yield from (function.name, f"{self.stem}__on_{hook}")
        yield self.upcast
