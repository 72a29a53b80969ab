"""How a schema's names are spelled in C."""

import re
from functools import cache

from ..model import Declaration, EnumValue, ExternType, Module, Type, spelling
from .reserved import KEYWORDS, system_names

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])")
_NOT_ALPHANUMERIC = re.compile(r"[^A-Za-z0-9]")
# What a member cannot be called: the compiler's own words and the runtime's macros, and in C++
# a type that another member may have.
_UNUSABLE_MEMBER = re.compile(r"_[A-Z_]|REF_|u?int(8|16|32|64)_t$")


@cache
def snake(name: str) -> str:
    """`HTTPServer` gives `http_server`, and `Vec2` gives `vec2`."""
    return _WORD_START.sub("_", name).lower()


def function_prefix(module: Module) -> str:
    return snake(module.prefix).rstrip("_") + "_" if module.prefix else ""


def type_name(declaration: Declaration) -> str:
    return declaration.module.prefix + declaration.name


def c_name(declaration: Declaration) -> str:
    return declaration.spelling if isinstance(declaration, ExternType) else type_name(declaration)


def c_spelling(type_: Type) -> str:
    """The type as a schema writes it, but with the names that C knows."""
    return spelling(type_, c_name)


def stem(declaration: Declaration) -> str:
    """What the declaration's functions start with."""
    return function_prefix(declaration.module) + snake(declaration.name)


def upcast(declaration: Declaration) -> str:
    return f"{function_prefix(declaration.module)}as_{snake(declaration.name)}"


def class_object(declaration: Declaration) -> str:
    return f"ref__class_{type_name(declaration)}"


def emitter(callback: Declaration) -> str:
    """The function behind every signal of a callback type."""
    return f"ref__emit_{type_name(callback)}"


def constant(value: EnumValue) -> str:
    return f"{stem(value.enum)}_{_NOT_ALPHANUMERIC.sub('_', value.name)}".upper()


def module_stem(module: Module) -> str:
    """What the C names of the module as a whole start with."""
    return snake(module.given_name) or file_stem(module)


def file_stem(module: Module) -> str:
    return _NOT_ALPHANUMERIC.sub("_", snake(module.name))


def pascal(words: str) -> str:
    return "".join(word.capitalize() for word in words.split("_"))


def struct_member(name: str) -> str:
    """Users type a struct's members, so a name changes only if it has to."""
    if name in KEYWORDS or system_names().get(name) == "macro" or _UNUSABLE_MEMBER.match(name):
        # Compilers use names that end in exactly two underscores.
        return name + ("__" if name.endswith("_") and not name.endswith("__") else "_")
    return name


def declarator(spelling: str) -> str:
    """A type, ready to have a name written after it."""
    return spelling if spelling.endswith("*") else spelling + " "
