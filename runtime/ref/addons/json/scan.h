/* Finds the way through a text without judging it: spaces, comments, and the ends of values. */
#ifndef REF__JSON_SCAN_H
#define REF__JSON_SCAN_H

#include "numbers.h"

static inline bool is_json_space(char character) {
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

/* The end of the comment that starts at a slash, or that slash if it starts none. */
static const char *skip_comment(const JsonCall *call, const char *slash) {
    char second = peek(call, slash + 1);
    if (!(call->flags & REF_JSON_COMMENTS) || (second != '/' && second != '*')) {
        return slash;
    }
    const char *at = slash + 2;
    for (char character; (character = peek(call, at)); at++) {
        if (second == '/' && (character == '\n' || character == '\r')) {
            break;
        }
        if (second == '*' && character == '*' && peek(call, at + 1) == '/') {
            return at + 2;
        }
    }
    return second == '/' ? at : slash;
}

OUT_OF_LINE static const char *skip_much_space(const JsonCall *call, const char *at) {
    for (const char *start = NULL; at != start;) {
        for (unsigned others = 0; !others && call->end - at >= 16;) {
            Block byte = BLOCK_AT(at);
            others = BLOCK_BITS((byte == ' ') | (byte == '\n') | (byte == '\t')) ^ 0xFFFF;
            at += others ? __builtin_ctz(others) : 16;
        }
        start = at;
        char next = peek(call, at);
        at = next == '/' ? skip_comment(call, at) : at + is_json_space(next);
    }
    return at;
}

REF__ALWAYS_INLINE const char *skip_space(const JsonCall *call, const char *at) {
    if (has_room(call, at)) {
        if (*at > ' ' && *at != '/') {
            return at;
        }
        if (*at == ' ' && at[1] > ' ' && at[1] != '/') {
            return at + 1;
        }
    }
    return skip_much_space(call, at);
}

/* From an opening quote to just after its partner, or to the end. */
static inline const char *skip_string(const JsonCall *call, const char *at) {
    for (at++; at < call->end;) {
        if (call->end - at >= 16) {
            unsigned stops = BLOCK_BITS((BLOCK_AT(at) == '"') | (BLOCK_AT(at) == '\\'));
            at += stops ? __builtin_ctz(stops) : 15;
        }
        if (*at++ == '"') {
            break;
        }
        at += at[-1] == '\\' && at < call->end;
    }
    return at;
}

/* The next bracket that is in no string or comment, or the end. It counts the keys on the way. */
static inline const char *next_bracket(const JsonCall *call, const char *at, size_t *keys) {
    while (at < call->end) {
        if (call->end - at >= 16) {
            Block byte = BLOCK_AT(at);
            Block folded = byte | 0x20;
            unsigned stops =
                BLOCK_BITS((folded == '{') | (folded == '}') | (byte == '"') | (byte == '/'));
            at += stops ? __builtin_ctz(stops) : 15;
        }
        if ((*at | 0x20) == '{' || (*at | 0x20) == '}') {
            break;
        }
        const char *after = *at == '"'   ? skip_string(call, at)
                            : *at == '/' ? skip_comment(call, at)
                                         : at;
        *keys += *at == '"' && peek(call, skip_space(call, after)) == ':';
        at = after > at ? after : *at == '/' ? call->end : at + 1;
    }
    return at;
}

static inline bool is_word_at(const JsonCall *call, const char *at, const char *word) {
    return (size_t)(call->end - at) >= strlen(word) && memcmp(at, word, strlen(word)) == 0;
}

static inline bool is_null_at(const JsonCall *call, const char *at) {
    return peek(call, at) == 'n' && is_word_at(call, at, "null");
}

/* The Token bits of a value. Whatever is no other value is taken for a number. */
static unsigned token_at(const JsonCall *call, const char *at) {
    switch (peek(call, at)) {
    case '{':
        return TOKEN_OBJECT;
    case '[':
        return TOKEN_ARRAY;
    case '"':
        return TOKEN_STRING;
    case 'n':
        return TOKEN_NULL;
    case 't':
    case 'f':
        return TOKEN_BOOL;
    default:
        while (is_digit(peek(call, at)) || peek(call, at) == '-') {
            at++;
        }
        bool is_real = peek(call, at) == '.' || (peek(call, at) | 0x20) == 'e';
        return is_real ? TOKEN_NUMBER | TOKEN_REAL : TOKEN_NUMBER;
    }
}

#endif
