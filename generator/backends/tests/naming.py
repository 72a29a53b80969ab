"""Names for what a test program declares, clear of all that the schemas do."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from ...base.diagnostics import Diagnostics
from ...capi import names, reserved
from ...capi.module import CModule
from ...capi.namespace import Namespace, Origin
from ...capi.values import CEnum, CExtern, CStruct
from ...model import Module, with_imports

# The families of cmocka's macros. The type Assert with a list field `in` gives `assert_in_set`.
_CMOCKA_MACRO = re.compile(
    r"(assert|expect|will_(return|set)|check_expected|mock|fail|function_called|ignore_function"
    r"|cast|assign_\w+_to_cmocka|cm_print|run_(group_)?test|(unit|group)_test"
    r"|test_(m|c|re)alloc|test_free)s?(_|$)"
)


class _Claims(Namespace):
    """Only listens: the names have been checked already."""

    def __init__(self) -> None:
        super().__init__([], Diagnostics())
        self.declared: set[str] = set()

    def claim(self, origin: Origin, declared: Iterable[str]) -> None:
        self.declared.update(declared)

    def avoid(self, words: Iterable[str]) -> None:
        self.declared.update(words)


class Declared:
    """The modules that declare each C name, found once for all the programs of a run."""

    def __init__(self, modules: Sequence[CModule]) -> None:
        self.by_name: dict[str, set[Module]] = defaultdict(set)
        claims = _Claims()
        for model in with_imports(module.model for module in modules):
            for enum in model.enums:
                CEnum(enum).claim(claims)
            for struct in model.structs:
                CStruct(struct).claim(claims)
            for extern in model.externs:
                CExtern(extern).claim(claims)
                claims.avoid(name for name in (extern.copy, extern.free) if name)
            for type_ in model.types:
                modules[0].all_classes[type_].claim(claims)
            claims.avoid([f"{names.module_stem(model)}_accept"])
            while claims.declared:
                self.by_name[claims.declared.pop()].add(model)
        self.like_cmockas = sorted(filter(_CMOCKA_MACRO.match, self.by_name))


class Names:
    def __init__(self, module: Module, declared: Declared) -> None:
        self._module = module
        self._declared = declared
        self._own: set[str] = set()
        self.hidden_by_cmocka = list(filter(self._is_included, declared.like_cmockas))

    @cached_property
    def _included(self) -> set[Module]:
        return set(self._module.closure)

    def _is_included(self, name: str) -> bool:
        modules = self._declared.by_name.get(name)
        return modules is not None and not modules.isdisjoint(self._included)

    def local(self, wanted: str) -> str:
        while wanted in self._own or wanted in reserved.system_names() or self._is_included(wanted):
            wanted += "_"
        return wanted

    def declare(self, wanted: str) -> str:
        """A name at file scope."""
        name = self.local(wanted)
        self._own.add(name)
        return name
