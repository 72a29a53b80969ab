/*
 * What is JSON. The reader passes over ignored values with this, and when it fails for any reason,
 * this goes over the whole text: so only here is a mistake of syntax explained.
 */
#ifndef REF__JSON_SYNTAX_H
#define REF__JSON_SYNTAX_H

#include "message.h"

/* Strings, keys and commas. Their failures get a better message from check_document(). */

COLD static void *malformed(JsonCall *call, const char *at) {
    return refuse(call, at, "this is not JSON");
}

/* Returns the end of the string whose contents start at `start`. They are in the scratch if they
 * fit.
 */
static const char *unescape_to_scratch(JsonCall *call, const char *start, size_t *length) {
    enum { USUAL_ROOM = 4096 };
    if (!call->scratch.capacity && !ref__buffer_reserve(&call->scratch, USUAL_ROOM)) {
        return out_of_memory(call);
    }
    const char *stop =
        unescape(start, call->end, call->scratch.data, call->scratch.capacity, length);
    return peek(call, stop) == '"' ? stop + 1 : malformed(call, start - 1);
}

OUT_OF_LINE static const char *read_escaped_span(JsonCall *call, const char *start,
                                                 JsonSpan *span) {
    const char *after = unescape_to_scratch(call, start, &span->length);
    if (after && span->length > call->scratch.capacity) {
        after = ref__buffer_reserve(&call->scratch, span->length)
                    ? unescape_to_scratch(call, start, &span->length)
                    : out_of_memory(call);
    }
    span->data = call->scratch.data;
    return after;
}

/* The span lasts until the next string is read. */
static inline const char *read_span(JsonCall *call, const char *at, JsonSpan *span) {
    if (peek(call, at) != '"') {
        return refuse_kind(call, at, "a string");
    }
    const char *stop = skip_plain(++at, call->end);
    *span = (JsonSpan){at, (size_t)(stop - at)};
    return peek(call, stop) == '"' ? stop + 1 : read_escaped_span(call, at, span);
}

static inline bool has_nul(const JsonCall *call, JsonSpan span) {
    return span.data == call->scratch.data && memchr(span.data, '\0', span.length);
}

/* Returns the start of the key's value. */
static inline const char *read_key(JsonCall *call, const char *at, JsonSpan *key) {
    const char *after = read_span(call, at, key);
    after = after ? skip_space(call, after) : NULL;
    if (after && (peek(call, after) != ':' || has_nul(call, *key))) {
        return malformed(call, at);
    }
    return after ? skip_space(call, after + 1) : NULL;
}

/* From an opening bracket or a value to the next item or to the `closer`, which is in the text. */
REF__ALWAYS_INLINE const char *next_item(JsonCall *call, const char *at, char closer,
                                         bool is_first) {
    if (has_room(call, at)) { /* the usual ways, in which a key or a number follows */
        if (*at == closer) {
            return at;
        }
        const char *next = at[1] == ' ' ? at + 2 : at + 1;
        if (REF__LIKELY((*at == ',' || is_first) && (*next == '"' || is_digit(*next)))) {
            return next;
        }
    }
    if (!is_first && !REF__LIKELY(peek(call, at) == ',')) {
        at = skip_space(call, at);
        if (peek(call, at) != ',') {
            return peek(call, at) == closer ? at : malformed(call, at);
        }
    }
    at = skip_space(call, at + 1);
    bool is_due = at < call->end && (*at != closer || is_first || call->flags & REF_JSON_COMMENTS);
    return REF__LIKELY(is_due) ? at : malformed(call, at);
}

/* Keys that no field takes, kept so as to find one that comes twice. Each is one word. */

#define KEY_PLACE_BITS 40 /* its offset in the text, under its hash */

static bool remember_key(JsonCall *call, Ref__Buffer *keys, const char *at, JsonSpan key) {
    uint64_t word =
        ref__hash_bytes(key.data, key.length) << KEY_PLACE_BITS | (uint64_t)(at - call->text);
    return ref__buffer_push(keys, &word, sizeof word) || out_of_memory(call);
}

static const char *place_of_key(const JsonCall *call, uint64_t word) {
    return call->text + (word & ((UINT64_C(1) << KEY_PLACE_BITS) - 1));
}

