/* Reads a field through its accessors. */

/* A field's values as text, exact enough to compare and fit to show, and apart its objects. */
typedef struct Ref__Reading {
    char *text;
    size_t length;
    size_t capacity;
    Ref__Pointers objects; /* Ref__Tracked, or NULL */
    const void *storage;   /* where its string or bytes are */
} Ref__Reading;

/* Two, so that fields can be compared. Each is valid until it is next read into. */
static struct {
    Ref__Reading first, second;
    Ref__Reading *current;
} ref__readings;

static void ref__see_more(const char *text, size_t length) {
    Ref__Reading *reading = ref__readings.current;
    if (reading->length + length >= reading->capacity) {
        reading->capacity = 2 * (reading->length + length) + 64;
        reading->text = ref__scratch_copy(reading->text, reading->length, reading->capacity);
    }
    memcpy(reading->text + reading->length, text, length);
    reading->length += length;
    reading->text[reading->length] = '\0';
}

static void ref__see_item(const char *format, ...) {
    char item[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    if (ref__readings.current->length) {
        ref__see_more(", ", 2);
    }
    ref__see_more(item, strlen(item));
}

static void ref__see_quoted(const char *data, size_t length) {
    ref__see_item("\"");
    for (size_t i = 0; i < length; i++) {
        unsigned byte = (unsigned char)data[i];
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
            ref__see_more(&data[i], 1);
        } else {
            char escape[8];
            ref__see_more(escape, (size_t)snprintf(escape, sizeof escape, "\\%03o", byte));
        }
    }
    ref__see_more("\"", 1);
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

static void ref__see_real(double value) {
    ref__see_item("%.17g", value);
}

static void ref__see_enum(int64_t number, const char *name) {
    ref__see_item("%s (%" PRId64 ")", name ? name : "no name", number);
}

static void ref__see_string(const char *string) {
    if (string) {
        ref__see_quoted(string, strlen(string));
    } else {
        ref__see_item("NULL");
    }
}

static void ref__see_text(const char *data, size_t length) {
    ref__readings.current->storage = length ? data : NULL;
    ref__see_quoted(data, length);
}

static void ref__see_bytes(RefBytes bytes) {
    ref__see_text((const char *)bytes.data, bytes.size);
}

static void ref__see_object(void *object) {
    ref__pointers_add(&ref__readings.current->objects, object ? ref__track(object) : NULL);
}

/* What __builtin_classify_type() gives. */
enum { REF__POINTER_CLASS = 5, REF__LAST_SCALAR_CLASS = 9 };

static bool ref__is_scalar_class(int type_class) {
    return type_class > 0 && type_class <= REF__LAST_SCALAR_CLASS;
}

/* Padding need not survive a getter, so this reads only the bytes that cannot be padding. */
static void ref__see_extern(const void *variable, size_t size, int type_class) {
    ref__see_quoted(variable, !ref__is_scalar_class(type_class) ? 1 : size < 8 ? size : 8);
}

static Ref__Reading *ref__start_reading(Ref__Reading *reading) {
    ref__readings.current = reading;
    reading->length = reading->objects.count = 0;
    reading->storage = NULL;
    ref__see_more("", 0);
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

static bool ref__is_at_default(Ref__Tracked *owner, const Ref__TestField *field) {
    const Ref__Reading *expected = ref__start_reading(&ref__readings.second);
    if (field->read_default) {
        field->read_default();
    }
    const Ref__Reading *found = ref__read(&ref__readings.first, owner, field);
    const Ref__Pointers *objects = &found->objects;
    bool refers_to_nothing = !objects->count || (objects->count == 1 && !objects->items[0]);
    return refers_to_nothing && strcmp(found->text, expected->text) == 0;
}

/* Fails the test unless the texts are the same. Shows long ones from where they start to differ. */
static void ref__expect_same_text(const Ref__Tracked *owner, const Ref__TestField *field,
                                  const char *found, const char *expected, const char *found_where,
                                  const char *expected_where) {
    if (strcmp(found, expected) != 0) {
        size_t same = 0;
        while (found[same] == expected[same]) {
            same++;
        }
        size_t start = same > 100 ? same - 40 : 0;
        const char *cut = start ? "..." : "";
        ref__fail_test("%s.%s is %s%.160s %s, but %s%.160s %s", owner->name, field->name, cut,
                       *found ? found + start : "empty", found_where, cut,
                       *expected ? expected + start : "empty", expected_where);
    }
}
