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


def test_where_a_drive_needs_telling_a_sync_tells_it(project):
    source = """
        #define _DEFAULT_SOURCE
        #include <fcntl.h>
        #include <unistd.h>
        #define F_FULLFSYNC 51 /* as on Apple's systems */
        #define fcntl(file, what) (printf("%d ", what), errno = (file), (file) ? -1 : 0)
        #define fsync(file) (printf("fsync "), 0)
        #include "../runtime/ref/port/files.h"
        int main(void) {
            const int outcomes[] = {0, ENOTSUP, EIO};
            for (int i = 0; i < 3; i++) {
                printf("gives %d\\n", file_sync(outcomes[i]));
            }
        }
        """
    result = project.run(project.write("main.c", source), addons=["json"])
    assert result.stdout == "51 gives 0\n51 fsync gives 0\n51 gives -1\n"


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
