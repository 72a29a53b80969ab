"""`--tests`: a cmocka program that proves the clone rules on a module's own types.

The program describes each type by functions that call its accessors, and has a short test for each
rule that applies to it. What the tests do with a description is in `runtime/ref/addons/testing/`.
"""

from collections.abc import Sequence
from functools import cache

from ...capi.module import CModule
from .. import environment
from .naming import Declared
from .program import Program

_environment = cache(environment.make)


def test_files(modules: Sequence[CModule]) -> dict[str, str]:
    template = _environment().get_template("tests/module_test.c.j2")
    declared = Declared(modules)
    return {
        f"tests/{module.model.name}_test.c": template.render(program=Program(module, declared))
        for module in modules
    }
