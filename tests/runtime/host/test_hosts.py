"""The runtime lives in a process that forks, unloads code, switches stacks or throws."""

import signal
from pathlib import Path

import pytest

from harness import PLAIN, STRICT, Project, run

HERE = Path(__file__).parent
EITHER_WAY = [{"REF_DEBUG": "0"}, {"REF_DEBUG": "1"}]


@pytest.fixture(scope="module")
def guest(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("guest"), runtime)
    project.generate(HERE / "guest.yaml")
    return project


def build(guest, name, *words, compiler="gcc"):
    folders = [f"-I{guest.gen}", f"-I{guest.runtime.sources()}"]
    run(compiler, "-std=c11", *STRICT, *folders, *words, "-pthread", "-o", guest.folder / name)
    return guest.folder / name


def test_a_child_of_fork_finds_every_lock_free_and_may_use_what_other_threads_made(guest):
    program = build(guest, "forks", HERE / "forks.c", guest.gen / "guest.c")
    for env in EITHER_WAY:
        run(program, env=env)


def test_the_runtime_can_be_reloaded_without_end_and_outlived_by_a_thread(guest):
    sources = [HERE / "plugin.c", guest.gen / "guest.c", guest.runtime.sources() / "ref.c"]
    plugin = build(guest, "whole.so", "-shared", "-fPIC", *sources)
    program = build(guest, "reloads", HERE / "reloads.c")
    for env in EITHER_WAY:
        run(program, plugin, env=env)


def test_a_dead_block_outlives_its_module(guest, flavour):
    sources = [HERE / "plugin.c", guest.gen / "guest.c"]
    plugin = build(guest, "module.so", "-shared", "-fPIC", *sources)
    objects = guest.runtime.objects(flavour)
    program = build(guest, "unloads", *flavour.flags, "-rdynamic", HERE / "unloads.c", *objects)
    for env in EITHER_WAY:
        assert run(program, plugin, env=env).stderr == ""
    mistake = run(program, plugin, "release", env={"REF_DEBUG": "1"}, check=False)
    assert mistake.returncode == -signal.SIGABRT and "release of Bare" in mistake.stderr


@pytest.mark.parametrize("storage", ["-fno-emulated-tls", "-femulated-tls"])
def test_an_exit_drains_the_pools_even_if_thread_locals_have_gone_first(guest, storage):
    sources = [HERE / "late_exits.c", guest.gen / "guest.c", guest.runtime.sources() / "ref.c"]
    program = build(guest, "late_exits", storage, *sources, compiler="clang")
    for env in EITHER_WAY:
        result = run(program, env=env)
        assert (result.stdout, result.stderr) == ("41\n", "")


def test_coroutines_share_their_threads_pools(guest):
    program = guest.build(HERE / "coroutines.c")
    for env in EITHER_WAY:
        assert run(program, env=env).stdout == "alive dead 1 1 "


@pytest.mark.parametrize(
    ("flag", "pools"), [("-fexceptions", "outer default"), ("-fno-exceptions", "inner default")]
)
def test_an_exception_pops_a_scope_in_c_only_with_a_flag_and_else_the_next_one_does(
    guest, flag, pools
):
    in_c = """
        #include "ref.h"
        void through_c(void (*call)(void)) {
            REF_POOL_SCOPE("inner");
            call();
        }
        """
    in_cpp = """
        #include "ref.h"
        extern "C" void through_c(void (*call)(void));
        int main() {
            {
                REF_POOL_SCOPE("outer");
                try {
                    through_c([] { throw 1; });
                } catch (int) {
                    printf("%s ", ref_pool_name(ref_pool_current()));
                }
            }
            printf("%s", ref_pool_name(ref_pool_current()));
        }
        """
    inputs = [build(guest, "through.o", flag, "-c", guest.write("through.c", in_c))]
    inputs += [guest.write("throws.cpp", in_cpp), *guest.runtime.objects(PLAIN)]
    run("g++", f"-I{guest.runtime.sources()}", *inputs, "-o", guest.folder / "throws")
    assert run(guest.folder / "throws").stdout == pools
