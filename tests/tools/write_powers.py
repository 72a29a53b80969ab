"""Print runtime/ref/addons/json/powers.h."""

from fractions import Fraction

LOWEST, HIGHEST = -326, 324


def leading_bits(exponent):
    power = Fraction(10) ** exponent
    scaled = int(power * 2**1300)
    return scaled >> (scaled.bit_length() - 128)


def header():
    entries = [
        "{{0x{:016X}, 0x{:016X}}},".format(*divmod(leading_bits(exponent), 2**64))
        for exponent in range(LOWEST, HIGHEST + 1)
    ]
    rows = [f"    {' '.join(entries[i : i + 2])}" for i in range(0, len(entries), 2)]
    lines = [
        "/* The first 128 bits of each power of ten, rounded down. Computed, not to be edited. */",
        "",
        f"#define LOWEST_POWER ({LOWEST})",
        f"#define HIGHEST_POWER {HIGHEST}",
        "",
        "static const Wide powers_of_ten[] = {",
        *rows,
        "};",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(header(), end="")
