"""The size of a test program, and of the graphs that it builds, keeps step with the schema."""

import pytest

from generator.backends.tests.reach import MOST_IMPORTS_AWAY
from support.generated_tests import assert_all_pass, build


def ladder(levels):
    """Each type requires the next twice: as a tree, the first would have 2**levels objects."""
    rungs = [f"  T{n}: {{fields: {{a: T{n + 1}, b: T{n + 1}}}}}" for n in range(levels)]
    return "\n".join(["types:", *rungs, f"  T{levels}: {{fields: {{back: optional<T0>}}}}"])


def wide(fields):
    lists = ", ".join(f"f{n}: list<Wide>" for n in range(fields))
    return f"types: {{Wide: {{fields: {{{lists}}}}}}}"


def family(children):
    """Many subclasses, all of which the base's fields can hold."""
    base = "  Base: {abstract: true, fields: {items: list<Base>, up: weak<Base>}}"
    return "\n".join(["types:", base, *(f"  C{n}: {{extends: Base}}" for n in range(children))])


@pytest.mark.parametrize("shape", [ladder, wide, family])
def test_the_output_grows_in_step_with_the_schema(project, shape):
    sizes = []
    for count in (110, 990):
        project.generate(project.write("shape.yaml", shape(count)), tests=True)
        sizes.append((project.gen / "tests/shape_test.c").stat().st_size)
    assert sizes[1] < 10 * sizes[0]


def test_the_output_grows_in_step_with_a_chain_of_imports(project):
    def size(length):
        links = [project.write("m0.yaml", "types: {T0: int}")]
        for n in range(1, length):
            text = f"imports: [m{n - 1}.yaml]\ntypes: {{T{n}: {{fields: {{next: T{n - 1}}}}}}}"
            links.append(project.write(f"m{n}.yaml", text))
        project.generate(*links, tests=True)
        return sum(path.stat().st_size for path in project.gen.rglob("*.[ch]"))

    assert size(50) * 5 > size(200)


def test_required_fields_that_fan_out_do_not_explode(project):
    top = project.write("top.yaml", "imports: [ladder.yaml]\ntypes: {Top: {fields: {first: T0}}}")
    result = assert_all_pass(build(project, top, project.write("ladder.yaml", ladder(48))))
    assert {"top_clone_keeps_cycles", "top_clone_survives_failed_allocations"} <= result.passed


def test_a_type_that_is_many_imports_away_is_built_from_its_tables(project):
    far = """
        enums: {Side: [left, right]}
        structs: {Size: {fields: {width: {type: float, default: 1}}}}
        callbacks: {Done: }
        types:
          Shape: {abstract: true}
          Dot: {extends: Shape, fields: {side: Side, size: Size, weight: float, data: bytes}}
          Label: {one_of: {text: string}}
          T0: {fields: {name: string, count: int, shape: Shape, label: Label, any: Ref, done: Done}}
        """
    links = [project.write("m0.yaml", far)]
    for n in range(1, MOST_IMPORTS_AWAY + 2):
        text = f"imports: [m{n - 1}.yaml]\ntypes: {{T{n}: {{fields: {{next: T{n - 1}}}}}}}"
        links.insert(0, project.write(f"m{n}.yaml", text))
    assert_all_pass(build(project, *links))
    assert ".distant = true" in (project.gen / f"tests/{links[0].stem}_test.c").read_text()
