"""Links types to their parents, and checks each type against what it inherits."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..base import graph, limits
from ..base.diagnostics import Diagnostics, listing, quote
from ..model import AnyObject, Declaration, Field, Form, Method, ObjectType
from ..syntax.nodes import Text
from ..syntax.sections import Section
from ..syntax.shape_hints import ONE_PARENT
from . import immutables
from .layout import Layouts
from .typecheck import TypeChecker


class _Level(NamedTuple):
    """One type's own names, and the totals of its whole lineage."""

    fields: dict[str, Field]
    methods: dict[str, Method]
    unimplemented: dict[Method, None]
    size: int
    parameters: int


_NO_LEVEL = _Level({}, {}, {}, 0, 0)


class Inheritance:
    """Knows the types of all the files of a run. A type whose parent is in doubt is flawed."""

    def __init__(
        self, layouts: Layouts, flawed: set[Declaration], diagnostics: Diagnostics
    ) -> None:
        self._layouts = layouts
        self._flawed = flawed
        self._diagnostics = diagnostics
        self._depths: dict[ObjectType, int] = {}
        self._levels: dict[ObjectType, list[_Level]] = {}

    def link(self, sections: dict[ObjectType, Section], types: TypeChecker) -> list[ObjectType]:
        """Set the parents of one module's types, and give the types with each after its parent."""
        parents = {
            type_: (text, parent)
            for type_, section in sections.items()
            if (text := section.text("extends")) and (parent := self._parent(type_, text, types))
        }

        def edges(type_: ObjectType) -> Iterator[tuple[Text, ObjectType]]:
            if type_ in parents and parents[type_][1] in sections:
                yield parents[type_]

        ordered = graph.dependencies_first(sections, edges, self._report_cycle)
        for type_ in ordered:
            if type_ in parents:
                self._adopt(type_, *parents[type_])
            self._depths[type_] = self._depths[type_.parent] + 1 if type_.parent else 1
            self._set_clonable(type_, sections[type_])
            immutables.inherit(type_, sections[type_], self._diagnostics)
        return ordered

    def _parent(self, type_: ObjectType, text: Text, types: TypeChecker) -> ObjectType | None:
        if "," in text.value and "<" not in text.value:
            self._flawed.add(type_)
            self._diagnostics.error(text.position, "'extends' names several types", ONE_PARENT)
            return None
        parent = types.resolve(text)
        if parent is AnyObject.REF:
            return None
        is_record = type_.form is Form.RECORD
        if isinstance(parent, ObjectType) and parent.form is Form.RECORD and is_record:
            return parent
        self._flawed.add(type_)
        if parent and is_record:
            what, hint = "not an object type", "hold it in a field instead"
            if isinstance(parent, ObjectType):
                what = f"a {parent.form.value}"
                if parent.form is Form.INTERFACE:
                    what, hint = "an interface", f"write 'implements: [{text.value}]'"
            message = f"cannot extend {quote(text.value)}, which is {what}"
            self._diagnostics.error(text.position, message, hint)
        return None

    def _report_cycle(self, types: list[ObjectType], written: list[Text]) -> None:
        self._diagnostics.error(
            written[0].position,
            f"inheritance cycle: {graph.show_cycle([type_.name for type_ in types])}",
            "a type cannot be its own ancestor: remove one 'extends'",
        )

    def _adopt(self, type_: ObjectType, text: Text, parent: ObjectType) -> None:
        depth = self._depths.get(parent)  # None on a cycle
        if depth is not None and depth < limits.INHERITANCE:
            type_.parent = parent
        elif depth is not None and parent not in self._flawed:
            message = f"inheritance is deeper than the limit of {limits.INHERITANCE} levels"
            self._diagnostics.error(text.position, message)
        if type_.parent is None or parent in self._flawed:
            self._flawed.add(type_)

    def _set_clonable(self, type_: ObjectType, section: Section) -> None:
        inherited = type_.parent.clonable if type_.parent else True
        type_.clonable = section.flag("clonable", inherited)
        if type_.parent and type_.clonable != inherited:
            self._flawed.add(type_)
            self._diagnostics.error(
                section.where("clonable"),
                "'clonable' is inherited, so only a type with no parent can set it",
                f"set it on {quote(type_.lineage[0].name)}",
            )

    def add(self, type_: ObjectType, section: Section) -> None:
        """Check a type whose fields and methods are filled in, and set its overrides."""
        above = self._levels[type_.parent] if type_.parent else []
        base = above[-1] if above else _NO_LEVEL
        for level in above:
            self._drop_repeats(type_, level)
        for name in section.texts("overrides"):
            self._override(type_, name, above)
        own = _Level(
            {field.name: field for field in type_.fields},
            {method.name: method for method in type_.methods},
            self._unimplemented(type_, base.unimplemented),
            base.size + self._layouts.of_fields(type_.fields).size,
            base.parameters + sum(field.required for field in type_.fields),
        )
        self._levels[type_] = [*above, own]
        self._check_totals(type_, base, own)

    def _drop_repeats(self, type_: ObjectType, level: _Level) -> None:
        for field in type_.fields:
            if first := level.fields.get(field.name):
                self._repeated("field", field, first, "rename or remove this one")
        for method in type_.methods:
            if original := level.methods.get(method.name):
                hint = f"to implement it here, write 'overrides: [{method.name}]'"
                self._repeated("method", method, original, hint)
                self._flawed.add(type_)
        type_.fields = [field for field in type_.fields if field.name not in level.fields]

    def _repeated(self, kind: str, again: Field | Method, first: Field | Method, hint: str) -> None:
        message = f"the {kind} {quote(again.name)} is already inherited"
        note = (first.position, "it is declared here")
        self._diagnostics.error(again.position, message, hint, note=note)

    def _override(self, type_: ObjectType, name: Text, above: list[_Level]) -> None:
        for level in above:
            if name.value in level.methods:
                type_.overrides.append(level.methods[name.value])
                return
        if type_ in self._flawed:
            return
        self._flawed.add(type_)
        inherited = (method for level in above for method in level.methods)
        hint = (
            self._diagnostics.suggest(name.value, inherited)
            or "a new method goes under 'methods' alone; 'overrides' names those of ancestors"
        )
        if any(method.implied_by and method.name == name.value for method in type_.methods):
            hint = "'implements' gives it that method already: take it out of 'overrides'"
        message = f"{quote(type_.name)} inherits no method {quote(name.value)} to override"
        self._diagnostics.error(name.position, message, hint)

    def _unimplemented(
        self, type_: ObjectType, inherited: dict[Method, None]
    ) -> dict[Method, None]:
        own = [method for method in type_.methods if method.abstract]
        missing = inherited
        if type_.overrides or own:
            missing = inherited | dict.fromkeys(own)
            for method in type_.overrides:
                missing.pop(method, None)
        if type_.abstract or not missing:
            return missing
        if type_ not in self._flawed:
            self._refuse_concrete(type_, own, missing)
        return {}

    def _refuse_concrete(
        self, type_: ObjectType, own: list[Method], missing: dict[Method, None]
    ) -> None:
        name = quote(type_.name)
        if own:
            message = f"the method {quote(own[0].name)} is abstract, but {name} is not"
            hint = "give the type 'abstract: true', or take it from the method"
            self._diagnostics.error(own[0].position, message, hint)
        else:
            first = next(iter(missing))
            self._diagnostics.error(
                type_.position,
                f"{name} does not implement {listing(quote(method.name) for method in missing)}",
                f"add {quote(first.name)} to its 'overrides', or give it 'abstract: true'",
                note=(first.position, f"{quote(first.name)} is abstract"),
            )

    def _check_totals(self, type_: ObjectType, base: _Level, own: _Level) -> None:
        name = quote(type_.name)
        if own.size > limits.OBJECT_BYTES >= base.size:
            limit = limits.OBJECT_BYTES // limits.MIB
            message = f"{name} is larger than the limit of {limit} MiB for an object"
            self._diagnostics.error(type_.position, message, "use lists in place of large arrays")
        if own.parameters > limits.PARAMETERS >= base.parameters:
            message = f"{name} requires more than the limit of {limits.PARAMETERS:,} fields"
            self._diagnostics.error(type_.position, message, "give some of them a default")
