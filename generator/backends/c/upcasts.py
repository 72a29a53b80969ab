"""Implicit upcasts: for a function that takes an object, a macro of the same name."""

from typing import NamedTuple, assert_never

from ...capi import text
from ...capi.functions import Access, Function, Parameter, Receiver
from ...capi.module import CModule


class Upcast(NamedTuple):
    """The two definitions of one macro."""

    c: str
    cpp: str


def upcasts_of(module: CModule) -> dict[str, Upcast]:
    """By the function's name. A callback's target is any object, whatever the module says."""
    if module.model.implicit_upcasts:
        functions = list(module.functions)
    else:
        pairs = (each for cls in module.classes if cls.is_callback for each in cls.constructors)
        functions = [function for each in pairs for function in (each.new, each.create)]
    return {
        function.name: Upcast(_in_c(function), _in_cpp(function))
        for function in functions
        if function.receiver or any(parameter.object_type for parameter in function.parameters)
    }


def _in_cpp(function: Function) -> str:
    adapter = "ref__with_self" if function.receiver else "ref__with_objects"
    return _macro(f"{function.name}(...)", f"{adapter}({function.name})(", ["__VA_ARGS__"])


def _in_c(function: Function) -> str:
    named = _named(function)
    parameters = [parameter.name for parameter in named]
    arguments = [
        f"REF__PASS({parameter.object_type}, {parameter.name})" if parameter.object_type else name
        for parameter, name in zip(named, parameters, strict=True)
    ]
    if function.receiver:
        parameters.insert(0, "self")
        arguments.insert(0, _self(function.receiver))
    if len(named) < len(function.parameters):
        parameters.append("...")
        arguments.append("__VA_ARGS__")
    return _macro(f"{function.name}({', '.join(parameters)})", f"{function.name}(", arguments)


def _named(function: Function) -> list[Parameter]:
    """Up to the last object that the preprocessor can find: it splits `(Vec2){1, 2}` in two."""
    count = 0
    for index, parameter in enumerate(function.parameters):
        if parameter.braced:
            break
        count = index + 1 if parameter.object_type else count
    return list(function.parameters[:count])


def _self(receiver: Receiver) -> str:
    match receiver.access:
        case Access.READS:
            macro = "REF__READ"
        case Access.CHANGES | Access.CALLS:
            macro = "REF__CHANGE"
        case Access.COPIES:
            macro = "REF__UPCAST"
        case _:
            assert_never(receiver.access)
    return f"{macro}({receiver.type}, self)"


def _macro(head: str, call: str, arguments: list[str]) -> str:
    line = f"#define {head} {call}{', '.join(arguments)})"
    if len(line) <= text.WIDTH:
        return line
    return f"#define {head}\n{text.fill('      ' + call, arguments, ')')}".replace("\n  ", " \\\n")
