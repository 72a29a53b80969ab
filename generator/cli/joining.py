"""Joins the runtime's many source files into the few that a user is handed.

A file that is not handed out takes the place of the first `#include` that names it. If that is in a
header, later files include that header instead.
"""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping

_INCLUDE = re.compile(r'#[ \t]*include "(.+?)"')
_CONDITION = re.compile(r"#[ \t]*(if|el|endif)")
_GUARD = re.compile(r"^#ifndef (\w+_H|\w+_HPP)\n#define \1\n", re.M)

# These speak to the project's own linters.
_FOR_LINTERS = re.compile(
    r"^(/\* NOLINT\w+\(bugprone-suspicious-include\) \*/|// clang-format .*)$"
)


class Joiner:
    def __init__(
        self, sources: Mapping[str, str], handed: Collection[str], left_out: Collection[str]
    ) -> None:
        """An `#include` of a file that is `left_out` is dropped."""
        self._sources = sources
        self._handed = handed
        self._left_out = left_out
        self._homes: dict[str, str] = {}  # the handed header that each inlined file is in
        self._texts: dict[str, str] = {}
        self._contents: dict[str, set[str]] = {}  # all that a handed file is sure to bring in

    def text(self, name: str) -> str:
        """A handed file. Ask for headers first, since they become homes in the order of asking."""
        if name not in self._texts:
            self._texts[name] = ""  # as seen by a header that includes this one in its turn
            self._contents[name] = {name}
            lines = self._lines(name, name, [self._contents[name]])
            self._texts[name] = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"
        return self._texts[name]

    def _lines(self, source: str, target: str, seen: list[set[str]]) -> Iterator[str]:
        """`seen` has the files included so far: a set for each `#if` that is open."""
        text = self._sources[source]
        guard = _GUARD.search(text)
        depth = len(seen)
        for line in text.splitlines():
            condition = _CONDITION.match(line)
            if condition and not (guard and line == f"#ifndef {guard[1]}"):
                if condition[1] != "if" and len(seen) > depth:
                    seen.pop()
                if condition[1] != "endif":
                    seen.append(set())
            included = self._included_by(line, source)
            if included:
                yield from self._include(included, target, seen)
            elif line.startswith("#include <"):
                if not any(line in each for each in seen):
                    seen[-1].add(line)
                    yield line
            elif not _FOR_LINTERS.match(line):
                yield line

    def _included_by(self, line: str, source: str) -> str | None:
        match = _INCLUDE.match(line)
        name = match and posixpath.normpath(posixpath.join(posixpath.dirname(source), match[1]))
        return name if name in self._sources else None

    def _include(self, name: str, target: str, seen: list[set[str]]) -> Iterator[str]:
        if name in self._left_out or any(name in each for each in seen):
            return
        home = name if name in self._handed else self._homes.get(name)
        if home and home != target:
            self.text(home)
            seen[-1] |= self._contents[home]
            yield f'#include "{posixpath.relpath(home, posixpath.dirname(target) or ".")}"'
            return
        seen[-1].add(name)
        if target.endswith(".h") and len(seen) == 1:
            self._homes[name] = target
        yield ""
        yield f"/* ----- {name} ----- */"
        yield from self._lines(name, target, seen)
        yield ""
