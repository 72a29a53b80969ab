"""Does what a page's fenced blocks show, in order, in one folder.

    yaml            A whole schema, which is generated. If the next block is `text` that starts with
                    the file's name, the schema must be refused with just that text.
    c, with a main  A program. It is linked with the schemas that it includes and the page's earlier
                    .c files, and run under the sanitizers. If the next block is `text`, that is its
                    output; if it is `console`, the program is only built, as ./NAME.
    c, with none    Code at file scope, compiled after the headers of the runtime and, unless it has
                    includes of its own, of the latest schema.
    c statements    The same, as the body of a function.
    cpp             A whole C++ program, which is treated like one in C.
    python          Statements, which share their variables with the page's earlier ones. If the
                    next block is `text`, that is their output.
    console         Lines that start with `$ ` are run, and the others are their output.
    ANY from=PATH   An excerpt of that file of the checkout. A line `...` skips some lines.
    ANY file=NAME   A data file.

A first line `# NAME.yaml`, `/* NAME.c */` or `/* NAME.h */` names a block's file. In output, `...`
stands for any text. Blocks in other languages, such as `sh`, are not run.

The folder starts empty. For an example's README, it is that example's, in a copy of examples/.
"""

import contextlib
import io
import os
import re
import shlex
from unittest import mock

from docs.markdown_pages import transcript
from harness import (
    ADDONS,
    ASAN,
    PLAIN,
    REFGEN,
    ROOT,
    STRICT,
    libraries_of,
    library_flags,
    refgen,
    run,
)

_FILE_NAME = re.compile(r"(?:#|/\*) ([\w./-]+\.(?:yaml|c|h))\b")
_PRELUDE = ["<stdio.h>", "<stdlib.h>", "<string.h>", '"ref_values.h"']


def assert_shown(shown, actual):
    __tracebackhide__ = True
    pattern = ".*".join(map(re.escape, shown.strip().split("...")))
    if not re.fullmatch(pattern, actual.strip(), re.S):
        raise AssertionError(f"the page shows:\n{shown}\nbut the output is:\n{actual}")


def assert_excerpt(excerpt, path):
    def unindented(text):
        return "".join(f"{line.strip()}\n" for line in text.splitlines())

    parts = re.split(r"^\.\.\.\n", unindented(excerpt), flags=re.M)
    whole = unindented(path.read_text(encoding="utf-8"))
    assert re.search(".*".join(map(re.escape, parts)), whole, re.S), f"it is not in {path}"


def quoted_includes(text):
    return re.findall(r'^#include "(.+)"', text, re.M)


class PageRunner:
    def __init__(self, project):
        self._project = project
        self._folder = project.folder
        self._generated = project.folder / ".generated"  # `gen` is left to the page's commands
        self._latest_header = None
        self._sources = set()  # the named .c files that have no main
        self._variables = {}
        command = project.write(".bin/refgen", f'#!/bin/sh\nexec {shlex.join(REFGEN)} "$@"\n')
        command.chmod(0o755)
        self._path = f"{command.parent}{os.pathsep}{os.environ['PATH']}"

    def play(self, block, following):
        """`following` is the next block, or None."""
        assert block.language, "the fence names no language"
        if "from" in block.options:
            assert_excerpt(block.text, ROOT / block.options["from"])
        elif "file" in block.options:
            self._project.write(block.options["file"], block.text)
        elif block.language == "yaml":
            self._schema(block, following)
        elif block.language in ("c", "cpp") and re.search(r"^int main\(", block.text, re.M):
            self._program(block, following)
        elif block.language == "c":
            self._fragment(block)
        elif block.language == "python":
            self._python(block, following)
        elif block.language == "console":
            self._console(block)

    def _save(self, block):
        named = _FILE_NAME.match(block.text)
        name = named[1] if named else f"example.{block.language}"
        return self._project.write(name, block.text).relative_to(self._folder)

    def _schema(self, block, following):
        path = self._save(block)
        if following and following.language == "text" and following.text.startswith(f"{path}:"):
            result = refgen("check", path, cwd=self._folder, check=False)
            assert_shown(following.text, result.stderr)
        else:
            refgen("generate", path, "-o", self._generated, cwd=self._folder)
            self._latest_header = f"{path.stem}.h"

    def _fragment(self, block):
        text = block.text
        if _FILE_NAME.match(text):
            path = self._save(block)
            self._sources |= {path} if path.suffix == ".c" else set()
        headers = list(_PRELUDE)
        if self._latest_header and not quoted_includes(text) and not _FILE_NAME.match(text):
            headers.append(f'"{self._latest_header}"')
        if "statements" in block.options:
            text = f"void statements(void) {{\n{text}}}\n"
        unit = "".join(f"#include {header}\n" for header in headers) + text
        self._compile("-Wno-unused", "-c", "-o", os.devnull, "-xc", "-", stdin=unit)

    def _program(self, block, following):
        path = self._save(block)
        kind = following and not following.options and following.language
        flavour = PLAIN if kind == "console" else ASAN
        sources = [self._folder / source for source in sorted({path, *self._sources})]
        headers = self._included_by(sources)
        modules = [(self._generated / header).with_suffix(".c") for header in sorted(headers)]
        addons = [addon for addon in ADDONS if f"ref_{addon}.h" in headers]
        libraries = [*library_flags(*libraries_of(addons)), "-pthread", "-lm"]
        if block.language == "cpp":
            source, compiled = self._folder / path, self._folder / path.with_suffix(".o")
            self._compile(*flavour.flags, "-c", source, "-o", compiled, standard="c++17")
            sources = [*(other for other in sources if other != source), compiled]
            libraries.append("-lstdc++")
        self._compile(
            *[*flavour.flags, "-O0", *sources, *(module for module in modules if module.exists())],
            *self._project.runtime.objects(flavour, addons),
            *[*libraries, "-o", path.stem],
        )
        if kind != "console":
            result = run(self._folder / path.stem, cwd=self._folder)
            if kind == "text":
                assert_shown(following.text, result.stdout + result.stderr)

    def _included_by(self, sources):
        """The quoted headers that these files include, directly or through the page's own."""
        headers, waiting = set(), list(sources)
        while waiting:
            for header in set(quoted_includes(waiting.pop().read_text(encoding="utf-8"))) - headers:
                headers.add(header)
                places = (self._generated / header, self._folder / header)
                waiting += [place for place in places if place.exists()]
        return headers

    def _compile(self, *arguments, stdin="", standard="c11"):
        folders = [self._generated, self._project.runtime.sources(ADDONS), "."]
        options = [f"-std={standard}", *STRICT, *(f"-I{folder}" for folder in folders)]
        options += [flag for flag in library_flags(*libraries_of(ADDONS)) if "-isystem" in flag]
        run("gcc", *options, *arguments, cwd=self._folder, stdin=stdin)

    def _python(self, block, following):
        with (
            contextlib.chdir(self._folder),
            contextlib.redirect_stdout(io.StringIO()) as printed,
            mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self._project.runtime.folder / "cache")),
        ):
            exec(block.text, self._variables)
        if following and following.language == "text":
            assert_shown(following.text, printed.getvalue())

    def _console(self, block):
        for command, shown in transcript(block):
            script = f"exec 2>&1\n{command}"
            result = run(
                "sh", "-c", script, cwd=self._folder, env={"PATH": self._path}, check=False
            )
            assert_shown(shown, result.stdout)
            assert shown.strip() or result.returncode == 0, f"{command} failed"
