"""What the portability layer offers on this system. `./dev portability` tries the others."""

import re

from harness import ROOT, Flavour, run
from support.programs import SUPPORT

NO_THREADS = Flavour("no-threads", ("-DREF_NO_THREADS",))


def test_without_threads_the_runtime_needs_no_library_storage_or_instructions_for_them(project):
    objects = project.runtime.objects(NO_THREADS)
    assert not re.search(r"pthread|\bTLS\b|__atomic", run("readelf", "-Ws", *objects).stdout)
    assert not re.search(r"\t(lock|ldx|ldax)", run("objdump", "-d", *objects).stdout)

    project.generate(SUPPORT / "probe.yaml")
    sources = [ROOT / "tests/runtime/core/weak_test.c", *SUPPORT.glob("[tp]*.c")]
    program = project.build(*sources, flavour=NO_THREADS, libs=["cmocka"], flags=[f"-I{SUPPORT}"])
    for debug in "01":
        assert "OK ]" in run(program, env={"REF_DEBUG": debug}).stdout


def test_one_line_may_have_several_scopes(project):
    source = """
        #include "ref.h"
        #define SCOPES REF_POOL_SCOPE("outer"); REF_POOL_SCOPE("inner")
        int main(void) {
            { SCOPES; puts(ref_pool_name(ref_pool_current())); }
            puts(ref_pool_name(ref_pool_current()));
        }
        """
    assert project.run(project.write("main.c", source)).stdout == "inner\ndefault\n"
