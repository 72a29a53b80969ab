"""Parses type expressions such as `map<string, optional<Node>>`. Names mean nothing yet."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..base.diagnostics import quote

_MAX_DEPTH = 8  # no valid type comes near it
_MAX_ARGUMENTS = 8

# A word may hold `.` and `-`, as in `game-assets.Image`.
_TOKEN = re.compile(r"\s*([\w.-]+|\S|$)")
_WORD = re.compile(r"[\w.-]")


class Expression(NamedTuple):
    name: str  # or an array's length
    offset: int
    arguments: tuple[Expression, ...] = ()

    def __str__(self) -> str:
        if not self.arguments:
            return self.name
        return f"{self.name}<{', '.join(map(str, self.arguments))}>"


class ParseError(Exception):
    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


def parse(text: str) -> Expression:
    parser = _Parser(text)
    expression = parser.expression(0)
    if parser.token:
        raise parser.expected("the end of the type")
    return expression


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = _TOKEN.finditer(text.rstrip())
        self.token = ""
        self._offset = 0
        self._advance()

    def expression(self, depth: int) -> Expression:
        name, offset = self.token, self._offset
        if not _WORD.match(name):
            raise self.expected("a type")
        self._advance()
        if self.token != "<":
            return Expression(name, offset)
        if depth == _MAX_DEPTH:
            raise ParseError(self._offset, "this type is nested too deeply")
        arguments: list[Expression] = []
        while not arguments or (self.token == "," and len(arguments) < _MAX_ARGUMENTS):
            self._advance()
            arguments.append(self.expression(depth + 1))
        if self.token != ">":
            raise self.expected("'>'")
        self._advance()
        return Expression(name, offset, tuple(arguments))

    def expected(self, what: str) -> ParseError:
        found = quote(self.token) if self.token else "the end of the type"
        return ParseError(self._offset, f"expected {what}, found {found}")

    def _advance(self) -> None:
        match = next(self._tokens)
        self.token, self._offset = match[1], match.start(1)
