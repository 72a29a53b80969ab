/* Items from a stream's JSON. A checksum guards each line, so this reads only what is written. */
#include "history.h"

#include "../../port/c_locale.h"
#include "../characters.h"

#include <inttypes.h>

/* Ids and sequence numbers stay exact in any reader of JSON. */
#define LARGEST_STREAM_NUMBER (UINT64_C(1) << 53)

/* An object that a line declares. */
typedef struct LineObject {
    uint64_t id;
    Ref *object; /* retained */
    bool is_new; /* false for the root that a follower has, which a whole graph changes in place */
    const char *fields; /* where they are in the text */
} LineObject;

typedef struct LineReader {
    Journal *journal;
    const char *at;
    const char *end;
    uint64_t number; /* of the line in the call's text, from 1 */
    RefJsonError *error;
    RefError failure;
    Ref__Buffer scratch; /* the last string or number */
    Ref__Buffer seen;    /* a bool for each field of the object that is being filled */
    Ref__Table *classes; /* by name */

    /* What the line says. */
    uint64_t sequence;
    uint64_t root_id; /* 0 unless it has the whole graph */
    Ref__List objects;
    Ref__Table *object_ids; /* one more than each one's position */
    size_t filled;          /* so many of the objects have their fields */
    ChangeSet changes;
    const Ref *object;       /* what is being read, for messages */
    const Ref__Field *field; /* or NULL */
} LineReader;

static inline LineObject *line_object_at(const LineReader *reader, size_t index) {
    return (LineObject *)reader->objects.items + index;
}

/* Failing. The first failure is the one that counts. These return false. */

static bool line_refuse(LineReader *reader, const char *format, ...) REF__PRINTF(2);
static bool line_refuse(LineReader *reader, const char *format, ...) {
    if (!reader->failure && reader->error) {
        Ref__Buffer message = REF__BUFFER_IN(reader->error->message);
        ref__buffer_printf(&message, "line %" PRIu64 ": ", reader->number);
        if (reader->object && reader->field) {
            ref__buffer_printf(&message, "%s.%s: ", reader->object->ref__class->name,
                               reader->field->name);
        }
        va_list arguments;
        va_start(arguments, format);
        ref__buffer_vprintf(&message, format, arguments);
        va_end(arguments);
        ref__buffer_text(&message);
    }
    reader->failure = reader->failure ? reader->failure : REF_ERROR_ARGUMENT;
    return false;
}

static bool line_fail(LineReader *reader, RefError failure, const char *reason) {
    bool is_first = !reader->failure;
    line_refuse(reader, "%s", reason);
    reader->failure = is_first ? failure : reader->failure;
    return false;
}

/* Passes on the result of a call that can only fail for lack of memory. */
static bool line_has_memory(LineReader *reader, bool succeeded) {
    return succeeded || line_fail(reader, REF_ERROR_MEMORY, "out of memory");
}

/* The last string, fit for a message: short, and in printable ASCII. */
static const char *line_excerpt(LineReader *reader) {
    reader->scratch.length = reader->scratch.length < 80 ? reader->scratch.length : 80;
    for (size_t i = 0; i < reader->scratch.length; i++) {
        char *each = (char *)reader->scratch.data + i;
        *each = *each >= ' ' && *each <= '~' ? *each : '?';
    }
    return ref__buffer_text(&reader->scratch);
}

/* Tokens */

static inline bool line_is_at(const LineReader *reader, char character) {
    return reader->at < reader->end && *reader->at == character;
}

static inline bool line_accept(LineReader *reader, const char *text) {
    size_t length = strlen(text);
    bool is_there =
        (size_t)(reader->end - reader->at) >= length && memcmp(reader->at, text, length) == 0;
    reader->at += is_there ? length : 0;
    return is_there;
}

static bool line_expect(LineReader *reader, const char *text) {
    return line_accept(reader, text) || line_refuse(reader, "expected %s", text);
}

/* Moves to element number `index` of an array or an object. Returns false at `close`, or on
 * failure. */
static bool line_has_element(LineReader *reader, size_t index, const char *close) {
    return !reader->failure && !line_accept(reader, close) && (!index || line_expect(reader, ","));
}

