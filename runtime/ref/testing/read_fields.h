/* Reads a field through its accessors. */
#ifndef REF__TESTING_READ_FIELDS_H
#define REF__TESTING_READ_FIELDS_H

#include "tracking.h"

/*
 * A field's items, as lines that are exact enough to compare and fit to show. Each has the steps
 * from the field to the item, a tab, and the value or, for the next of `objects`, a mark.
 */
typedef struct Ref__Reading {
    Ref__Words lines;
    Ref__Pointers objects; /* Ref__Tracked, or NULL */
    const void *storage;   /* where its string or bytes are */
} Ref__Reading;

#define REF__OBJECT_MARK "*"

/* Structs nest 32 deep, and each may take a step to a member and another into its array. */
enum { REF__MOST_STEPS = 2 * (32 + 1) };

/* Two, so that fields can be compared. Each is valid until it is next read into. */
static struct {
    Ref__Reading first, second;
    Ref__Reading *current;
    Ref__Words steps;
    size_t step_starts[REF__MOST_STEPS];
    size_t step_count;
    bool at_key; /* the next value is a step */
} ref__readings;

/* Steps */

static void ref__step(const char *mark, const char *rest) {
    ref__readings.step_starts[ref__readings.step_count++] = ref__readings.steps.length;
    ref__words_add(&ref__readings.steps, mark, 1);
    ref__words_add(&ref__readings.steps, rest, strlen(rest));
}

static void ref__step_to_member(const char *name) {
    ref__step(".", name);
}

static void ref__step_to_index(size_t index) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lu]", (unsigned long)index);
    ref__step("[", digits);
}

static void ref__step_to_key(void) {
    ref__step("[", "");
    ref__readings.at_key = true;
}

static void ref__step_back(void) {
    ref__readings.steps.length = ref__readings.step_starts[--ref__readings.step_count];
}

/* Values */

static Ref__Words *ref__start_value(void) {
    if (ref__readings.at_key) {
        return &ref__readings.steps;
    }
    Ref__Words *lines = &ref__readings.current->lines;
    if (ref__readings.steps.length) {
        ref__words_add(lines, ref__readings.steps.text, ref__readings.steps.length);
    }
    ref__words_add(lines, "\t", 1);
    return lines;
}

static void ref__end_value(Ref__Words *words) {
    ref__words_add(words, ref__readings.at_key ? "]" : "\n", 1);
    ref__readings.at_key = false;
}

