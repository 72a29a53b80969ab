"""The names that C, C++, the system's headers and cmocka have taken."""

from functools import cache
from pathlib import Path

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
