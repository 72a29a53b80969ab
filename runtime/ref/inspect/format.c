/* Values, paths and misfits as text. */
#include "inspect.h"

#include "digits.h"

#include <inttypes.h>

#define MISFIT_EXCERPT 96 /* enough of a value to recognise it by */

static bool format_is_full(const Ref__Buffer *out, size_t limit) {
    return out->failed || (limit && out->length >= limit);
}

void ref__format_integer(Ref__Buffer *out, uint64_t bits, bool is_signed) {
    char digits[REF__NUMBER_ROOM];
    ref__buffer_add_n(out, digits, (size_t)(ref__write_integer(digits, bits, is_signed) - digits));
}

/* In quotes, with JSON's escapes. The limit does not cut a character of UTF-8 in two. */
static void format_string(Ref__Buffer *out, RefBytes text, size_t limit) {
    static const char special[] = "\"\\\n\r\t";
    ref__buffer_add(out, "\"");
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = text.data[i];
        const char *found = memchr(special, byte, sizeof special - 1);
        bool continues_character = (byte & 0xC0) == 0x80 && out->length <= limit + 3;
        if (format_is_full(out, limit) && !continues_character) {
            ref__buffer_add(out, "...");
            break;
        }
        if (found) {
            ref__buffer_printf(out, "\\%c", "\"\\nrt"[found - special]);
        } else if (byte < ' ' || byte == 0x7F) {
            ref__buffer_printf(out, "\\u%04x", byte);
        } else {
            ref__buffer_add_n(out, (const char *)&byte, 1);
        }
    }
    ref__buffer_add(out, "\"");
}

/* Adds the separator before an item. Returns false, having added "...", if the line is full. */
static bool format_start_item(Ref__Buffer *out, const char *separator, size_t limit) {
    ref__buffer_add(out, separator);
    bool is_full = format_is_full(out, limit);
    ref__buffer_add(out, is_full ? "..." : "");
    return !is_full;
}

static void format_bytes(Ref__Buffer *out, RefBytes bytes, size_t limit) {
    ref__buffer_add(out, "<");
    for (size_t i = 0; i < bytes.size && format_start_item(out, i ? " " : "", limit); i++) {
        ref__buffer_printf(out, "%02x", bytes.data[i]);
    }
    ref__buffer_add(out, ">");
}

/* `left | top`, with a number for the bits that have no name, or for none. */
static void format_flags(Ref__Buffer *out, uint64_t bits, const Ref__Type *type) {
    const char *bar = "";
    for (size_t i = 0; i < type->count; i++) {
        uint64_t bit = (uint64_t)type->values[i].number;
        if (bits & bit) {
            ref__buffer_printf(out, "%s%s", bar, type->values[i].name);
            bits &= ~bit;
            bar = " | ";
        }
    }
    if (bits || !*bar) {
        ref__buffer_printf(out, "%s%#" PRIx32, bar, (uint32_t)bits);
    }
}

static void format_struct(Ref__Buffer *out, const void *data, const Ref__Type *type, size_t limit) {
    ref__buffer_add(out, "{");
    for (size_t i = 0; i < type->count && format_start_item(out, i ? ", " : "", limit); i++) {
        ref__buffer_printf(out, "%s: ", type->fields[i].name);
        ref__format_field(out, &type->fields[i], data, limit);
    }
    ref__buffer_add(out, "}");
}

void ref__format_value(Ref__Buffer *out, const Ref__Value *value, size_t limit) {
    const Ref__Type *type = value->type;
    char real[REF__NUMBER_ROOM];
    switch (value->kind) {
    case REF__BOOL:
        ref__buffer_add(out, value->integer ? "true" : "false");
        break;
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
        if (ref__value_enum_name(value)) {
            ref__buffer_add(out, ref__value_enum_name(value));
        } else {
            ref__format_integer(out, value->integer, value->kind != REF__UNSIGNED);
        }
        break;
    case REF__REAL:
        ref__format_real(real, value->real, type && type->size == sizeof(float));
        ref__buffer_add(out, real);
        break;
    case REF__FLAGS:
        format_flags(out, value->integer, type);
        break;
    case REF__NOTHING:
        ref__buffer_add(out, "null");
        break;
    case REF__STRUCT:
        format_struct(out, value->data, type, limit);
        break;
    case REF__STRING:
        format_string(out, value->text, limit);
        break;
    case REF__BYTES:
        format_bytes(out, value->text, limit);
        break;
    case REF__OBJECT:
    case REF__WEAK:
        ref__buffer_add(out, value->object ? value->object->ref__class->name : "null");
        break;
    case REF__EXTERN:
        if ((type->copy || type->free) && !ref__load_object(value->data)) {
            ref__buffer_add(out, "null");
        } else {
            ref__buffer_printf(out, "<%s>", type->name);
        }
        break;
    }
}

