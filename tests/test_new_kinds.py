"""Whoever adds a kind is shown each place that needs it, by mypy and by the C compiler."""

import re
import shutil
import sys

from harness import ADDONS, ROOT, libraries_of, library_flags, refgen, run


def plant(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")


def lines_with(pattern, folder, glob):
    return {
        (path.name, number)
        for path in folder.rglob(glob)
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        if re.search(pattern, line)
    }


def test_mypy_points_at_each_stage_that_needs_a_new_container(tmp_path):
    shutil.copytree(ROOT / "generator", tmp_path / "generator")
    alias = "Container: TypeAlias = "
    ring = f"class RingOf:\n    item: Type\n\n\n{alias}RingOf | "
    plant(tmp_path / "generator/model/declarations.py", alias, ring)
    found = run(sys.executable, "-m", "mypy", "--strict", "generator", cwd=tmp_path, check=False)
    places = re.findall(
        r'^generator/(\S+):\d+: error: .*"assert_never".*RingOf', found.stdout, re.M
    )
    assert set(places) >= {
        "model/queries.py",  # how it is spelled
        "check/layout.py",  # its size
        "check/values.py",  # whether it has a default
        "capi/kinds/__init__.py",  # its accessors, and so its template
    }


def test_gcc_points_at_every_switch_on_a_kind_or_a_shape(tmp_path):
    refgen("runtime", "-o", tmp_path, *(word for name in ADDONS for word in ("--with", name)))
    for last, new in (("REF__STRING", "REF__NEW_KIND"), ("REF__ARRAY", "REF__NEW_SHAPE")):
        plant(tmp_path / "ref/generated.h", f"    {last},\n", f"    {last},\n    {new},\n")
    flags = ["-Wall", "-fsyntax-only", *library_flags(*libraries_of(ADDONS))]
    refgen("generate", ROOT / "schema/values.yaml", "--tests", "-o", tmp_path)
    testing = tmp_path / "tests/ref_testing.h"
    warnings = run("gcc", *flags, *tmp_path.glob("ref*.c"), f"-I{tmp_path}", "-xc", testing).stderr
    shown = re.findall(r"([\w.]+):(\d+):\d+: warning: .*REF__NEW_.* not handled", warnings)
    switches = lines_with(r"switch \(.*(->|\.)(kind|shape)\)", tmp_path, "*.[ch]")
    assert len(switches) >= 10
    assert switches <= {(name, int(line)) for name, line in shown}
