"""On correct code the generated tests compile cleanly and pass, and skip only with a reason."""

import re
from pathlib import Path

import pytest

from generator import __version__
from harness import ASAN, CMOCKA, ROOT, STRICT, refgen, run
from support.generated_tests import QUICK, assert_all_pass, build, report

HERE = Path(__file__).parent
GALLERY = [HERE / "gallery.yaml", HERE / "gallery_parts.yaml"]


@pytest.mark.parametrize("schema", sorted(ROOT.glob("schema/*.yaml")), ids=lambda path: path.stem)
def test_our_own_schemas(project, flavour, schema):
    project.generate(schema, tests=True)
    (project.gen / "ref_values.c").unlink(missing_ok=True)  # the runtime has these already
    (project.gen / "ref_values.h").unlink(missing_ok=True)
    source = project.gen / f"tests/{schema.stem}_test.c"
    assert_all_pass(project.build(source, flavour=flavour, libs=CMOCKA))


def test_every_kind_of_field(project):
    program = build(project, *GALLERY, flavour=ASAN)
    project.check_strict(*project.gen.glob("tests/*.c"))
    passed = assert_all_pass(program).passed
    assert assert_all_pass(program, REF_DEBUG="1").passed == passed

    def types_that(rule):
        return {name[3 : -len(rule) - 1] for name in passed if name.endswith(rule)}

    assert types_that("clone_keeps_cycles") == {
        "room",
        "artist",
        "agent",
        "dealer",
        "sale",
        "tour",
        "stop",
    }
    assert types_that("clone_keeps_diamonds") >= {"room", "sale"}
    assert not types_that("clone_keeps_diamonds") & {"values", "artist"}
    assert "gilt" in types_that("policies_hold_when_targets_are_copied_too")  # inherited ones
    assert passed >= {
        "ga_room_frame_is_copied_for_a_clone",
        "ga_room_licence_is_shared_with_a_clone",
        "ga_room_loans_is_shared_with_a_clone",
        "ga_room_parent_is_detached_in_a_clone",
        "ga_room_original_keeps_its_target_in_a_clone",
        "ga_resets_steps_is_reset_in_a_clone",
    }


def test_abstract_and_unclonable_types(project):
    passed = assert_all_pass(build(project, GALLERY[1])).passed
    assert {name for name in passed if name.startswith("gp_frame")} == {
        "gp_frame_maker_is_shared_with_a_clone",
        "gp_frame_hook_is_detached_in_a_clone",
    }
    assert passed >= {"gp_licence_is_not_clonable", "gp_licence_is_shared_by_clones_that_reach_it"}


def test_a_whole_build_needs_one_include_folder(tmp_path):
    (tmp_path / "shapes.yaml").write_text("types: {Box: {fields: {label: optional<Ref>}}}")
    refgen("runtime", "-o", "gen", cwd=tmp_path)
    refgen("generate", "shapes.yaml", "-o", "gen", "--tests", cwd=tmp_path)
    run("sh", "-c", "cc -Igen gen/tests/shapes_test.c gen/*.c -lcmocka -o tests", cwd=tmp_path)
    assert_all_pass(tmp_path / "tests")


@pytest.mark.parametrize(
    ("types", "parts"),
    [
        ("{Bool: bool, Integer: int64, String: string}", []),
        ("{Bool: bool, Key: {clonable: false}}", ["--with=graph"]),
        ("{Box: {fields: {any: list<Ref>, up: weak<Box>}}}", ["--with=events"]),
    ],
    ids=["core", "graph", "events"],
)
def test_they_need_no_more_of_the_runtime_than_the_schema_does(tmp_path, types, parts):
    (tmp_path / "few.yaml").write_text(f"types: {types}")
    refgen("runtime", "-o", "gen", "--for", "few.yaml", *parts, cwd=tmp_path)
    refgen("generate", "few.yaml", "-o", "gen", "--tests", cwd=tmp_path)
    assert not (tmp_path / "gen/ref_values.h").exists()
    sources = [tmp_path / "gen/tests/few_test.c", *tmp_path.glob("gen/*.c")]
    run(*QUICK.cc, "-Igen", *sources, "-lcmocka", "-o", "tests", cwd=tmp_path)
    run("gcc", *STRICT, "-fsyntax-only", "-Igen", sources[0], cwd=tmp_path)
    passed = assert_all_pass(tmp_path / "tests").passed
    assert assert_all_pass(tmp_path / "tests", REF_DEBUG="1").passed == passed


def test_runs_that_share_a_folder_write_one_support_file(project):
    support = project.gen / "tests/ref_testing.h"
    project.generate(project.write("one.yaml", "types: {One: int}"), tests=True)
    text, written_at = support.read_text(), support.stat().st_mtime_ns
    assert re.search(rf"refgen {__version__}\. .* MIT licence", text)
    project.generate(project.write("two.yaml", "types: {Two: list<Ref>}"), tests=True)
    assert support.stat().st_mtime_ns == written_at

    support.write_text(text + "\n")
    call = ["generate", "one.yaml", "--tests", "-o", "gen", "--check"]
    said = refgen(*call, cwd=project.folder, check=False).stderr
    assert said.startswith("gen/tests/ref_testing.h: error: the file is out of date")


def test_names_that_cmocka_or_the_program_has_too(project):
    schema = """
        structs: {SourceLocation: {fields: {skip: int, fail: bool}}}
        enums: {position: [a, b]}
        types:
          UnitTest: {fields: {at: SourceLocation, unit_test_type: int, unit_test_type_: position}}
          Assert: {fields: {in: list<int>}}
          Will: {fields: {return: list<int>}}
          Fill: {fields: {will: list<int>}}
          WillGet: {fields: {count: int}}
          Create: {fields: {will: set<i>}}
          i: {fields: {pool: list<tests>, create_i: int}}
          tests: int
          before: int
    """
    assert_all_pass(build(project, project.write("names.yaml", schema)))


def test_a_type_that_cannot_be_built_is_skipped_with_the_reason(project):
    schema = """
        externs:
          Texture: {c: "struct texture *", include: texture.h, copy: tex_copy, free: tex_free}
        enums: {Side: [left, right]}
        types:
          Shape: {abstract: true}
          Wings: map<Side, Shape>
          Sprite: {fields: {texture: Texture}}
          Layer: {fields: {sprite: Sprite}}
          Mask: {fields: {shape: Shape}}
          Scene: {fields: {sprites: list<Sprite>, sky: optional<Texture>, width: int}}
    """
    project.write(
        "texture.h",
        """
        struct texture;
        static inline struct texture *tex_copy(struct texture *t) { return t; }
        static inline void tex_free(struct texture *t) { (void)t; }
        """,
    )
    result = report(build(project, project.write("game.yaml", schema)))
    assert result.status == 0
    assert result.skipped == {"sprite_can_be_built", "layer_can_be_built", "mask_can_be_built"}
    assert "scene_clone_has_the_same_class_and_values" in result.passed
    assert re.findall(r"^(\w+) is skipped: it requires the field (.*)", result.output, re.M) == [
        ("Sprite", "'texture', and only your own code can make the extern Texture"),
        ("Layer", "'sprite', and this schema and its imports have no Sprite that can be built"),
        ("Mask", "'shape', and this schema and its imports have no Shape that can be built"),
    ]


def test_a_schema_with_nothing_to_test(project):
    program = build(project, project.write("colours.yaml", "enums: {Colour: [red]}"))
    assert run(program).stdout == "colours.yaml has no concrete type to test.\n"
