"""How a schema's names are spelled in C, and which spellings are taken."""

import re
from functools import cache
from pathlib import Path

from ..model import Declaration, EnumValue, ExternType, Module, Type, spelling

KEYWORDS = frozenset(
    """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict
    return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using
    virtual void volatile wchar_t while xor xor_eq
    """.split()  # noqa: SIM905
)

# What cmocka.h takes, and the generated tests cannot move out of the way.
CMOCKA = {
    **dict.fromkeys(
        """
        CMFixtureFunction CMUnitTest CMUnitTestFunction CM_OUTPUT_STDOUT CM_OUTPUT_SUBUNIT
        CM_OUTPUT_TAP CM_OUTPUT_XML UNIT_TEST_FUNCTION_TYPE_GROUP_SETUP
        UNIT_TEST_FUNCTION_TYPE_GROUP_TEARDOWN UNIT_TEST_FUNCTION_TYPE_SETUP
        UNIT_TEST_FUNCTION_TYPE_TEARDOWN UNIT_TEST_FUNCTION_TYPE_TEST cm_message_output
        global_expect_assert_env global_expecting_assert global_last_failed_assert vprint_error
        vprint_message
        """.split(),  # noqa: SIM905
        "name",
    ),
    **dict.fromkeys(
        """
        DoublePrintfFormat FloatPrintfFormat LargestIntegralType LargestIntegralTypePrintfFormat
        LargestIntegralTypePrintfFormatDecimal WILL_RETURN_ALWAYS WILL_RETURN_ONCE
        """.split(),  # noqa: SIM905
        "macro",
    ),
}

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])")
_NOT_ALPHANUMERIC = re.compile(r"[^A-Za-z0-9]")
# What a member cannot be called: the compiler's own words and the runtime's macros, and in C++
# a type that another member may have.
_UNUSABLE_MEMBER = re.compile(r"_[A-Z_]|REF_|u?int(8|16|32|64)_t$")


def _listed(file_name: str) -> list[str]:
    return Path(__file__).with_name(file_name).read_text(encoding="ascii").split()


@cache
def system_names() -> dict[str, str]:
    """What libc, POSIX and cmocka declare, each with its kind: `macro` or `name`."""
    words = _listed("system_names.txt")
    return dict(zip(words[::2], words[1::2], strict=True)) | CMOCKA


@cache
def system_headers() -> frozenset[str]:
    return frozenset(_listed("system_headers.txt"))


@cache
def snake(name: str) -> str:
    """`HTTPServer` gives `http_server`, and `Vec2` gives `vec2`."""
    return _WORD_START.sub("_", name).lower()


def function_prefix(module: Module) -> str:
    return snake(module.prefix).rstrip("_") + "_" if module.prefix else ""


def type_name(declaration: Declaration) -> str:
    return declaration.module.prefix + declaration.name


def c_name(declaration: Declaration) -> str:
    return declaration.spelling if isinstance(declaration, ExternType) else type_name(declaration)


def c_spelling(type_: Type) -> str:
    """The type as a schema writes it, but with the names that C knows."""
    return spelling(type_, c_name)


def stem(declaration: Declaration) -> str:
    """What the declaration's functions start with."""
    return function_prefix(declaration.module) + snake(declaration.name)


def upcast(declaration: Declaration) -> str:
    return f"{function_prefix(declaration.module)}as_{snake(declaration.name)}"


def class_object(declaration: Declaration) -> str:
    return f"ref__class_{type_name(declaration)}"


def emitter(callback: Declaration) -> str:
    """The function behind every signal of a callback type."""
    return f"ref__emit_{type_name(callback)}"


def constant(value: EnumValue) -> str:
    return f"{stem(value.enum)}_{_NOT_ALPHANUMERIC.sub('_', value.name)}".upper()


def module_stem(module: Module) -> str:
    """What the C names of the module as a whole start with."""
    return snake(module.given_name) or file_stem(module)


def file_stem(module: Module) -> str:
    return _NOT_ALPHANUMERIC.sub("_", snake(module.name))


def pascal(words: str) -> str:
    return "".join(word.capitalize() for word in words.split("_"))


def struct_member(name: str) -> str:
    """Users type a struct's members, so a name changes only if it has to."""
    if name in KEYWORDS or system_names().get(name) == "macro" or _UNUSABLE_MEMBER.match(name):
        # Compilers use names that end in exactly two underscores.
        return name + ("__" if name.endswith("_") and not name.endswith("__") else "_")
    return name


def declarator(spelling: str) -> str:
    """A type, ready to have a name written after it."""
    return spelling if spelling.endswith("*") else spelling + " "
