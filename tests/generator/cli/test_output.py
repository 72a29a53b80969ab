"""Files are written all together or not at all, and only when they change."""

import errno
import os
from pathlib import Path

import pytest

from generator.cli.output import FileError, write_all


def contents(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def test_creates_folders_and_leaves_nothing_else(tmp_path):
    write_all({tmp_path / "a/b/one.h": b"1\r\n", tmp_path / "a/two.c": b""})
    assert contents(tmp_path) == {"a": None, "a/b": None, "a/b/one.h": b"1\r\n", "a/two.c": b""}


def test_an_unchanged_file_is_not_touched(tmp_path):
    same, different = tmp_path / "same", tmp_path / "different"
    for path in (same, different):
        path.write_bytes(b"old")
        os.utime(path, (1, 1))
    write_all({same: b"old", different: b"new"})
    assert same.stat().st_mtime == 1
    assert different.stat().st_mtime > 1
    assert different.read_bytes() == b"new"


def test_a_reader_of_the_old_file_sees_it_whole(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"old content")
    with path.open("rb") as reader:
        write_all({path: b"new"})
        assert reader.read() == b"old content"


def test_permissions_follow_the_umask(tmp_path):
    before = os.umask(0o027)
    try:
        write_all({tmp_path / "file": b""})
    finally:
        os.umask(before)
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o640


def test_writes_through_a_link(tmp_path):
    (tmp_path / "real").write_bytes(b"old")
    (tmp_path / "link").symlink_to("real")
    write_all({tmp_path / "link": b"new"})
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"


def test_the_longest_file_name(tmp_path):
    write_all({tmp_path / ("n" * 255): b"text"})
    assert contents(tmp_path) == {"n" * 255: b"text"}


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_only_a_regular_file_is_replaced(tmp_path, make):
    (tmp_path / "first").write_bytes(b"old")
    make(tmp_path / "second")
    with pytest.raises(FileError, match="second': it exists and is not a regular file"):
        write_all({tmp_path / "first": b"new", tmp_path / "second": b"new"})
    assert contents(tmp_path) == {"first": b"old", "second": None}


@pytest.mark.parametrize("step", ["write_bytes", "replace", "mkdir"])
@pytest.mark.parametrize("interrupted", [False, True])
def test_a_failure_at_any_step_changes_nothing(tmp_path, monkeypatch, step, interrupted):
    (tmp_path / "changed").write_bytes(b"old")
    before = contents(tmp_path)
    files = {tmp_path / name: b"new" for name in ["changed", "added", "a/b/one", "c/two"]}
    real = getattr(Path, step)
    failure = KeyboardInterrupt() if interrupted else OSError(errno.EACCES, "Permission denied")

    def fail_once(*arguments, **options):
        nonlocal calls
        calls += 1
        if calls == failing:
            raise failure
        return real(*arguments, **options)

    monkeypatch.setattr(Path, step, fail_once)
    for failing in range(1, 4 if step == "mkdir" else 5):
        calls = 0
        with pytest.raises(KeyboardInterrupt if interrupted else FileError):
            write_all(files)
        assert contents(tmp_path) == before, f"after call {failing} failed"