static void ref__see_item(const char *format, ...) {
    char item[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    Ref__Words *words = ref__start_value();
    ref__words_add(words, item, strlen(item));
    ref__end_value(words);
}

/* With JSON's escapes. Unless it is known to be `text`, bytes past ASCII are shown as numbers. */
static void ref__words_quote(Ref__Words *words, const char *data, size_t length, bool text) {
    ref__words_add(words, "\"", 1);
    for (size_t i = 0; i < length; i++) {
        unsigned byte = (unsigned char)data[i];
        const char *format;
        if (byte == '"' || byte == '\\') {
            format = "\\%c";
        } else if (byte < ' ' || (byte > '~' && !text)) {
            format = byte < ' ' ? "\\u%04x" : "\\x%02x";
        } else {
            ref__words_add(words, &data[i], 1);
            continue;
        }
        char escape[8];
        ref__words_add(words, escape, (size_t)snprintf(escape, sizeof escape, format, byte));
    }
    ref__words_add(words, "\"", 1);
}

static void ref__see_quoted(const char *data, size_t length, bool text) {
    Ref__Words *words = ref__start_value();
    ref__words_quote(words, data, length, text);
    ref__end_value(words);
}

static void ref__see_nothing(void) {
    ref__see_item("present");
}

static void ref__see_bool(bool value) {
    ref__see_item(value ? "true" : "false");
}

static void ref__see_signed(int64_t value) {
    ref__see_item("%" PRId64, value);
}

static void ref__see_unsigned(uint64_t value) {
    ref__see_item("%" PRIu64, value);
}

/* With more than the usual digits only if those would read back as another number. */
static void ref__see_digits(double value, bool single) {
    char text[32];
    for (int digits = single ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        double read = single ? (double)strtof(text, NULL) : strtod(text, NULL);
        if (!(read < value || read > value)) {
            break;
        }
    }
    ref__see_item("%s", text);
}

static void ref__see_float(float value) {
    ref__see_digits((double)value, true);
}

static void ref__see_real(double value) {
    ref__see_digits(value, false);
}

static void ref__see_enum(int64_t number, const char *name) {
    if (name) {
        ref__see_quoted(name, strlen(name), true);
    } else {
        ref__see_signed(number);
    }
}

/* By the texts of its flags, or as a number if it has none, or a bit that is no flag. */
static void ref__see_flags(uint32_t value, const char *(*name)(uint32_t flag)) {
    bool named = value != 0 && !ref__readings.at_key;
    for (uint32_t rest = value; named && rest; rest &= rest - 1) {
        named = name(rest & ~(rest - 1)) != NULL;
    }
    if (!named) {
        ref__see_unsigned(value);
        return;
    }
    Ref__Words *words = ref__start_value();
    for (uint32_t rest = value; rest; rest &= rest - 1) {
        const char *text = name(rest & ~(rest - 1));
        ref__words_add(words, " | ", rest == value ? 0 : 3);
        ref__words_quote(words, text, strlen(text), true);
    }
    ref__end_value(words);
}

static void ref__see_string(const char *string) {
    if (string) {
        ref__see_quoted(string, strlen(string), ref__readings.at_key);
    } else {
        ref__see_item("NULL");
    }
}

static void ref__see_text(const char *data, size_t length) {
    ref__readings.current->storage = length ? data : NULL;
    ref__see_quoted(data, length, false);
}

static void ref__see_bytes(RefBytes bytes) {
    ref__see_text((const char *)bytes.data, bytes.size);
}

static void ref__see_object(void *object) {
    ref__pointers_add(&ref__readings.current->objects, object ? ref__track(object) : NULL);
    ref__see_item(REF__OBJECT_MARK);
}

/* What __builtin_classify_type() returns. */
enum { REF__POINTER_CLASS = 5, REF__LAST_SCALAR_CLASS = 9 };

static bool ref__is_scalar_class(int type_class) {
    return type_class > 0 && type_class <= REF__LAST_SCALAR_CLASS;
}

/* Padding need not survive a getter, so this reads only the bytes that cannot be padding. */
static void ref__see_extern(const void *variable, size_t size, int type_class) {
    ref__see_quoted(variable, !ref__is_scalar_class(type_class) ? 1 : size < 8 ? size : 8, false);
}

static Ref__Reading *ref__start_reading(Ref__Reading *reading) {
    ref__readings.current = reading;
    reading->lines.length = reading->objects.count = 0;
    reading->storage = NULL;
    ref__words_add(&reading->lines, "", 0);
    return reading;
}

static const Ref__Reading *ref__read(Ref__Reading *reading, Ref__Tracked *owner,
                                     const Ref__TestField *field) {
    ref__start_reading(reading);
    field->read(owner->object);
    for (size_t i = 0; i < reading->objects.count && !field->weak; i++) {
        Ref__Tracked *held = reading->objects.items[i];
        if (held && !held->holder) {
            held->holder = owner;
            held->holding_field = field->name;
        }
    }
    return reading;
}

/* In an object of this type. */
static void ref__read_default(const Ref__TestType *type, const Ref__TestField *field) {
    void (*read)(void) = field->read_default;
    for (bool found = false; type && !found; type = type->parent) {
        for (const Ref__TestDefault *other = type->defaults; other && other->field; other++) {
            if (other->field == field) {
                read = other->read;
                found = true;
            }
        }
    }
    if (read) {
        read();
    }
}

/* Leaves the field in the first reading, and its default in the second. */
static bool ref__is_at_default(Ref__Tracked *owner, const Ref__TestField *field) {
    const Ref__Reading *expected = ref__start_reading(&ref__readings.second);
    ref__read_default(owner->type, field);
    const Ref__Reading *found = ref__read(&ref__readings.first, owner, field);
    if (found->objects.count) {
        return found->objects.count == 1 && !found->objects.items[0];
    }
    return strcmp(found->lines.text, expected->lines.text) == 0;
}

#endif
