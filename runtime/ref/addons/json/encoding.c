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

/* Strings are taken two blocks at a time, with a bit for each byte. As signed, 0x80 is below 0. */
#define STRIDE 32
#define TAIL 40 /* a stride and a character */

static inline uint32_t special_bytes(const char *at) {
    return BLOCK_BITS((BLOCK_AT(at) == '"') | (BLOCK_AT(at) == '\\') | (BLOCK_AT(at) < ' '));
}

/* Those that need an escape, or are not ASCII. */
static inline uint32_t special_in_stride(const char *at) {
    return special_bytes(at) | special_bytes(at + 16) << 16;
}

/* Those that are not ASCII, and above `byte`. */
static inline uint32_t high_in_stride(const char *at, signed char byte) {
    return BLOCK_BITS((BLOCK_AT(at) > byte) & BLOCK_AT(at)) |
           BLOCK_BITS((BLOCK_AT(at + 16) > byte) & BLOCK_AT(at + 16)) << 16;
}

/* First bytes that are never used, or not with the byte that follows. */
static inline uint32_t false_starts(const char *at) {
    Block byte = BLOCK_AT(at);
    Block unused = ((byte & -2) == -0x40) | ((byte > -0x0C) & byte);
    /* E0 80 would fit two bytes, ED A0 is a surrogate; F0 80 would fit three, F4 90 is too high. */
    Block three = byte == (((Block)(BLOCK_AT(at + 1) > -0x61) & 0x0D) | -0x20);
    Block four = byte == (((Block)(BLOCK_AT(at + 1) > -0x71) & 0x04) | -0x10);
    return BLOCK_BITS(unused | three | four);
}

static inline const char *skip_characters(const char *at, const char *end) {
    for (size_t length = 1; length && at < end && !needs_escape((uint8_t)*at); at += length) {
        length = utf8_length(at, (size_t)(end - at));
    }
    return at;
}

/*
 * Passes over what a JSON string holds as it is, UTF-8 that needs no escape, but may stop at any
 * character in the last TAIL bytes. If it `copies`, it does so in whole strides.
 */
REF__ALWAYS_INLINE const char *copy_plain(char *out, const char *at, const char *end, bool copies) {
    uint64_t due = 0; /* bytes that must continue a character */
    bool is_wrong = false;
    for (const char *start = at; end - at > STRIDE; at += STRIDE) {
        uint32_t stops = special_in_stride(at);
        if (copies) {
            memcpy(out + (at - start), at, STRIDE);
            __builtin_prefetch(
                (const void *)((uintptr_t)at + 512)); /* strings made later lie there */
        }
        if (REF__LIKELY(!(stops | due))) {
            continue;
        }
        uint32_t high = BLOCK_BITS(BLOCK_AT(at)) | BLOCK_BITS(BLOCK_AT(at + 16)) << 16;
        stops &= ~high;
        uint32_t inside = stops ^ (stops - 1);
        if ((high & inside) | due) {
            uint64_t firsts = high_in_stride(at, -0x41);
            uint64_t next = due | firsts << 1 | (uint64_t)high_in_stride(at, -0x21) << 2 |
                            (uint64_t)high_in_stride(at, -0x11) << 3;
            if ((is_wrong =
                     ((next ^ high ^ firsts) | false_starts(at) | false_starts(at + 16) << 16) &
                     inside)) {
                break;
            }
            due = next >> STRIDE;
        }
        if (stops) {
            return at + __builtin_ctz(stops);
        }
    }
    while (due && (*--at & 0xC0) == 0x80) {
    }
    return is_wrong ? skip_characters(at, end) : at;
}

OUT_OF_LINE static const char *skip_much_plain(const char *at, const char *end) {
    return skip_characters(copy_plain(NULL, at, end, false), end);
}

/* The same, to the very end, and with no copy. */
REF__ALWAYS_INLINE const char *skip_plain(const char *at, const char *end) {
    uint32_t stops = end - at >= STRIDE ? special_in_stride(at) : 0;
    const char *stop = stops ? at + __builtin_ctz(stops) : NULL;
    return REF__LIKELY(stop && *stop == '"') ? stop : skip_much_plain(at, end);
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
        size_t size = used < room ? room - used : 0;
        const char *limit = size < (size_t)(end - next) ? next + size : end;
        at = size ? copy_plain(out + used, next, limit, true) : next;
        used += (size_t)(at - next);
        if (limit - at <= TAIL) {
            size = (size_t)(skip_plain(at, end) - at);
            if (size && used + size <= room) {
                memcpy(out + used, at, size);
            }
            at += size;
            used += size;
        }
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
