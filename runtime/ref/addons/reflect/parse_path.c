/*
 * Reading a path, a step at a time.
 *
 *     path = [name] { "." name | "[" integer "]" | "[" JSON string "]" }
 */
#include "reflect.h"

#include "../characters.h"

typedef enum PathToken { PATH_NAME, PATH_NUMBER, PATH_KEY } PathToken;

typedef struct PathReader {
    ReflectTrail trail; /* has the whole text */
    const char *next;
    PathToken kind; /* of the latest step, like the rest */
    const char *name;
    size_t length; /* of the name */
    Ref__Value number;
    Ref__Text key; /* with its escapes undone */
} PathReader;

static bool path_refuse_syntax(const PathReader *path, const char *at, const char *wanted) {
    return trail_refuse(&path->trail, "expected %s at byte %" PRIu64 " of the path", wanted,
                        (uint64_t)(at - path->trail.name) + 1);
}

static inline bool path_is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline bool path_is_in_name(char character) {
    char lower = (char)(character | 0x20);
    return (lower >= 'a' && lower <= 'z') || character == '_' || path_is_digit(character);
}

static bool path_read_escape(PathReader *path) {
    const char *at = path->next;
    const char *end = at;
    while (*end && end - at < (ptrdiff_t)strlen("\\uD800\\uDC00")) {
        end++;
    }
    uint64_t word = 0;
    size_t length;
    const char *after = read_escape(at, end, &word, &length);
    if (!after || !word) {
        return path_refuse_syntax(path, at,
                                  after                       ? "anything but a NUL"
                                  : code_unit_at(at, end) < 0 ? "one of JSON's escapes"
                                                              : "both halves of a surrogate pair");
    }
    path->next = after;
    char bytes[] = {(char)word, (char)(word >> 8), (char)(word >> 16), (char)(word >> 24)};
    return ref__text_append(&path->key, bytes, length) || trail_explain(&path->trail);
}

/* From after the opening quote to after the closing one. */
static bool path_read_key(PathReader *path) {
    path->kind = PATH_KEY;
    ref__text_drop(&path->key);
    while (*path->next != '"') {
        size_t plain = strcspn(path->next, "\"\\");
        if (!ref__text_append(&path->key, path->next, plain)) {
            return trail_explain(&path->trail);
        }
        path->next += plain;
        if (!*path->next) {
            return path_refuse_syntax(path, path->next, "a closing quote");
        }
        if (*path->next == '\\' && !path_read_escape(path)) {
            return false;
        }
    }
    path->next++;
    return true;
}

/* From after the opening bracket to after the closing one. */
static bool path_read_subscript(PathReader *path) {
    const char *start = path->next;
    if (*start == '"') {
        path->next++;
        if (!path_read_key(path)) {
            return false;
        }
    } else {
        for (path->next += *start == '-'; path_is_digit(*path->next);) {
            path->next++;
        }
        path->kind = PATH_NUMBER;
        if (!ref__value_parse_integer(&path->number, start, (size_t)(path->next - start))) {
            return path_refuse_syntax(path, start, "an integer or a quoted key");
        }
    }
    return *path->next++ == ']' || path_refuse_syntax(path, path->next - 1, "\"]\"");
}

/* There must be some text left. */
static inline bool path_read_step(PathReader *path) {
    const char *at = path->next;
    if (*at == '[') {
        path->next++;
        return path_read_subscript(path);
    }
    if (at != path->trail.name && *at++ != '.') {
        return path_refuse_syntax(path, path->next, "\".\" or \"[\"");
    }
    path->kind = PATH_NAME;
    path->name = at;
    while (path_is_in_name(*at)) {
        at++;
    }
    path->next = at;
    path->length = (size_t)(at - path->name);
    return path->length || path_refuse_syntax(path, at, "a name");
}
