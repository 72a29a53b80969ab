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

static bool read_key_escape(Path *path) {
    const char *at = path->next;
    const char *end = at;
    while (*end && end - at < (ptrdiff_t)strlen("\\uD800\\uDC00")) {
        end++;
    }
    uint64_t word = 0;
    size_t length;
    const char *after = read_escape(at, end, &word, &length);
    if (!after || !word) {
        return refuse_syntax(path, at,
                             after                       ? "anything but a NUL"
                             : code_unit_at(at, end) < 0 ? "one of JSON's escapes"
                                                         : "both halves of a surrogate pair");
    }
    path->next = after;
    char bytes[] = {(char)word, (char)(word >> 8), (char)(word >> 16), (char)(word >> 24)};
    return ref__text_append(&path->key, bytes, length) || explain(&path->place);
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
        if (*path->next == '\\' && !read_key_escape(path)) {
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
