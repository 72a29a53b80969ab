/*
 * Looks through an object's keys before it is read, for a tag or for a graph's marks. The ends of
 * large values are kept, so that the objects inside them do not go over the same text again.
 */
#ifndef REF__JSON_LOOKAHEAD_H
#define REF__JSON_LOOKAHEAD_H

#include "syntax.h"

#define LARGE_VALUE 512 /* bytes, apart from those of the large values inside */

/* A place in the text, or a distance. */
typedef struct JsonExtent {
    size_t bytes;
    size_t keys;
} JsonExtent;

typedef struct JsonLookahead {
    Ref__Table *extents; /* of the large values, by the offsets of their starts */
    size_t until;        /* none starts from here on */
    size_t keys;         /* a running count of those that have been skipped */
    Ref__Buffer opened;
} JsonLookahead;

typedef struct JsonOpened {
    JsonExtent start;
    size_t spared; /* bytes in large values before it */
} JsonOpened;

static const Ref__Type extent_type = PLAIN_TYPE(JsonExtent);

/* From an opening bracket to just after its partner. */
static const char *skip_brackets(JsonCall *call, JsonLookahead *ahead, const char *at) {
    ahead->opened.length = 0;
    for (size_t spared = 0; (at = next_bracket(call, at, &ahead->keys)) < call->end;) {
        size_t offset = offset_of(call, at);
        bool opens = (*at++ | 0x20) == '{';
        JsonExtent *known = opens && offset < ahead->until ? lookup(ahead->extents, offset) : NULL;
        if (known) {
            spared += known->bytes;
            ahead->keys += known->keys;
            at += known->bytes - 1;
        } else if (opens && REF__BUFFER_COUNT(ahead->opened, JsonOpened) == MAX_NESTING) {
            break;
        } else if (opens) {
            JsonOpened opened = {{offset, ahead->keys}, spared};
            if (!ref__buffer_push(&ahead->opened, &opened, sizeof opened)) {
                return out_of_memory(call);
            }
        } else {
            const JsonOpened *opened = ref__buffer_last(&ahead->opened, sizeof *opened);
            JsonExtent extent = {offset + 1 - opened->start.bytes,
                                 ahead->keys - opened->start.keys};
            ahead->opened.length -= sizeof *opened;
            if (extent.bytes - (spared - opened->spared) >= LARGE_VALUE) {
                if (!(known = lookup_or_add(&ahead->extents, opened->start.bytes, &extent_type))) {
                    return out_of_memory(call);
                }
                *known = extent;
                ahead->until = offset >= ahead->until ? offset + 1 : ahead->until;
                spared = opened->spared + extent.bytes;
            }
        }
        if (!ahead->opened.length) {
            return at;
        }
    }
    call->is_fatal = true;
    return malformed(call, NULL);
}

/* Forgets the large values once the reader has passed them all, unless a trial may go back. */
static inline void forget_passed(const JsonCall *call, JsonLookahead *ahead, const char *at) {
    if (ahead->extents && offset_of(call, at) >= ahead->until && !call->trials) {
        ref__table_clear(&ahead->extents);
    }
}

/* Returns the end of a value. What is inside quotes or brackets is not judged. */
static const char *skip_value(JsonCall *call, JsonLookahead *ahead, const char *at) {
    if (peek(call, at) == '"') {
        return skip_string(call, at);
    }
    return (peek(call, at) | 0x20) == '{' ? skip_brackets(call, ahead, at) : check_scalar(call, at);
}

static inline bool has_dollar(const JsonCall *call, JsonSpan key) {
    return is_graph(call) && key.length && *key.data == '$';
}

static inline JsonMark mark_of(const JsonCall *call, JsonSpan key) {
    return is_graph(call) ? find_mark(key) : NO_MARK;
}

/* Without the `$` that a graph adds. */
static inline JsonSpan plain_key(const JsonCall *call, JsonSpan key) {
    bool gained = has_dollar(call, key) && key.length > 1 && key.data[1] == '$';
    return (JsonSpan){key.data + gained, key.length - gained};
}

/* Returns the key's value, or the object's closing brace if it has no such key. */
static const char *find_key(JsonCall *call, JsonLookahead *ahead, const char *start,
                            JsonSpan sought) {
    forget_passed(call, ahead, start);
    const char *at = start;
    while (at && (at = next_item(call, at, '}', at == start)) && *at != '}') {
        JsonSpan key;
        if (!(at = read_key(call, at, &key)) || at == call->end || *at == '}') {
            return at ? malformed(call, at) : NULL;
        }
        if (same_span(plain_key(call, key), sought) && mark_of(call, key) == NO_MARK) {
            break;
        }
        at = skip_value(call, ahead, at);
    }
    return at;
}

typedef struct JsonMarks {
    const char *values[NO_MARK + 1]; /* NULL where it is missing; the last is of any other key */
    const char *passed;              /* the end of the last mark, or else the opening brace */
    const char *end;                 /* of the object */
} JsonMarks;

/* If the marks are taken to `come_first`, it stops at any other key, and finds no `end`. */
static bool find_marks(JsonCall *call, JsonLookahead *ahead, const char *start, bool come_first,
                       JsonMarks *marks) {
    forget_passed(call, ahead, start);
    *marks = (JsonMarks){.passed = start};
    const char *at = start;
    while (at && (at = next_item(call, at, '}', at == start)) && *at != '}') {
        JsonSpan key;
        if (!(at = read_key(call, at, &key))) {
            return false;
        }
        JsonMark mark = mark_of(call, key);
        if (mark != NO_MARK && marks->values[mark]) {
            return refuse(call, at, "duplicate key");
        }
        marks->values[mark] = at;
        if (mark == NO_MARK && come_first) {
            return true;
        }
        at = skip_value(call, ahead, at);
        marks->passed = come_first ? at : start;
    }
    marks->end = at ? at + 1 : NULL;
    return at != NULL;
}

/* Whether the value has the key `$ref` at any depth. If it is not JSON, the answer is no. */
static bool holds_link(JsonCall *call, JsonLookahead *ahead, const char *at) {
    const char *end = skip_value(call, ahead, at);
    while (end && (at = skip_space(call, at)) < end) {
        JsonSpan text = {0};
        if (!(at = *at == '"' ? read_span(call, at, &text) : at + 1)) {
            return false;
        }
        if (find_mark(text) == MARK_REF && peek(call, skip_space(call, at)) == ':') {
            return true;
        }
    }
    return false;
}

#endif
