"""Names for what a test program declares, clear of all that the schemas do."""

import re
from collections.abc import Iterable

from ...base.diagnostics import Diagnostics
from ...capi import names
from ...capi.module import CModule
from ...capi.namespace import Namespace, Origin
from ...capi.values import CEnum, CExtern, CStruct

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


class Names:
    def __init__(self, module: CModule) -> None:
        claims = _Claims()
        for model in module.model.closure:
            for enum in model.enums:
                CEnum(enum).claim(claims)
            for struct in model.structs:
                CStruct(struct).claim(claims)
            for extern in model.externs:
                CExtern(extern).claim(claims)
                claims.avoid(name for name in (extern.copy, extern.free) if name)
            for type_ in model.types:
                module.all_classes[type_].claim(claims)
            claims.avoid([f"{names.module_stem(model)}_accept"])
        self.hidden_by_cmocka = sorted(filter(_CMOCKA_MACRO.match, claims.declared))
        self._taken = claims.declared | names.system_names().keys()

    def local(self, wanted: str) -> str:
        while wanted in self._taken:
            wanted += "_"
        return wanted

    def declare(self, wanted: str) -> str:
        """A name at file scope."""
        name = self.local(wanted)
        self._taken.add(name)
        return name
