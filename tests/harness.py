"""Generate, compile and run C from a test.

The fixtures (conftest.py) are `project`, a Project in a fresh folder; `flavour`, which runs a test
once as PLAIN and once as ASAN; and `runtime`, which is generated and compiled once a run.

One call does it all, and fails the test, showing the output, if any step fails:

    def test_lists(project, flavour):
        project.run(HERE / "lists.c", schemas=[HERE / "lists.yaml"], flavour=flavour, libs=CMOCKA)

Or step by step:

    schema = project.write("a.yaml", "types: {Point: int32}")
    project.generate(schema, tests=True)                    # into project.gen
    project.check_strict()                                  # gcc, clang, g++ and clang++
    program = project.build(project.gen / "tests/a_test.c", flavour=TSAN, libs=CMOCKA)
    result = run(program, "argument", env={"REF_DEBUG": "1"}, check=False)
    assert result.returncode == -signal.SIGABRT and "Point" in result.stderr

To share one build between tests, make `Project(tmp_path_factory.mktemp("name"), runtime)` in a
fixture of module scope. `refgen(...)` calls the command in this process, which is quick, and
`run(*REFGEN, ...)` starts it as users do. To talk to a process while it runs, use
`with started(...)`. conftest.py fails any test that outlasts its time limit.

A test file's name must be unique under tests/; it can import the modules beside it, and others as
`FOLDER.MODULE`. For clang-tidy to find generated headers, keep a C file's schemas as *.yaml files
in its folder.
"""

import contextlib
import fcntl
import functools
import io
import os
import shlex
import signal
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

from generator import cli
from generator.base import addons as addon_table

ROOT = Path(__file__).resolve().parents[1]
REFGEN = [sys.executable, "-m", "generator"]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
CMOCKA = ("cmocka",)
ADDONS = tuple(addon_table.ADDONS)

_ENVIRONMENT = {
    "PYTHONPATH": str(ROOT),
    "ASAN_OPTIONS": "detect_leaks=1:detect_stack_use_after_return=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    "TSAN_OPTIONS": "halt_on_error=1",
}


@dataclass(frozen=True)
class Flavour:
    """A way to compile. A test may define its own, under a new name."""

    name: str
    flags: tuple[str, ...]
    compiler: str = "gcc"

    @property
    def cc(self):
        """The start of a command that compiles C."""
        return [self.compiler, "-std=c11", *STRICT, *self.flags]


