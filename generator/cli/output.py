"""Writes a run's files: all of them or none, each atomically, and only those that change."""

import contextlib
import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..base import paths

# Whether the file at a path, with this content, may be replaced.
Guard = Callable[[Path, bytes], bool]


class FileError(Exception):
    """Something could not be read or written. The message is one line."""

    def __init__(self, action: str, path: Path | str, reason: str) -> None:
        subject = repr(paths.as_text(path)) if isinstance(path, Path) else path
        super().__init__(f"cannot {action} {subject}: {reason}")


class _Change(NamedTuple):
    path: Path  # as the user knows it
    target: Path  # where it leads, if it is a link
    staged: Path  # beside the target, so that a rename moves it there
    before: bytes | None


def write_all(files: Mapping[Path, bytes], guard: Guard = lambda path, content: True) -> None:
    """Give each file its content. If that fails or is interrupted, leave all as it was.

    A file is replaced only if it is empty or `guard` allows it.
    """
    with contextlib.ExitStack() as undo:
        # Whatever is likely to fail does so here, before any file has been replaced.
        changes = [_stage(path, content, guard, undo) for path, content in files.items()]
        for change in filter(None, changes):
            undo.callback(_restore, change)
            with _explained("replace", change.path):
                change.staged.replace(change.target)
        undo.pop_all()


def remove_all(files: Iterable[Path], root: Path) -> None:
    """Delete the files, and each folder below `root` that this leaves empty."""
    for path in files:
        with _explained("delete", path):
            path.unlink(missing_ok=True)
        for folder in path.relative_to(root).parents[:-1]:
            _discard_folder(root / folder)


def stale(files: Mapping[Path, bytes]) -> dict[Path, str]:
    """The files that lack this content, each with how. Git may have changed the line endings."""
    found = {}
    for path, content in files.items():
        with _explained("read", path):
            current = path.read_bytes() if path.is_file() else None
        if current is None:
            found[path] = "missing"
        elif current.replace(b"\r\n", b"\n") != content:
            found[path] = "out of date"
    return found


@contextlib.contextmanager
def printing() -> Iterator[None]:
    """Hold back what is printed until the block ends, so that one place handles a failed write."""
    held = io.StringIO()
    try:
        with contextlib.redirect_stdout(held):
            yield
    finally:
        _show(held.getvalue())


def _show(text: str) -> None:
    try:
        try:
            print(text, end="", flush=True)
        except UnicodeEncodeError:  # as in a pipe on Windows, whose reader needs the real path
            sys.stdout.buffer.write(text.encode(errors="surrogateescape"))
            sys.stdout.buffer.flush()
    except OSError as error:
        # Python would try to flush again as it exits, and complain in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise FileError("write", "to standard output", _reason(error)) from error


def _stage(path: Path, content: bytes, guard: Guard, undo: contextlib.ExitStack) -> _Change | None:
    _make_folder(path.parent, undo)
    with _explained("write", path):
        before = _current_content(path)
        if before == content:
            return None
        if before and not guard(path, before):
            reason = "refgen did not generate it; move it, or write elsewhere"
            raise FileError("replace", path, reason)
        target = Path(os.path.realpath(path))
        staged = target.with_name(f".refgen-{os.urandom(8).hex()}")
        undo.callback(_discard, staged)
        staged.write_bytes(content)
    return _Change(path, target, staged, before)


def _make_folder(folder: Path, undo: contextlib.ExitStack) -> None:
    if os.path.isdir(folder):
        return
    for level in [*reversed(folder.parents), folder]:
        if os.path.isdir(level):
            continue
        with _explained("create the folder", level):
            level.mkdir(exist_ok=True)  # another refgen of a parallel build may be as far
        undo.callback(_discard_folder, level)


def _current_content(path: Path) -> bytes | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise FileError("write", path, "it exists and is not a regular file")
    return path.read_bytes()


def _restore(change: _Change) -> None:
    if change.staged.exists():
        return  # it was never moved
    with contextlib.suppress(OSError):
        if change.before is None:
            change.target.unlink()
        else:
            change.staged.write_bytes(change.before)
            change.staged.replace(change.target)


def _discard(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def _discard_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


@contextlib.contextmanager
def _explained(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(action, path, _reason(error)) from error


def _reason(error: OSError) -> str:
    if isinstance(error, FileExistsError):
        return "something that is not a folder has that name"
    return error.strerror or str(error)
