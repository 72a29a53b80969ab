"""A YAML document as text, lists and mappings that know their position."""

from __future__ import annotations

from typing import Protocol, TypeAlias

from ..base.diagnostics import Position, quote


class Mark(Protocol):
    """The YAML parser's position, which counts from 0."""

    name: str
    index: int
    line: int
    column: int


def position_of(mark: Mark) -> Position:
    return Position(mark.name, mark.line + 1, mark.column + 1)


class _Located:
    __slots__ = ("mark",)
    mark: Mark

    @property
    def position(self) -> Position:
        return position_of(self.mark)


class Text(_Located):
    """A scalar. It stays text until a declared type says what it means."""

    __slots__ = ("style", "value")

    def __init__(self, value: str, mark: Mark, style: str = "") -> None:
        self.value = value
        self.mark = mark
        self.style = style  # its quote, or `|` or `>`; empty if it is written bare

    @property
    def blank(self) -> bool:
        """Whether nothing at all was written, as after `key:`."""
        return not self.value and not self.style

    def at(self, offset: int) -> Position:
        """The position of one of the value's characters."""
        if self.style in ("|", ">"):
            return self.position
        file, line, column = self.position
        return Position(file, line, column + len(self.style) + offset)


class Sequence(_Located):
    __slots__ = ("items",)

    def __init__(self, items: list[Node], mark: Mark) -> None:
        self.items = items
        self.mark = mark


class Mapping(_Located):
    __slots__ = ("entries", "flow")

    def __init__(self, entries: dict[str, tuple[Text, Node]], mark: Mark, flow: bool) -> None:
        self.entries = entries  # each key's own node, and its value
        self.mark = mark
        self.flow = flow  # written in braces


Node: TypeAlias = Text | Sequence | Mapping


def length(node: Node) -> int:
    """How many items or entries it has."""
    if isinstance(node, Text):
        return 0
    return len(node.items if isinstance(node, Sequence) else node.entries)


def describe(node: Node) -> str:
    """What a message calls a node that has the wrong shape."""
    if isinstance(node, Text):
        return "nothing" if node.blank else quote(node.value)
    return "a list" if isinstance(node, Sequence) else "a mapping"
