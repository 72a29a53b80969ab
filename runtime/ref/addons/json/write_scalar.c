/*
 * Bools, numbers, enums, strings, bytes and keys as text. Jansson's writer is not used: it gives
 * all reals one precision, so either a float's 0.1 would grow digits or a double would lose some.
 */

static bool put(const Place *place, const char *text, size_t length) {
    return ref__text_append(&place->call->output, text, length) || out_of_memory(place);
}

static bool put_string(const Place *place, const char *text) {
    return put(place, text, strlen(text));
}

OUT_OF_LINE static bool write_string(const Place *place, const char *text, size_t length) {
    if (!put_string(place, "\"")) {
        return false;
    }
    size_t written = 0;
    for (size_t i = 0, taken; i < length; i += taken) {
        uint8_t byte = (uint8_t)text[i];
        taken = utf8_length(text + i, length - i);
        if (!taken) {
            return refuse(place, "the text is not UTF-8: byte 0x%02x at offset %zu", byte, i);
        }
        if (byte < ' ' || byte == '"' || byte == '\\') {
            char escape[ESCAPE_SIZE];
            escape_character(escape, byte);
            if (!put(place, text + written, i - written) || !put_string(place, escape)) {
                return false;
            }
            written = i + 1;
        }
    }
    return put(place, text + written, length - written) && put_string(place, "\"");
}

static bool write_base64(const Place *place, RefBytes bytes) {
    enum { GROUPS = 64 };
    bool written = put_string(place, "\"");
    while (written && bytes.size) {
        char text[GROUPS * 4];
        size_t size = bytes.size < GROUPS * 3 ? bytes.size : GROUPS * 3;
        written = put(place, text, base64_encode(text, bytes.data, size));
        bytes = (RefBytes){bytes.data + size, bytes.size - size};
    }
    return written && put_string(place, "\"");
}

/* Always with a fraction or an exponent, so that -0.0 keeps its sign and a RefDouble its class. */
static bool write_real(const Place *place, double number, bool single) {
    if (!__builtin_isfinite(number)) {
        return refuse(place, "JSON has no %s", __builtin_isnan(number) ? "NaN" : "infinity");
    }
    char text[REF__REAL_TEXT_SIZE];
    ref__format_real(text, number, single);
    /* Readers round to a double first, which can tip a float's fewest digits to its neighbour. */
    if (single && (float)strtod(text, NULL) != (float)number) {
        snprintf(text, sizeof text, "%.9g", number);
    }
    return put_string(place, text) && (strpbrk(text, ".e") || put_string(place, ".0"));
}

/* Room for the digits of an integer. */
typedef struct Digits {
    char text[sizeof "-9223372036854775808"];
} Digits;

/* The digits of an integer, or an enum's name or digits. NULL if it could not be read back. */
OUT_OF_LINE static const char *spell(const Place *place, Digits *digits, const void *slot,
                                     const Ref__Type *type) {
    uint64_t bits = ref__load_integer(slot, type);
    bool negative = bits > INT64_MAX;
    if (negative && type->kind == REF__UNSIGNED) {
        refuse(place, "%" PRIu64 " is above INT64_MAX", bits);
        return NULL;
    }
    if (type->kind == REF__ENUM) {
        const char *name = ref__enum_name(type, (int64_t)bits);
        if (!name) {
            refuse(place, "%" PRId64 " is not a value of %s", (int64_t)bits, type->name);
        }
        if (!name || !type->json_number) {
            return name;
        }
    }
    char *start = digits->text + sizeof digits->text - 1;
    *start = '\0';
    uint64_t magnitude = negative ? 0 - bits : bits;
    do {
        *--start = (char)('0' + magnitude % 10);
    } while (magnitude /= 10);
    if (negative) {
        *--start = '-';
    }
    return start;
}

/* For any kind but a struct or an object. */
OUT_OF_LINE static bool write_scalar(const Place *place, const void *slot, const Ref__Type *type) {
    switch (type->kind) {
    case REF__BOOL:
        return put_string(place, *(const bool *)slot ? "true" : "false");
    case REF__REAL:
        return write_real(place, ref__load_real(slot, type), type->size == sizeof(float));
    case REF__STRING:
        return write_string(place, ref__text_data(slot), ref__text_length(slot));
    case REF__BYTES:
        return write_base64(place, ref__text_bytes(slot));
    default:
        break;
    }
    Digits digits;
    const char *text = spell(place, &digits, slot, type);
    if (text && type->kind == REF__ENUM && !type->json_number) {
        return write_string(place, text, strlen(text));
    }
    return text && put_string(place, text);
}
