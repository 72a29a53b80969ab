"""The pretty-printer, in real gdb. Only debuggee.c has debug information, unless a test says so."""

import re
from pathlib import Path

import pytest

from harness import STRICT, Project, run

HERE = Path(__file__).parent
NO_FAMILY = "next = NULL, parent = NULL, children = list of 0"
HERO = (
    'Sprite @ (count 2) = {name = "hero", next = NULL, parent = weak Node @ (count 1), '
    "children = list of 0, frame = 7}"
)

# What `print` shows for each expression. @ stands for an address in the program.
SHOWN = {
    "sprite": HERO,
    "any": HERO,
    "*any": HERO,
    "*(Node *)any": HERO,
    "family": 'Node @ (count 1) = {name = "level", next = NULL, parent = NULL, '
    f"children = list of 1 = {{{HERO}}}}}",
    "null": "NULL",
    "empty": "Empty @ (count 2)",
    "destroyed": "Empty @ (destroyed)",
    "dying": f'Node @ (dying) = {{name = "last", {NO_FAMILY}}}',
    "shared": f'Node @ (count 1, shared) = {{name = "shared", {NO_FAMILY}}}',
    "saturated": f'Node @ (count saturated) = {{name = "saturated", {NO_FAMILY}}}',
    "cycle": 'Node @ (count 2) = {name = "a", next = Node @ (count 2) = {name = "b", '
    "next = Node @ (count 2), parent = NULL, children = list of 0}, parent = NULL, "
    "children = list of 0}",
    "diamond": 'Node @ (count 1) = {name = "link", next = NULL, parent = NULL, children = list of 2'
    f' = {{Node @ (count 3) = {{name = "end", {NO_FAMILY}}}, Node @ (count 3)}}}}',
    "numbers": "Numbers @ (count 1) = {flag = true, i8 = -128, i16 = -32768, i32 = -2147483648, "
    "i64 = -9223372036854775808, u8 = 255, u16 = 65535, u32 = 4294967295, "
    "u64 = 18446744073709551615, single = 0.5, real = -inf}",
    "values": "Values @ (count 1) = {blend = unknown, stray = 3, box = {corners = array of 2 = "
    "{{x = 1, y = 2}, {x = 3, y = 4}}, blend = pre-multiplied}, absent = absent, present = 0}",
    "texts": 'Texts @ (count 1) = {empty = "", longest_inline = "twenty-two characters.", '
    r'on_the_heap = "a \"long\" text\nof two lines", with_nul = "a\000b", absent = absent, '
    "data = <00 01 ff>}",
    "containers": "Containers @ (count 1) = {grid = array of 3 = {1, -2, 3}, "
    'words = list of 2 = {"one", "two"}, points = list of 1 = {{x = 1, y = 2}}, '
    'scores = map of 2 = {["z"] = 26, ["a key that is too long to be inline"] = 1}, '
    'names = map of 1 = {[200] = "two hundred"}, blends = set of 1 = {unknown}, '
    "members = set of 1 = {Empty @ (count 2)}, "
    "watched = list of 2 = {weak Empty @ (count 2), NULL}, nothing = map of 0}",
    "foreign": 'Foreign @ (count 1) = {note = @ "remember", quotient = {quot = 3, rem = 1}}',
    "document": 'RefDictionary @ (count 1) = {value = map of 1 = {["answer"] = '
    "RefInteger @ (count 2) = {value = 42}}}",
    "events": "Events @ (count 1) = {sides = list of 3 = {left | top, 0x0, right | 0x30}, "
    'ids = list of 3 = {Id @ (count 2) = {text = "x"}, Id @ (count 2) = {none = nothing}, '
    'Id @ (count 2) = {note = @ "n"}}, '
    "hit = signal of 1 = {OnHit @ (count 2) = {target = weak Events @ (count 1)}}}",
    "purse": "Purse @ (count 1) = {coins = map of 2 = {[Coin @ (count 2) = {cents = 5}] = 2, "
    "[Coin @ (count 2) = {cents = 10}] = 1}, inner = Purse @ (count 2) = {coins = map of 0, "
    "inner = NULL, outer = weak Purse @ (count 1)}, outer = NULL}",
    "marked": "Id @ (count 1) = {number = -7}",
    "callback": "OnHit @ (count 1) = {target = NULL}",
    "small": "Small @ (count 1) = {j = true}",
    "living_weak": "weak Node @ (count 1)",
    "dead_weak": "NULL",
    "family->m_name": '"level"',
    "-elements 4 -- huge_list": "Numbering @ (count 1) = {value = list of 300000 = "
    "{0, 1, 2, 3...}}",
    "-elements 4 -- huge_map": "Squares @ (count 1) = {value = map of 300000 = "
    "{[0] = 0, [1] = 1...}}",
    "gappy_map": "Squares @ (count 1) = {value = map of 2 = {[0] = 0, [299999] = -299999}}",
    "-elements 7 -- huge_texts": 'Texts @ (count 1) = {empty = "xxxxxxx"..., '
    r'longest_inline = "twenty-"..., on_the_heap = "a \"long"..., with_nul = absent, '
    "absent = absent, data = <78 78 78 78 78 78 78...>}",
    "unmapped": "0x10 <not an object>",
    "last_address": "@ <not an object>",
    "not_an_object": "@ <not an object>",
    "freed": "@ <not an object>",
    "broken_node": "Node @ (count 1) = {name = <error: Cannot access memory at address 0x10>, "
    "next = 0x10 <not an object>, parent = weak 0x10 <not an object>, "
    "children = list of 4294967295 = {<Cannot access memory at address 0x10>}}",
    "broken_map": "Squares @ (count 1) = {value = <Cannot access memory at address 0x10> = "
    "{[<Cannot access memory at address 0x10>] = <Cannot access memory at address 0x10>}}",
}
UNLIMITED = "-elements unlimited -max-depth unlimited --"
ENDLESS = ["chain", "lattice", "huge_list", "huge_map", f"{UNLIMITED} chain"]


