"""`--tests`: a cmocka program that proves the clone rules on a module's own types.

The program describes each type by functions that call its accessors, and has a short test for each
rule that applies to it. What the tests do with a description is in `runtime/ref/testing/`.
"""

import zlib
from collections.abc import Sequence
from functools import cache

from ...capi.module import CModule
from .. import environment
from .naming import Declared
from .program import Program

SUPPORT = "tests/ref_testing.h"

_environment = cache(environment.make)


def test_files(modules: Sequence[CModule], support: str) -> dict[str, str]:
    """Each names the checksum of `support`, which is no output that a build knows of."""
    template = _environment().get_template("tests/module_test.c.j2")
    declared = Declared(modules)
    checksum = f"{zlib.crc32(support.encode()):08x}"
    return {
        f"tests/{module.model.name}_test.c": template.render(
            program=Program(module, declared), checksum=checksum
        )
        for module in modules
    }
