"""Build and run the cmocka programs of the runtime's layers and of generated code.

Each NAME_test.c is a program. The folders' schemas are compiled once for each flavour, into an
archive, so a program links only the modules that it uses and defines only their hooks.
"""

from pathlib import Path

from harness import CMOCKA, PLAIN, ROOT, STRICT, library_flags, locale_variables, once, refgen, run

SUPPORT = Path(__file__).parent
LAYERS = ["core", "memory", "containers", "events", "graph", "addons/values"]
FOLDERS = [
    SUPPORT,
    *(ROOT / "tests/runtime" / layer for layer in LAYERS),
    ROOT / "tests/generator/backends/c",
]


def names_in(folder):
    return sorted(path.name.removesuffix("_test.c") for path in folder.glob("*_test.c"))


def schemas():
    return [schema for folder in FOLDERS for schema in sorted(folder.glob("*.yaml"))]


class Programs:
    """What has been built so far, beside the runtime, where all of a run's processes find it."""

    def __init__(self, runtime):
        self._runtime = runtime
        self._folder = runtime.folder / "programs"

    def check(self, source, flavour, env=None):
        """The program passes; without a sanitizer, it does so under REF_DEBUG too, in silence."""
        program = self.build(source, flavour)
        result = run(program, env={**(env or {}), "REF_DEBUG": "0"})
        assert "SKIPPED" not in result.stdout + result.stderr
        if flavour == PLAIN:
            assert run(program, env={**(env or {}), "REF_DEBUG": "1"}).stderr == result.stderr

    def build(self, source, flavour, flags=()):
        program = self._folder / f"{source.stem}.{flavour.name}"
        libraries = [self._archive(flavour), *library_flags(*CMOCKA), "-pthread", "-lm"]
        run(*self._compiler(flavour, source.suffix), *flags, source, *libraries, "-o", program)
        return program

    def includes(self):
        return [f"-I{folder}" for folder in [self.generated(), self._runtime.sources(), *FOLDERS]]

    def generated(self):
        command = ["generate", *schemas(), "-I", SUPPORT]
        return once(self._folder / "gen", lambda gen: refgen(*command, "-o", gen))

    def german_locale(self):
        """The variables under which setlocale() finds de_DE.UTF-8, which has a decimal comma."""
        return locale_variables("de_DE", self._runtime.folder)

    def _compiler(self, flavour, suffix=".c"):
        command = flavour.cc if suffix == ".c" else ["g++", "-std=c++17", *STRICT, *flavour.flags]
        return [*command, *self.includes()]

    def _archive(self, flavour):
        def make(archive):
            folder = self._folder / flavour.name
            folder.mkdir(exist_ok=True)
            sources = [*self.generated().glob("*.c"), *SUPPORT.glob("*.c")]
            run(*self._compiler(flavour), *library_flags(*CMOCKA), "-c", *sources, cwd=folder)
            run("ar", "rcs", archive, *folder.glob("*.o"), *self._runtime.objects(flavour))

        return once(self._folder / f"{flavour.name}.a", make)
