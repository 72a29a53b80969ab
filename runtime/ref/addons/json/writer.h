/*
 * The writer's state, and bools, numbers, enums, flags, strings, bytes and keys as text.
 *
 * Each function takes the end of the text so far, and returns the new one or NULL. Every value is
 * written with a comma after it, which a closing bracket takes back.
 */
#ifndef REF__JSON_WRITER_H
#define REF__JSON_WRITER_H

#include "reader.h"

#define ITEM_ROOM 96 /* what start_item() leaves: enough for a short key and a number */

typedef struct JsonWriter JsonWriter;
typedef struct JsonScope JsonScope;

/* As with the reader's frames: it writes on until it has pushed another scope or popped its own. */
typedef char *JsonWriteStep(JsonWriter *writer, JsonScope *scope, char *out);

struct JsonScope {
    JsonWriteStep *step;
    const char *base; /* the object or struct that has the fields */
    JsonPlan *plan;
    JsonRule *rule;    /* the container's, or the one that holds a wrapper */
    size_t start;      /* the offset of its text */
    size_t position;   /* among its items or its rules */
    uint16_t wrapping; /* scopes since the last bracket */
    uint8_t written;   /* how much of a `[key, value]` */
    bool is_boxed;
    bool is_in_rest;
};

struct JsonWriter {
    JsonReader reader; /* has the call, and tells how a union would be read back */
    Ref__Buffer text;  /* its length is kept only when it grows */
    char *limit;
    char *easy_end; /* before this, an item needs neither a new line nor more room */
    Ref__Buffer scopes;
    size_t depth; /* open brackets */
    bool is_pretty;
    bool refuses_loss; /* it has neither REF_JSON_GRAPH nor REF_JSON_TREE */
    const Ref *root;
    Ref__Table *members; /* the objects that may be met twice, or weakly */
    bool is_surveyed;
    /* Graphs */
    Ref__Buffer more;
    uint64_t last_id;
    bool cuts;      /* whether objects that lie deep go into `$more` */
    bool has_marks; /* so it is no plain tree */
    bool goes_deep;
    bool must_cut; /* it has stopped, to start again with `cuts` */
};

static inline JsonScope *top_scope(const JsonWriter *writer) {
    return ref__buffer_last(&writer->scopes, sizeof(JsonScope));
}

static inline size_t length_at(const JsonWriter *writer, const char *out) {
    return (size_t)(out - (const char *)writer->text.data);
}

static inline char *text_at(const JsonWriter *writer, size_t offset) {
    return (char *)writer->text.data + offset;
}

/* The call, with the text up to `out` for the path of a message. */
static JsonCall *call_at(JsonWriter *writer, const char *out) {
    JsonCall *call = &writer->reader.call;
    set_text(call, writer->text.data, length_at(writer, out), 0);
    return call;
}

/* A writer's buffers start in arrays on the stack, and move to the heap if they outgrow them. */
OUT_OF_LINE static bool outgrow(Ref__Buffer *buffer, size_t more) {
    if (!buffer->is_fixed) {
        return ref__buffer_reserve(buffer, more);
    }
    Ref__Buffer moved = {0};
    if (!ref__buffer_reserve(&moved, buffer->length + more)) {
        return false;
    }
    ref__buffer_push(&moved, buffer->data, buffer->length);
    *buffer = moved;
    return true;
}

static inline void note_capacity(JsonWriter *writer) {
    writer->limit = text_at(writer, writer->text.capacity);
    writer->easy_end = writer->is_pretty ? writer->text.data : writer->limit - ITEM_ROOM;
}

COLD static char *grow_text(JsonWriter *writer, size_t length, size_t more) {
    writer->text.length = length;
    if (!outgrow(&writer->text, more)) {
        return out_of_memory(&writer->reader.call);
    }
    note_capacity(writer);
    return text_at(writer, length);
}

static inline char *make_room(JsonWriter *writer, char *out, size_t size) {
    return REF__LIKELY((size_t)(writer->limit - out) >= size)
               ? out
               : grow_text(writer, length_at(writer, out), size);
}

/* There must be room. */
static inline char *put(char *out, const char *text) {
    memcpy(out, text, strlen(text));
    return out + strlen(text);
}

static inline char *put_comma(char *out) {
    *out = ',';
    return out + 1;
}

/* Layout */

OUT_OF_LINE static char *start_line(JsonWriter *writer, char *out) {
    if (!writer->is_pretty) {
        return make_room(writer, out, ITEM_ROOM);
    }
    size_t indent = 2 * writer->depth;
    if (!(out = make_room(writer, out, 1 + indent + ITEM_ROOM))) {
        return NULL;
    }
    *out++ = '\n';
    return (char *)memset(out, ' ', indent) + indent;
}

