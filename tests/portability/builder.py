"""Builds and starts programs for one target."""

import shutil
import tempfile
from pathlib import Path

import libraries
import suites

from harness import ROOT, STRICT, library_flags, run

WRAP_MALLOC = "-Wl,--wrap=malloc,--wrap=realloc,--wrap=free"


class Builder:
    """`out/gen` holds the runtime, and a folder for each suite. `pool` runs jobs side by side."""

    def __init__(self, target, out, pool):
        self._target, self._gen, self._pool = target, out / "gen", pool
        self._folder = out / "build" / target.name
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(parents=True)
        self._library_flags = [] if target.triple else library_flags(*libraries.PACKAGES)
        self._library_path = [self._folder, *self._compilers_libraries()]
        for package in libraries.PACKAGES if target.triple else ():
            prefix = libraries.installed(package, target, out)
            self._library_flags += [f"-isystem{prefix}/include", f"-L{prefix}/lib", f"-l{package}"]
            self._library_path += [prefix / "lib", prefix / "bin"]
        runtime = self._compile_all(sorted(self._gen.glob("*.c")), self._folder, [])
        self._plain, self._wrapped = self._package(runtime)

    def prepare(self, suite):
        """Makes an archive, so that a program links only the modules that it uses."""
        folder = self._folder / suite.name
        folder.mkdir()
        sources = [*sorted((self._gen / suite.name).glob("*.c")), *suite.support]
        objects = self._compile_all(sources, folder, self._includes(suite))
        run(self._tool("-print-prog-name=ar"), "rcs", folder / "suite.a", *objects)

    def link(self, suite, source):
        folder = self._folder / suite.name
        program = folder / (source.stem + ".exe" * self._target.is_windows)
        wrapped = suites.wraps_malloc(source)
        inputs = [source, folder / "suite.a"]
        if suites.includes_runtime(source):
            inputs.append(self._folder / "libref.a")
        elif not suites.is_loader(source):
            inputs += [self._wrapped, WRAP_MALLOC] if wrapped else [self._plain]
        if self._target.is_windows:
            inputs.append("-shared-libgcc")  # so that --wrap does not meter its allocations
            inputs += [f"-Wl,--stack,{suites.SMALL_STACK}"] * suites.has_small_stack(source)
        if self._target.name == "i686" and not suite.generated_tests:
            inputs.append("-fexcess-precision=fast")  # or the tests' own 0.1 is a long double
        libs = [*self._library_flags, "-pthread", "-lm"]
        run(*self._compiler(source), *self._includes(suite), *inputs, *libs, "-o", program)
        return program

    def start(self, program, arguments, env):
        command = [*self._target.runner, program, *arguments]
        if self._target.is_windows:
            env = env | {"WINEPATH": ";".join(map(str, self._library_path))}
        else:
            env = env | {"LD_LIBRARY_PATH": ":".join(map(str, self._library_path))}
            if suites.has_small_stack(program):
                command[:0] = ["prlimit", f"--stack={suites.SMALL_STACK}"]
                env["QEMU_STACK_SIZE"] = str(suites.SMALL_STACK)
        with tempfile.TemporaryDirectory(dir=program.parent) as empty:
            return run(*command, cwd=empty, env=env, timeout=900, check=False)

    def _compiler(self, source):
        is_c = source.suffix == ".c"
        compiler = [self._target.cc, "-std=c11"] if is_c else [self._target.cxx, "-std=c++17"]
        headers = [flag for flag in self._library_flags if flag.startswith("-isystem")]
        return [*compiler, *STRICT, "-O2", f"-I{self._gen}", *headers]

    def _includes(self, suite):
        folders = [self._gen / suite.name, *(schema.parent for schema in suite.schemas)]
        return [f"-I{folder}" for folder in dict.fromkeys([*folders, ROOT / "tests"])]

    def _compile_all(self, sources, folder, flags):
        def compile_one(source):
            result = folder / f"{source.stem}.o"
            position = ["-fPIC"] * self._target.shared
            run(*self._compiler(source), *flags, *position, "-c", source, "-o", result)
            return result

        return list(self._pool.map(compile_one, sources))

    def _package(self, objects):
        """The runtime as a library; and as one whose calls to malloc go to a program's wrappers."""
        archive = self._folder / "libref.a"
        run(self._tool("-print-prog-name=ar"), "rcs", archive, *objects)
        if not self._target.shared:
            return archive, archive

        def share(name, *flags):
            # No threads library is named: on Windows the runtime must need none.
            inputs = [*objects, *self._library_flags, *flags]
            run(self._target.cc, "-shared", *inputs, "-o", self._folder / name)
            return self._folder / name

        if self._target.is_windows:  # a DLL cannot leave a name for the program to define
            return share("libref.dll"), archive
        return share("libref.so"), share("libref-wrapped.so", WRAP_MALLOC)

    def _compilers_libraries(self):
        is_cross = self._target.triple and self._target.has_glibc
        names = ["libc.so.6", "libstdc++.so.6"] if is_cross else []
        names += ["libstdc++-6.dll", "libwinpthread-1.dll"] * self._target.is_windows
        return [Path(self._tool(f"-print-file-name={name}")).parent.resolve() for name in names]

    def _tool(self, question):
        return run(self._target.cc, question).stdout.strip()
