"""The fixtures that every test may ask for. harness.py describes them."""

import signal

import pytest

pytest.register_assert_rewrite("harness")

from harness import ASAN, PLAIN, Project, Runtime  # noqa: E402


def pytest_addoption(parser):
    parser.addini("time_limit", "the seconds that a test, or its fixtures, may take", default="600")


def pytest_configure():
    """A shell starts a background job with these ignored, which our children would inherit."""
    for number in (signal.SIGINT, signal.SIGQUIT):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)  # a child gets the default in place of a handler


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Fails a test that outlasts the limit, whatever it waits for, and again if it waits anew."""
    seconds = float(item.config.getini("time_limit"))
    signal.signal(signal.SIGALRM, lambda *_: pytest.fail(f"it took over {seconds:g} seconds"))
    signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    try:
        return (yield)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call


@pytest.fixture(scope="session")
def runtime(request, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp()
    if hasattr(request.config, "workerinput"):
        folder = folder.parent  # the folder of the whole run, which pytest-xdist's workers share
    return Runtime(folder / "runtime")


@pytest.fixture
def project(tmp_path, runtime):
    return Project(tmp_path, runtime)


@pytest.fixture(scope="session", params=[PLAIN, ASAN], ids=lambda flavour: flavour.name)
def flavour(request):
    return request.param
