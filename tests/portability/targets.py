"""The compilers, C libraries and processors that the programs are built for."""

from dataclasses import dataclass

MINGW = "x86_64-w64-mingw32"


@dataclass(frozen=True)
class Target:
    name: str
    cc: str
    cxx: str | None = None
    triple: str | None = None  # None where the system's own libraries fit
    runner: tuple[str, ...] = ()  # what a program is started through
    shared: bool = False  # whether the runtime is a shared library

    @property
    def is_windows(self):
        return self.triple == MINGW

    @property
    def is_emulated(self):
        return self.runner[:1] in (("wine",), ("qemu-aarch64",))

    @property
    def has_glibc(self):
        return not self.triple or self.triple.endswith("-gnu")


def _cross(name, triple, *runner):
    return Target(name, f"{triple}-gcc", f"{triple}-g++", triple, runner=runner)


def _mingw(name, threads, shared=False):
    cc, cxx = f"{MINGW}-gcc-{threads}", f"{MINGW}-g++-{threads}"
    return Target(name, cc, cxx, MINGW, runner=("wine",), shared=shared)


_I686_LOADER = "/usr/i686-linux-gnu/lib/ld-linux.so.2"

TARGETS = [
    Target("gcc", "gcc", "g++"),
    Target("clang", "clang", "clang++"),
    Target("shared", "gcc", "g++", shared=True),
    _cross("i686", "i686-linux-gnu", _I686_LOADER),
    Target("musl", "musl-gcc", triple="x86_64-linux-musl"),
    _cross("aarch64", "aarch64-linux-gnu", "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"),
    _mingw("mingw", "win32"),
    # MSYS2's GCC has POSIX threads, which free emulated thread-local variables at another moment.
    _mingw("mingw-dll", "posix", shared=True),
]
