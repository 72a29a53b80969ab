"""The runtime's folders are layers, and only port/ asks which system it is on."""

import re
from pathlib import Path

from harness import ROOT, STRICT, run

RUNTIME = ROOT / "runtime"
SEEKS_OUR_FILE = '__has_include("'


def layers():
    """The files of each folder, in the order of ref.c."""
    found = {}
    for path, folder in re.findall(r'#include "(ref/(\w+)/.+)"', (RUNTIME / "ref.c").read_text()):
        found.setdefault(folder, []).append(RUNTIME / path)
    return found


def test_each_layer_links_with_only_those_before_it(tmp_path):
    (tmp_path / "main.c").write_text("int main(void) { return 0; }\n")
    options = ["-std=c11", *STRICT, "-DREF__LAYER_ALONE", "-fcommon", "-MMD"]
    below = []
    for layer, files in layers().items():
        unit = tmp_path / f"{layer}.c"
        unit.write_text("".join(f'#include "{file}"\n' for file in files))
        run("gcc", *options, "-c", unit, cwd=tmp_path)
        below.append(layer)
        run("gcc", "main.c", *(f"{each}.o" for each in below), "-pthread", "-lm", cwd=tmp_path)

        included = {Path(word).resolve() for word in unit.with_suffix(".d").read_text().split()}
        # Generated code's headers include ref.h, which declares what users call in every layer.
        private = [path for path in included if path.name != "public.h"]
        folders = {path.parent.name for path in private if path.parent.parent == RUNTIME / "ref"}
        assert folders <= set(below), f"{layer}/ includes a header of a later layer"


def test_each_file_of_these_layers_compiles_alone():
    files = [file for layer in ("containers", "graph", "events") for file in layers()[layer]]
    run("gcc", "-std=c11", *STRICT, "-DREF__LAYER_ALONE", "-fsyntax-only", *files)


def test_the_architecture_page_lists_the_layers_in_their_order():
    page = (ROOT / "docs/architecture.md").read_text()
    listed = re.findall(r"^\| `(\w+)/` \|", page[page.index("## The runtime") :], re.M)
    assert listed[: len(layers())] == list(layers())


def lines_outside_port():
    for path in [*RUNTIME.rglob("*.[ch]"), *RUNTIME.glob("*.hpp"), *ROOT.glob("templates/**/*.j2")]:
        name = path.relative_to(ROOT).as_posix().removeprefix("runtime/")
        if not name.startswith("ref/port/"):
            yield from ((name, line) for line in path.read_text(encoding="utf-8").splitlines())


def test_only_port_asks_about_the_system_or_the_compiler():
    question = re.compile(r"\s*#\s*(el)?if.*\b(_(?!_cplusplus)|REF_NO_THREADS|REF__ONE_THREAD)")
    found = [place for place in lines_outside_port() if question.match(place[1])]
    assert [place for place in found if SEEKS_OUR_FILE not in place[1]] == []


def test_only_port_uses_what_some_systems_lack():
    lacking = r"\b(pthread_|__atomic_|__thread\b|_Thread_local|__builtin_return_address|uselocale)"
    assert [place for place in lines_outside_port() if re.search(lacking, place[1])] == []
