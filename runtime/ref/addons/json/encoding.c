/* UTF-8, JSON's escapes and base64. */

/* The length of the character that `text` starts with, or 0 if that is not UTF-8. */
static size_t utf8_length(const char *text, size_t size) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF7 || length > size) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

#define ESCAPE_SIZE sizeof "\\u0000"

/* For a quote, a backslash or a control character. */
static void escape_character(char escape[ESCAPE_SIZE], uint8_t byte) {
    static const char special[] = "\"\\\b\f\n\r\t";
    const char *found = memchr(special, byte, sizeof special - 1);
    if (found) {
        snprintf(escape, ESCAPE_SIZE, "\\%c", "\"\\bfnrt"[found - special]);
    } else {
        snprintf(escape, ESCAPE_SIZE, "\\u%04x", byte);
    }
}

static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* Writes four characters for every three bytes or part of three, and gives their number. */
static size_t base64_encode(char *text, const uint8_t *bytes, size_t size) {
    size_t length = 0;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = 0;
        for (size_t j = 0; j < 3; j++) {
            group = group << 8 | (i + j < size ? bytes[i + j] : 0U);
        }
        for (size_t j = 0; j < 4; j++) {
            text[length++] = i + j <= size ? base64_digits[group >> (18 - 6 * j) & 63] : '=';
        }
    }
    return length;
}

static int base64_value(char digit) {
    if (digit >= 'A' && digit <= 'Z') {
        return digit - 'A';
    }
    if (digit >= 'a' && digit <= 'z') {
        return digit - 'a' + 26;
    }
    if (digit >= '0' && digit <= '9') {
        return digit - '0' + 52;
    }
    return digit == '+' ? 62 : digit == '/' ? 63 : -1;
}

/*
 * Writes at most `length` bytes and gives their number, or -1. Line breaks are passed over.
 * Padding is required, as without it text that was cut short would look whole.
 */
static ptrdiff_t base64_decode(char *bytes, const char *text, size_t length) {
    ptrdiff_t size = 0;
    size_t digits = 0;
    size_t padding = 0;
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        int value = base64_value(text[i]);
        if (value >= 0 && !padding) {
            bits = bits << 6 | (uint32_t)value;
            if (digits++ % 4) {
                bytes[size++] = (char)(bits >> (digits * 6 % 8));
            }
        } else if (text[i] == '=') {
            padding++;
        } else if (text[i] != '\n' && text[i] != '\r') {
            return -1;
        }
    }
    return padding <= 2 && (digits + padding) % 4 == 0 ? size : -1;
}
