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

static inline bool needs_escape(uint8_t byte) {
    return byte < ' ' || byte == '"' || byte == '\\';
}

/* The bytes of a block that are wrong as UTF-8, given the three before it. As signed, 0x80 < 0. */
static inline unsigned utf8_faults(const char *at) {
    Block byte = BLOCK_AT(at);
    Block last = BLOCK_AT(at - 1);
    Block due = ((last & -0x40) == -0x40) | ((BLOCK_AT(at - 2) & -0x20) == -0x20) |
                ((BLOCK_AT(at - 3) & -0x10) == -0x10);
    Block unused = ((byte & -2) == -0x40) | ((byte > -0x0C) & (byte < 0));
    Block three = (last == -0x20) & (byte < -0x60);     /* E0 80: two bytes would do */
    Block surrogate = (last == -0x13) & (byte > -0x61); /* ED A0 */
    Block four = (last == -0x10) & (byte < -0x70);      /* F0 80: three would do */
    Block beyond = (last == -0x0C) & (byte > -0x71);    /* F4 90 */
    return BLOCK_BITS((due ^ (byte < -0x40)) | unused | three | surrogate | four | beyond);
}

static inline const char *skip_characters(const char *at, const char *until, const char *end) {
    for (size_t length = 1; length && at < until && !needs_escape((uint8_t)*at); at += length) {
        length = utf8_length(at, (size_t)(end - at));
    }
    return at;
}

OUT_OF_LINE static const char *skip_plain_utf8(const char *start, const char *end) {
    const char *at = skip_characters(start, end - start > 3 ? start + 3 : end, end);
    if (at - start < 3) {
        return at;
    }
    for (; end - at >= 16; at += 16) {
        Block byte = BLOCK_AT(at);
        unsigned faults = utf8_faults(at);
        unsigned stops = BLOCK_BITS((byte == '"') | (byte == '\\') | ((byte & -0x20) == 0));
        if (faults & (stops ^ (stops - 1))) {
            break;
        }
        if (stops) {
            return at + __builtin_ctz(stops);
        }
    }
    while ((*--at & 0xC0) == 0x80) {
    }
    return skip_characters(at, end, end);
}

/* A bit for each byte of a block that needs an escape, or is not ASCII. */
static inline unsigned special_bytes(const char *at) {
    return BLOCK_BITS((BLOCK_AT(at) == '"') | (BLOCK_AT(at) == '\\') | (BLOCK_AT(at) < ' '));
}

/* Passes over what a JSON string holds as it is: UTF-8 that needs no escape. */
REF__ALWAYS_INLINE const char *skip_plain(const char *at, const char *end) {
    for (; end - at >= 16; at += 16) {
        unsigned stops = special_bytes(at);
        if (stops) {
            at += __builtin_ctz(stops);
            return REF__LIKELY((uint8_t)*at < 0x80) ? at : skip_plain_utf8(at, end);
        }
    }
    return skip_plain_utf8(at, end);
}

#define ESCAPE_SIZE sizeof "\\u0000"

/* Writes the escape for a quote, a backslash or a control character, and gives its end. */
static inline char *write_escape(char *out, uint8_t byte) {
    static const char letters[128] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
                                      ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
    *out++ = '\\';
    if (letters[byte]) {
        *out++ = letters[byte];
        return out;
    }
    memcpy(out, (char[]){'u', '0', '0', (char)('0' + (byte >> 4)), "0123456789abcdef"[byte & 15]},
           5);
    return out + 5;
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

/*
 * Decodes a string from after its opening quote, and gives where it stopped: at the closing quote
 * if all is well. Like snprintf(), it counts the whole length even if there is no room for it.
 */
OUT_OF_LINE static const char *unescape(const char *at, const char *end, char *out, size_t room,
                                        size_t *length) {
    size_t used = 0;
    for (const char *next = at; next;) {
        at = skip_plain(next, end);
        size_t size = (size_t)(at - next);
        if (size <= 32 && used + 32 <= room && end - next >= 32) {
            memcpy(out + used, next, 32);
        } else if (size && used + size <= room) {
            memcpy(out + used, next, size);
        }
        used += size;
        next = NULL;
        for (uint64_t word; at < end && *at == '\\' && (next = read_escape(at, end, &word, &size));
             at = next) {
            if (used + sizeof word <= room) {
                word_store(out + used, word);
            } else if (used + size <= room) {
                word_store(&word, word);
                memcpy(out + used, &word, size);
            }
            used += size;
        }
    }
    *length = used;
    return at;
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
 * Gives the number of bytes, or -1, and writes them unless `bytes` is NULL. Skips line breaks.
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
            size += digits % 4 != 0;
            if (digits++ % 4 && bytes) {
                bytes[size - 1] = (char)(bits >> (digits * 6 % 8));
            }
        } else if (text[i] == '=') {
            padding++;
        } else if (text[i] != '\n' && text[i] != '\r') {
            return -1;
        }
    }
    return padding <= 2 && (digits + padding) % 4 == 0 ? size : -1;
}
