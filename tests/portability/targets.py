"""The compilers, C libraries and processors that the programs are built for."""

from dataclasses import dataclass
from pathlib import Path

from downloads import ZIG

SHIMS = Path(__file__).parent / "shims"

# What a program may need, and some targets lack. suites.py knows each by its signs.
POSIX = frozenset({"threads", "wrap", "posix"})
GLIBC = POSIX | {"glibc"}


@dataclass(frozen=True)
class Target:
    name: str
    cc: tuple
    cxx: tuple = ()
    has: frozenset = GLIBC
    link: tuple = ()  # flags for linking a program
    runner: tuple = ()  # what a program is started through
    suffix: str = ""  # of a program
    shared: bool = False  # whether the runtime is a shared library
    runs: bool = True  # if not, it is only compiled for
    libraries: tuple = ()  # the compiler's own, which a program must find when it starts

    @property
    def shims(self):
        """Headers and sources that give the tests what the target's C library lacks."""
        return SHIMS / self.name

    @property
    def is_windows(self):
        return "windows" in self.has

    @property
    def is_emulated(self):
        return bool(self.runner) and self.runner[0].startswith(("wine", "qemu"))

    @property
    def is_msvc(self):
        return "--driver-mode=cl" in self.cc


def _cross(name, triple, *runner):
    compilers = (f"{triple}-gcc",), (f"{triple}-g++",)
    return Target(name, *compilers, runner=runner, libraries=("libc.so.6", "libstdc++.so.6"))


def _qemu(name):
    triple = f"{name}-linux-gnu"
    return _cross(name, triple, f"qemu-{name}", "-L", f"/usr/{triple}")


def _mingw(name, threads, shared=False):
    return Target(
        name,
        (f"x86_64-w64-mingw32-gcc-{threads}",),
        (f"x86_64-w64-mingw32-g++-{threads}",),
        has=frozenset({"threads", "wrap", "windows"}),
        link=("-pthread", "-shared-libgcc"),  # so that --wrap does not meter its allocations
        runner=("wine",),
        suffix=".exe",
        shared=shared,
        libraries=("libstdc++-6.dll", "libwinpthread-1.dll"),
    )


def _zig(language, triple, *flags):
    return (ZIG, language, "-target", triple, "-fno-sanitize=all", "-g0", *flags)


def _compiled(name, triple):
    return Target(name, _zig("cc", triple), _zig("c++", triple), runs=False)


_WINE_HEADERS = "/usr/include/wine/wine"
_WINE_LIBRARIES = "/usr/lib/x86_64-linux-gnu/wine/x86_64-windows"
CLANG_CL = (
    *("clang", "--driver-mode=cl"),
    *(f"/imsvc{_WINE_HEADERS}/{folder}" for folder in ("msvcrt", "windows")),
)
_SETJMP = ("-mexception-handling", "-mllvm", "-wasm-enable-sjlj", "-mllvm", "-wasm-use-legacy-eh")
_UINTPTR = "-D_UINTPTR_T"  # or cmocka 1 declares another uintptr_t
_NODE = ("node", "--no-warnings")
_ARM = ("--target=thumbv6m-none-eabi", "-isystem/usr/include/newlib", "-DREF_NO_THREADS")

TARGETS = [
    Target("gcc", ("gcc",), ("g++",)),
    Target("clang", ("clang",), ("clang++",)),
    Target("shared", ("gcc",), ("g++",), shared=True),
    Target("emutls", ("clang", "-femulated-tls"), ("clang++", "-femulated-tls")),
    _cross("i686", "i686-linux-gnu", "/usr/i686-linux-gnu/lib/ld-linux.so.2"),
    Target("musl", ("musl-gcc",), has=POSIX),
    _qemu("aarch64"),
    _qemu("s390x"),
    _mingw("mingw", "win32"),
    # MSYS2's GCC has POSIX threads, which free emulated thread-local variables at another moment.
    _mingw("mingw-dll", "posix", shared=True),
    Target(
        "clang-cl",
        (*CLANG_CL, "/GS-", "/Zl", "/FIwine_gaps.h"),
        has=frozenset({"threads", "windows"}),
        link=tuple(
            f"{_WINE_LIBRARIES}/lib{name}.a"
            for name in ("ucrtbase", "winecrt0", "kernel32", "ntdll")
        ),
        runner=("wine",),
        suffix=".exe",
    ),
    Target(
        "emscripten",
        ("emcc", _UINTPTR),
        ("em++", _UINTPTR, "-fexceptions"),
        has=frozenset(),
        link=(
            *(
                "-sALLOW_MEMORY_GROWTH",
                "-sEXIT_RUNTIME",
                "-sWASM_BIGINT",
                "-sWASM_ASYNC_COMPILATION=0",
            ),
            f"--pre-js={SHIMS}/emscripten/environment.js",
        ),
        runner=_NODE,
        suffix=".js",
    ),
    Target(
        "wasi",
        _zig("cc", "wasm32-wasi", _UINTPTR, *_SETJMP),
        has=frozenset(),
        runner=(*_NODE, "--experimental-wasi-unstable-preview1", f"{SHIMS}/wasi/start.js"),
        suffix=".wasm",
    ),
    _compiled("macos", "aarch64-macos"),
    _compiled("freebsd", "x86_64-freebsd"),
    _compiled("netbsd", "x86_64-netbsd"),
    _compiled("openbsd", "x86_64-openbsd"),
    Target("bare-metal", ("clang", *_ARM), runs=False),
]
