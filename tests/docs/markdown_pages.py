"""The manual's pages, and just enough Markdown to find their blocks, headings and links."""

import re
import textwrap
from typing import NamedTuple

from harness import ROOT

MANUAL = sorted(ROOT.glob("docs/*.md"))
EXAMPLE_PAGES = sorted(ROOT.glob("examples/**/README.md"))
CONTRIBUTOR_PAGES = sorted(ROOT.glob("[a-z]*/README.md"))
PAGES = [ROOT / "README.md", *MANUAL, *EXAMPLE_PAGES, *CONTRIBUTOR_PAGES]

_FENCE = re.compile(r"^( *)```(.*)\n((?s:.*?))^\1```$", re.M)


class Block(NamedTuple):
    line: int
    language: str
    options: dict[str, str]  # the fence's other words, as in `c statements` or `json file=a.json`
    text: str


def blocks(page):
    text = page.read_text(encoding="utf-8")
    for fence in _FENCE.finditer(text):
        language, *words = fence[2].split() or [""]
        options = dict(word.partition("=")[::2] for word in words)
        line = text.count("\n", 0, fence.start()) + 1
        yield Block(line, language, options, textwrap.dedent(fence[3]))


def transcript(block):
    """Each command of a `console` block, with the output that is shown under it."""
    assert block.text.startswith("$ "), "a console block starts with a command"
    steps = re.split(r"^\$ ", block.text, flags=re.M)[1:]
    return [re.split(r"(?<!\\)\n", step, maxsplit=1) for step in steps]


def prose(page):
    return _FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """The names that GitHub gives to the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def relative_links(page):
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    return re.findall(r"\]\((?!\w+:)([^)\s]+)\)", without_code)
