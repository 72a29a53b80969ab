"""Names, text and numbers that are legal in a schema and likely to break C."""

# ruff: noqa: SIM905

MEMBER_NAMES = """
    class int errno linux unix self create new delete this template operator namespace default
    switch bool true NULL EOF stdin stdout assert major minor index read write time signal
    st_mtime sa_handler s6_addr I complex noreturn and not restrict typeof _ __ _x _X __x x_ x__
    _Bool __attribute__ __LINE__ value values key item object source copy clone context cursor
    filled length count size size_t uint8_t int32_t FILE ref ref_retain Ref REF RefWeak ref__base
    m_x has_x arg_self name type parent on no y null state fail skip test_malloc will_return
    call function target free_context bound none case emit
    x X camelCase UPPER_CASE a b i result expected
""".split()

TYPE_NAMES = """
    Node HTTPServer Vec2 Vec3D X T Self Object Value Item Class List Map Set Key Copy Clone Source
    Visitor Context Type Field Test State Fixture Sample Assert Mock String Integer Bool Float
    Array Int New Delete Reference Refund As Get Timer File Signal lower snake_case UPPER_CASE
    Case Call Callback Emit Hit Relay Shape Solid Target Union
    Trailing_ Two__Bars A1 ATypeWithANameThatGoesOnForLongEnoughToNeedSeveralLinesWhereItIsUsed
""".split()

PREFIXES = ["Sc", "GL", "app", "My_", "X", "Http2", "Reflex"]

MODULE_NAMES = ["game_world", "UI", "HTTPCore", "m", "Tail_"]

FILE_STEMS = ["scene", "game-assets", "Model", "level_2", "a", "class", "my.types", "two words"]

ENUM_VALUES = [
    *"normal pre-multiplied 1st 2 on no null true NULL default max é a.b */ ??/ %s \\ x_".split(),
    *['say "hi"', "two words", "line\nbreak", "日本語", ""],
]

TEXT_PIECES = [
    *r"""*/ /* // ??/ ??= ??' \ \\ \x41 \u00e9 " ' %s %n {{ }} {% {# #endif @file \param""".split(),
    *["\n", "\n\n", "\r", "\r\n", "\t", "\\\n", "??/\n", "*\\\n/", "\x01", "\x1b", "\x7f", "\x0c"],
    *["\x85", "\u2028", "\u202e", "\u2066", "\ufeff", "é", "éa1", "日本語", "😀", " ", "  "],
    *["/", "*", "?", "7", "f", "plain words", "w" * 120],
]

REALS = ["0", "-0.0", "1", "0.1", "-2.5", "1e3", "1e-30", "3.4e38", "16777217", ".nan", "-.inf"]
DOUBLES = [*REALS, "1.7976931348623157e308", "5e-324", "9007199254740993"]


def text(random, nul=False):
    pieces = [*TEXT_PIECES, "\0", "\0001"] if nul else TEXT_PIECES
    if random.random() < 0.02:
        return random.choice(pieces) * 4100  # past the longest literal that C promises
    return "".join(random.choices(pieces, k=random.randint(0, 6)))
