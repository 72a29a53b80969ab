"""Builds and starts programs for one target."""

import shutil
import tempfile
from pathlib import Path

import downloads
import suites
from downloads import OUT, ZIG

from harness import ROOT, STRICT, run

GEN = OUT / "gen"  # holds the runtime, and a folder for each suite
WRAP_MALLOC = "-Wl,--wrap=malloc,--wrap=realloc,--wrap=free"
CMOCKA_SETTINGS = [
    f"-DHAVE_{name}" for name in ("INTTYPES_H", "SIGNAL_H", "SNPRINTF", "VSNPRINTF", "MALLOC_H")
]


class Builder:
    """What ships is built at -O2. The tests' own code, which is most of the text, is not."""

    def __init__(self, target, pool):
        self._target, self._pool = target, pool
        self._folder = OUT / "build" / target.name
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(parents=True)
        if ZIG in target.cc:
            downloads.zig()
        self._cmocka = downloads.source("cmocka")
        runtime = self._compile_all(sorted(GEN.glob("*.c")), self._folder, ["-O2"])
        if target.runs:
            self._plain, self._wrapped = self._package(runtime)
            self._support = self._compile_support()
            self._library_path = [self._folder, *map(self._folder_of, target.libraries)]

    def prepare(self, suite):
        """Makes an archive, so that a program links only the modules that it uses."""
        folder = self._folder / suite.name
        folder.mkdir()
        includes = self._includes(suite)
        modules = sorted((GEN / suite.name).glob("*.c"))
        objects = self._compile_all(modules, folder, [suite.optimisation, *includes])
        objects += self._compile_all(suite.support, folder, ["-O0", *includes])
        self._archive(folder / "suite.a", objects)

    def compile(self, suite, source):
        return self._compile(source, self._folder / suite.name, ["-O0", *self._includes(suite)])

    def link(self, suite, source, *objects):
        target, folder = self._target, self._folder / suite.name
        program = folder / (source.name.replace(".", "_") + target.suffix)
        inputs = [self.compile(suite, source), *objects, *self._support, folder / "suite.a"]
        if suites.includes_runtime(source):
            inputs.append(self._folder / "libref.a")
        elif not suites.is_loader(source):
            inputs += [self._wrapped, WRAP_MALLOC] if suites.wraps_malloc(source) else [self._plain]
        stack = suites.SMALL_STACK if suites.has_small_stack(source) else None
        if target.is_msvc:
            options = ["/entry:start", "/subsystem:console", *[f"/stack:{stack}"] * bool(stack)]
            run("lld-link", *options, *inputs, *target.link, f"/out:{program}")
        else:
            inputs += [f"-Wl,--stack,{stack}"] if stack and target.is_windows else []
            inputs += ["-pthread"] * ("threads" in target.has)
            compiler = target.cc if source.suffix == ".c" else target.cxx
            run(*compiler, *inputs, *target.link, "-lm", "-o", program, timeout=900)
        return program

    def start(self, program, arguments, env):
        command = [*self._target.runner, program, *arguments]
        if self._target.is_windows:
            env = env | {"WINEPATH": ";".join(map(str, self._library_path))}
        elif "posix" in self._target.has:
            env = env | {"LD_LIBRARY_PATH": ":".join(map(str, self._library_path))}
            if suites.has_small_stack(program):
                command[:0] = ["prlimit", f"--stack={suites.SMALL_STACK}"]
                env["QEMU_STACK_SIZE"] = str(suites.SMALL_STACK)
        with tempfile.TemporaryDirectory(dir=program.parent) as empty:
            return run(*command, cwd=empty, env=env, timeout=900, check=False)

    def _includes(self, suite):
        folders = [GEN / suite.name, *(schema.parent for schema in suite.schemas)]
        return [f"-I{folder}" for folder in dict.fromkeys([*folders, ROOT / "tests"])]

    def _compile(self, source, folder, flags, warnings=STRICT):
        target, result = self._target, folder / f"{source.name}.o"
        is_c = source.suffix == ".c"
        words = ["-std=c11" if is_c else "-std=c++17", *warnings, *flags, f"-I{GEN}"]
        words += [f"-I{target.shims}", f"-isystem{self._cmocka}/include"]
        words += ["-fPIC"] * target.shared + ["-DNO_TEST_THREADS"] * ("threads" not in target.has)
        if target.name in ("i686", "s390x") and source.is_relative_to(suites.TESTS):
            words.append("-fexcess-precision=fast")  # or the tests' own 0.1 is wider
        if target.is_msvc:  # which has its own options, and takes /w... for one
            words = [*(f"/clang:{word}" for word in words), "-c", f"/Fo{result}", "--", source]
        else:
            words += ["-c", source, "-o", result]
        run(*(target.cc if is_c else target.cxx), *words, timeout=900)
        return result

    def _compile_all(self, sources, folder, flags):
        return list(self._pool.map(lambda each: self._compile(each, folder, flags), sources))

    def _compile_support(self):
        """cmocka, which few targets have a package of, and the shims."""
        flags = ["-std=gnu11", "-O0", *CMOCKA_SETTINGS, "-D__STDC_FORMAT_MACROS"]
        if "threads" in self._target.has:
            flags.append("-DHAVE_GCC_THREAD_LOCAL_STORAGE")
        cmocka = self._compile(self._cmocka / "src/cmocka.c", self._folder, flags, ["-w"])
        shims = self._compile_all(sorted(self._target.shims.glob("*.c")), self._folder, [])
        return [cmocka, *shims]

    def _archive(self, archive, objects):
        run("llvm-ar", "rcs", archive, *objects)
        return archive

    def _package(self, objects):
        """The runtime as a library; and as one whose calls to malloc go to a program's wrappers."""
        archive = self._archive(self._folder / "libref.a", objects)
        if not self._target.shared:
            return archive, archive

        def share(name, *flags):
            # No threads library is named: on Windows the runtime must need none.
            run(*self._target.cc, "-shared", *objects, *flags, "-o", self._folder / name)
            return self._folder / name

        if self._target.is_windows:  # a DLL cannot leave a name for the program to define
            return share("libref.dll"), archive
        return share("libref.so"), share("libref-wrapped.so", WRAP_MALLOC)

    def _folder_of(self, library):
        answer = run(*self._target.cc, f"-print-file-name={library}").stdout.strip()
        return Path(answer).parent.resolve()
