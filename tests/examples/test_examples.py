"""What holds for every example."""

import re

import pytest

from harness import ROOT


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*/")), ids=lambda path: path.name)
def test_it_uses_nothing_private(example):
    text = "".join(source.read_text(encoding="utf-8") for source in example.glob("*.[ch]"))
    assert text
    assert re.findall(r'\bref__\w+|->(?:m|has)_\w+|"ref/.*', text, re.I) == []
