"""Positions in schema files, and the mistakes found at them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

_MAX_KEPT = 10_000  # further mistakes are only counted
_MAX_SHOWN = 100
_MAX_SUGGESTIONS = 200  # an alias can repeat one mistake, and its search, without end
_MAX_COMPARED = 200
_LINE_WIDTH = 120
_QUOTE_WIDTH = 80
_MESSAGE_WIDTH = 2_000

_BOLD, _RED, _GREEN, _CYAN = "1", "1;31", "1;32", "1;36"


class Position(NamedTuple):
    """Lines and columns count from 1. Line 0 stands for the file as a whole."""

    file: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


class Mistake(NamedTuple):
    position: Position
    message: str
    hint: str | None
    note: tuple[Position, str] | None


class Diagnostics:
    """Collects the mistakes of one run, so that all of them are reported together."""

    def __init__(self) -> None:
        self._mistakes: dict[tuple[Position, str], Mistake] = {}
        self._dropped = 0
        self._sources: dict[str, str] = {}
        self._suggestions = 0

    @property
    def failed(self) -> bool:
        return bool(self._mistakes)

    @property
    def mistakes(self) -> list[Mistake]:
        """Sorted by place, and in the order of their discovery at one place."""
        return sorted(self._mistakes.values(), key=lambda mistake: mistake.position)

    def add_source(self, file: str, text: str) -> None:
        """Keep a file's text, to show its lines under the messages."""
        self._sources[file] = text

    def error(
        self,
        position: Position,
        message: str,
        hint: str | None = None,
        *,
        note: tuple[Position, str] | None = None,
    ) -> None:
        if (position, message) in self._mistakes:
            return
        if len(self._mistakes) < _MAX_KEPT:
            self._mistakes[position, message] = Mistake(position, message, hint, note)
        else:
            self._dropped += 1

    def wants_hints(self) -> bool:
        """False in a flood of mistakes, when hints that take a search are not worth their time."""
        return len(self._mistakes) < _MAX_SHOWN

    def suggest(self, word: str, candidates: Iterable[str]) -> str | None:
        """A "did you mean" hint, if a candidate is close to the word."""
        self._suggestions += 1
        if self._suggestions > _MAX_SUGGESTIONS or len(word) > _QUOTE_WIDTH:
            return None
        match = _closest(word, candidates)
        return None if match is None else f"did you mean {quote(match)}?"

    def format(self, colour: bool) -> str:
        """Every mistake as a compiler shows it. The text ends with a newline, or is empty."""
        mistakes = self.mistakes
        printer = _Printer(self._sources, colour)
        for position, message, hint, note in mistakes[:_MAX_SHOWN]:
            printer.located(position, "error", _RED, message)
            if hint:
                printer.hint(hint)
            if note:
                printer.located(note[0], "note", _CYAN, note[1])
        hidden = len(mistakes[_MAX_SHOWN:]) + self._dropped
        if hidden:
            printer.output.append(f"... and {hidden:,} more")
        return "".join(f"{line}\n" for line in printer.output)


def quote(text: str) -> str:
    """A user's text, as a message shows it."""
    return f"'{_shorten(text, _QUOTE_WIDTH)}'"


def listing(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`, cut short when there are many."""
    shown: list[str] = []
    for word in words:
        if len(shown) == 16:
            return ", ".join([*shown, "..."])
        shown.append(_shorten(word, _QUOTE_WIDTH))
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def split_lines(text: str) -> list[str]:
    """Split where YAML does, so that line numbers agree with the parser's."""
    return re.split("\r\n|[\n\r\x85\u2028\u2029]", text)


def _closest(word: str, candidates: Iterable[str]) -> str | None:
    import difflib  # here, so that a correct schema does not pay for the import

    names = list(candidates)
    if len(names) > _MAX_COMPARED:
        # One slip leaves either half of a word intact.
        half = len(word) // 2
        head, tail = word[:half], word[half + 1 :]
        names = [name for name in names if name.startswith(head) or name.endswith(tail)]
        names.sort(key=lambda name: name.startswith(head) + name.endswith(tail), reverse=True)
    near = {name.lower(): name for name in names[:_MAX_COMPARED] if len(name) <= _QUOTE_WIDTH}
    matches = difflib.get_close_matches(word.lower(), near, n=1, cutoff=0.65)
    return near[matches[0]] if matches else None


def _shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def _printable(text: str) -> str:
    """Spell out what a terminal would hide or obey."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _cells(text: str) -> int:
    """How many columns of a terminal the text takes."""
    import unicodedata  # here, so that a correct schema does not pay for the import

    spacing = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def _excerpt(line: str, index: int) -> tuple[str, int]:
    """The part of a line around an index, fit to print, and where the index lies in that."""
    index = min(index, len(line))
    start = max(0, index - _LINE_WIDTH // 2) if len(line) > _LINE_WIDTH else 0
    end = start + _LINE_WIDTH
    before = ("..." if start else "") + line[start:index]
    after = line[index:end] + ("..." if end < len(line) else "")
    before, after = (_printable(part.replace("\t", "    ")) for part in (before, after))
    return (before + after).rstrip(), _cells(before)


class _Printer:
    def __init__(self, sources: dict[str, str], colour: bool) -> None:
        self.output: list[str] = []
        self._sources = sources
        self._lines: dict[str, list[str]] = {}
        self._colour = colour

    def located(self, position: Position, label: str, style: str, message: str) -> None:
        place = self._paint(_printable(f"{position}:"), _BOLD)
        text = self._paint(_printable(_shorten(message, _MESSAGE_WIDTH)), _BOLD)
        self.output.append(f"{place} {self._paint(label + ':', style)} {text}")
        line = self._source_line(position)
        if line is not None:
            shown, indent = _excerpt(line, max(position.column - 1, 0))
            gutter = f"{position.line:5}"
            self.output.append(f"{gutter} | {shown}".rstrip())
            self.output.append(f"{' ' * len(gutter)} | {' ' * indent}{self._paint('^', _GREEN)}")

    def hint(self, hint: str) -> None:
        text = _printable(_shorten(hint, _MESSAGE_WIDTH))
        self.output.append(f"  {self._paint('hint:', _CYAN)} {text}")

    def _source_line(self, position: Position) -> str | None:
        if not position.line or position.file not in self._sources:
            return None
        if position.file not in self._lines:
            self._lines[position.file] = split_lines(self._sources[position.file])
        lines = self._lines[position.file]
        return lines[position.line - 1] if position.line <= len(lines) else None

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour else text