static void format_slot(Ref__Buffer *out, const void *slot, const Ref__Type *type, size_t limit) {
    Ref__Value value = ref__value_load(slot, type);
    ref__format_value(out, &value, limit);
}

void ref__format_field(Ref__Buffer *out, const Ref__Field *field, const void *base, size_t limit) {
    if (!ref__is_container(field)) {
        format_slot(out, ref__field_slot(field, base), field->item, limit);
        return;
    }
    ref__buffer_add(out, ref__is_table(field) ? "{" : "[");
    const char *comma = "";
    for (Ref__Items items = {0};
         ref__field_next(field, base, &items) && format_start_item(out, comma, limit);
         comma = ", ") {
        if (items.key) {
            format_slot(out, items.key, field->key, limit);
            ref__buffer_add(out, ": ");
        }
        format_slot(out, items.item, field->item, limit);
    }
    ref__buffer_add(out, ref__is_table(field) ? "}" : "]");
}

/* Paths */

void ref__format_name(Ref__Buffer *path, const char *name) {
    ref__buffer_add(path, path->length ? "." : "");
    ref__buffer_add(path, name);
}

void ref__format_index(Ref__Buffer *path, size_t index) {
    ref__buffer_add(path, "[");
    ref__format_integer(path, index, false);
    ref__buffer_add(path, "]");
}

void ref__format_key(Ref__Buffer *path, const Ref__Value *key, bool is_member) {
    const char *text = key->kind == REF__STRING ? key->string : ref__value_enum_name(key);
    ref__buffer_add(path, !text && is_member ? "[\"" : "[");
    if (text) {
        format_string(path, (RefBytes){(const uint8_t *)text, strlen(text)}, 0);
    } else {
        ref__format_integer(path, key->integer, key->kind != REF__UNSIGNED);
    }
    ref__buffer_add(path, !text && is_member ? "\"]" : "]");
}

/* The members that lead from the item to a place inside it are found by their addresses. */
static void format_members(Ref__Buffer *path, const Ref__Place *place) {
    const char *sought = place->slot;
    const char *base = place->item;
    for (const Ref__Field *member = place->field; member != place->inner;) {
        const Ref__Type *type = member->item;
        member = type->fields + type->count - 1;
        while (base + member->offset > sought) {
            member--;
        }
        ref__format_name(path, member->name);
        base += member->offset;
        if (member->shape == REF__ARRAY && !(member == place->inner && place->is_container)) {
            size_t index = (size_t)(sought - base) / member->item->size;
            ref__format_index(path, index);
            base += index * member->item->size;
        }
    }
}

void ref__format_place(Ref__Buffer *path, const Ref__Place *place) {
    const Ref__Field *field = place->field;
    bool is_item = ref__place_is_in_item(place);
    if (!is_item || !ref__wraps_container(place->object->ref__class)) {
        ref__format_name(path, field->name);
    }
    if (is_item && place->key.kind != REF__NOTHING && place->key.kind != REF__OBJECT) {
        ref__format_key(path, &place->key, !field->key);
    } else if (is_item) {
        ref__format_index(path, place->index);
    }
    format_members(path, place);
}

/* Misfits */

static const char *format_kind_name(const Ref__Value *value) {
    static const char *const names[] = {
        [REF__BOOL] = "a bool", [REF__SIGNED] = "an integer", [REF__UNSIGNED] = "an integer",
        [REF__REAL] = "a real", [REF__NOTHING] = "null",      [REF__STRING] = "a string",
        [REF__BYTES] = "bytes", [REF__OBJECT] = "null",       [REF__WEAK] = "null",
        [REF__EXTERN] = NULL};
    if ((value->kind == REF__OBJECT || value->kind == REF__WEAK) && value->object) {
        return value->object->ref__class->name;
    }
    return names[value->kind] ? names[value->kind] : value->type->name;
}

void ref__format_misfit(Ref__Buffer *out, Ref__Misfit misfit, const Ref__Value *value,
                        const Ref__Field *field, const Ref__Type *type) {
    const char *wanted = type->name;
    switch (misfit) {
    case REF__WRONG_KIND:
        if (ref__is_reference(type)) {
            const RefClass *cls = ref__declared_class(field, type);
            wanted = cls ? cls->name : "an object";
        }
        ref__buffer_printf(out, "expected %s, not %s", wanted, format_kind_name(value));
        break;
    case REF__OUT_OF_RANGE:
    case REF__UNKNOWN_NAME:
        ref__format_value(out, value, out->length + MISFIT_EXCERPT);
        ref__buffer_printf(out, " %s %s",
                           misfit == REF__OUT_OF_RANGE ? "does not fit" : "is not a value of",
                           wanted);
        break;
    case REF__HOLDS_NUL:
        ref__buffer_add(out, "the string holds a NUL, which would cut it short here");
        break;
    case REF__IS_EXTERN:
        ref__buffer_printf(out, "%s is an extern, which only C can reach", wanted);
        break;
    case REF__FITS:
        break;
    }
}