/* The next byte of a sound string, or -1 at its end. `pending` holds the rest of an escape. */
static int next_byte(const JsonCall *call, const char **at, uint64_t *pending) {
    if (!(*pending >>= 8) && **at == '"') {
        return -1;
    }
    if (!*pending && **at == '\\') {
        *at = read_escape(*at, call->end, pending, &(size_t){0});
    } else if (!*pending) {
        *pending = (uint8_t) * (*at)++;
    }
    return (uint8_t)*pending;
}

static bool same_key(const JsonCall *call, uint64_t first, uint64_t second) {
    if ((first ^ second) >> KEY_PLACE_BITS) {
        return false;
    }
    const char *places[] = {place_of_key(call, first) + 1, place_of_key(call, second) + 1};
    uint64_t pending[2] = {0};
    for (int byte;
         (byte = next_byte(call, places, pending)) == next_byte(call, places + 1, pending + 1);) {
        if (byte < 0) {
            return true;
        }
    }
    return false;
}

/* Refuses the first key, from word number `first` on, that repeats one. Forgets them all. */
static bool check_distinct(JsonCall *call, Ref__Buffer *keys, size_t first) {
    size_t count = REF__BUFFER_COUNT(*keys, uint64_t) - first;
    keys->length = first * sizeof(uint64_t);
    if (count < 2) {
        return true;
    }
    const uint64_t *words = (const uint64_t *)keys->data + first;
    size_t size = count + (count / 2);
    uint32_t *buckets = count < INT32_MAX ? ref__allocate(size * sizeof *buckets) : NULL;
    if (!buckets) {
        return out_of_memory(call);
    }
    memset(buckets, 0, size * sizeof *buckets);
    const char *repeat = NULL;
    for (uint32_t i = 0; !repeat && i < count; i++) {
        size_t bucket = (size_t)((words[i] >> KEY_PLACE_BITS) * size >> (64 - KEY_PLACE_BITS));
        while (buckets[bucket] && !same_key(call, words[i], words[buckets[bucket] - 1])) {
            bucket = bucket + 1 < size ? bucket + 1 : 0;
        }
        repeat = buckets[bucket] ? place_of_key(call, words[i]) : NULL;
        buckets[bucket] = i + 1;
    }
    ref__free(buckets, size * sizeof *buckets);
    const char *after = repeat ? skip_string(call, repeat) : NULL;
    return !repeat || refuse(with_line(call, after), NULL, "duplicate object key %s",
                             excerpt_between(repeat, after).text);
}

/* Tokens. A mistake is placed at the last character that had to be read to see it. */

static const char *refuse_byte(JsonCall *call, const char *at) {
    if (!*at) {
        return refuse(with_line(call, at + 1), NULL, "a NUL byte, so this is not JSON in UTF-8");
    }
    return refuse(with_line(call, at + 1), NULL, "the text is not UTF-8: byte 0x%02x",
                  (uint8_t)*at);
}

static bool is_bad_byte(const JsonCall *call, const char *at) {
    return at < call->end && (!*at || !utf8_length(at, (size_t)(call->end - at)));
}

/* `stop` is where unescape() gave up. */
COLD static const char *refuse_string(JsonCall *call, const char *stop, const char *after) {
    const char *at = stop;
    if (peek(call, stop) == '\\') {
        if (code_unit_at(stop, call->end) >= 0) {
            return refuse(with_line(call, after), NULL, "%.6s is half of a surrogate pair", stop);
        }
        for (at++; at == stop + 1 ? peek(call, at) == 'u' : hex_value(peek(call, at)) >= 0;) {
            at++;
        }
    }
    if (at == call->end) {
        return refuse(with_line(call, at), NULL, "the text ends inside a string");
    }
    if (is_bad_byte(call, at)) {
        return refuse_byte(call, at);
    }
    if (at == stop) {
        return refuse(with_line(call, at), NULL, "a string holds the control character %c", *at);
    }
    at += utf8_length(at, (size_t)(call->end - at));
    return refuse(with_line(call, at), NULL, "%s is not an escape; write a backslash as \\\\",
                  excerpt_between(stop, at).text);
}

static const char *check_string(JsonCall *call, const char *at) {
    const char *stop = unescape(at + 1, call->end, NULL, 0, &(size_t){0});
    return peek(call, stop) == '"' ? stop + 1 : refuse_string(call, stop, skip_string(call, at));
}

static const char *skip_letters(const JsonCall *call, const char *at) {
    while ((uint8_t)((peek(call, at) | 0x20) - 'a') < 26) {
        at++;
    }
    return at;
}