static inline char *start_item(JsonWriter *writer, char *out) {
    return REF__LIKELY(out < writer->easy_end) ? out : start_line(writer, out);
}

/* A graph has a way round either limit. */
COLD static char *refuse_depth(JsonWriter *writer, char *out, const char *what, int limit) {
    JsonCall *call = call_at(writer, out);
    writer->must_cut = is_graph(call) && !writer->cuts;
    return writer->must_cut ? NULL : refuse(call, out, "%s over %d", what, limit);
}

static inline char *open_bracket(JsonWriter *writer, char *out, char bracket) {
    if (!REF__LIKELY(writer->depth++ < MAX_NESTING)) {
        return refuse_depth(writer, out, "nesting", MAX_NESTING);
    }
    *out = bracket;
    return out + 1;
}

static inline char *close_bracket(JsonWriter *writer, char *out, char bracket) {
    writer->depth--;
    if (!(out = out[-1] == ',' ? start_item(writer, out - 1) : make_room(writer, out, ITEM_ROOM))) {
        return NULL;
    }
    *out = bracket;
    return put_comma(out + 1);
}

/* Strings and bytes */

COLD static char *refuse_encoding(JsonWriter *writer, char *out, JsonSpan text, size_t offset,
                                  size_t place, bool is_key) {
    return refuse(with_key(call_at(writer, out), is_key ? text : (JsonSpan){0}),
                  text_at(writer, place), "the text is not UTF-8: byte 0x%02x at offset %lu",
                  (uint8_t)text.data[offset], (unsigned long)offset);
}

/*
 * Writes no quotes, and leaves ITEM_ROOM. The last bytes are read from a copy that has NULs after
 * it, so all go in strides. `place` is the offset of the string or, for a key, of its object.
 */
OUT_OF_LINE static char *write_characters(JsonWriter *writer, char *out, JsonSpan text,
                                          size_t place, bool is_key) {
    char tail[2 * TAIL + 8];
    const char *at = text.data;
    const char *end = at + text.length;
    const char *limit = end;
    memset(tail + TAIL, 0, sizeof tail - TAIL);
    if (text.length >= TAIL) {
        memcpy(tail, end - TAIL, TAIL);
    } else {
        memcpy(tail + TAIL - text.length, at, text.length);
    }
    while ((out = make_room(writer, out, (size_t)(end - at) + ESCAPE_SIZE + ITEM_ROOM))) {
        if (limit - at <= TAIL) {
            at = tail + TAIL - (end - at);
            end = tail + TAIL;
            limit = tail + sizeof tail;
        }
        const char *stop = copy_plain(out, at, limit, true);
        out += stop - at;
        if (stop == end) {
            break;
        }
        at = stop;
        if (limit - stop > TAIL) {
            if (!needs_escape((uint8_t)*stop)) {
                return refuse_encoding(writer, out, text, text.length - (size_t)(end - stop), place,
                                       is_key);
            }
            out = write_escape(out, (uint8_t)*at++);
        }
    }
    return out;
}

static inline char *write_span(JsonWriter *writer, char *out, JsonSpan text) {
    *out = '"';
    out = write_characters(writer, out + 1, text, length_at(writer, out), false);
    return out ? put(out, "\",") : NULL;
}

/* A brief text of plain ASCII is checked and copied whole, with whatever follows it in its slot. */
REF__ALWAYS_INLINE char *write_text(JsonWriter *writer, char *out, const Ref__Text *text) {
    if (!ref__text_is_long(text)) {
        const char *data = text->brief.data;
        uint32_t stops = special_bytes(data) | special_bytes(data + sizeof *text - 16)
                                                   << (sizeof *text - 16);
        if (REF__LIKELY(!(stops & ((UINT32_C(1) << text->brief.length) - 1)))) {
            *out = '"';
            memcpy(out + 1, text, sizeof *text);
            return put(out + 1 + text->brief.length, "\",");
        }
    }
    return write_span(writer, out, (JsonSpan){ref__text_data(text), ref__text_length(text)});
}

/* Names are short, and seldom hold more than plain ASCII. */
static inline char *write_name(JsonWriter *writer, char *out, const char *name) {
    size_t length = 0;
    for (uint8_t byte; length < REF__NUMBER_ROOM && (byte = (uint8_t)name[length]) > '"' &&
                       byte < 0x80 && byte != '\\';) {
        out[++length] = (char)byte;
    }
    *out = '"';
    return name[length] ? write_span(writer, out, span_of(name)) : put(out + 1 + length, "\",");
}

OUT_OF_LINE static char *write_base64(JsonWriter *writer, char *out, RefBytes bytes) {
    if (!(out = make_room(writer, out, (bytes.size / 3 * 4) + ITEM_ROOM))) {
        return NULL;
    }
    *out++ = '"';
    return put(out + base64_encode(out, bytes.data, bytes.size), "\",");
}