static bool line_read_escape(LineReader *reader) {
    int32_t stray = code_unit_at(reader->at, reader->end) - STRAY_BYTES;
    uint64_t bytes = (uint64_t)stray;
    size_t count = 1;
    const char *next = stray >= 0x80 && stray <= 0xFF
                           ? reader->at + sizeof "\\uDC80" - 1
                           : read_escape(reader->at, reader->end, &bytes, &count);
    if (!next) {
        return line_refuse(reader, "a string has a wrong escape");
    }
    for (size_t i = 0; i < count; i++) {
        ref__buffer_add_n(&reader->scratch, &(char){(char)(bytes >> (8 * i))}, 1);
    }
    reader->at = next;
    return true;
}

/* Into the scratch. */
static bool line_read_string(LineReader *reader) {
    reader->scratch.length = 0;
    if (!line_accept(reader, "\"")) {
        return line_refuse(reader, "expected a string");
    }
    do {
        const char *start = reader->at;
        while (reader->at < reader->end && *reader->at != '"' && *reader->at != '\\') {
            reader->at++;
        }
        ref__buffer_add_n(&reader->scratch, start, (size_t)(reader->at - start));
    } while (line_is_at(reader, '\\') && line_read_escape(reader));
    return !reader->failure && line_expect(reader, "\"") &&
           line_has_memory(reader, !reader->scratch.failed);
}

static inline bool line_scratch_is(LineReader *reader, const char *name) {
    return ref__name_is(name, ref__buffer_text(&reader->scratch), reader->scratch.length);
}

/* For a name that may be followed by aliases, as REF__LISTED makes them. */
static bool line_scratch_is_among(LineReader *reader, const char *names, bool has_aliases) {
    while (!line_scratch_is(reader, names)) {
        if (!has_aliases || !*(names = ref__next_string(names))) {
            return false;
        }
    }
    return true;
}

static bool line_scratch_names(LineReader *reader, const Ref__Field *field) {
    return line_scratch_is_among(reader, stream_key_of(field), field->flags & REF__JSON_ALIASED);
}

/* Numbers */

static bool line_parse_real(LineReader *reader, Ref__Value *value) {
    const char *text = ref__buffer_text(&reader->scratch);
    char *stop;
    *value = ref__value_real(0);
    return line_has_memory(reader,
                           !reader->scratch.failed && c_strtod(text, &stop, &value->real)) &&
           ((stop != text && stop == text + reader->scratch.length) ||
            line_refuse(reader, "expected a number"));
}

static bool line_read_number(LineReader *reader, Ref__Value *value) {
    const char *start = reader->at;
    while (reader->at < reader->end && *reader->at && strchr("0123456789+-.eE", *reader->at)) {
        reader->at++;
    }
    if (ref__value_parse_integer(value, start, (size_t)(reader->at - start))) {
        return true;
    }
    reader->scratch.length = 0;
    ref__buffer_add_n(&reader->scratch, start, (size_t)(reader->at - start));
    return line_parse_real(reader, value);
}

/* An id, a sequence number, a position or a count. */
static bool line_read_natural(LineReader *reader, uint64_t *number) {
    Ref__Value value;
    bool is_read = line_read_number(reader, &value);
    *number = value.integer;
    return is_read && ((value.kind == REF__UNSIGNED && *number < LARGEST_STREAM_NUMBER) ||
                       line_refuse(reader, "expected a whole number"));
}

static bool line_read_numeric(LineReader *reader, void *slot, const Ref__Type *type) {
    Ref__Value value;
    bool is_named = type->kind == REF__REAL && line_is_at(reader, '"'); /* "nan", "inf" or "-inf" */
    if (!(is_named ? line_read_string(reader) && line_parse_real(reader, &value)
                   : line_read_number(reader, &value))) {
        return false;
    }
    if (ref__value_fit_type(&value, type) != REF__FITS) {
        return line_refuse(reader, "the number does not fit %s", type->name);
    }
    ref__value_to_argument(&value, slot);
    return true;
}

