/*
 * Reading a path, a step at a time.
 *
 *     path = [name] { "." name | "[" integer "]" | "[" JSON string "]" }
 */

typedef enum StepKind { STEP_NAME, STEP_NUMBER, STEP_KEY } StepKind;

typedef struct Path {
    Place place; /* has the whole text */
    const char *next;
    StepKind kind; /* of the latest step, like the rest */
    const char *name;
    size_t length; /* of the name */
    Whole number;
    Ref__Text key; /* with its escapes undone */
} Path;

static bool refuse_syntax(const Path *path, const char *at, const char *wanted) {
    return refuse(&path->place, "expected %s at byte %zu of the path", wanted,
                  (size_t)(at - path->place.name) + 1);
}

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline bool is_in_name(char character) {
    char lower = (char)(character | 0x20);
    return (lower >= 'a' && lower <= 'z') || character == '_' || is_digit(character);
}

/* The code unit of a `\uXXXX`, or -1. */
static int32_t read_unit(const char *text) {
    int32_t unit = text[0] == '\\' && text[1] == 'u' ? 0 : -1;
    for (size_t i = 2; unit >= 0 && i < 6; i++) {
        int lower = text[i] | 0x20;
        unit = is_digit(text[i])              ? (unit * 16) + (text[i] - '0')
               : lower >= 'a' && lower <= 'f' ? (unit * 16) + (lower - 'a' + 10)
                                              : -1;
    }
    return unit;
}

static size_t encode_character(char bytes[4], uint32_t code) {
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
    }
    bytes[0] = (char)(length == 1 ? code : (0xF00U >> length) | code);
    return length;
}

static bool read_escape(Path *path) {
    static const char letters[] = "\"\\/bfnrt";
    const char *at = path->next;
    const char *letter = memchr(letters, at[1], sizeof letters - 1);
    int32_t code = letter ? "\"\\/\b\f\n\r\t"[letter - letters] : read_unit(at);
    if (code <= 0) {
        return refuse_syntax(path, at, code ? "one of JSON's escapes" : "anything but a NUL");
    }
    path->next += letter ? 2 : 6;
    if (code >= 0xD800 && code <= 0xDFFF) {
        int32_t low = code < 0xDC00 ? read_unit(path->next) : -1;
        if (low < 0xDC00 || low > 0xDFFF) {
            return refuse_syntax(path, at, "both halves of a surrogate pair");
        }
        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        path->next += 6;
    }
    char bytes[4];
    return ref__text_append(&path->key, bytes, encode_character(bytes, (uint32_t)code)) ||
           explain(&path->place);
}

/* From after the opening quote to after the closing one. */
static bool read_key(Path *path) {
    path->kind = STEP_KEY;
    ref__text_drop(&path->key);
    while (*path->next != '"') {
        size_t plain = strcspn(path->next, "\"\\");
        if (!ref__text_append(&path->key, path->next, plain)) {
            return explain(&path->place);
        }
        path->next += plain;
        if (!*path->next) {
            return refuse_syntax(path, path->next, "a closing quote");
        }
        if (*path->next == '\\' && !read_escape(path)) {
            return false;
        }
    }
    path->next++;
    return true;
}

/* From after the opening bracket to after the closing one. */
static bool read_subscript(Path *path) {
    const char *start = path->next;
    if (*start == '"') {
        path->next++;
        if (!read_key(path)) {
            return false;
        }
    } else {
        for (path->next += *start == '-'; is_digit(*path->next);) {
            path->next++;
        }
        path->kind = STEP_NUMBER;
        if (!parse_whole(start, (size_t)(path->next - start), &path->number)) {
            return refuse_syntax(path, start, "an integer or a quoted key");
        }
    }
    return *path->next++ == ']' || refuse_syntax(path, path->next - 1, "\"]\"");
}

/* There must be some text left. */
static inline bool read_step(Path *path) {
    const char *at = path->next;
    if (*at == '[') {
        path->next++;
        return read_subscript(path);
    }
    if (at != path->place.name && *at++ != '.') {
        return refuse_syntax(path, path->next, "\".\" or \"[\"");
    }
    path->kind = STEP_NAME;
    path->name = at;
    while (is_in_name(*at)) {
        at++;
    }
    path->next = at;
    path->length = (size_t)(at - path->name);
    return path->length || refuse_syntax(path, at, "a name");
}
