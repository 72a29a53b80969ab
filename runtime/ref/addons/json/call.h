/*
 * What one call keeps, whether it reads or writes.
 *
 * A *plan* is what the field tables say of one class or struct in JSON, and it has a *rule* for
 * each key. A *mark* is a key that REF_JSON_GRAPH keeps for itself, such as `$id`. A *trial* reads
 * a value only to see whether it fits a case of a union. A function that takes a place in the text,
 * `at`, returns the place that it got to, or NULL once it has failed the call.
 */
#ifndef REF__JSON_CALL_H
#define REF__JSON_CALL_H

#include "../../../ref_json.h"
#include "../../inspect/inspect.h"

#include <string.h>

#define MAX_NESTING 10000
#define MAX_WRAPPING 512 /* wrappers and unions around one value, which add no nesting */
#define ROOM_AHEAD 48    /* bytes: as many as a quick path may look at */

#define OUT_OF_LINE __attribute__((__noinline__))
#define COLD __attribute__((__cold__, __noinline__))

typedef struct JsonSpan {
    const char *data;
    size_t length;
} JsonSpan;

static inline JsonSpan span_of(const char *string) {
    return (JsonSpan){string, strlen(string)};
}

static inline bool same_span(JsonSpan a, JsonSpan b) {
    return a.length == b.length &&
           (!a.length || (*a.data == *b.data && memcmp(a.data, b.data, a.length) == 0));
}

/* Whether a C string has just these characters. */
static inline bool is_named(const char *name, JsonSpan span) {
    size_t i = 0;
    while (i < span.length && name[i] && name[i] == span.data[i]) {
        i++;
    }
    return i == span.length && !name[i];
}

/* The add-on's own tables have a number or an address for a key, and a plain struct for an item. */
#define PLAIN_TYPE(Type)                                                                           \
    { .kind = REF__STRUCT, .size = sizeof(Type) }

static inline void *lookup(const Ref__Table *table, uint64_t key) {
    return table ? ref__table_find(table, &key) : NULL;
}

/* The key's item, which starts as zeros. NULL if memory ran out. */
static void *lookup_or_add(Ref__Table **table, uint64_t key, const Ref__Type *type) {
    return ref__table_add(table, &ref__uint64_type, &key, sizeof key, type);
}

/* What a JSON value is, as far as its first token tells. Bits, so that they make sets. */
typedef enum JsonToken {
    TOKEN_NULL = 1 << 0,
    TOKEN_BOOL = 1 << 1,
    TOKEN_NUMBER = 1 << 2,
    TOKEN_REAL = 1 << 3, /* beside TOKEN_NUMBER: it has a fraction or an exponent */
    TOKEN_STRING = 1 << 4,
    TOKEN_ARRAY = 1 << 5,
    TOKEN_OBJECT = 1 << 6,
    ANY_TOKEN = 127 - TOKEN_REAL
} JsonToken;

typedef enum JsonMark {
    MARK_ID,
    MARK_TYPE,
    MARK_REF,
    MARK_CASE,
    MARK_VALUE,
    MARK_ROOT,
    MARK_MORE,
    NO_MARK
} JsonMark;

static const char *const mark_keys[] = {"$id",    "$type", "$ref", "$case",
                                        "$value", "$root", "$more"};

static inline JsonMark find_mark(JsonSpan key) {
    JsonMark mark = key.length && *key.data == '$' ? MARK_ID : NO_MARK;
    while (mark < NO_MARK && !is_named(mark_keys[mark], key)) {
        mark++;
    }
    return mark;
}

typedef struct JsonCall {
    const char *text; /* what is being read, or has been written */
    const char *end;
    const char *roomy_end; /* from any place before this, ROOM_AHEAD bytes may be loaded */
    unsigned flags;
    RefJsonError *error;
    RefError failure;
    bool is_reading;
    bool hides_lines;        /* the text is not the user's, so a line in it would mean nothing */
    unsigned trials;         /* how many unions are trying a case, so that a misfit is no error */
    bool is_fatal;           /* the failure is one that no other case can mend */
    const char *failed_at;   /* of the last failure */
    JsonSpan failed_key;     /* a last step for the next message's path, which the text lacks */
    const char *line_at;     /* the end of the character that the next message is about */
    Ref__Buffer scratch;     /* for one string without its escapes */
    struct JsonCache *cache; /* of plans; NULL until one is needed */
} JsonCall;

static inline bool is_graph(const JsonCall *call) {
    return call->flags & REF_JSON_GRAPH;
}

static inline size_t offset_of(const JsonCall *call, const char *at) {
    return (size_t)(at - call->text);
}

/* The `padding` is the number of NULs that follow the text. */
static inline void set_text(JsonCall *call, const char *text, size_t size, size_t padding) {
    call->text = text;
    call->end = text + size;
    call->roomy_end = text + (size + padding > ROOM_AHEAD ? size + padding - ROOM_AHEAD : 0);
}

static inline bool has_room(const JsonCall *call, const char *at) {
    return REF__LIKELY(at < call->roomy_end);
}

/* The text need not end in a NUL. */
static inline char peek(const JsonCall *call, const char *at) {
    return REF__LIKELY(at < call->end) ? *at : '\0';
}

#endif
