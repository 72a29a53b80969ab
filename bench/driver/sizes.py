"""What a user with three value types is handed, compiles and links."""

import resource
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .commands import OUT, REFGEN, ROOT, output_of
from .markdown import table

_SOURCES = ROOT / "bench" / "sizes"
_SCHEMA = _SOURCES / "values.yaml"
_FOLDER = OUT / "sizes"
_BUILD_PASSES = 3

_DROPPING_UNUSED = ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]


class Target(NamedTuple):
    tools: str  # what the names of its compiler and binary utilities start with
    flags: Sequence[str]


_HOST = Target("", ["-O2", "-pthread"])
_CORTEX_M4 = Target(
    "arm-none-eabi-",
    [
        *("-mcpu=cortex-m4", "-mthumb", "-Os", "-DNDEBUG", "-DREF_NO_THREADS"),
        *("--specs=nano.specs", "--specs=nosys.specs"),
    ],
)


def report() -> str:
    shutil.rmtree(_FOLDER, ignore_errors=True)
    small, whole = _FOLDER / "small", _FOLDER / "whole"
    output_of([*REFGEN, "generate", _SCHEMA, "-o", _FOLDER])
    output_of([*REFGEN, "runtime", "-o", small, "--for", _SCHEMA])
    output_of([*REFGEN, "runtime", "-o", whole])
    titles = [
        "files",
        "lines of C",
        "first build, s",
        "code with the checks, KB",
        "static memory with the checks, KB",
        "code without, KB",
        "Cortex-M4 without: flash, KB",
        "Cortex-M4 without: RAM, KB",
    ]
    rows = list(zip(titles, _figures(small), _figures(whole), strict=True))
    return table(["Bool, Integer and String", "`--for`", "the whole runtime"], rows)


def _figures(runtime: Path) -> list[str]:
    files = [path for path in runtime.rglob("*") if path.is_file()]
    lines = sum(path.read_bytes().count(b"\n") for path in files if path.suffix in (".c", ".h"))
    seconds = min(_build_seconds(runtime) for _ in range(_BUILD_PASSES))
    code, data, bss = _sections(_HOST, runtime)
    unchecked_code, _, _ = _sections(_HOST, runtime, "-DREF_NO_DEBUG")
    arm_code, arm_data, arm_bss = _sections(_CORTEX_M4, runtime, "-DREF_NO_DEBUG")
    sizes = [code, data + bss, unchecked_code, arm_code + arm_data, arm_data + arm_bss]
    return [str(len(files)), f"{lines:,}", f"{seconds:.2f}", *(f"{n / 1000:.1f}" for n in sizes)]


def _build(target: Target, runtime: Path, *flags: str) -> Path:
    program = _FOLDER / "program"
    sources = [_SOURCES / "main.c", _FOLDER / "values.c", *sorted(runtime.glob("*.c"))]
    folders = [f"-I{_FOLDER}", f"-I{runtime}"]
    output_of([f"{target.tools}gcc", *target.flags, *flags, *folders, *sources, "-o", program])
    return program


def _build_seconds(runtime: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    _build(_HOST, runtime)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime - before.ru_utime) + (after.ru_stime - before.ru_stime)


def _sections(target: Target, runtime: Path, *flags: str) -> list[int]:
    """The bytes of code with constants, of data, and of data that starts as zero."""
    program = _build(target, runtime, *_DROPPING_UNUSED, *flags)
    figures = output_of([f"{target.tools}size", program]).splitlines()[-1]
    return [int(figure) for figure in figures.split()[:3]]
