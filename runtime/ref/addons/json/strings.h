/* The text of strings, many bytes at a time, and base64. */
#ifndef REF__JSON_STRINGS_H
#define REF__JSON_STRINGS_H

#include "../../port/words.h"
#include "../characters.h"
#include "call.h"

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

/* Writes the escape for a quote, a backslash or a control character, and returns its end. */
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

/*
 * Decodes a string from after its opening quote, and returns where it stopped: at the closing quote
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

/* Writes four characters for every three bytes or part of three, and returns their number. */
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
 * Returns the number of bytes, or -1, and writes them unless `bytes` is NULL. Skips line breaks.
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

#endif
