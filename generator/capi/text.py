"""Users' text and values as C literals and comments, and long lists as lines that fit."""

import math
import re
import textwrap
from collections.abc import Sequence

from ..model import (
    ArrayOf,
    EnumType,
    EnumValue,
    ListOf,
    Scalar,
    StructType,
    Type,
    Value,
    present,
)
from . import names

WIDTH = 100

# ISO C promises no longer a string literal. GCC and Clang have no limit, but -Wpedantic warns.
_LONGEST_PORTABLE_STRING = 4095

_ESCAPES = {b'"': b'\\"', b"\\": b"\\\\", b"\n": b"\\n", b"\r": b"\\r", b"\t": b"\\t", b"?": b"\\?"}
_NEEDS_ESCAPE = re.compile(rb'[^ -~]|["\\]|(?<=\?)\?')
# Between these characters a space keeps the compiler from seeing a comment's edge or a trigraph.
_COMMENT_HAZARD = re.compile(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?\?)(?=[/=()'<>!-])")


def literal(text: str) -> str:
    """A string literal in plain ASCII. Unlike hex, octal escapes do not swallow what follows."""
    escaped = _NEEDS_ESCAPE.sub(lambda m: _ESCAPES.get(m[0]) or b"\\%03o" % m[0][0], text.encode())
    return f'"{escaped.decode()}"'


def long_strings(literals: str, size: int) -> str:
    """Literals that make one string of this many bytes, as an expression."""
    return literals if size <= _LONGEST_PORTABLE_STRING else f"__extension__ {literals}"


def string(text: str) -> str:
    return long_strings(literal(text), len(text.encode()))


def comment(text: str, indent: str = "") -> str:
    """A Doxygen comment and its line ending, or nothing for no text."""
    if not text or text.isspace():
        return ""
    room = WIDTH - len(indent) - len("/**  */")
    lines: list[str] = []
    for line in text.strip().splitlines():
        shown = line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)
        shown = _COMMENT_HAZARD.sub(" ", shown).rstrip()
        if len(shown) <= room:
            lines.append(shown)
        else:
            lines += textwrap.wrap(shown, room, break_long_words=False, break_on_hyphens=False)
    if len(lines) == 1:
        return f"{indent}/** {lines[0]} */\n"
    body = "".join(f"{indent} * {line}".rstrip() + "\n" for line in lines)
    return f"{indent}/**\n{body}{indent} */\n"


def fill(head: str, parts: Sequence[str], tail: str) -> str:
    """`head`, the parts with commas, and `tail`, on as many lines as they need."""
    joined = ", ".join(parts)
    if len(head) + len(joined) + len(tail) <= WIDTH or not parts:
        return head + joined + tail
    first, *words = [part + "," for part in parts[:-1]] + [parts[-1] + tail]
    lines = []
    margin, line = " " * len(head), head + first
    if len(head) > WIDTH // 2 or len(head) + max(map(len, (first, *words))) > WIDTH:
        margin = " " * (len(head) - len(head.lstrip()) + 4)
        lines, line = [head], margin + first
    for word in words:
        if len(line) + len(word) < WIDTH:
            line = f"{line} {word}"
        else:
            lines.append(line)
            line = margin + word
    return "\n".join([*lines, line])


def _real(number: float, suffix: str) -> str:
    if math.isnan(number):
        return "REF__NAN"
    if math.isinf(number):
        return "REF__INFINITY" if number > 0 else "-REF__INFINITY"
    return repr(number) + suffix


def _integer(number: int) -> str:
    if number == -(2**63):
        return "INT64_MIN"
    return f"UINT64_C({number})" if number >= 2**63 else str(number)


def initializers(value: Value, type_: Type) -> list[str]:
    """The members of a struct, or the items of a list or an array."""
    assert isinstance(value, tuple)
    if isinstance(type_, StructType):
        return [initializer(item, f.type) for item, f in zip(value, type_.fields, strict=True)]
    assert isinstance(type_, ListOf | ArrayOf)
    return [initializer(item, type_.item) for item in value]


def initializer(value: Value, type_: Type) -> str:
    """The value as it stands after the `=` of a declaration, in C and in C++."""
    type_ = present(type_)
    if isinstance(value, tuple):
        return "{" + ", ".join(initializers(value, type_)) + "}"
    if isinstance(value, str):
        return string(value)
    if isinstance(value, EnumValue):
        return names.constant(value)
    if isinstance(type_, EnumType):
        raised = (flag for flag in type_.values if flag.number & int(value))
        return " | ".join(map(names.constant, raised)) or "0"
    if isinstance(value, bool):
        return "true" if value else "false"
    if type_ in (Scalar.FLOAT, Scalar.DOUBLE):
        return _real(float(value), "f" if type_ is Scalar.FLOAT else "")
    return _integer(int(value))


def expression(value: Value, type_: Type) -> str:
    """The value of a single item, as an argument in C."""
    written = initializer(value, type_)
    return f"({names.type_name(type_)}){written}" if isinstance(type_, StructType) else written
