"""The runtime's folders are layers, and only port/ asks which system it is on."""

import re

from harness import ROOT, STRICT, run

RUNTIME = ROOT / "runtime"


def layers():
    """The files of each folder, in the order of ref.c."""
    found = {}
    for path, folder in re.findall(r'#include "(ref/(\w+)/.+)"', (RUNTIME / "ref.c").read_text()):
        found.setdefault(folder, []).append(RUNTIME / path)
    return found


def test_each_layer_compiles_alone_and_calls_later_ones_only_through_one_header(tmp_path):
    upward = set(re.findall(r"^INTERNAL .*?(\w+)\(", (RUNTIME / "ref/upward.h").read_text(), re.M))
    defined, used = {}, {}
    for layer, files in layers().items():
        unit = tmp_path / f"{layer}.c"
        unit.write_text("".join(f'#include "{file}"\n' for file in files))
        options = ["-std=c11", *STRICT, "-DREF__LAYER_ALONE", "-fcommon", "-MMD"]
        run("gcc", *options, "-c", unit, cwd=tmp_path)
        symbols = run("nm", "--extern-only", unit.with_suffix(".o")).stdout
        defined[layer] = set(re.findall(r" [^UC] (\w+)$", symbols, re.M))
        used[layer] = set(re.findall(r" U (\w+)$", symbols, re.M))
        headers = re.findall(r"/(\w+)/\1\.h", unit.with_suffix(".d").read_text())
        assert set(headers) <= set(defined), f"{layer}/ includes the header of a later layer"

    names = list(defined)
    called = {
        (layer, name)
        for index, layer in enumerate(names)
        for later in names[index + 1 :]
        for name in used[layer] & defined[later]
    }
    assert {call for call in called if call[1] not in upward} == set()
    assert upward == {name for _, name in called}


def lines_outside_port():
    for path in [*RUNTIME.rglob("*.[ch]"), *RUNTIME.glob("*.hpp"), *ROOT.glob("templates/**/*.j2")]:
        name = path.relative_to(ROOT).as_posix().removeprefix("runtime/")
        if not name.startswith("ref/port/"):
            yield from ((name, line) for line in path.read_text(encoding="utf-8").splitlines())


def test_only_port_asks_about_the_system_or_the_compiler():
    question = re.compile(r"\s*#\s*(el)?if.*\b(_(?!_cplusplus)|REF_NO_THREADS|REF__ONE_THREAD)")
    assert [place for place in lines_outside_port() if question.match(place[1])] == []


def test_only_port_uses_what_some_systems_lack():
    lacking = r"\b(pthread_|__atomic_|__thread\b|_Thread_local|__builtin_return_address|uselocale)"
    assert [place for place in lines_outside_port() if re.search(lacking, place[1])] == []
