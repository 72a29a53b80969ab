/* Items as JSON, for streams. Unlike a JSON write, this fails on no value. */
#include "history.h"

#include "../characters.h"

/* A byte of a string that is not UTF-8 is written as the lone surrogate that is this much more. */
#define STRAY_BYTES 0xDC00

static const char line_hex_digits[] = "0123456789abcdef";

static void line_add_hex(Ref__Buffer *line, uint32_t number, unsigned digits) {
    while (digits--) {
        ref__buffer_add_n(line, &line_hex_digits[number >> (4 * digits) & 15], 1);
    }
}

/* Starts an element or a key: adds a comma, unless it is the first. */
static void line_add_comma(Ref__Buffer *line) {
    const char *last = line->failed ? "[" : ref__buffer_last(line, 1);
    if (*last != '[' && *last != '{') {
        ref__buffer_add(line, ",");
    }
}

static void line_add_string(Ref__Buffer *line, const char *text, size_t length) {
    size_t plain = 0; /* where the characters start that are yet to be added as they are */
    ref__buffer_add(line, "\"");
    for (size_t i = 0; i < length;) {
        uint8_t byte = (uint8_t)text[i];
        size_t size = utf8_length(text + i, length - i);
        if (size && byte >= ' ' && byte != '"' && byte != '\\') {
            i += size;
            continue;
        }
        ref__buffer_add_n(line, text + plain, i - plain);
        if (size && byte >= ' ') {
            ref__buffer_add_n(line, (const char[]){'\\', text[i]}, 2);
        } else {
            ref__buffer_add(line, "\\u");
            line_add_hex(line, size ? byte : STRAY_BYTES + byte, 4);
        }
        plain = ++i;
    }
    ref__buffer_add_n(line, text + plain, length - plain);
    ref__buffer_add(line, "\"");
}

static void line_add_name(Ref__Buffer *line, const char *name) {
    line_add_string(line, name, strlen(name));
}

static inline const char *stream_key_of(const Ref__Field *field) {
    return field->json_key ? field->json_key : field->name;
}

static void line_add_key(Ref__Buffer *line, const Ref__Field *field) {
    line_add_comma(line);
    line_add_name(line, stream_key_of(field));
    ref__buffer_add(line, ":");
}

static void line_add_bytes(Ref__Buffer *line, RefBytes bytes) {
    ref__buffer_add(line, "\"");
    for (size_t i = 0; i < bytes.size; i++) {
        line_add_hex(line, bytes.data[i], 2);
    }
    ref__buffer_add(line, "\"");
}

static void line_add_real(Ref__Buffer *line, const void *slot, const Ref__Type *type) {
    double number = ref__load_real(slot, type);
    char digits[REF__NUMBER_ROOM];
    if (!ref__real_is_finite(number)) {
        ref__format_real(digits, number, false);
        line_add_name(line, digits);
        return;
    }
    char *end = type->size == sizeof(float) ? ref__write_float(digits, (float)number)
                                            : ref__write_double(digits, number);
    ref__buffer_add_n(line, digits, (size_t)(end - digits));
}

/* A value that has no name is a number. So are all the bits of flags that have none. */
static void line_add_enum(Ref__Buffer *line, uint64_t number, const Ref__Type *type) {
    if (type->kind == REF__ENUM || type->json_number) {
        const char *name = type->json_number ? NULL : ref__enum_name(type, (int64_t)number);
        name ? line_add_name(line, name) : ref__format_integer(line, number, true);
        return;
    }
    ref__buffer_add(line, "[");
    for (const Ref__EnumValue *flag = type->values; flag < type->values + type->count; flag++) {
        if (number & (uint64_t)flag->number) {
            number &= ~(uint64_t)flag->number;
            line_add_comma(line);
            line_add_name(line, flag->name);
        }
    }
    if (number) {
        line_add_comma(line);
        ref__format_integer(line, number, false);
    }
    ref__buffer_add(line, "]");
}

/* The follower knows only the graph, so a link to any other object is null. */
static void line_add_reference(Journal *journal, const Ref *object) {
    const HistoryMember *member = member_for(journal, object);
    if (member && member->is_in_graph) {
        ref__format_integer(&journal->line, member->id, false);
    } else {
        ref__buffer_add(&journal->line, "null");
    }
}

static void line_add_field(Journal *journal, const Ref__Field *field, const void *base);

static void line_add_struct(Journal *journal, const void *slot, const Ref__Type *type) {
    ref__buffer_add(&journal->line, type->json_array ? "[" : "{");
    for (const Ref__Field *member = type->fields; member < type->fields + type->count; member++) {
        if (is_recorded_field(member)) {
            type->json_array ? line_add_comma(&journal->line)
                             : line_add_key(&journal->line, member);
            line_add_field(journal, member, slot);
        }
    }
    ref__buffer_add(&journal->line, type->json_array ? "]" : "}");
}

static void line_add_item(Journal *journal, const void *slot, const Ref__Type *type) {
    Ref__Buffer *line = &journal->line;
    switch (type->kind) {
    case REF__BOOL:
        ref__buffer_add(line, ref__load_integer(slot, type) ? "true" : "false");
        break;
    case REF__SIGNED:
    case REF__UNSIGNED:
        ref__format_integer(line, ref__load_integer(slot, type), type->kind == REF__SIGNED);
        break;
    case REF__REAL:
        line_add_real(line, slot, type);
        break;
    case REF__ENUM:
    case REF__FLAGS:
        line_add_enum(line, ref__load_integer(slot, type), type);
        break;
    case REF__STRUCT:
        line_add_struct(journal, slot, type);
        break;
    case REF__STRING:
        line_add_string(line, ref__text_data(slot), ref__text_length(slot));
        break;
    case REF__BYTES:
        line_add_bytes(line, ref__text_bytes(slot));
        break;
    case REF__OBJECT:
    case REF__WEAK:
        line_add_reference(journal, ref__load_object(slot));
        break;
    case REF__NOTHING:
    case REF__EXTERN:
        ref__buffer_add(line, "null");
        break;
    }
}

/* One element of a container. A map's is a pair. */
static void line_add_element(Journal *journal, const Ref__Field *field, const void *key,
                             const void *item) {
    line_add_comma(&journal->line);
    if (field->key) {
        ref__buffer_add(&journal->line, "[");
        line_add_item(journal, key, field->key);
        ref__buffer_add(&journal->line, ",");
    }
    line_add_item(journal, item, field->item);
    if (field->key) {
        ref__buffer_add(&journal->line, "]");
    }
}

/* The whole value of an object's field, or of a struct's member. */
static void line_add_field(Journal *journal, const Ref__Field *field, const void *base) {
    if (ref__is_container(field)) {
        ref__buffer_add(&journal->line, "[");
        for (Ref__Items items = {0}; ref__field_next(field, base, &items);) {
            line_add_element(journal, field, items.key, items.item);
        }
        ref__buffer_add(&journal->line, "]");
    } else {
        const void *slot = ref__field_slot(field, base);
        line_add_item(journal, slot, slot ? field->item : &ref__nothing_type);
    }
}
