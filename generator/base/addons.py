"""The parts of the runtime that are written only when asked for.

The command, the CMake package and the tests all read this table. The add-on NAME is
runtime/ref_NAME.h, runtime/ref_NAME.c and runtime/ref/addons/NAME/.
"""

from typing import NamedTuple


class Library(NamedTuple):
    """Someone else's library, and how to find it."""

    title: str  # its first word names CMake's variables, such as REFGEN_LUA_LIBRARY
    header: str
    # Of the library, and of its header's folder, on various systems. The first is pkg-config's.
    names: tuple[str, ...]
    debian: str
    # For CMake: a pattern that the header must match. Its last group ends the library's name.
    version: str = ""


class Addon(NamedTuple):
    summary: str
    library: Library | None = None
    needs: tuple[str, ...] = ("values",)  # parts, and other add-ons


ADDONS = {
    "json": Addon("reads and writes objects"),
    "reflect": Addon("reads, changes and compares objects by the schema's names"),
    "history": Addon("records edits, for undo, observers and streams", needs=("json",)),
    "lua": Addon(
        "lets scripts use objects, with no binding",
        library=Library(
            "Lua 5.4 or 5.5",
            "lua.h",
            ("lua5.4", "lua-5.4", "lua54", "lua5.5", "lua-5.5", "lua55", "lua"),
            "liblua5.4-dev",
            version="define LUA_VERSION_(NUM[ \t]+50|MINOR_N[ \t]+)([45])",
        ),
    ),
    "plist": Addon(
        "reads property lists as standard values",
        library=Library("Expat", "expat.h", ("expat", "libexpat"), "libexpat1-dev"),
    ),
}
