"""Every page's examples work, and its links lead somewhere. page_runner.py has the convention."""

import re
import shutil
from itertools import zip_longest

import pytest

from docs.markdown_pages import (
    CONTRIBUTOR_PAGES,
    EXAMPLE_PAGES,
    MANUAL,
    PAGES,
    anchors,
    blocks,
    prose,
    relative_links,
)
from docs.page_runner import PageRunner
from harness import ROOT, Project

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def failures(page, project):
    runner = PageRunner(project)
    found = list(blocks(page))
    for block, following in zip_longest(found, found[1:]):
        try:
            runner.play(block, following)
        except AssertionError as failure:
            yield f"{page.name}:{block.line}: {failure}"


def broken_links(page):
    for link in relative_links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@each_page
def test_examples(page, project):
    if page in EXAMPLE_PAGES:
        shutil.copytree(ROOT / "examples", project.folder / "examples")
        project = Project(project.folder / page.parent.relative_to(ROOT), project.runtime)
    if report := "\n\n".join(failures(page, project)):
        pytest.fail(report, pytrace=False)


@each_page
def test_links(page):
    assert list(broken_links(page)) == []


def test_the_readme_lists_every_page():
    listed = {ROOT / link for link in relative_links(ROOT / "README.md")}
    assert [page.name for page in MANUAL if page not in listed] == []


@pytest.mark.parametrize("page", CONTRIBUTOR_PAGES, ids=lambda page: page.parent.name)
def test_notes_for_contributors_name_only_files_that_exist(page):
    names = re.findall(r"`(?!NAME)(\w[\w/]*(?:/|\.(?:c|h|hpp|py|j2|yaml)))`", prose(page))
    homes = [ROOT, page.parent, ROOT / "runtime/ref"]
    assert names
    assert [name for name in names if not any((home / name).exists() for home in homes)] == []


WRONG_PAGES = {
    "schema": "```yaml\ntypes: {A: nothing}\n```",
    "refusal": "```yaml\n# a.yaml\ntypes: {A: int}\n```\n```text\na.yaml:2:12: error: ...\n```",
    "fragment": "```c\nstatic Missing *missing;\n```",
    "statements": "```c statements\nref_release(1);\n```",
    "status": "```c\nint main(void) { return 1; }\n```",
    "output": "```c\nint main(void) { return 0; }\n```\n```text\nhello\n```",
    "command": "```console\n$ false\n```",
    "transcript": "```console\n$ echo one\ntwo\n```",
    "excerpt": "```c from=runtime/ref.h\nnot in the header\n```",
    "fence": "```\ntext\n```",
}


@pytest.mark.parametrize("mistake", WRONG_PAGES)
def test_a_wrong_example_is_noticed(mistake, project):
    page = project.write("page.md", WRONG_PAGES[mistake] + "\n")
    assert [failure.split()[0] for failure in failures(page, project)] == ["page.md:1:"]


def test_a_broken_link_is_noticed(project):
    page = project.write("page.md", "# A `b`\n[1](#a-b) [2](page.md#c) [3](gone.md) [4](page.md)\n")
    assert list(broken_links(page)) == ["page.md#c", "gone.md"]
