"""Finds out which of many expressions compile, in one run of a compiler."""

import re

from harness import run

COMPILERS = {
    "gcc": ["gcc", "-std=c11", "-ftrack-macro-expansion=0", "-fno-diagnostics-show-caret"],
    "clang": ["clang", "-std=c11", "-ferror-limit=0", "-fno-caret-diagnostics"],
    "g++": ["g++", "-xc++", "-std=c++17", "-ftrack-macro-expansion=0"],
    "clang++": ["clang++", "-xc++", "-std=c++17", "-ferror-limit=0", "-fno-caret-diagnostics"],
}


def pairs(calls, right, *wrong):
    """Each call with `right` in place of its `@`, beside the same with each of `wrong`."""
    return [(call.replace("@", right), call.replace("@", bad)) for call in calls for bad in wrong]


def compile_file(project, compiler, source, *flags):
    includes = [f"-I{project.gen}", f"-I{project.runtime.sources()}"]
    return run(*COMPILERS[compiler], "-fsyntax-only", *flags, *includes, source, check=False)


def refused(project, compiler, prologue, expressions, *flags):
    """Compiles each expression on a line of its own, and gives those that have an error."""
    lines = [f"void f{i}(void) {{ (void)({text}); }}\n" for i, text in enumerate(expressions)]
    source = project.write("uses.c", f"{prologue}#line 1\n{''.join(lines)}")
    result = compile_file(project, compiler, source, *flags)
    numbers = re.findall(r"uses\.c:(\d+):\d+: error", result.stderr)
    assert bool(numbers) == bool(result.returncode), result.stderr
    return {expressions[int(number) - 1] for number in numbers}
