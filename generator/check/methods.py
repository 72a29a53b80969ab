"""Reads signatures, and finds the method that serves each of an interface's."""

from __future__ import annotations

import dataclasses
from typing import NamedTuple

from ..base import limits
from ..base.diagnostics import Diagnostics, Position, quote
from ..model import (
    Declaration,
    Form,
    Method,
    ObjectType,
    Parameter,
    Type,
    WeakOf,
    has_form,
    spelling,
)
from ..syntax.nodes import Text
from ..syntax.sections import Section
from .typecheck import TypeChecker, is_parameter


class MethodReader(NamedTuple):
    types: TypeChecker
    flawed: set[Declaration]
    diagnostics: Diagnostics

    def of(self, owner: ObjectType, section: Section) -> list[Method]:
        entries = section.sections("methods")
        return [self._method(owner, name.value, name.position, entry) for name, entry in entries]

    def call_of(self, callback: ObjectType, section: Section) -> Method:
        return self._method(callback, "call", callback.position, section)

    def _method(self, owner: ObjectType, name: str, position: Position, section: Section) -> Method:
        method = Method(name, owner, position, section.doc, deprecated=section.deprecated)
        method.abstract = section.flag("abstract") or owner.form is Form.INTERFACE
        method.const = section.flag("const")
        noun = "a callback" if owner.form is Form.CALLBACK else "a method"
        method.returns = self._type(owner, section.text("returns"), f"{noun} cannot return")
        for parameter, text in section.pairs("params"):
            if type_ := self._type(owner, text, f"{noun} cannot take"):
                method.parameters.append(Parameter(parameter.value, type_, parameter.position))
        if len(method.parameters) > limits.PARAMETERS:
            message = f"{noun} takes more than the limit of {limits.PARAMETERS:,} parameters"
            self.diagnostics.error(position, message)
        return method

    def _type(self, owner: ObjectType, text: Text | None, refusal: str) -> Type | None:
        if text is None:
            return None
        type_ = self.types.resolve(text)
        if type_ and is_parameter(type_):
            return type_
        if owner.form is Form.INTERFACE:
            self.flawed.add(owner)
        if type_:
            hint = f"wrap it: declare 'Item: {text.value}' under 'types', and write 'Item' here"
            if isinstance(type_, WeakOf):
                hint = (
                    "an argument is only borrowed: write optional<T> for an object that can be NULL"
                )
            self.diagnostics.error(text.position, f"{refusal} {quote(text.value)}", hint)
        return None

    def implement(self, type_: ObjectType, written: list[Text]) -> None:
        """Adds to the type each method of these interfaces that it neither has nor inherits."""
        known = {method.name: method for level in type_.lineage for method in level.methods}
        implemented = set(type_.all_interfaces)
        for text in written:
            interface = self._interface(text)
            if interface is None or interface in self.flawed:
                self.flawed.add(type_)
            elif interface not in implemented:
                implemented.add(interface)
                type_.interfaces[interface] = [
                    self._serving(type_, wanted, known, text.position)
                    for wanted in interface.methods
                ]

    def _interface(self, text: Text) -> ObjectType | None:
        found = self.types.resolve(text)
        if isinstance(found, ObjectType) and found.form is Form.INTERFACE:
            return found
        if found:
            is_class = has_form(found, Form.RECORD)
            hint = "name a parent under 'extends'" if is_class else "declare one under 'interfaces'"
            self.diagnostics.error(text.position, f"{quote(text.value)} is not an interface", hint)
        return None

    def _serving(
        self, type_: ObjectType, wanted: Method, known: dict[str, Method], position: Position
    ) -> Method:
        method = known.get(wanted.name)
        if method is None:
            method = known[wanted.name] = dataclasses.replace(
                wanted, owner=type_, position=position, abstract=False, implied_by=wanted
            )
            type_.methods.append(method)
        elif method.signature != wanted.signature and method.owner not in self.flawed:
            self.diagnostics.error(
                position,
                f"{quote(wanted.owner.name)} needs {_shown(wanted)},"
                f" but {quote(type_.name)} has {_shown(method)}",
                "give them the same parameters, result and 'const', or rename one",
                note=((method.implied_by or method).position, "that method is declared here"),
            )
        return method


def _shown(method: Method) -> str:
    parameters = ", ".join(spelling(parameter.type) for parameter in method.parameters)
    result = f" -> {spelling(method.returns)}" if method.returns else ""
    return quote(f"{'const ' * method.const}{method.name}({parameters}){result}")
