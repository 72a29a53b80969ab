"""A page's picture is drawn from the dot file that its own example writes.

Each holds a checksum of that file, since Graphviz's versions lay one graph out differently.
UPDATE_GOLDEN=1 draws them again.
"""

import os
import re
import zlib
from itertools import zip_longest

import pytest

from docs.markdown_pages import blocks
from docs.page_runner import PageRunner
from harness import ROOT, run


@pytest.mark.parametrize("name", ["ownership", "clone"])
def test_the_picture_is_that_of_the_example(project, name):
    found, runner = list(blocks(ROOT / f"docs/{name}.md")), PageRunner(project)
    source, picture = project.folder / f"{name}.dot", ROOT / f"docs/{name}.svg"
    for block, following in zip_longest(found, found[1:]):
        if (
            "console" in (block.language, following and following.language)
            or block.language == "yaml"
        ):
            runner.play(block, following)
    stamp = f"<!-- From a dot file with the CRC-32 {zlib.crc32(source.read_bytes()):08x} -->\n"
    if os.environ.get("UPDATE_GOLDEN"):
        drawn = run("dot", "-Tsvg", source).stdout
        bare = re.sub(
            r"<!--.*?-->\n|<title>.*?</title>\n", "", drawn[drawn.index("<svg") :], flags=re.S
        )
        picture.write_text(stamp + bare, encoding="utf-8")
    assert picture.read_text(encoding="utf-8").startswith(stamp)
