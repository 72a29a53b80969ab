/* Paths and values as one line of text. */

/* Starts as `{0}`. Once it has run out of memory, it takes no more. */
typedef struct Line {
    Ref__List characters;
    size_t limit; /* a value that makes it longer than this ends in "..."; 0 for none */
    bool failed;
} Line;

static size_t line_length(const Line *line) {
    return line->characters.count;
}

static const char *line_text(const Line *line) {
    return line_length(line) ? (const char *)line->characters.items : "";
}

static void line_cut(Line *line, size_t length) {
    if (length < line_length(line)) {
        line->characters.count = (uint32_t)length;
        ((char *)line->characters.items)[length] = '\0';
    }
}

static void line_drop(Line *line) {
    ref__list_clear(&line->characters, &ref__uint8_type);
}

static void line_add_n(Line *line, const char *text, size_t length) {
    Ref__List *list = &line->characters;
    line->failed = line->failed || !ref__list_reserve(list, list->count + length + 1, 1);
    if (!line->failed) {
        memcpy((char *)list->items + list->count, text, length);
        list->count += (uint32_t)length;
        ((char *)list->items)[list->count] = '\0';
    }
}

static void line_add(Line *line, const char *text) {
    line_add_n(line, text, strlen(text));
}

static bool line_is_full(const Line *line) {
    return line->limit && line_length(line) >= line->limit;
}

static void line_number(Line *line, uint64_t bits, bool is_signed) {
    char digits[sizeof "-9223372036854775808"];
    char *start = digits + sizeof digits;
    bool negative = is_signed && (int64_t)bits < 0;
    for (uint64_t rest = negative ? 0 - bits : bits; rest || start == digits + sizeof digits;) {
        *--start = (char)('0' + (rest % 10));
        rest /= 10;
    }
    if (negative) {
        *--start = '-';
    }
    line_add_n(line, start, (size_t)(digits + sizeof digits - start));
}

/* In quotes, with JSON's escapes. */
static void line_quote(Line *line, const char *text, size_t length) {
    static const char special[] = "\"\\\n\r\t";
    line_add(line, "\"");
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = (uint8_t)text[i];
        bool starts_character = (byte & 0xC0) != 0x80 || line_length(line) > line->limit + 3;
        if (line_is_full(line) && starts_character) {
            line_add(line, "...");
            break;
        }
        char piece[sizeof "\\u0000"] = {text[i]};
        const char *found = (const char *)memchr(special, byte, sizeof special - 1);
        if (found) {
            snprintf(piece, sizeof piece, "\\%c", "\"\\nrt"[found - special]);
        } else if (byte < ' ' || byte == 0x7F) {
            snprintf(piece, sizeof piece, "\\u%04x", byte);
        }
        line_add(line, piece);
    }
    line_add(line, "\"");
}

/* Paths */

static void line_name(Line *line, const char *name) {
    line_add(line, line_length(line) ? "." : "");
    line_add(line, name);
}

static void line_index(Line *line, size_t index) {
    line_add(line, "[");
    line_number(line, index, false);
    line_add(line, "]");
}

/* A map's key or a set's member. A number is `quoted` where it would be taken for a position. */
static void line_key(Line *line, const void *slot, const Ref__Type *type, bool quoted) {
    bool is_text = type->kind == REF__STRING;
    uint64_t bits = is_text ? 0 : ref__load_integer(slot, type);
    const char *text = is_text                   ? ref__text_data(slot)
                       : type->kind == REF__ENUM ? ref__enum_name(type, (int64_t)bits)
                                                 : NULL;
    line_add(line, !text && quoted ? "[\"" : "[");
    if (text) {
        line_quote(line, text, strlen(text));
    } else {
        line_number(line, bits, type->kind != REF__UNSIGNED);
    }
    line_add(line, !text && quoted ? "\"]" : "]");
}

/* Values */

static void line_flags(Line *line, uint64_t bits, const Ref__Type *type) {
    const char *bar = "";
    for (size_t i = 0; i < type->count; i++) {
        uint64_t bit = (uint64_t)type->values[i].number;
        if (bits & bit) {
            line_add(line, bar);
            line_add(line, type->values[i].name);
            bits &= ~bit;
            bar = " | ";
        }
    }
    if (bits || !*bar) {
        line_add(line, bar);
        line_number(line, bits, false);
    }
}

static void line_field(Line *line, const Ref__Field *field, const void *base);

/* An item, or "nothing" for no slot. An object is shown as the name of its class. */
static void line_value(Line *line, const void *slot, const Ref__Type *type) {
    char real[REF__NUMBER_ROOM];
    const char *name = NULL;
    const Ref *object = NULL;
    switch (slot ? type->kind : REF__NOTHING) {
    case REF__BOOL:
        name = *(const bool *)slot ? "true" : "false";
        break;
    case REF__ENUM:
    case REF__SIGNED:
    case REF__UNSIGNED:
        if (!(name = ref__enum_name(type, (int64_t)ref__load_integer(slot, type)))) {
            line_number(line, ref__load_integer(slot, type), type->kind != REF__UNSIGNED);
        }
        break;
    case REF__REAL:
        ref__format_real(real, ref__load_real(slot, type), type->size == sizeof(float));
        name = real;
        break;
    case REF__FLAGS:
        line_flags(line, ref__load_integer(slot, type), type);
        break;
    case REF__NOTHING:
        name = "nothing";
        break;
    case REF__STRUCT:
        line_add(line, "{");
        name = "}";
        for (size_t i = 0; i < type->count; i++) {
            line_add(line, i ? ", " : "");
            if (line_is_full(line)) {
                name = "...}";
                break;
            }
            line_add(line, type->fields[i].name);
            line_add(line, ": ");
            line_field(line, &type->fields[i], slot);
        }
        break;
    case REF__STRING:
        line_quote(line, ref__text_data(slot), ref__text_length(slot));
        break;
    case REF__BYTES:
        line_number(line, ref__text_length(slot), false);
        name = ref__text_length(slot) == 1 ? " byte" : " bytes";
        break;
    case REF__OBJECT:
    case REF__WEAK:
        object = type->kind == REF__WEAK ? ref_weak_get(slot) : ref__load_object(slot);
        name = object ? object->ref__class->name : "null";
        break;
    case REF__EXTERN:
        line_add(line, "<");
        line_add(line, type->name);
        name = ">";
        break;
    }
    line_add(line, name ? name : "");
}

/* All of a field's items. */
static void line_field(Line *line, const Ref__Field *field, const void *base) {
    Ref__Items items = {0};
    if (!ref__is_container(field)) {
        line_value(line, ref__field_next(field, base, &items) ? items.item : NULL, field->item);
        return;
    }
    line_add(line, field->key ? "{" : "[");
    for (const char *comma = ""; ref__field_next(field, base, &items); comma = ", ") {
        line_add(line, comma);
        if (line_is_full(line)) {
            line_add(line, "...");
            break;
        }
        if (items.key) {
            line_value(line, items.key, field->key);
            line_add(line, ": ");
        }
        line_value(line, items.item, field->item);
    }
    line_add(line, field->key ? "}" : "]");
}
