"""What refgen adds to a build: starting up, generating, and compiling what it generates."""

import os
import resource
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import models
from .commands import OUT, REFGEN, Command, output_of
from .markdown import number, table


@dataclass(frozen=True)
class Job:
    command: Command
    folder: Path | None = None
    """Emptied before each run, so that no file is spared for being up to date."""


def _start_up(passes: int) -> list[list[str]]:
    imports = Job([sys.executable, "-c", "import jinja2, yaml"])
    # These runs are short, so they need more tries to find a quiet moment.
    ours, theirs = _least_seconds([_generator_jobs(3)[0], imports], passes * 4)
    return [_row("generate 3 types", ours, '`python -c "import jinja2, yaml"`', theirs)]


def _generation(passes: int) -> list[list[str]]:
    small, protoc = _least_seconds(_generator_jobs(1_000), passes)
    # One run is long enough to outlast a busy spell.
    (large,) = _least_seconds(_generator_jobs(10_000)[:1], passes=1)
    return [
        _row("generate 1,000 types", small, "`protoc-c`", protoc),
        _row("generate 10,000 types", large, "refgen on 1,000 types", small),
    ]


def _compilation(passes: int) -> list[list[str]]:
    generators = _generator_jobs(100)
    _least_seconds(generators, passes=1)
    folder = _model_folder(100)
    output_of([*REFGEN, "runtime", "-o", folder / "refgen"])
    sources = (folder / "refgen" / "model.c", folder / "protoc" / "model.pb-c.c")
    jobs = [Job(["gcc", "-O2", "-c", path, "-o", path.with_suffix(".o")]) for path in sources]
    ours, theirs = _least_seconds(jobs, passes)
    return [_row("`gcc -O2` on 100 types", ours, "`protoc-c`'s output", theirs)]


def _inclusion(passes: int) -> list[list[str]]:
    _least_seconds(_generator_jobs(1_000), passes=1)
    folder = _model_folder(1_000)
    output_of([*REFGEN, "runtime", "-o", folder / "refgen"])
    headers = (folder / "refgen" / "model.h", folder / "protoc" / "model.pb-c.h")
    empty = ["-xc", os.devnull, "-o", os.devnull]
    jobs = [Job(["gcc", "-O2", "-c", "-include", header, *empty]) for header in headers]
    ours, theirs = _least_seconds(jobs, passes)
    return [_row("include a header of 1,000 types", ours, "`protoc-c`'s", theirs)]


PARTS: dict[str, Callable[[int], list[list[str]]]] = {
    "startup": _start_up,
    "generate": _generation,
    "compile": _compilation,
    "include": _inclusion,
}


def report(parts: Sequence[str], passes: int) -> str:
    # An installed package comes with its bytecode, whatever PYTHONDONTWRITEBYTECODE says.
    output_of([sys.executable, "-m", "compileall", "-q", "generator"])
    rows = [row for part in parts for row in PARTS[part](passes)]
    return table(["task", "refgen", "against", "its time", "ratio"], rows)


def _model_folder(type_count: int) -> Path:
    return OUT / "models" / str(type_count)


def _generator_jobs(type_count: int) -> tuple[Job, Job]:
    """Write a model, and return the runs of refgen and of protoc-c on it."""
    folder = _model_folder(type_count)
    schema, proto = models.write(folder, type_count)
    ours, theirs = folder / "refgen", folder / "protoc"
    return (
        Job([*REFGEN, "generate", schema, "-o", ours], ours),
        Job(["protoc-c", f"--proto_path={folder}", f"--c_out={theirs}", proto], theirs),
    )


def _least_seconds(jobs: Sequence[Job], passes: int) -> list[float]:
    runs = [[_cpu_seconds(job) for job in jobs] for _ in range(passes)]
    return [min(times) for times in zip(*runs, strict=True)]


def _cpu_seconds(job: Job) -> float:
    if job.folder:
        shutil.rmtree(job.folder, ignore_errors=True)
        job.folder.mkdir()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output_of(job.command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime - before.ru_utime) + (after.ru_stime - before.ru_stime)


def _row(task: str, ours: float, other: str, theirs: float) -> list[str]:
    return [task, f"{ours:.3f} s", other, f"{theirs:.3f} s", number(ours / theirs)]
