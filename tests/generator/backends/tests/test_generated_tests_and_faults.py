"""Each deliberate fault in a template makes the generated tests fail, and name what it broke."""

import re
from pathlib import Path

import jinja2
import pytest

from generator.backends import c as c_backend
from harness import ROOT, Project, library_flags, run
from support.generated_tests import QUICK, assert_all_pass, report

HERE = Path(__file__).parent
SCHEMA = HERE / "mutants.yaml"
POLICY = "{{ f.policy }}"

# The template, its text, what that becomes, and what the tests must say.
FAULTS = {
    "a number is not copied": (
        "fields/plain.j2",
        "self->{{ f.member }} = source->{{ f.member }}",
        "(void)source",
        r"Tree\.(height|inherited) is \S+ in the clone",
    ),
    "a number is cut short": (
        "fields/plain.j2",
        "= source->{{ f.member }}",
        "= ({{ 'int32_t' if 'int' in f.item.type else 'float' }})source->{{ f.member }}",
        r"Tree\.inherited is \d+ in the clone",
    ),
    "inherited fields are not copied": (
        "types/tables.j2",
        "{% if layout.copies %}\n    .copy",
        "{% if layout.copies and not cls.model.abstract %}\n    .copy",
        r"Tree\.inherited is \S+ in the clone",
    ),
    "an optional is lost": (
        "types/class.c.j2",
        '"false" if f.reset else "source->" ~ f.presence',
        '"false"',
        r"Tree\.height is missing in the clone",
    ),
    "an absent optional appears": (
        "types/class.c.j2",
        '"source->" ~ f.presence',
        '"true"',
        r"Tree\.height is 0 in the clone, but missing in the source",
    ),
    "an array is copied in part": (
        "fields/array.j2",
        "source->{{ f.member }}, sizeof self->",
        "source->{{ f.member }}, 2 * sizeof *self->",
        r"Tree\.ages\[2\] is \S+ in the clone",
    ),
    "a string's memory is shared": (
        "fields/string.j2",
        "ref__copy_text(clone, &self->{{ f.member }}, &source->{{ f.member }})",
        "self->{{ f.member }} = source->{{ f.member }}",
        r"Leaf\.value is stored in the same memory",
    ),
    "a deep object is shared": ("fields/object.j2", POLICY, "REF__SHARE", r"Tree\.branch is deep"),
    "a deep list is shared": ("fields/list.j2", POLICY, "REF__SHARE", r"Tree\.leaves\[0\] is deep"),
    "a deep map is shared": (
        "fields/map.j2",
        POLICY,
        "REF__SHARE",
        r'Tree\.by_name\["\w+"\] is deep',
    ),
    "a shared object is copied": (
        "fields/object.j2",
        POLICY,
        "{{ f.policy.replace('SHARE', 'DEEP') }}",
        r"Tree\.soil has `clone: share`",
    ),
    "a weak field is not detached": (
        "fields/object.j2",
        POLICY,
        "{{ f.policy.replace('DETACH', 'DEEP') }}",
        r"Tree\.parent has `clone: detach`",
    ),
    "a weak field stays with the source": (
        "fields/object.j2",
        POLICY,
        "{{ f.policy.replace('DETACH', 'SHARE') }}",
        r"Tree\.parent is weak and its target was copied",
    ),
    "a reset field misses its default": (
        "types/class.c.j2",
        "{% if step %}",
        "{% if false %}",
        r"Tree\.visits is 0 in the clone, but 3 after `clone: reset`",
    ),
    "a reset optional stays present": (
        "types/class.c.j2",
        '"false" if f.reset else "source->" ~ f.presence',
        '"source->" ~ f.presence',
        r"Tree\.guess is 0 in the clone, but missing after `clone: reset`",
    ),
    "an unclonable type is cloned": (
        "types/tables.j2",
        ".flags = {{ flags }}",
        ".flags = ({{ flags }}) & ~REF__UNCLONABLE",
        r"Tree\.key holds an object that is not clonable",
    ),
    "a list is not released": (
        "fields/list.j2",
        "ref__list_drop(&self->{{ f.member }}, {{ f.item.descriptor }})",
        "(void)self",
        r"Tree\.leaves: a reference to the Leaf that it held has leaked",
    ),
    "a string is not freed": (
        "fields/string.j2",
        "ref__text_drop(&self->{{ f.member }})",
        "(void)self",
        r"Leaf: memory has leaked",
    ),
    "a failed create leaks": (
        "types/tables.j2",
        "return filled ? self : ref__object_finish(self, false);",
        "return filled ? self : NULL;",
        r"FAILED +\] test_tree_create_and_setters_survive_failed_allocations",
    ),
    "a setter stores nothing": (
        "fields/array.j2",
        "self->{{ member }}[index] = value;",
        "(void)self, (void)value;",
        r"Tree\.ages reads the same whatever is stored in it",
    ),
    "create is not autoreleased": (
        "types/class.h.j2",
        '" *)ref__autorelease((Ref *)"',
        '" *)((Ref *)"',
        r"Tree: a new object is not in the current pool",
    ),
}


def compile_tests(project):
    target = project.folder / "tests.o"
    includes = [f"-I{project.gen}", f"-I{project.runtime.sources()}", *library_flags("cmocka")]
    run(QUICK.compiler, "-w", *includes, "-c", project.gen / "tests/mutants_test.c", "-o", target)
    return target


def link(project, tests):
    return project.build(tests, flavour=QUICK, libs=["cmocka"], flags=["-w"])


@pytest.fixture(scope="module")
def sound(tmp_path_factory, runtime):
    """The project from the real templates. It also has the runtime generated before any fault."""
    project = Project(tmp_path_factory.mktemp("sound"), runtime)
    project.generate(SCHEMA, tests=True)
    assert_all_pass(link(project, compile_tests(project)))
    return project


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_a_template_is_caught(sound, project, monkeypatch, fault):
    template, right, wrong, message = FAULTS[fault]
    text = (ROOT / "templates" / template).read_text(encoding="utf-8")
    assert right in text, "the template has changed: bring this fault up to date"
    environment = c_backend.environment.__wrapped__()
    faulty = jinja2.DictLoader({template: text.replace(right, wrong)})
    environment.loader = jinja2.ChoiceLoader([faulty, environment.loader])
    monkeypatch.setattr(c_backend, "environment", lambda: environment)
    project.generate(SCHEMA, tests=True)

    same_header = (project.gen / "mutants.h").read_bytes() == (sound.gen / "mutants.h").read_bytes()
    result = report(
        link(project, sound.folder / "tests.o" if same_header else compile_tests(project))
    )
    assert result.status != 0
    assert re.search(message, result.output), result.output
