"""The pages on the command and on build systems show only what is real."""

import re

import pytest

from harness import ROOT, refgen

BUILT_BY_TESTS = [
    "templates/init/ninja/build.ninja",
    "templates/init/cmake/CMakeLists.txt",
    "tests/builds/two_libraries/world/CMakeLists.txt",
    "tests/builds/fetching/CMakeLists.txt",
    "tests/builds/installed/CMakeLists.txt",
    "tests/builds/installed/shelf-config.cmake",
    "examples/make/Makefile",
]


def test_each_snippet_comes_from_a_build_that_is_tested():
    page = (ROOT / "docs/build-systems.md").read_text()
    snippets = re.findall(r"^```(?:ninja|cmake|make)\n(.*?)^```", page, re.M | re.S)
    builds = [(ROOT / name).read_text() for name in BUILT_BY_TESTS]
    assert snippets
    assert [snippet for snippet in snippets if not any(snippet in text for text in builds)] == []


@pytest.mark.parametrize("command", re.findall(r"^    (\S+)", refgen("-h").stdout, re.M))
def test_each_command_and_option_is_documented(command):
    page = (ROOT / "docs/command.md").read_text()
    assert f"| `refgen {command}" in page
    for option in re.findall(r"^  (-[-\w]+) ", refgen(command, "-h").stdout, re.M):
        assert re.search(rf"^\| `{option}\b[^|]*\|[^|]*`{command}`", page, re.M), option
