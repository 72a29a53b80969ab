"""Implicit upcasts: for a function that takes an object, a macro in C and an overload in C++."""

from typing import NamedTuple

from ...capi import text
from ...capi.functions import Function, Parameter
from ...capi.module import CModule
from .signatures import deprecation


class Upcast(NamedTuple):
    macro: str
    overload: str


def upcasts_of(module: CModule) -> dict[str, Upcast]:
    """By the function's name. A callback's target is any object, whatever the module says."""
    if module.model.implicit_upcasts:
        functions = list(module.functions)
    else:
        pairs = (each for cls in module.classes if cls.is_callback for each in cls.constructors)
        functions = [function for each in pairs for function in (each.new, each.create)]
    fields = (field for cls in module.classes for field in cls.fields)
    accessors = {each.name for field in fields for each in vars(field.api).values()}
    return {
        function.name: Upcast(_macro(function, function.name in accessors), _overload(function))
        for function in functions
        if any(parameter.object_type for parameter in _parameters(function))
    }


def _parameters(function: Function) -> list[Parameter]:
    """With `self`."""
    if receiver := function.receiver:
        own = Parameter(receiver.pointer, "self", object_type=receiver.type)
        return [own, *function.parameters]
    return list(function.parameters)


def _overload(function: Function) -> str:
    declarations, arguments = [], []
    for each in _parameters(function):
        if each.object_type:
            declarations.append(f"Ref__Converted<{each.type.rstrip(' *')}> {each.name}")
            arguments.append(f"{each.name}.pointer")
        else:
            declarations.append(each.declaration)
            arguments.append(each.name)
    start = "REF__OVERLOAD" + deprecation(function.deprecated, " ", "\n").ljust(1)
    head = text.fill(f"{function.result.type}{function.name}(", declarations, ") {")
    if "\n" in head or len(start + head) > text.WIDTH:
        start = start.rstrip() + "\n"
    call = text.fill(f"    {function.give}{function.name}(", arguments, ");")
    return f"{start}{head}\n{call}\n}}"


def _macro(function: Function, is_accessor: bool) -> str:
    everything = _parameters(function)
    named = _findable(everything)
    parameters = [parameter.name for parameter in named]
    arguments = [_converted(parameter, is_accessor) for parameter in named]
    if len(named) < len(everything):
        parameters.append("...")
        arguments.append("__VA_ARGS__")
    call, end = f"{function.name}(", ")"
    if function.result.is_object:  # named by its tag, which no variable can hide
        call, end = f"REF__RETURNS(struct {function.result.type}, {call}", "))"
    head = f"#define {function.name}({', '.join(parameters)})"
    line = f"{head} {call}{', '.join(arguments)}{end}"
    if len(line) <= text.WIDTH:
        return line
    # The two spaces that are then taken from each line leave room for its backslash.
    return f"{head}\n{text.fill('      ' + call, arguments, end)}".replace("\n  ", " \\\n")


def _findable(parameters: list[Parameter]) -> list[Parameter]:
    """Up to the last object that the preprocessor can find: it splits `(Vec2){1, 2}` in two."""
    count = 0
    for index, parameter in enumerate(parameters):
        if parameter.braced:
            break
        count = index + 1 if parameter.object_type else count
    return parameters[:count]


def _converted(parameter: Parameter, is_accessor: bool) -> str:
    if not parameter.object_type:
        return parameter.name
    if parameter.type.startswith("const "):
        macro = "REF__READ"
    else:
        macro = "REF__CHANGE" if is_accessor and parameter.name == "self" else "REF__PASS"
    return f"{macro}({parameter.object_type}, {parameter.name})"
