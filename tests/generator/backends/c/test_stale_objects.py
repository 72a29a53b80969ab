"""Code that was compiled against another layout of a module gets into no running program."""

import re
import signal

import pytest

from harness import STRICT, Project, refgen, run

MONEY = "structs: {Money: {fields: {units: int, cents: int}}}"
BANK = """
imports: [money.yaml]
enums:
  State: [open, frozen]
interfaces:
  Audited: {methods: {first: , second: }}
types:
  Id: {one_of: {number: int, text: string}}
  Account:
    fields:
      debit: {type: int, default: 1}
      credit: {type: int, default: 2}
      limit: {type: Money, default: {units: 3}}
      history: list<int32>
"""
READER = """
    #include "bank.h"
    REF__BEGIN_DECLARATIONS int total(const Account *account); REF__END_DECLARATIONS
    int total(const Account *account) {
        return account_get_credit(account) + account_get_limit(account).units;
    }
    """
MAIN = """
    #include "bank.h"
    int total(const Account *account);
    int main(void) { return total(account_create()) != 5; }
    """
EDITS = {
    "own": ("debit:", "fees: {type: int, default: 0}\n      debit:"),
    "imported": ("units: int, cents: int", "cents: int, units: int"),
}
CLASH = "ref__stale_object_file_has_another_layout_of_"
SECTIONS = ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]


