"""Print the rows of the large table in runtime/ref/inspect/powers.c."""

from fractions import Fraction

LOWEST, HIGHEST = -326, 324


def leading_bits(exponent):
    power = Fraction(10) ** exponent
    scaled = int(power * 2**1300)
    return scaled >> (scaled.bit_length() - 128)


def rows():
    entries = [
        "{{0x{:016X}, 0x{:016X}}},".format(*divmod(leading_bits(exponent), 2**64))
        for exponent in range(LOWEST, HIGHEST + 1)
    ]
    return "".join(f"    {' '.join(entries[i : i + 2])}\n" for i in range(0, len(entries), 2))


if __name__ == "__main__":
    print(rows(), end="")