/* One value of an enum, or some flags. C can store a number that has no name, so any is read. */
static bool line_read_named(LineReader *reader, void *slot, const Ref__Type *type) {
    if (!line_is_at(reader, '"')) {
        int64_t number = 0;
        if (!line_read_numeric(reader, &number, &ref__int64_type)) {
            return false;
        }
        ref__store_integer(slot, type, (uint64_t)number);
        return ref__load_integer(slot, type) == (uint64_t)number ||
               line_refuse(reader, "the number does not fit %s", type->name);
    }
    if (!line_read_string(reader)) {
        return false;
    }
    if (ref__enum_parse(type, ref__buffer_text(&reader->scratch), slot)) {
        return true;
    }
    if (type->json_fallback) {
        ref__store_integer(slot, type, (uint64_t)type->json_fallback->number);
        return true;
    }
    return line_refuse(reader, "\"%s\" is not a value of %s", line_excerpt(reader), type->name);
}

static bool line_read_flags(LineReader *reader, void *slot, const Ref__Type *type) {
    if (!line_accept(reader, "[")) {
        return line_read_named(reader, slot, type);
    }
    uint64_t bits = 0;
    for (size_t i = 0; line_has_element(reader, i, "]") && line_read_named(reader, slot, type);
         i++) {
        bits |= ref__load_integer(slot, type);
    }
    ref__store_integer(slot, type, bits);
    return !reader->failure;
}

/* Text */

static bool line_decode_hex(LineReader *reader) {
    char *text = reader->scratch.data;
    bool is_hex = reader->scratch.length % 2 == 0;
    reader->scratch.length /= 2;
    for (size_t i = 0; is_hex && i < reader->scratch.length; i++) {
        int32_t high = hex_value(text[2 * i]);
        int32_t low = hex_value(text[(2 * i) + 1]);
        is_hex = high >= 0 && low >= 0;
        text[i] = (char)((high * 16) + low);
    }
    return is_hex || line_refuse(reader, "expected pairs of hexadecimal digits");
}

static bool line_read_text(LineReader *reader, Ref__Text *slot, const Ref__Type *type) {
    if (!line_read_string(reader) || (type->kind == REF__BYTES && !line_decode_hex(reader))) {
        return false;
    }
    const char *text = ref__buffer_text(&reader->scratch);
    if (type->kind == REF__STRING && ref__is_container(reader->field) &&
        strlen(text) != reader->scratch.length) {
        return line_refuse(reader, "a string in a container cannot hold \\u0000");
    }
    return line_has_memory(reader, ref__text_set_n(slot, text, reader->scratch.length));
}

/* References */

/* An object that the graph had before this line, or NULL. */
static Ref *line_old_object(const LineReader *reader, uint64_t id) {
    HistoryMember **member =
        reader->root_id ? NULL : ref__table_find_word(reader->journal->by_id, id);
    return member ? (*member)->object : NULL;
}

/* An immutable object comes before any that holds it, so it is whole by the time it is hashed. */
static bool line_read_reference(LineReader *reader, void *slot, const Ref__Type *type,
                                const RefClass *cls) {
    uint64_t id;
    if (line_accept(reader, "null")) {
        return ref__item_is_nullable(type) || line_refuse(reader, "expected an object, not null");
    }
    if (!line_read_natural(reader, &id)) {
        return false;
    }
    const size_t *position = ref__table_find_word(reader->object_ids, id);
    Ref *object =
        position ? line_object_at(reader, *position - 1)->object : line_old_object(reader, id);
    if (!object) {
        return line_refuse(reader, "no object has the id %" PRIu64, id);
    }
    if (cls && !ref__class_is_a(object->ref__class, cls)) {
        return line_refuse(reader, "expected %s, not %s", cls->name, object->ref__class->name);
    }
    if (type->kind == REF__WEAK) {
        return line_has_memory(reader, ref__weak_set(slot, object));
    }
    bool is_hashed =
        ref__matches_by_value(type) || reader->object->ref__class->flags & REF__IMMUTABLE;
    if (is_hashed && position && *position > reader->filled) {
        return line_refuse(reader, "the immutable object %" PRIu64 " must come earlier", id);
    }
    ref__store_object(slot, ref__field_holds(ref__retain(object)));
    return true;
}

/* Any item */

static bool line_read_item(LineReader *reader, void *slot, const Ref__Type *type,
                           const RefClass *cls);

static bool line_read_member(LineReader *reader, void *base, const Ref__Field *member) {
    char *slot = ref__field_address(member, base);
    if (member->shape != REF__ARRAY) {
        return line_read_item(reader, slot, member->item, NULL);
    }
    for (size_t i = 0; i < member->length; i++, slot += member->item->size) {
        if (!line_expect(reader, i ? "," : "[") ||
            !line_read_item(reader, slot, member->item, NULL)) {
            return false;
        }
    }
    return line_expect(reader, "]");
}

