"""Puts the YAML parser's complaints in the terms of someone who is writing a schema."""

from __future__ import annotations

import re
from typing import Any

import yaml

from ..base import limits
from ..base.diagnostics import Position, split_lines
from .nodes import position_of

Explanation = tuple[Position, str, str | None]

_ALIGN = "check that the line is indented like its neighbours, and that each key ends with ': '"

# By a part of the parser's own words.
_HINTS = {
    "mapping values are not allowed": (
        "put text that holds ': ' in quotes; if this is a key, check its indentation and the ':'"
        " on the line before"
    ),
    "could not find expected ':'": "write 'key: value', with a space after the colon",
    "did not find expected key": _ALIGN,
    "did not find expected '-'": _ALIGN,
    "block sequence entries are not allowed": "start the list on a new line, or write '[a, b]'",
    "cannot start any token": "put text that starts with this character in quotes",
    "unknown escape": "write '\\\\' for a backslash, or use single quotes",
    "hexdecimal number": "write '\\\\' for a backslash, or use single quotes",
    "invalid Unicode character": "write the character itself, or '\\U0001F600': not a surrogate",
    "alphabetic or numeric character": "put text that starts with '*' or '&' in quotes",
    "expected node content": "a value is missing here, or a '}' or a ']' before it",
    "<document start>": _ALIGN,
}

# By what the parser was in the middle of: the opening and closing characters.
_BRACKETS = {"flow mapping": ("{", "}"), "flow sequence": ("[", "]")}

_QUOTED = re.compile(r"""(?<!\w)(?:"[^"]*"|'[^']*')""")
_COMMENT = re.compile(r"(?<![^\s\[{,])#.*")
_LOOK_BACK = 100  # lines


def source_text(data: bytes, encoding: str) -> str:
    """The text as the parser saw it, for showing lines of it."""
    return data.decode(encoding, "replace").removeprefix("\ufeff")


def explain(error: yaml.YAMLError, file: str, data: bytes, encoding: str) -> Explanation:
    if isinstance(error, yaml.reader.ReaderError):
        return _bad_character(
            error, file, split_lines(source_text(data[: error.position], encoding))
        )
    return _bad_syntax(error, split_lines(source_text(data, encoding)))


def _bad_character(error: Any, file: str, lines_before: list[str]) -> Explanation:
    # The parser stops at the byte that does not continue a sequence, not at the one that began it.
    column = len(lines_before[-1].removesuffix("\ufffd")) + 1
    position = Position(file, len(lines_before), column)
    if "control characters" in error.reason and error.character:
        return (
            position,
            f"YAML does not allow the control character U+{error.character:04X}",
            "remove it, or write it as an escape in double quotes",
        )
    return position, "the file is not UTF-8 text", "save it with the encoding UTF-8"


def _bad_syntax(error: Any, lines: list[str]) -> Explanation:
    position = position_of(error.problem_mark)
    if "nesting depth" in error.problem:  # the parser looks ahead, and has a limit of its own
        return position, *limits.TOO_DEEP
    context = error.context or ""
    if "flow" in context and (hidden := _hidden_bracket(position, lines)):
        return hidden
    for kind, brackets in _BRACKETS.items():
        if context.endswith(kind):
            return _bad_bracket(position, position_of(error.context_mark), brackets)
    line = lines[position.line - 1] if position.line <= len(lines) else ""
    if "\t" in _indentation(line) and not context.endswith("quoted scalar"):
        tab = position._replace(column=line.index("\t") + 1)
        return tab, "a tab in the indentation", "YAML indents with spaces only"
    if context.endswith("quoted scalar") and "unexpected" in error.problem:
        return position_of(error.context_mark), "this quote is never closed", "end the text with it"
    if context.endswith("simple key"):
        position = position_of(error.context_mark)
    if pasted := _pasted_text(position, lines):
        return pasted
    hint = next((hint for words, hint in _HINTS.items() if words in error.problem), None)
    return position, f"invalid YAML: {error.problem}", hint


def _pasted_text(position: Position, lines: list[str]) -> Explanation | None:
    """Look for what comes along from a web page. The parser may notice it a line of text late."""
    earlier = range(min(position.line - 1, len(lines)), 0, -1)[:_LOOK_BACK]
    previous = next((n for n in earlier if _COMMENT.sub("", lines[n - 1]).strip()), 0)
    for number in (position.line, previous):
        line = lines[number - 1] if 0 < number <= len(lines) else ""
        if line.startswith("```"):
            return Position(position.file, number, 1), "a Markdown code fence", "remove the line"
        if space := re.search(r"(^ *|:)\xa0", line):
            where = Position(position.file, number, space.end())
            return where, "a no-break space, which YAML takes for a letter", "type a plain space"
    return None


def _hidden_bracket(position: Position, lines: list[str]) -> Explanation | None:
    """Look back for a line like `{default: #fff}`. The parser notices it only further on."""
    for number in range(min(position.line, len(lines)), 0, -1)[:_LOOK_BACK]:
        line = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), lines[number - 1])
        comment = _COMMENT.search(line)
        if comment and _opened(line[: comment.start()]) > 0 > _opened(comment[0]):
            return (
                Position(position.file, number, comment.start() + 1),
                "this '#' starts a comment, which hides the closing bracket",
                "put text that holds a '#' in quotes",
            )
    return None


def _opened(text: str) -> int:
    """How many more brackets it opens than it closes."""
    return sum(map(text.count, "{[")) - sum(map(text.count, "}]"))


def _bad_bracket(position: Position, opened: Position, brackets: tuple[str, str]) -> Explanation:
    opening, closing = brackets
    if position.line == opened.line:
        return (
            position,
            f"invalid YAML: expected ',' or '{closing}'",
            f"inside '{opening} {closing}', put text that holds ': ', brackets or braces in quotes",
        )
    return (
        opened,
        f"this '{opening}' is not closed",
        f"a '{closing}' or a ',' is missing before line {position.line}",
    )


def _indentation(line: str) -> str:
    return re.split(r"[^ \t-]", line, maxsplit=1)[0]
