/* UTF-8 and JSON's escapes, a character at a time. No public header may include this. */
#ifndef REF__CHARACTERS_H
#define REF__CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The length of the first character, or 0 if that is not UTF-8. It reads nothing past a NUL. */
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

/* Negative if it is no such digit. */
static inline int32_t hex_value(char digit) {
    static const int8_t values[256] = {
        ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
        12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16};
    return values[(uint8_t)digit] - 1;
}

/* The number in the `\uXXXX` at `at`, or -1. */
static inline int32_t code_unit_at(const char *at, const char *end) {
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u') {
        return -1;
    }
    int32_t a = hex_value(at[2]);
    int32_t b = hex_value(at[3]);
    int32_t c = hex_value(at[4]);
    int32_t d = hex_value(at[5]);
    return (a | b | c | d) < 0 ? -1 : a << 12 | b << 8 | c << 4 | d;
}

/* Gives the end of the escape at `at`, or NULL. The character's bytes are the word's lowest. */
static inline const char *read_escape(const char *at, const char *end, uint64_t *word,
                                      size_t *length) {
    static const uint8_t meanings[256] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                          ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
    *length = 1;
    if (end - at >= 2 && (*word = meanings[(uint8_t)at[1]])) {
        return at + 2;
    }
    int32_t unit = code_unit_at(at, end);
    uint32_t code = (uint32_t)unit;
    if (unit < 0x80) {
        *word = code;
    } else if (unit < 0x800) {
        *length = 2;
        *word = 0x80C0 | code >> 6 | (code & 63) << 8;
    } else if (unit < 0xD800 || unit > 0xDFFF) {
        *length = 3;
        *word = 0x8080E0 | code >> 12 | (code >> 6 & 63) << 8 | (code & 63) << 16;
    } else {
        int32_t second = unit < 0xDC00 ? code_unit_at(at + 6, end) : -1;
        code = 0x10000 + ((code & 1023) << 10 | ((uint32_t)second & 1023));
        *length = 4;
        *word = 0x808080F0 | code >> 18 | (code >> 12 & 63) << 8 | (code >> 6 & 63) << 16 |
                (code & 63) << 24;
        return second >= 0xDC00 && second <= 0xDFFF ? at + 12 : NULL;
    }
    return unit < 0 ? NULL : at + 6;
}

#endif