PLAIN = Flavour("plain", ("-O2", "-g"))
ASAN = Flavour("asan", ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"))
TSAN = Flavour("tsan", ("-O1", "-g", "-fsanitize=thread"))


@contextlib.contextmanager
def started(*command, env=None, **options):
    """A Popen for a test to talk to. If the block fails, it is killed with all its children."""
    words = [str(word) for word in command]
    variables = {**os.environ, **_ENVIRONMENT, **(env or {})}
    with subprocess.Popen(words, env=variables, process_group=0, **options) as process:
        try:
            yield process
            process.wait()
        except BaseException:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise


def run(*command, cwd=None, env=None, stdin="", timeout=120, check=True):
    """Run a command and give its CompletedProcess, with text output. `env` adds variables."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with started(
        *command, cwd=cwd, env=env, encoding="utf-8", errors="replace", **pipes
    ) as process:
        output = process.communicate(stdin, timeout)
    return _finish(subprocess.CompletedProcess(process.args, process.returncode, *output), check)


def refgen(*arguments, cwd=".", check=True):
    """Call the command in this process, and give a CompletedProcess."""
    words = [str(word) for word in arguments]
    with (
        contextlib.chdir(cwd),
        contextlib.redirect_stdout(io.StringIO()) as stdout,
        contextlib.redirect_stderr(io.StringIO()) as stderr,
    ):
        try:
            status = cli.run(words)
        except SystemExit as stop:
            status = stop.code
    output = stdout.getvalue(), stderr.getvalue()
    return _finish(subprocess.CompletedProcess(["refgen", *words], status, *output), check)


def _finish(result, check):
    __tracebackhide__ = True
    if check and result.returncode:
        command = shlex.join(result.args)
        raise AssertionError(
            f"exit status {result.returncode} from {command}\n{result.stdout}{result.stderr}"
        )
    return result


@functools.cache
def library_flags(*libs):
    """What compiles and links against these pkg-config packages. Their headers give no warnings."""
    words = shlex.split(run("pkg-config", "--cflags", "--libs", *libs).stdout) if libs else []
    return [f"-isystem{word[2:]}" if word.startswith("-I") else word for word in words]


def libraries_of(addons):
    libraries = (addon_table.ADDONS[name].library for name in addons)
    return [library.names[0] for library in libraries if library]


def once(target, make):
    """Give the path `target`, after calling `make(target)` unless some process has made it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{target}.lock", "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not target.exists():
            make(target)
    return target


def locale_variables(name, folder, big_endian=False):
    """Compile NAME.UTF-8 under `folder`, and give the variables with which setlocale() finds it."""
    compiled = folder / ("big-endian-locales" if big_endian else "locales") / f"{name}.UTF-8"
    order = ["--big-endian"] * big_endian
    once(compiled, lambda target: run("localedef", *order, "-i", name, "-f", "UTF-8", target))
    return {"LOCPATH": str(compiled.parent)}


class Runtime:
    """The output of `refgen runtime`, compiled on demand. Processes may share one folder."""

    def __init__(self, folder):
        self.folder = Path(folder)  # also for whatever else tests build once a run

    def sources(self, addons=()):
        """The folder that holds ref.h and ref.c."""
        folder = self.folder / "-".join(["core", *sorted(addons)])
        options = [f"--with={addon}" for addon in addons]
        return once(folder, lambda target: refgen("runtime", "-o", target, *options))

    def objects(self, flavour=PLAIN, addons=()):
        """The object files to link."""
        headers = [flag for flag in library_flags(*libraries_of(addons)) if "-isystem" in flag]

        def compiled(source):
            target = self.folder / f"{source.stem}.{flavour.name}.o"
            return once(
                target, lambda target: run(*flavour.cc, *headers, "-c", source, "-o", target)
            )

        sources = sorted(self.sources().glob("*.c"))
        core = {source.name for source in sources}
        sources += sorted(
            path for path in self.sources(addons).glob("*.c") if path.name not in core
        )
        return [compiled(source) for source in sources]


class Project:
    """A folder of schemas, generated code and programs."""

    def __init__(self, folder, runtime):
        self.folder = Path(folder)
        self.gen = self.folder / "gen"
        self.runtime = runtime
        self._schema_folders = {}  # where an extern's header is looked for

    def write(self, name, text):
        """Write dedented text to a file in the project, and give its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def generate(self, *schemas, tests=False):
        """Generate into `self.gen`. Name imported schemas too, or they will not link."""
        paths = [self.folder / schema for schema in schemas]
        self._schema_folders.update(dict.fromkeys(path.parent for path in paths))
        refgen("generate", *paths, "-o", self.gen, *(["--tests"] if tests else []))

    def build(self, *sources, flavour=PLAIN, libs=(), flags=(), addons=()):
        """Link C sources with every generated module and the runtime, and give the program.

        `libs` names pkg-config packages. `flags` follow the strict ones, so they can relax them.
        """
        paths = [self.folder / source for source in sources]
        program = self.folder / f"{paths[0].stem}.{flavour.name}"
        run(
            *[*flavour.cc, *self._includes(addons)],
            *[*paths, *sorted(self.gen.glob("*.c")), *self.runtime.objects(flavour, addons)],
            *[*flags, *library_flags(*libs, *libraries_of(addons))],
            *["-pthread", "-lm", "-o", program],
        )
        return program

    def run(self, *sources, schemas=(), env=None, timeout=120, check=True, **build):
        """Generate `schemas`, build `sources` (with the options of `build`) and run the program."""
        if schemas:
            self.generate(*schemas)
        program = self.build(*sources, **build)
        return run(program, cwd=self.folder, env=env, timeout=timeout, check=check)

    def check_strict(self, *files, flags=(), addons=()):
        """Compile without linking: sources as C11, and headers as C11 and C++17 too.

        The default is every generated module. `flags` may be `["-include", "stdio.h"]`, say.
        """
        paths = [self.folder / file for file in files] or sorted(self.gen.glob("*.[ch]"))
        sources = [path for path in paths if path.suffix != ".h"]
        # A header is compiled through a file that includes it, where unused inlines are no fault.
        users = [
            self.write(f"uses/{path.stem}.c", f'#include "{path}"\ntypedef int not_empty;\n')
            for path in paths
            if path.suffix == ".h"
        ]
        options = ["-fsyntax-only", *STRICT, *self._includes(addons), *flags]
        for compiler in ("gcc", "clang"):
            run(compiler, "-std=c11", *options, *sources, *users)
        for compiler in ("g++", "clang++") if users else ():
            run(compiler, "-xc++", "-std=c++17", *options, *users)

    def _includes(self, addons):
        folders = [self.gen, self.runtime.sources(addons), self.folder, *self._schema_folders]
        return [f"-I{folder}" for folder in [*folders, ROOT / "tests"]]
