"""The fixtures that every test may ask for. harness.py describes them."""

import pytest

pytest.register_assert_rewrite("harness")

from harness import ASAN, PLAIN, Project, Runtime  # noqa: E402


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
