"""One cache for the whole run, and one library for most tests."""

from pathlib import Path

import pytest

import generator as refgen

HERE = Path(__file__).parent


@pytest.fixture(scope="module", autouse=True)
def cache(runtime):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(runtime.folder / "cache"))
        patch.setenv("REF_DEBUG", "1")
        yield runtime.folder / "cache"


@pytest.fixture(scope="module")
def zoo(cache):
    things = HERE.parent / "runtime/addons/reflect/things_code.c"
    return refgen.build(HERE / "zoo.yaml", sources=[HERE / "zoo_code.c", things])