def generate(folder, before="", after=""):
    folder.mkdir(exist_ok=True)
    assert before in BANK + MONEY
    (folder / "bank.yaml").write_text(BANK.replace(before, after))
    (folder / "money.yaml").write_text(MONEY.replace(before, after))
    refgen("generate", "bank.yaml", "money.yaml", "-o", ".", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def bank(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("bank"), runtime)
    generate(project.gen)
    for name, edit in EDITS.items():
        generate(project.folder / name, *edit)
    project.write("reader.c", READER)
    project.write("main.c", MAIN)
    return project


def cc(project, command, *words, headers="gen", check=True):
    folders = [f"-I{headers}", f"-I{project.runtime.sources()}"]
    return run(*command, *STRICT, *folders, *words, cwd=project.folder, check=check)


@pytest.mark.parametrize(
    "command",
    [["gcc", "-O2", *SECTIONS], ["gcc", "-O2", "-flto"], ["clang", "-O2", "-flto"]],
    ids=" ".join,
)
def test_a_file_that_uses_only_accessors_does_not_link_with_a_static_library(bank, command):
    cc(bank, command, "-c", "main.c", "gen/bank.c", "gen/money.c")
    run("ar", "rcs", "libbank.a", "bank.o", "money.o", cwd=bank.folder)
    link = ["main.o", "reader.o", "libbank.a", *bank.runtime.objects(), "-lm", "-o", "main"]
    cc(bank, command, "-c", "reader.c")
    cc(bank, command, *link)
    run(bank.folder / "main")
    for edit in EDITS:
        cc(bank, command, "-c", "reader.c", headers=edit)
        result = cc(bank, command, *link, check=False)
        assert result.returncode and CLASH in result.stderr


def test_cpp_and_c_agree_on_a_layout(bank):
    cc(bank, ["gcc"], "-c", "main.c", "gen/bank.c", "gen/money.c")
    for headers in ("gen", "own"):
        cc(bank, ["g++", "-xc++"], "-c", "reader.c", headers=headers)
        link = ["main.o", "reader.o", "bank.o", "money.o", *bank.runtime.objects(), "-lm"]
        assert (CLASH in cc(bank, ["g++"], *link, check=False).stderr) == (headers == "own")


def test_a_program_stops_before_main_with_a_shared_library_of_another_layout(bank):
    def share(folder):
        sources = [f"{folder}/bank.c", f"{folder}/money.c"]
        cc(bank, [*shared, "-Wl,-Bsymbolic"], *sources, "-o", "libshared.so", headers=folder)

    shared = ["gcc", "-shared", "-fPIC"]
    share("gen")
    libraries = ["./libshared.so", *bank.runtime.objects(), "-lm"]
    bank.write("exports", "{ global: main; local: *; };")
    cc(bank, [*shared, "-Wl,--version-script=exports"], "main.c", "reader.c", "-o", "libmain.so")
    clients = {
        "plain": [*SECTIONS, "main.c", "reader.c"],
        "hidden": ["-fvisibility=hidden", "-flto", "main.c", "reader.c"],
        "fixed": ["-fno-pie", "-no-pie", "main.c", "reader.c"],
        "private": ["./libmain.so"],
    }
    for name, words in clients.items():
        cc(bank, ["gcc", "-O2"], *words, *libraries, "-o", name)
        run(f"./{name}", cwd=bank.folder)
    generate(bank.folder / "base", "  Id:", "  Base: {fields: {x: int}}\n  Id:")
    for folder in (*EDITS, "base"):
        share(folder)
        for name in clients:
            result = run(f"./{name}", cwd=bank.folder, check=False)
            assert result.returncode == -signal.SIGABRT, name
            assert "mixes two layouts of the module" in result.stderr


def test_what_uses_only_the_header_needs_neither_the_module_nor_the_runtime(bank):
    bank.write(
        "alone.c", '#include "bank.h"\nint main(void) { return (Money){STATE_OPEN, 1}.units; }'
    )
    unchecked = ["gcc", "-DNDEBUG"]  # a checked accessor calls the runtime
    cc(bank, unchecked, "alone.c", "reader.c", "-o", "alone")
    run(bank.folder / "alone")
    cc(bank, [*unchecked, "-shared", "-fPIC", "-Wl,--no-undefined"], "reader.c", "-o", "plugin.so")


def test_unrelated_modules_of_one_name_share_a_program(project):
    for side, other in (("left", "Left"), ("right", "Right")):
        project.write(f"{side}/common.yaml", f"enums: {{{other}: [a]}}")
        project.write(f"{side}/parts.yaml", f"imports: [common.yaml]\ntypes: {{{other}Part: int}}")
        refgen("generate", "common.yaml", "parts.yaml", "-o", ".", cwd=project.folder / side)
    cc(project, ["gcc", "-shared", "-fPIC"], "right/parts.c", "-o", "libright.so")
    project.write("main.c", "int main(void) { return 0; }")
    sources = ["main.c", "left/common.c", "right/common.c", "left/parts.c"]
    libraries = ["-Wl,--no-as-needed", "./libright.so", *project.runtime.objects(), "-lm"]
    cc(project, ["gcc"], *sources, *libraries)
    run("./a.out", cwd=project.folder)


def digest(folder):
    return re.search(r"REF__LAYOUT\([^)]*(0x\w+)\)", (folder / "bank.h").read_text())[1]


@pytest.mark.parametrize(
    ("before", "after", "changes"),
    [
        ("  Account:\n", "  Account:\n    doc: Holds money.\n", False),
        ("default: 1}", "default: 7, deprecated: gone, json: {key: d}, meta: {a: b}}", False),
        ("list<int32>", "{type: list<int>, clone: reset, compare: false, readonly: true}", False),
        ("[open, frozen]", "{values: {frozen: 1, open: {number: 0, text: Open}}}", False),
        ("enums:", "upcasts: explicit\nenums:", False),
        ("[open, frozen]", "[frozen, open]", True),
        ("first: , second: ", "second: , first: ", True),
        ("first: ,", "first: {params: {n: int}},", True),
        ("number: int, text: string", "text: string, number: int", True),
        ("list<int32>", "list<float>", True),
        ("{type: int, default: 2}", "int", True),
        ("{type: int, default: 2}", "{type: optional<int>, default: 2}", True),
        (
            "debit: {type: int, default: 1}\n      credit",
            "credit: {type: int, default: 1}\n      debit",
            True,
        ),
        (MONEY, "enums: {Coin: [a]}\n" + MONEY.replace("cents: int", "cents: int64"), True),
    ],
)
def test_only_an_edit_of_the_layout_changes_the_digest(bank, tmp_path, before, after, changes):
    assert (digest(generate(tmp_path, before, after)) != digest(bank.gen)) == changes


PLAIN = """
externs:
  File: {c: FILE *}
types:
  Base: {abstract: true}
  Point: {extends: Base, fields: {x: {type: int, default: 0}}}
  Log: {clonable: false, fields: {name: string, file: optional<File>}}
"""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("extends: Base,", "extends: Base, hooks: [init],"),
        ("abstract: true", "abstract: true, hooks: [init]"),
        ("default: 0", "default: 1"),
        ("FILE *", "FILE *, free: fclose"),
    ],
)
def test_an_edit_that_inline_code_would_miss_changes_the_digest(tmp_path, before, after):
    """`create` of a plain type only zeroes a block, and only a plain extern has a presence flag."""
    digests = set()
    for text in (PLAIN, PLAIN.replace(before, after)):
        (tmp_path / "bank.yaml").write_text(text)
        refgen("generate", "bank.yaml", "-o", ".", cwd=tmp_path)
        digests.add(digest(tmp_path))
    assert len(digests) == 2