static inline char *end_key(const JsonWriter *writer, char *out) {
    memcpy(out, "\": ", 4);
    return out + 2 + writer->is_pretty;
}

/* Starts an item of the object whose text is at the offset `owner`. */
OUT_OF_LINE static char *write_key(JsonWriter *writer, char *out, JsonSpan key, size_t owner) {
    if (!(out = start_item(writer, out))) {
        return NULL;
    }
    memcpy(out, "\"$", 2);
    out =
        write_characters(writer, out + 1 + has_dollar(&writer->reader.call, key), key, owner, true);
    return out ? end_key(writer, out) : NULL;
}

/* Numbers, enums and flags */

static inline char *write_bool(char *out, const bool *slot) {
    memcpy(out, &"false,  true,   "[*slot ? 8 : 0], 8);
    return out + 6 - *slot;
}

REF__ALWAYS_INLINE char *write_int32(char *out, const void *slot) {
    return put_comma(ref__write_integer(out, (uint64_t) * (const int32_t *)slot, true));
}

/* Always with a fraction or an exponent, so that -0.0 keeps its sign and a RefDouble its class. */
static inline char *write_real(JsonWriter *writer, char *out, const void *slot,
                               const Ref__Type *type) {
    bool is_float = type->size == sizeof(float);
    double number = is_float ? (double)*(const float *)slot : *(const double *)slot;
    if (!REF__LIKELY(ref__real_is_finite(number))) {
        return refuse(call_at(writer, out), out, "JSON has no %s",
                      ref__real_is_nan(number) ? "NaN" : "infinity");
    }
    return put_comma(is_float ? ref__write_float(out, *(const float *)slot)
                              : ref__write_double(out, number));
}

static inline uint64_t load_integer(const void *slot, const Ref__Type *type) {
    uint64_t bits;
    if (type->size == sizeof bits) {
        memcpy(&bits, slot, sizeof bits);
        return bits;
    }
    bool is_int =
        type->size == sizeof(int32_t) && (type->kind == REF__SIGNED || type->kind == REF__ENUM);
    return is_int ? (uint64_t) * (const int32_t *)slot : ref__load_integer(slot, type);
}

COLD static char *refuse_unnamed_value(JsonWriter *writer, char *out, const char *place,
                                       const Ref__Type *type, uint64_t bits) {
    char digits[REF__NUMBER_ROOM];
    *ref__write_integer(digits, bits, true) = '\0';
    return refuse(call_at(writer, out), place, "%s is not a value of %s", digits, type->name);
}

static char *write_flags(JsonWriter *writer, char *out, const Ref__Type *type, uint64_t bits) {
    out = open_bracket(writer, out, '[');
    uint64_t left = bits;
    for (const Ref__EnumValue *value = type->values; out && value < type->values + type->count;
         value++) {
        uint64_t flag = (uint64_t)value->number;
        if (flag & left && !(flag & ~bits) && (out = start_item(writer, out))) {
            out = write_name(writer, out, value->name);
            left &= ~flag;
        }
    }
    return out ? close_bracket(writer, out, ']') : NULL;
}

/* For an enum or flags. */
static char *write_named(JsonWriter *writer, char *out, const void *slot, const Ref__Type *type) {
    uint64_t bits = ref__load_integer(slot, type);
    const char *name = type->kind == REF__ENUM ? ref__enum_name(type, (int64_t)bits) : NULL;
    if (!name && !ref__integer_fits(type, (int64_t)bits)) {
        return refuse_unnamed_value(writer, out, out, type, bits);
    }
    if (type->json_number) {
        return put_comma(ref__write_integer(out, bits, true));
    }
    return name ? write_name(writer, out, name) : write_flags(writer, out, type, bits);
}

static char *write_map_key(JsonWriter *writer, char *out, const void *slot, const Ref__Type *type,
                           size_t owner) {
    if (type->kind == REF__STRING) {
        return write_key(writer, out, (JsonSpan){ref__text_data(slot), ref__text_length(slot)},
                         owner);
    }
    uint64_t bits = ref__load_integer(slot, type);
    if (type->values && !ref__integer_fits(type, (int64_t)bits)) {
        return refuse_unnamed_value(writer, out, text_at(writer, owner), type, bits);
    }
    if (type->kind == REF__ENUM && !type->json_number) {
        return write_key(writer, out, span_of(ref__enum_name(type, (int64_t)bits)), owner);
    }
    char digits[REF__NUMBER_ROOM];
    const char *end = ref__write_integer(digits, bits, type->kind != REF__UNSIGNED);
    return write_key(writer, out, (JsonSpan){digits, (size_t)(end - digits)}, owner);
}

#endif
