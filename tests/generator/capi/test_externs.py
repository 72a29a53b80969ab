"""An extern is refused if the schema shows that it cannot compile, and otherwise it compiles."""

import pytest

from harness import refgen


def refusal(project, name, text):
    result = refgen("check", project.write(name, text), check=False)
    assert (result.returncode, result.stderr.count(": error: ")) == (1, 1), result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("extern", "message"),
    [
        ("{c: int, include: ./texture.h}", "would hide this header"),
        ("{c: int, include: <texture.h>}", "would hide this header"),
        ("{c: int, include: Texture.h}", "would hide this header"),
        ("{c: T *, include: t.h, copy: image_clone}", "that type 'Image' gives"),
        ("{c: T *, include: t.h, free: image_get_size}", "that field 'size' of 'Image' gives"),
        ("{c: T *, include: t.h, free: texture_accept}", "that the file 'texture.yaml' gives"),
        ("{c: const void}", "cannot be 'void'"),
        ("{c: const int}", "cannot itself be 'const'"),
        ("{c: int const}", "cannot itself be 'const'"),
        ("{c: volatile int}", "cannot itself be 'volatile'"),
        ("{c: char * restrict}", "cannot itself be 'restrict'"),
        ("{c: struct *}", "is not a C type"),
        ("{c: int, free: close, include: unistd.h}", "must be a pointer"),
        ("{c: const *}", "is not a C type"),
        ("{c: class T *}", "is not a C type"),
        ("{c: self, include: t.h}", "needs the name 'self'"),
        ("{c: union t, include: t.h, copy: t_copy}", "must be a pointer"),
        ("{c: struct t}", "nothing declares 't'"),
        ("{c: enum t *}", "nothing declares 't'"),
        ("{c: struct t *, free: t_free}", "nothing declares 't_free'"),
    ],
)
def test_what_cannot_compile_is_refused(project, extern, message):
    schema = f"externs: {{X: {extern}}}\ntypes: {{Image: {{fields: {{size: int}}}}}}"
    assert message in refusal(project, "texture.yaml", schema)


@pytest.mark.parametrize(
    ("keys", "message"),
    [("include: texture.h", "would hide"), ("include: t.h, free: image_destroy", "type 'Image'")],
)
def test_a_file_that_imports_the_extern_can_be_in_its_way(project, keys, message):
    project.write("handles.yaml", f"externs: {{X: {{c: T *, {keys}}}}}")
    assert message in refusal(project, "texture.yaml", "imports: [handles.yaml]\ntypes: {Image: }")


def test_awkward_externs_compile(project):
    project.write(
        "lib/awkward.h",
        """
        #pragma once
        struct thing;
        struct thing *source(struct thing *);
        struct thing *target(struct thing *);
        char *duplicate(char *);
        void slot(struct thing *);
        typedef struct { int number; } Shared;
        """,
    )
    project.write("base.yaml", "structs: {Point: {fields: {x: int}}}")
    project.write(
        "awkward.yaml",
        """
        imports: [base.yaml]
        externs:
          A: {c: struct thing *, include: lib/awkward.h, copy: source, free: slot}
          B: {c: struct thing *, copy: target}
          Text: {c: char *, copy: duplicate, free: free}
          Shared: {c: Shared}
          Imported: {c: Point *, include: base.h}
          Names: {c: const char *const *}
          Opaque: {c: struct opaque *}
          Either: {c: const union either **}
        types:
          Holder:
            fields: {a: A, b: B, text: Text, shared: Shared, imported: Imported, names: Names}
            methods: {use: {params: {opaque: Opaque, either: Either}}}
          Heir: {extends: Holder, overrides: [use]}
        """,
    )
    project.generate("base.yaml", "awkward.yaml")
    project.check_strict()
