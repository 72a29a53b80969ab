"""Finds the programs to run, and says how each is run and where it cannot be."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from generator.base.addons import ADDONS
from harness import ROOT
from support import programs

HERE = Path(__file__).parent
TESTS = ROOT / "tests"

# A chain this long overflows SMALL_STACK, or the 1 MiB that Wine gives at least, if it recurses.
CHAIN = {"CHAIN_LENGTH": "30000"}
SMALL_STACK = 256 * 1024
PLAIN_RUN = {"REF_DEBUG": "0", "EXPECT_SLABS": "1", **CHAIN}
CHECKED_RUN = {"REF_DEBUG": "1", **CHAIN}
# They measure the object cache, which checks turn off.
NEVER_CHECKED = {"slabs_test", "starved_slabs", "flat_memory"}

# Add-ons that need no one else's library. The others are left out.
PLAIN_ADDONS = [name for name, addon in ADDONS.items() if not addon.library]

# The signs of what some targets lack, which targets.py lists, and why a program is then skipped.
NEEDS = {
    "threads": (r"<pthread\.h>", "it needs threads"),
    "wrap": (r"__wrap_malloc", "it needs the linker to intercept malloc()"),
    "glibc": (r"mallinfo2|<ucontext\.h>", "it needs glibc"),
    "posix": (r"open_memstream|<sys/(resource|wait|mman)\.h>|pthread_attr", "it needs POSIX"),
}


@dataclass
class Suite:
    """Programs that link with one set of modules."""

    name: str
    schemas: list[Path]
    programs: list[Path] = field(default_factory=list)
    support: list[Path] = field(default_factory=list)  # C files that the programs may need
    generated_tests: bool = False  # its programs are those of `refgen generate --tests`

    @property
    def optimisation(self):
        """For its modules. The other suites put every kind of field through the optimiser."""
        return "-O0" if self.generated_tests else "-O2"


def _found(folders, pattern):
    return [path for folder in folders for path in sorted(folder.glob(pattern))]


def _needs_a_library(source):
    return any(f'"ref_{name}.h"' in _text_of(source) for name in ADDONS.keys() - PLAIN_ADDONS)


def _suite_in(folder, *patterns, **options):
    """C files that have no main() support the programs, unless those use testing.h."""
    chosen = [path for pattern in patterns for path in _found([folder], pattern)]
    shares = any('"testing.h"' in _text_of(path) for path in chosen)
    folders = [folder, *[programs.SUPPORT] * shares]
    is_program = re.compile(r"main\(|LLVMFuzzer|^TEST(_EACH)?\(", re.M).search
    support = [path for path in _found([folder], "*.c") if not is_program(_text_of(path))]
    chosen = [path for path in chosen if path not in support]
    support = [path for path in support if not _needs_a_library(path)]
    support += [programs.SUPPORT / name for name in ("testing.c", "probe_hooks.c") if shares]
    name = options.pop("name", folder.name)
    return Suite(name, _found(folders, "*.yaml"), chosen, support, **options)


def find():
    """Any folder under tests/runtime that has a NAME_test.c or NAME_test.cpp is a suite."""
    sources = _found(programs.FOLDERS, "*_test.c") + _found(programs.FOLDERS, "cpp/*.cpp")
    support = _found([programs.SUPPORT], "*.c")
    yield Suite("programs", programs.schemas(), sources, support)
    yield _suite_in(TESTS / "runtime/core/threads", "*.c")
    yield _suite_in(TESTS / "runtime/memory/starved", "*.c")
    others = {path.parent for path in _found([TESTS], "runtime/**/*_test.c*")}
    for folder in sorted(others - {path.parent for path in sources}):
        if folder.name in PLAIN_ADDONS or folder.name not in ADDONS:
            yield _suite_in(folder, "*_test.c", "*_test.cpp")
    yield _suite_in(HERE, "*_test.c", "uses.c", "cpp/*.cpp")
    for folder in [TESTS / "generator/backends/tests", *_found([ROOT / "examples"], "*")]:
        suite = _suite_in(folder, name=f"tests-of-{folder.name}", generated_tests=True)
        if suite.schemas and folder.name not in ("game", "editor"):  # which need SDL and Lua
            yield suite


def runs_of(source):
    """The variables for each run of a program."""
    return [PLAIN_RUN] if source.stem in NEVER_CHECKED else [PLAIN_RUN, CHECKED_RUN]


def arguments_of(source, target):
    """Where starting a thread is slow, flat_memory does a twentieth of its work."""
    return [20] if source.stem == "flat_memory" and target.is_emulated else []


def _text_of(source):
    """With the headers beside it that it includes."""
    text = source.read_text(encoding="utf-8")
    headers = [source.with_name(name) for name in re.findall(r'#include "([\w.]+)"', text)]
    return text + "".join(_text_of(header) for header in headers if header.exists())


def wraps_malloc(source):
    return "__wrap_malloc" in _text_of(source)


def includes_runtime(source):
    return '#include "ref.c"' in _text_of(source)


def has_small_stack(program):
    return program.stem.startswith("chains_test")


def is_loader(source):
    """Whether it opens the shared library itself, and so must not be linked with it."""
    return source.stem == "loading_test"


def is_for_compiling(source):
    """Whether the targets that cannot run anything compile it."""
    return source.stem == "uses"


def reason_to_skip(source, target):
    if source.suffix == ".cpp" and not target.cxx:
        return "there is no C++ compiler for this target"
    if _needs_a_library(source):
        return "it needs an add-on that has a library of its own"
    if source.stem == "stored_test" and target.runner[:1] == ("node",):
        return "it reads a file of the checkout"
    if source.stem == "windows_test" and not target.is_windows:
        return "it is about Windows"
    if is_loader(source) and not target.shared:
        return "it is about the shared library"
    # Where a program has asked whether there are threads, it does without them.
    text = re.sub(r"#ifndef NO_TEST_THREADS.*?#endif", "", _text_of(source), flags=re.S)
    for need, (signs, reason) in NEEDS.items():
        if need not in target.has and re.search(signs, text):
            return reason
    return None
