"""`refgen.build` and `refgen.load`."""

import pytest

import generator as refgen

SCHEMA = "prefix: My\ntypes: {Box: {fields: {size: int, any: optional<Ref>}, hooks: [init]}}"
HOOKS = """
    #include "box.h"
    #include "limit.h"
    bool my_box_on_init(MyBox *self) { return my_box_get_size(self) < LIMIT; }
    """


def test_a_build_is_cached_until_an_input_changes(project, cache, zoo):
    schema, hooks = project.write("box.yaml", SCHEMA), project.write("hooks.c", HOOKS)
    project.write("limit.h", "#define LIMIT 5")
    first = refgen.build(schema, [hooks])
    assert refgen.build(schema, [hooks]).Box is first.Box is first.MyBox
    project.write("limit.h", "#define LIMIT 9")
    second = refgen.build(schema, [hooks])
    assert second.Box(7).size == 7
    with pytest.raises(refgen.RefusedError):
        first.Box(7)

    [library] = cache.glob("refgen/box-*/*.so")
    assert refgen.load(library, "box").MyBox is second.Box
    with pytest.raises(refgen.BuildError, match="has no module crate, but only ref_values, box"):
        refgen.load(library, "crate")

    ours, theirs = second.Box(1), first.Box(1)
    for mix in (
        lambda: setattr(ours, "any", theirs),
        lambda: ours == theirs,
        lambda: ours in zoo.Thing("t").children,
    ):
        with pytest.raises(refgen.RefusedError, match="another library"):
            mix()


def test_what_cannot_be_built_is_explained(project):
    with pytest.raises(refgen.BuildError, match=r"wrong.yaml:1:\d+: error"):
        refgen.build(project.write("wrong.yaml", "types: {A: {fields: {x: nit}}}"))
    with pytest.raises(refgen.BuildError, match=r"absent\.yaml"):
        refgen.build(project.folder / "absent.yaml")
    schema = project.write("lid.yaml", "types: {Lid: {hooks: [init]}}")
    with pytest.raises(refgen.BuildError, match="lid_on_init"):
        refgen.build(schema)
    with pytest.raises(refgen.BuildError, match=r"broken\.c:1"):
        refgen.build(schema, [project.write("broken.c", "not C")])


def test_a_tracked_schema_brings_its_history(project):
    schema = "tracked: true\ntypes: {Note: {fields: {text: string, parts: list<Note>}}}"
    notes = refgen.build(project.write("notes.yaml", schema))
    root, part = notes.Note("root"), notes.Note("part")
    history = notes.RefHistory(root)
    root.parts.append(part)
    assert history.commit("add") and history.root is root
    root.text, root.parts = "new", []
    assert history.commit() and history.undo_count() == 2
    assert history.undo() and (root.text, history.undo_label()) == ("root", "add")
    assert root.parts[0] is part and history.redo() and root.parts == []
    other = notes.RefHistory(notes.Note("other"))
    with pytest.raises(refgen.RefusedError, match="in no other history"):
        other.root.parts.append(root)
