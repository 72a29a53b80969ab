"""`module` lets two libraries each have a schema of one name."""

from harness import ASAN, refgen

SCHEMA = """
    module: {0}_query
    prefix: {1}
    enums: {{Order: [up, down]}}
    externs: {{Handle: {{c: void *}}}}
    structs: {{Range: {{fields: {{low: int}}}}}}
    callbacks: {{OnRow: }}
    types:
      Query: {{fields: {{order: Order, range: optional<Range>, handle: optional<Handle>}}}}
"""

PROGRAM = """
    #include "sql/query.h"
    #include "web/query.h"

    static void name_class(Ref *object, void *out) {
        fprintf(out, "%s ", ref_class_name(ref_class_of(object)));
    }

    int main(void) {
        Ref *first = REF(sql_query_create(SQL_ORDER_UP));
        Ref *second = REF(web_query_create(WEB_ORDER_DOWN));
        sql_query_accept(first, &(SqlQueryVisitor){.otherwise = name_class}, stdout);
        web_query_accept(second, &(WebQueryVisitor){.otherwise = name_class}, stdout);
        ref_shutdown();
    }
"""


def test_two_schemas_of_one_name_meet_in_one_file_and_one_program(project):
    for name in ("sql", "web"):
        schema = project.write(f"{name}/query.yaml", SCHEMA.format(name, name.title()))
        refgen("generate", schema, "-o", schema.parent)
    sources = [project.write("main.c", PROGRAM), "sql/query.c", "web/query.c"]
    assert project.run(*sources, flavour=ASAN).stdout == "SqlQuery WebQuery "