/* Reads a key, unless the struct is written as an array. Then the member is the one after `last`.
 */
static const Ref__Field *line_find_member(LineReader *reader, const Ref__Type *type,
                                          const Ref__Field *last) {
    if (!type->json_array && !(line_read_string(reader) && line_expect(reader, ":"))) {
        return NULL;
    }
    const Ref__Field *member = type->json_array && last ? last + 1 : type->fields;
    for (; member < type->fields + type->count; member++) {
        if (is_recorded_field(member) && (type->json_array || line_scratch_names(reader, member))) {
            return member;
        }
    }
    type->json_array
        ? line_refuse(reader, "%s has fewer members", type->name)
        : line_refuse(reader, "%s has no member \"%s\"", type->name, line_excerpt(reader));
    return NULL;
}

static bool line_read_struct(LineReader *reader, void *slot, const Ref__Type *type) {
    size_t missing = 0;
    for (size_t i = 0; i < type->count; i++) {
        missing += is_recorded_field(&type->fields[i]) && type->fields[i].flags & REF__REQUIRED;
    }
    ref__store_defaults(slot, type);
    line_expect(reader, type->json_array ? "[" : "{");
    const Ref__Field *member = NULL;
    for (size_t i = 0; line_has_element(reader, i, type->json_array ? "]" : "}"); i++) {
        if ((member = line_find_member(reader, type, member)) &&
            line_read_member(reader, slot, member)) {
            missing -= (member->flags & REF__REQUIRED) != 0;
        }
    }
    return !reader->failure &&
           (!missing || line_refuse(reader, "a member of %s is missing", type->name));
}

/* The slot starts as zeros, and can be dropped whatever happens. `cls` is an object's declared
 * class. */
static bool line_read_item(LineReader *reader, void *slot, const Ref__Type *type,
                           const RefClass *cls) {
    switch (type->kind) {
    case REF__BOOL:
        *(bool *)slot = line_accept(reader, "true");
        return *(bool *)slot || line_accept(reader, "false") ||
               line_refuse(reader, "expected true or false");
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__REAL:
        return line_read_numeric(reader, slot, type);
    case REF__ENUM:
        return line_read_named(reader, slot, type);
    case REF__FLAGS:
        return line_read_flags(reader, slot, type);
    case REF__STRUCT:
        return line_read_struct(reader, slot, type);
    case REF__STRING:
    case REF__BYTES:
        return line_read_text(reader, slot, type);
    case REF__OBJECT:
    case REF__WEAK:
        return line_read_reference(reader, slot, type, cls);
    case REF__NOTHING:
    case REF__EXTERN:
        break;
    }
    return line_expect(reader, "null");
}

/* Rows of `reader->field`. They are added to a list, which the caller frees whatever happens. */

static bool line_read_row(LineReader *reader, Ref__List *rows) {
    const Ref__Field *field = reader->field;
    if (!line_has_memory(reader,
                         ref__list_reserve(rows, rows->count + (size_t)1, row_size(field)))) {
        return false;
    }
    char *row = memset(row_at(rows_in(rows), field, rows->count), 0, row_size(field));
    rows->count++;
    if (!field->key) {
        return line_read_item(reader, row, field->item, field->cls);
    }
    const RefClass *key_class = ref__declared_class(field, field->key);
    return line_expect(reader, "[") && line_read_item(reader, row, field->key, key_class) &&
           line_expect(reader, ",") &&
           line_read_item(reader, row + row_item_offset(field), field->item, field->cls) &&
           line_expect(reader, "]");
}

static bool line_read_all_rows(LineReader *reader, Ref__List *rows) {
    const Ref__Field *field = reader->field;
    if (!ref__is_container(field)) {
        return (field->presence && line_accept(reader, "null")) || line_read_row(reader, rows);
    }
    line_expect(reader, "[");
    while (line_has_element(reader, rows->count, "]")) {
        line_read_row(reader, rows);
    }
    return !reader->failure && (field->shape != REF__ARRAY || rows->count == field->length ||
                                line_refuse(reader, "expected %" PRIu32 " items", field->length));
}
