"""No test hangs the suite, also when the suite is a shell's background job."""

import shutil
import sys

from harness import ROOT, run

TESTS = """
    import signal, subprocess, pytest
    from harness import started

    @pytest.fixture
    def stuck():
        signal.pause()

    def test_a_fixture_waits(stuck): ...

    def test_a_silent_child_is_read():
        with started("sleep", 1000, stdout=subprocess.PIPE) as child:
            child.stdout.readline()

    def test_a_child_is_left_running():
        with started("sleep", 1000):
            pass

    def test_a_child_hears_an_interrupt():
        with started("sleep", 1000) as child:
            child.send_signal(signal.SIGINT)
"""


def test_whatever_a_test_waits_for_it_ends(project):
    shutil.copy(ROOT / "tests/conftest.py", project.folder)
    project.write("test_waiting.py", TESTS)
    pytest = [sys.executable, "-m", "pytest", "-q", "--tb=line", "-otime_limit=1"]
    env = {"PYTHONPATH": f"{ROOT}:{ROOT / 'tests'}"}
    said = run("sh", "-c", '"$@" & wait', "-", *pytest, cwd=project.folder, env=env).stdout
    assert "2 failed, 1 passed, 1 error" in said