/* What people write that is not JSON, by how it starts. */
static const struct {
    const char *start;
    const char *reason;
} common_mistakes[] = {
    {"NaN", "JSON has no NaN"},
    {"Infinity", "JSON has no Infinity"},
    {"-Infinity", "JSON has no -Infinity"},
    {"'", "JSON's strings and keys have double quotes, not single ones"},
    {"#", "JSON has no comments, and REF_JSON_COMMENTS allows only // and /* */"},
    {"<<<<<<<", "this is the marker of a merge conflict"},
    {"=======", "this is the marker of a merge conflict"},
    {">>>>>>>", "this is the marker of a merge conflict"},
    {"<", "this is XML or HTML, not JSON"},
    {"version https://git-lfs", "this is a Git LFS pointer, not the file that it stands for"},
};

/* For a character that is not ASCII, which may be invisible or look like one that is. */
static const char *refuse_character(JsonCall *call, const char *at, const char *expected) {
    size_t length = utf8_length(at, (size_t)(call->end - at));
    unsigned long code = (uint8_t)*at & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | ((uint8_t)at[i] & 0x3FU);
    }
    return refuse(with_line(call, at + 1), NULL, "expected %s, not '%.*s' (U+%04lX)", expected,
                  (int)length, at, code);
}

COLD static const char *refuse_token(JsonCall *call, const char *at, const char *expected) {
    if (at == call->end) {
        return refuse(with_line(call, at), NULL, "expected %s, but the text ends", expected);
    }
    if (is_bad_byte(call, at) || *at & 0x80) {
        return is_bad_byte(call, at) ? refuse_byte(call, at) : refuse_character(call, at, expected);
    }
    if (is_word_at(call, at, "/*") || is_word_at(call, at, "//")) {
        return refuse(with_line(call, at + 1), NULL,
                      call->flags & REF_JSON_COMMENTS
                          ? "this comment is not closed"
                          : "JSON has no comments; REF_JSON_COMMENTS allows them");
    }
    for (size_t i = 0; i < sizeof common_mistakes / sizeof *common_mistakes; i++) {
        if (is_word_at(call, at, common_mistakes[i].start)) {
            return refuse(with_line(call, at + 1), NULL, "%s", common_mistakes[i].reason);
        }
    }
    const char *digit = at + (*at == '-');
    if (peek(call, digit) == '0' && is_digit(peek(call, digit + 1))) {
        return refuse(with_line(call, digit + 1), NULL, "a number cannot have a leading zero");
    }
    JsonNumber number;
    scan_number(at, call->end, &number);
    const char *after = *at == '"' ? check_string(call, at) : skip_letters(call, number.end);
    after = after == at ? at + 1 : after;
    return after ? refuse(with_line(call, after), NULL, "expected %s, not '%s'", expected,
                          excerpt_between(at, after).text)
                 : NULL;
}

static const char *check_scalar(JsonCall *call, const char *at) {
    if (peek(call, at) == '"') {
        return check_string(call, at);
    }
    JsonNumber number;
    if (scan_number(at, call->end, &number)) {
        return number.end;
    }
    JsonSpan word = {at, (size_t)(skip_letters(call, at) - at)};
    bool is_known = same_span(word, span_of("null")) || same_span(word, span_of("true")) ||
                    same_span(word, span_of("false"));
    return is_known ? at + word.length : refuse_token(call, at, "a value");
}

/* Values */

typedef struct JsonChecker {
    JsonCall *call;
    /* For each open array or object: the `first` and `closer` of the one around, then its keys. */
    Ref__Buffer *words;
    size_t first; /* the index of the innermost one's first key */
    char closer;  /* its bracket, or NUL outside them all */
    size_t depth;
} JsonChecker;

static const char *check_key(JsonChecker *checker, const char *at) {
    JsonCall *call = checker->call;
    const char *after = peek(call, at) == '"' ? check_string(call, at)
                                              : refuse_token(call, at, "a key in double quotes");
    JsonSpan key;
    if (!after || !read_span(call, at, &key)) {
        return NULL;
    }
    if (has_nul(call, key)) {
        return refuse(with_line(call, after), NULL, "NUL cannot be part of a key");
    }
    if (!remember_key(call, checker->words, at, key)) {
        return NULL;
    }
    after = skip_space(call, after);
    return peek(call, after) == ':' ? skip_space(call, after + 1)
                                    : refuse_token(call, after, "':'");
}

