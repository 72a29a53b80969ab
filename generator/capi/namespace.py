"""Every global name that generated code declares, checked against the rest and the system's."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..base.diagnostics import Diagnostics, Position
from ..model import Module
from . import names, reserved
from .functions import Parameter

# What generated functions call their parameters and variables. No type may hide behind one.
LOCAL_NAMES = frozenset(
    """
    a absent b capacity clone cls compare context copy cursor filled index item key length main
    member object original otherwise self slot source std target text value visitor
    """.split()  # noqa: SIM905
)

# The ordinary words among the macros of windows.h, and of Qt.
_WINDOWS_MACROS = ("cdecl", "far", "hyper", "interface", "near", "pascal", "small")
_QT_MACROS = ("emit", "foreach", "forever", "signals", "slots")

_SUSPECT_STARTS = ("cmocka_", "CMOCKA_", "ref_", "Ref", "REF")
_FILE_STEM = re.compile(r"[A-Za-z][\w .,()+-]*")
_RUNTIME_NAME = re.compile(r"ref_|Ref(?![a-z0-9])|REF(?![A-Za-z0-9])")


class Origin(NamedTuple):
    """The thing in a schema that a C name comes from."""

    what: str
    position: Position
    module: Module
    prefixed: bool = True  # whether the file's `prefix` goes into its names
    is_macro: bool = False  # one with no arguments, which no struct's member can be named like


def is_runtimes(name: str) -> bool:
    return name.startswith(("ref_", "Ref", "REF")) and _RUNTIME_NAME.match(name) is not None


def check_file_name(module: Module, diagnostics: Diagnostics) -> bool:
    name = module.name
    if not _FILE_STEM.fullmatch(name):
        problem = "the file's name cannot name a C header and its functions"
        hint = "start it with a letter, and use letters, digits, '_' and '-'"
    elif name.lower() in reserved.system_headers():  # some file systems ignore case
        problem = f"the generated {name}.h would hide the system header <{name.lower()}.h>"
        hint = f"rename the file, for example to {name}_types{module.path.suffix}"
    elif is_runtimes(names.file_stem(module) + "_") and not module.standard:
        problem = "files named 'ref' or 'ref_...' are reserved for the runtime"
        hint = "rename the file"
    elif is_runtimes(names.module_stem(module) + "_") and not module.standard:
        problem = "modules named 'ref' or 'ref_...' are reserved for the runtime"
        hint = "give 'module' another name"
    else:
        return True
    diagnostics.error(module.position, problem, hint)
    return False


class Namespace:
    """The names of one run. Two modules can clash only if one of `roots` sees both."""

    def __init__(self, roots: Sequence[Module], diagnostics: Diagnostics) -> None:
        self._roots = roots
        self._diagnostics = diagnostics
        self._origins: dict[str, Origin] = {}
        self._unrelated: dict[str, list[Origin]] = {}  # later holders of a name, in other modules
        self._views: list[set[Module]] = []
        self._reported: set[object] = set()
        self._foreign: set[str] = set()
        self._system = reserved.system_names()
        self._suspects = {*self._system, *reserved.KEYWORDS, *LOCAL_NAMES}
        self._unspelled: list[list[Parameter]] = []

    def claim(self, origin: Origin, declared: Iterable[str]) -> None:
        for name in declared:
            suspect = name in self._suspects or name.startswith(_SUSPECT_STARTS)
            if self._take(name, origin) and suspect:
                self._check_reserved(name, origin)

    def claim_private(self, origin: Origin, declared: Iterable[str]) -> None:
        """For the names that generated code makes in the runtime's space."""
        for name in declared:
            self._take(name, origin)

    def holder(self, name: str, module: Module) -> Origin | None:
        """What has claimed a name, among the modules that are compiled with this one."""
        if name not in self._origins:
            return None
        holders = (self._origins[name], *self._unrelated.get(name, ()))
        return next((other for other in holders if self._seen_together(other.module, module)), None)

    def macro(self, name: str, module: Module) -> Origin | None:
        holder = self.holder(name, module)
        return holder if holder and holder.is_macro else None

    def avoid(self, words: Iterable[str]) -> None:
        """Keeps parameters from hiding names in the user's own headers."""
        self._foreign.update(words)

    def parameters(self, wanted: list[Parameter]) -> list[Parameter]:
        """Gives the list back. In it, `settle` will rename those that would hide another name."""
        self._unspelled.append(wanted)
        return wanted

    def settle(self) -> None:
        """Call it once every global name has been claimed."""
        for parameters in self._unspelled:
            taken = {parameter.name for parameter in parameters}
            for index, parameter in enumerate(parameters):
                name = parameter.name
                if self._would_hide(name):
                    while name in taken or self._would_hide(name):
                        name = f"arg_{name}"
                    taken.add(name)
                    parameters[index] = parameter._replace(name=name)

    def _would_hide(self, name: str) -> bool:
        return name in self._origins or name in self._foreign or self._is_reserved(name)

    def _is_reserved(self, name: str) -> bool:
        return (
            name in self._system
            or name in reserved.KEYWORDS
            or name in _WINDOWS_MACROS
            or name in _QT_MACROS
            or name in ("self", "object", "filled")
            or name.startswith(("_", "ref_", "Ref", "REF"))
        )

    def is_ordinary(self, name: str) -> bool:
        """Whether it can name a parameter in a prototype, before all names are known."""
        return name.islower() and not self._would_hide(name)

    def _check_reserved(self, name: str, origin: Origin) -> None:
        if name in reserved.CMOCKA or name.startswith(("cmocka_", "CMOCKA_")):
            problem = "which the generated tests get from cmocka"
        elif name in self._system:
            problem = "which the C library already has"
        elif name in reserved.KEYWORDS:
            problem = "which is a keyword of C or C++"
        elif name in LOCAL_NAMES:
            problem = "which generated code needs for itself"
        elif is_runtimes(name) and not origin.module.standard:
            problem = "but names that start with 'Ref' or 'ref_' are the runtime's"
        else:
            return
        hint = "rename it"
        if origin.prefixed and origin.module.prefix:
            hint += ", or change the file's prefix"
        elif origin.prefixed:
            hint += ", or give the file a prefix, such as 'prefix: App'"
        self.refuse(origin, f"{origin.what} gives the C name '{name}', {problem}", hint)

    def _take(self, name: str, origin: Origin) -> bool:
        """Refuses a clash, and says whether this is the name's first claim."""
        if name not in self._origins:
            self._origins[name] = origin
            return True
        if other := self.holder(name, origin.module):
            self.refuse_clash(name, other, origin)
        else:
            self._unrelated.setdefault(name, []).append(origin)
        return False

    def _seen_together(self, a: Module, b: Module) -> bool:
        self._views = self._views or [set(root.closure) for root in self._roots]
        return any(a in view and b in view for view in self._views)

    def refuse_clash(self, name: str, first: Origin, second: Origin) -> None:
        hint = "rename one of them"
        if first.module is second.module:
            first, second = sorted((first, second), key=lambda origin: origin.position)
        elif first.prefixed and second.prefixed:
            hint += ", or give one of the files a 'prefix'"
        message = f"{second.what} and {first.what} both give the C name '{name}'"
        self.refuse(second, message, hint, (first.position, f"{first.what} is here"))

    def refuse(
        self, origin: Origin, message: str, hint: str, note: tuple[Position, str] | None = None
    ) -> None:
        if origin not in self._reported:
            self._reported.add(origin)
            self._diagnostics.error(origin.position, message, hint, note=note)

    def refused(self, origin: Origin) -> bool:
        """If a type's own name is wrong, so are those of its members: they need no message."""
        return origin in self._reported
