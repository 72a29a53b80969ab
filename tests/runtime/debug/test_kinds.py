"""The checks of REF_DEBUG hold for every kind of type and field."""

import re
import signal

import pytest
from checked import HERE

from harness import Project, run

CHECKED = {"REF_DEBUG": "1", "PATH": ""}  # with no symbolizer, a report is quick
CLASS_OF_SELF = {"Named": "Whole", "Solid": "Whole"}

CALLER = """
#include "kinds_impl.h"
#include <stdlib.h>

static void *destroyed(void *object) {
    ref_pool_clear(ref_pool_current());
    return object;
}

#define A_Part part_create()
#define A_Ref REF(A_Part)
#define A_Box box_create(A_Part)
#define A_Choice choice_create_part(A_Part)
#define A_Whole whole_create(A_Part)
#define A_Solid as_solid(A_Whole)
#define A_OnHit on_hit_create(hear, NULL, NULL)

int main(int argc, char **argv) {
    void *self;
    switch (atoi(argv[argc - 1])) {
%s
    }
    puts("went on");
    fflush(stdout);
    ref_shutdown();
}
"""


@pytest.fixture(scope="module")
def kinds(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("kinds"), runtime)
    project.generate(HERE / "kinds.yaml")
    return project


def argument_for(parameter):
    kind = parameter.rpartition(" ")[0]
    if "(" in parameter or "**" in parameter or kind == "void":
        return "NULL"
    if "*" not in parameter:
        return '(RefBytes){(const uint8_t *)"a", 1}' if kind == "RefBytes" else "1"
    return {"char": '(char[]){"a"}', "const char": '"a"', "size_t": "&(size_t){0}"}.get(
        kind, f"A_{kind}"
    )


@pytest.fixture(scope="module")
def functions(kinds):
    """Each function that takes a `self`: its name, whether that is const, its class, its case."""
    header = (kinds.gen / "kinds.h").read_text(encoding="utf-8")
    pattern = r"^(?:REF__\w+ )?static inline [^(]*?(\w+)\((const )?(\w+) \*self\b(.*?)\) \{$"
    found = []
    for name, const, kind, rest in re.findall(pattern, header, re.M | re.S):
        parameters = [each.strip() for each in re.sub(r"\)\(.*?\)", ")", rest).split(",")[1:]]
        arguments = "".join(f", {argument_for(each)}" for each in parameters)
        real = CLASS_OF_SELF.get(kind, kind)
        case = f"self = destroyed(A_{real}); (void){name}(({kind} *)self{arguments}); break;"
        found.append((name, bool(const), real, case))
    cases = "\n".join(f"case {number}: {each[-1]}" for number, each in enumerate(found))
    kinds.write("caller.c", CALLER % cases)
    return found


def test_with_checked_accessors_every_function_stops_at_a_destroyed_self(kinds, functions):
    program = kinds.build("caller.c", flags=["-O0", "-DREF_CHECK_ACCESS"])
    assert len(functions) > 120
    for number, (name, _, kind, _) in enumerate(functions):
        result = run(program, number, env=CHECKED, check=False)
        assert (result.returncode, result.stdout) == (-signal.SIGABRT, ""), name
        assert re.match(
            rf"refgen: [\w ]+ of {kind} 0x\w+: .* already been destroyed", result.stderr
        )


def test_without_them_no_call_or_write_goes_unnoticed(kinds, functions):
    program = kinds.build("caller.c", flags=["-O0"])
    calls = {"named_initial", "solid_radius", "solid_bump", "whole_bump", "on_hit_call"}
    for number, (name, is_const, kind, _) in enumerate(functions):
        if name in calls or name.endswith(("_emit", "_clone")):
            result = run(program, number, env=CHECKED, check=False)
            assert (result.returncode, result.stdout) == (-signal.SIGABRT, ""), name
            assert re.match(rf"refgen: [\w ]+ of {kind} .* already been destroyed", result.stderr)
        elif not is_const and not name.endswith(("_reserve", "_sort")):  # given nothing to do
            assert run(program, number, env=CHECKED, check=False).returncode < 0, name


def test_the_references_that_fields_hold_are_counted_exactly(kinds):
    program = kinds.build(HERE / "holders.c", flags=["-O0"])
    assert run(program, env=CHECKED).stderr == ""
