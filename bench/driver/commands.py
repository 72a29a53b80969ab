"""Where things are, and how other programs are run."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OUT = ROOT / "out" / "bench"
REFGEN = (sys.executable, "-m", "generator")

Command = Sequence[str | Path]


class BenchError(Exception):
    """A build or a run failed, so its figures would mean nothing."""


def spelled(command: Command) -> str:
    return shlex.join(map(str, command))


def output_of(command: Command) -> str:
    """Run a command from the project's root, and return what it printed."""
    try:
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    except OSError as error:
        raise BenchError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise BenchError(f"{spelled(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
