"""Headers and sources."""

from functools import cache

import jinja2

from ...capi.module import ABI, CModule
from .. import environment as shared
from . import methods, signatures, tables
from .module import Unit
from .stamp import stamp


class _KindMacros(dict[str, object]):
    """The macros of each field kind, loaded when a schema first uses it."""

    def __init__(self, environment: jinja2.Environment) -> None:
        self._environment = environment

    def __missing__(self, kind: str) -> object:
        self[kind] = self._environment.get_template(f"fields/{kind}.j2").module
        return self[kind]


@cache
def environment() -> jinja2.Environment:
    result = shared.make()
    filters = (
        signatures.declare,
        signatures.define,
        signatures.accessor,
        signatures.deprecation,
        tables.field_row,
        tables.member_row,
        methods.slot_type,
        methods.untyped_self,
        methods.thunk,
    )
    result.filters.update({function.__name__: function for function in filters})
    result.globals.update(abi=ABI, kinds=_KindMacros(result))
    return result


def module_files(module: CModule) -> dict[str, str]:
    """The text of each file, by its path in the output folder."""
    names = {"module": module, "unit": Unit(module), "stamp": stamp(module)}
    return {
        f"{module.model.name}.{end}": environment().get_template(f"module.{end}.j2").render(names)
        for end in ("h", "c")
    }
