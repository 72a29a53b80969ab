"""Each NAME.yaml here has one mistake, and NAME.err is all that `refgen check` says about it.

After a change to a message, run these tests with UPDATE_GOLDEN=1 and read the difference.
"""

import os
from pathlib import Path

import pytest

from harness import refgen

HERE = Path(__file__).parent
NAMES = sorted(path.stem for path in HERE.glob("*.yaml"))


@pytest.mark.parametrize("name", NAMES)
def test_the_message(name):
    result = refgen("check", f"{name}.yaml", cwd=HERE, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.count(": error: ") == 1, result.stderr
    golden = HERE / f"{name}.err"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(result.stderr, encoding="utf-8")
    assert result.stderr == golden.read_text(encoding="utf-8")


def test_every_message_has_its_schema():
    assert sorted(path.stem for path in HERE.glob("*.err")) == NAMES
