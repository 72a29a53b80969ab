"""Generated code at the limits of the schema language."""

LEVELS = 64


def test_the_deepest_inheritance_reaches_every_level(project, flavour):
    hooks = "hooks: [init, clone, destroy]"
    types = [f"  T0: {{fields: {{f0: string}}, methods: {{depth: {{returns: int}}}}, {hooks}}}"]
    code = ['#include "deep.h"', "#include <assert.h>", "static int set_up;"]
    for n in range(LEVELS):
        if n:
            fields = f"fields: {{f{n}: {{type: uint8, default: {n}}}}}"
            types.append(f"  T{n}: {{extends: T{n - 1}, {fields}, overrides: [depth], {hooks}}}")
        above = f"t{n}_depth_super(self)" if n else "!self"
        code.append(f"""
            int32_t t{n}_depth_impl(T{n} *self) {{ return {above} + 1; }}
            bool t{n}_on_init(T{n} *self) {{ return self && set_up++ == {n}; }}
            bool t{n}_on_clone(T{n} *copy, const T{n} *source) {{
                return ref_equal(copy, source) && set_up++ == {LEVELS + n};
            }}
            void t{n}_on_destroy(T{n} *self) {{ assert(self && --set_up % {LEVELS} == {n}); }}
        """)
    fields = " && ".join(f"t{n}_get_f{n}(t{n}_cast(copy)) == {n}" for n in range(1, LEVELS))
    code.append(f"""
        int main(void) {{
            T0 *copy = t0_clone(as_t0(t{LEVELS - 1}_create("name")));
            printf("%d %d %s ", t0_depth(copy), {fields}, t0_get_f0(copy));
            ref_shutdown();
            printf("%d", set_up);
        }}
    """)
    schema = project.write("deep.yaml", "\n".join(["types:", *types]))
    main = project.write("main.c", "\n".join(code))
    result = project.run(main, schemas=[schema], flavour=flavour, flags=["-O0"])
    assert result.stdout == f"{LEVELS} 1 name 0"


def test_the_longest_array_and_a_large_struct_are_stored_whole(project, flavour):
    schema = """
        structs:
          Page: {fields: {bytes: "array<uint8, 65536>"}}
        types:
          Book:
            fields: {numbers: "array<int64, 65536>", pages: list<Page>, named: "map<int, Page>"}
    """
    main = """
        #include "large.h"
        int main(void) {
            static Page page = {.bytes = {[65535] = 7}};
            Book *book = book_create();
            book_numbers_set(book, 65535, -1);
            for (int i = 0; i < 9; i++) {
                book_pages_insert(book, 0, page);
                book_named_put(book, i, page);
            }
            Book *copy = book_clone(book);
            printf("%d %d ", ref_equal(book, copy), (int)book_numbers_at(copy, 65535));
            printf("%d ", book_pages_at(copy, 8).bytes[65535]);
            printf("%d ", book_named_get(copy, 8).bytes[65535]);
            page.bytes[65535] = 8;
            book_named_put(copy, 8, page);
            printf("%d %d", ref_equal(book, copy), book_pages_remove(copy, page));
            ref_shutdown();
        }
    """
    schemas = [project.write("large.yaml", schema)]
    result = project.run(project.write("main.c", main), schemas=schemas, flavour=flavour)
    assert result.stdout == "1 -1 7 7 0 0"