class Debugger:
    def __init__(self, project):
        self.project = project
        self.runtime = project.runtime.sources()
        self.includes = [f"-I{self.runtime}", f"-I{project.gen}"]
        project.generate(HERE / "shown.yaml")
        sources = [*self.runtime.glob("*.c"), project.gen / "shown.c"]
        run("gcc", *self.includes, "-c", *sources, cwd=project.folder)
        self._objects = list(project.folder.glob("*.o"))
        self.program = self.build("gcc", HERE / "debuggee.c", *STRICT)

    def build(self, compiler, source, *flags):
        program = self.project.folder / f"{source.stem}.{compiler}"
        run(
            compiler,
            "-g",
            *flags,
            *self.includes,
            source,
            *self._objects,
            "-pthread",
            "-o",
            program,
        )
        return program

    def command(self, program, *options):
        load = f"source {self.runtime / 'ref/gdb.py'}"
        quiet = "set debuginfod enabled off"
        return ["gdb", "-nx", "-q", "-iex", quiet, "-ex", load, *options, program]

    def ask(self, program, questions, first=("tbreak stop_here", "run"), env=None):
        """What each command prints, after the `first` ones."""
        commands = [*first, *(each for question in questions for each in (r"echo \f", question))]
        options = [word for command in commands for word in ("-ex", command)]
        result = run(*self.command(program, "-batch", *options), env=env)
        assert "Python" not in result.stdout + result.stderr
        answers = re.sub(r"0x[0-9a-f]{5,}", "@", result.stdout).split("\f")[1:]
        return [re.sub(r"^\$\d+ = ", "", answer).strip() for answer in answers]

    def show(self, program, expressions, **options):
        answers = self.ask(program, [f"print {each}" for each in expressions], **options)
        return dict(zip(expressions, answers, strict=True))


@pytest.fixture(scope="module")
def debugger(tmp_path_factory, runtime):
    return Debugger(Project(tmp_path_factory.mktemp("gdb"), runtime))


def test_every_kind_of_object_and_field(debugger):
    for expression, shown in debugger.show(debugger.program, SHOWN).items():
        assert shown == SHOWN[expression]


def test_optimised_code_from_clang_under_checks(debugger):
    program = debugger.build("clang", HERE / "debuggee.c", "-O1", "-fstandalone-debug")
    expected = {name: SHOWN[name] for name in ("dying", "family", "containers", "foreign")}
    expected["freed"] = "Node @ (destroyed)"
    assert debugger.show(program, expected, env={"REF_DEBUG": "1"}) == expected


def test_what_is_endless_is_cut_short(debugger):
    for expression, shown in debugger.show(debugger.program, ENDLESS).items():
        assert 500 < len(shown) < 50_000 and shown.endswith("}"), expression


def test_a_backtrace_stays_short_and_the_raw_struct_is_at_hand(debugger):
    frame, raw = debugger.ask(debugger.program, ["frame", "print -raw-values -- *sprite"])
    assert "stop_here (dying=Node @ (dying) = {...}, context=0x0)" in frame
    assert raw.endswith("m_frame = 7}")


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_from_cplusplus_that_knows_only_ref(debugger, compiler):
    source = debugger.project.write(
        "user.cpp",
        """
        #include "ref.h"
        extern "C" Ref *foreign_new(const char *, uint64_t), *values_new();
        static void stop_here(Ref *pointer, const Ref &reference) {}
        int main() { stop_here(foreign_new(nullptr, 0), *values_new()); }
        """,
    )
    shown = debugger.show(debugger.build(compiler, source), ["pointer", "reference"])
    assert (
        shown["pointer"] == "Foreign @ (count 1) = {note = (Note) 0x0, quotient = (Quotient) 0x0}"
    )
    assert "Values @ (count 1) = {blend = unknown, stray = normal, " in shown["reference"]


def test_a_core_file(debugger):
    core = debugger.project.folder / "core"
    first = ["tbreak stop_here", "run", f"gcore {core}", "kill", f"core-file {core}"]
    assert debugger.show(debugger.program, ["any"], first=first) == {"any": HERO}


def test_a_front_end_can_follow_a_cycle_for_ever(debugger):
    paths = ["v" + ".next" * depth for depth in range(70)]
    commands = ["-enable-pretty-printing", "-var-create v * cycle", "-var-create c * containers"]
    commands += [f"-var-list-children --all-values {path}" for path in [*paths, "c", "c.words"]]
    options = ["-i=mi", "-ex", "tbreak stop_here", "-ex", "run"]
    output = run(
        *debugger.command(debugger.program, *options), stdin="\n".join(commands) + "\n"
    ).stdout
    values = re.findall(r'exp="(?:name|\[\d\])",numchild="0",value="\\"(\w+)\\""', output)
    assert values == ["a", "b"] * 35 + ["one", "two"]


def test_its_idea_of_the_runtime_is_the_compilers(debugger):
    unit = debugger.project.folder / "described.o"
    run("gcc", "-g", "-c", *debugger.includes, HERE / "described.c", "-o", unit)
    first = [f"source {HERE / 'compare_layouts.py'}"]
    assert debugger.ask(unit, ["python print(list(differences(globals())))"], first) == ["[]"]