static const char *check_open(JsonChecker *checker, const char *at) {
    if (checker->depth++ == MAX_NESTING) {
        return refuse_nesting(checker->call, at);
    }
    uint64_t outer = (uint64_t)checker->first << 8 | (uint8_t)checker->closer;
    if (!ref__buffer_push(checker->words, &outer, sizeof outer)) {
        return out_of_memory(checker->call);
    }
    checker->first = REF__BUFFER_COUNT(*checker->words, uint64_t);
    checker->closer = *at == '[' ? ']' : '}';
    return at + 1;
}

static bool check_close(JsonChecker *checker) {
    bool is_distinct = check_distinct(checker->call, checker->words, checker->first);
    uint64_t outer = ((uint64_t *)checker->words->data)[checker->first - 1];
    checker->words->length -= sizeof outer;
    checker->first = (size_t)(outer >> 8);
    checker->closer = (char)(outer & 0x7F);
    checker->depth--;
    return is_distinct;
}

/* From the end of a value or an opening bracket to the next value, or out of the last bracket. */
static const char *check_between(JsonChecker *checker, const char *at, bool is_first) {
    JsonCall *call = checker->call;
    for (; at && checker->closer; is_first = false) {
        at = skip_space(call, at);
        bool has_comma = !is_first && peek(call, at) == ',';
        at = has_comma ? skip_space(call, at + 1) : at;
        if (peek(call, at) != checker->closer) {
            if (!has_comma && !is_first) {
                return refuse_token(call, at, checker->closer == ']' ? "',' or ']'" : "',' or '}'");
            }
            return checker->closer == '}' ? check_key(checker, at) : at;
        }
        if (has_comma && !(call->flags & REF_JSON_COMMENTS)) {
            return refuse(
                with_line(call, at + 1), NULL,
                "JSON has no comma before a closing bracket; REF_JSON_COMMENTS allows it");
        }
        at = check_close(checker) ? at + 1 : NULL;
    }
    return at;
}

/* Returns the end of the value, which has `depth` brackets around it. */
static const char *check_value(JsonCall *call, Ref__Buffer *words, const char *at, size_t depth) {
    JsonChecker checker = {.call = call, .words = words, .depth = depth};
    do {
        bool opens = peek(call, at) == '[' || peek(call, at) == '{';
        at = check_between(&checker, opens ? check_open(&checker, at) : check_scalar(call, at),
                           opens);
    } while (at && checker.closer);
    while (checker.closer && !call->is_fatal) {
        check_close(&checker); /* a repeated key came before the mistake */
    }
    return at;
}

/* Names what the text is, if its first bytes show that it is not UTF-8. Otherwise NULL. */
static const char *other_encoding(const JsonCall *call) {
    const char *at = call->text;
    size_t size = (size_t)(call->end - at);
    if (size >= 4 && ((!at[0] && !at[1] && at[3]) ||
                      (at[0] && !at[2] && !at[3] && (!at[1] || at[1] == '\xFE')))) {
        return "UTF-32";
    }
    bool has_order_mark = is_word_at(call, at, "\xFF\xFE") || is_word_at(call, at, "\xFE\xFF");
    if (has_order_mark || (size >= 4 && !at[0] != !at[1] && !at[0] == !at[2])) {
        return "UTF-16";
    }
    return is_word_at(call, at, "\x1F\x8B") ? "compressed with gzip" : NULL;
}

/* Replaces the call's message if the text is not JSON. */
COLD static void check_document(JsonCall *call) {
    const char *encoding = other_encoding(call);
    if (encoding) {
        refuse(with_line(call, call->text), NULL, "the text is %s; save it as UTF-8", encoding);
        return;
    }
    Ref__Buffer words = {0};
    const char *at = memchr(call->text, '\0', (size_t)(call->end - call->text));
    at = at ? refuse_byte(call, at) : check_value(call, &words, skip_space(call, call->text), 0);
    at = at ? skip_space(call, at) : call->end;
    if ((peek(call, at) | 0x20) == '{') {
        refuse(with_line(call, at + 1), NULL,
               "a second value follows the first; for JSON Lines, read each line by itself");
    } else if (at < call->end) {
        refuse_token(call, at, "the end of the text");
    }
    ref__buffer_free(&words);
}

#endif
