"""Any name of cmocka's that a schema may take, it may take with `--tests` too."""

from harness import CMOCKA, STRICT, library_flags, refgen, run
from support.c_names import STANDARD, declared_by

# One of each family that cmocka 2 added, for when an older one is installed.
LATER_CMOCKA = """
    #include_next <cmocka.h>
    #ifndef EXPECT_ALWAYS
    #define EXPECT_ALWAYS -1
    #define EXPECT_MAYBE -2
    #define assign_int_to_cmocka_value(value) (value)
    #define cm_print_error(...) 0
    #define has_mock() 0
    #define stop() 0
    #define will_set_errno(function, value) 0
    #define will_set_parameter_int(function, name, value) 0
    enum { CM_OUTPUT_STANDARD };
    typedef int CMCallbacks, CMockaValueData, CheckIntParameterValue, CheckUintParameterValue;
    typedef int CheckParameterEventData, CheckParameterValueData;
    #endif
"""
BEFORE = [*STANDARD, "<setjmp.h>", "<stdarg.h>"]


def test_types_and_functions_named_as_cmockas(project):
    later = project.write("later/cmocka.h", LATER_CMOCKA).parent
    installed = [flag for flag in library_flags(*CMOCKA) if flag.startswith("-isystem")]
    folders = [later, *(flag.removeprefix("-isystem") for flag in installed)]
    names = sorted(declared_by([*BEFORE, "<cmocka.h>"], folders) - declared_by(BEFORE, folders))

    def write(names):
        structs = "".join(f"  {name}: {{fields: {{EXPECT_ALWAYS: int}}}}\n" for name in names)
        return project.write("names.yaml", f"types: {{Node: int}}\nstructs:\n{structs}")

    names = [name for name in names if not name.startswith(("_", "cmocka_", "CMOCKA_"))]
    refusals = refgen("check", write(names), check=False).stderr
    accepted = [name for name in names if f"'{name}'" not in refusals]
    assert {"EXPECT_ALWAYS", "has_mock", "stop", "CMCallbacks", "will_set_errno"} <= set(accepted)
    project.generate(write(accepted), tests=True)

    # A macro with parameters shows only where a name is followed by a bracket.
    source = project.gen / "tests/names_test.c"
    left = "".join(f"#ifdef {name}\n#error {name}\n#endif\n" for name in accepted)
    source.write_text(source.read_text() + left)
    includes = [
        f"-isystem{later}",
        *installed,
        f"-I{project.gen}",
        f"-I{project.runtime.sources()}",
    ]
    run("gcc", "-std=c11", "-fsyntax-only", *STRICT, *includes, source)
