/*
 * Why a call failed, and where. Nothing keeps track of a path: it is worked out from the text that
 * comes before the place, whether that was read or written.
 */
#ifndef REF__JSON_MESSAGE_H
#define REF__JSON_MESSAGE_H

#include "scan.h"
#include "strings.h"

#include <stdarg.h>

/* Copies any bytes as one line of UTF-8, which ends in "..." if it has to be cut. */
static void copy_readably(char *line, size_t size, const char *text, size_t length) {
    size_t used = 0;
    for (size_t i = 0; i < length;) {
        char piece[ESCAPE_SIZE] = {0};
        size_t taken = utf8_length(text + i, length - i);
        if (!taken) {
            snprintf(piece, sizeof piece, "\\x%02x", (uint8_t)text[i]);
        } else if ((uint8_t)text[i] < ' ' || text[i] == 0x7F) {
            write_escape(piece, (uint8_t)text[i]);
        } else {
            memcpy(piece, text + i, taken);
        }
        size_t piece_length = strlen(piece);
        if (used + piece_length + sizeof "..." > size) {
            memcpy(line + used, "...", sizeof "...");
            return;
        }
        memcpy(line + used, piece, piece_length);
        used += piece_length;
        i += taken ? taken : 1;
    }
    line[used] = '\0';
}

/* Enough of a key or a string to recognise it by. */
typedef struct JsonExcerpt {
    char text[64];
} JsonExcerpt;

static JsonExcerpt excerpt_of(JsonSpan span) {
    JsonExcerpt excerpt;
    copy_readably(excerpt.text, sizeof excerpt.text, span.data, span.length);
    return excerpt;
}

static JsonExcerpt excerpt_between(const char *start, const char *end) {
    return excerpt_of((JsonSpan){start, (size_t)(end - start)});
}

#define PATH_SIZE 256
#define MAX_PATH_STEPS (PATH_SIZE / 2)

typedef struct JsonPathStep {
    const char *key; /* after its opening quote; NULL in an array */
    size_t index;
} JsonPathStep;

/* Returns the number of arrays and objects around `place`, and notes those after the `skipped`. */
static size_t trace_path(const JsonCall *call, const char *place, JsonPathStep *steps,
                         size_t skipped) {
    size_t depth = 0;
    const char *string = NULL;
    JsonPathStep unused = {0};
    for (const char *at = call->text; (at = skip_space(call, at)) < place;) {
        depth += *at == '[' || *at == '{';
        depth -= depth && (*at == ']' || *at == '}');
        JsonPathStep *step =
            depth - skipped - 1 < MAX_PATH_STEPS ? &steps[depth - skipped - 1] : &unused;
        if (*at == '[' || *at == '{') {
            *step = (JsonPathStep){0};
        }
        step->key = *at == ':' ? string : step->key;
        step->index += *at == ',';
        string = *at == '"' ? at + 1 : string;
        at = *at == '"' ? skip_string(call, at) : at + 1;
    }
    return depth;
}

typedef struct JsonStepText {
    char text[sizeof(JsonExcerpt) + sizeof "[\"\"]"];
} JsonStepText;

static JsonStepText format_key(JsonSpan key) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    bool is_word = key.length && !is_digit(*key.data);
    for (size_t i = 0; is_word && i < key.length; i++) {
        is_word = memchr(letters, key.data[i], sizeof letters - 1);
    }
    JsonStepText step;
    snprintf(step.text, sizeof step.text, is_word ? ".%s" : "[\"%s\"]", excerpt_of(key).text);
    return step;
}

static JsonStepText format_step(const JsonCall *call, JsonPathStep step) {
    if (!step.key) {
        JsonStepText index;
        snprintf(index.text, sizeof index.text, "[%lu]", (unsigned long)step.index);
        return index;
    }
    char key[2 * sizeof(JsonExcerpt)] = {0};
    size_t length;
    const char *end =
        (size_t)(call->end - step.key) > sizeof key ? step.key + sizeof key : call->end;
    unescape(step.key, end, key, sizeof key, &length);
    return format_key((JsonSpan){key, length});
}

/* Fills `path` from its end, and returns the start. A long path loses its first steps. */
static const char *format_path(char path[PATH_SIZE], const JsonCall *call, const char *place) {
    JsonPathStep steps[MAX_PATH_STEPS];
    size_t count = place ? trace_path(call, place, steps, 0) : 0;
    if (count > MAX_PATH_STEPS) {
        trace_path(call, place, steps, count - MAX_PATH_STEPS);
        count = MAX_PATH_STEPS;
    }
    char *start = path + PATH_SIZE - 1;
    *start = '\0';
    for (size_t i = count + (call->failed_key.data != NULL); i--;) {
        JsonStepText step = i < count ? format_step(call, steps[i]) : format_key(call->failed_key);
        size_t length = strlen(step.text);
        if (length + 3 > (size_t)(start - path)) {
            return memset(start + (*start == '.') - 3, '.', 3);
        }
        start = memcpy(start - length, step.text, length);
    }
    return start + (*start == '.');
}

/* For the character that ends at `after`. A line may end with LF, CR LF or CR. */
static void format_line(Ref__Buffer *out, const JsonCall *call, const char *after) {
    unsigned long line = 1;
    unsigned long column = 0;
    for (const char *at = call->text; at < after;) {
        size_t length = utf8_length(at, (size_t)(call->end - at));
        bool ends_line = *at == '\n' || (*at == '\r' && peek(call, at + 1) != '\n');
        line += ends_line;
        column = ends_line ? 0 : column + 1;
        at += length ? length : 1;
    }
    ref__buffer_printf(out, "line %lu, column %lu: ", line, column ? column : 1);
}

/* Whether the value is an object whose first key is a mark. */
static bool starts_with_mark(const JsonCall *call, const char *at) {
    const char *key = peek(call, at) == '{' ? skip_space(call, at + 1) : call->end;
    size_t length = peek(call, key) == '"' ? (size_t)(skip_string(call, key) - key) : 0;
    return length > 2 && find_mark((JsonSpan){key + 1, length - 2}) != NO_MARK;
}

#define READ_AS_GRAPH "a saved graph must be read with REF_JSON_GRAPH"

/* Fails the call, or the case that is being tried, with "line: path: reason". Returns NULL. */
COLD REF__PRINTF(3) static void *refuse(JsonCall *call, const char *place, const char *format,
                                        ...) {
    if (call->error && (!call->trials || call->is_fatal)) {
        char room[PATH_SIZE];
        char text[2 * sizeof call->error->message];
        Ref__Buffer out = REF__BUFFER_IN(text);
        const char *path = format_path(room, call, place);
        if (call->is_reading && !call->hides_lines && (place || call->line_at)) {
            format_line(&out, call, place ? place + (place < call->end) : call->line_at);
        }
        ref__buffer_printf(&out, "%s%s", path, *path ? ": " : "");
        va_list arguments;
        va_start(arguments, format);
        ref__buffer_vprintf(&out, format, arguments);
        va_end(arguments);
        if (call->is_reading && !is_graph(call) && place && starts_with_mark(call, place) &&
            !strstr(format, READ_AS_GRAPH)) {
            ref__buffer_add(&out, "; " READ_AS_GRAPH);
        }
        copy_readably(call->error->message, sizeof call->error->message, text, out.length);
    }
    call->failure = REF_ERROR_ARGUMENT;
    call->failed_at = place;
    call->failed_key.data = call->line_at = NULL;
    return NULL;
}

/* For a value of another kind than the `expected` one. */
COLD static void *refuse_kind(JsonCall *call, const char *at, const char *expected) {
    static const char *const kinds[] = {"null",     "a bool",   "a number", "a number",
                                        "a string", "an array", "an object"};
    return refuse(call, at, "expected %s, not %s", expected,
                  kinds[__builtin_ctz(token_at(call, at))]);
}

/* These two add to the next message. */

static inline JsonCall *with_key(JsonCall *call, JsonSpan key) {
    call->failed_key = key;
    return call;
}

static inline JsonCall *with_line(JsonCall *call, const char *after) {
    call->line_at = after;
    return call;
}

COLD static void *out_of_memory(JsonCall *call) {
    call->is_fatal = true;
    refuse(call, NULL, "out of memory");
    call->failure = REF_ERROR_MEMORY;
    return NULL;
}

COLD static void *refuse_nesting(JsonCall *call, const char *place) {
    call->is_fatal = true;
    return refuse(call, place, "nesting over %d", MAX_NESTING);
}

/* The names that would have been accepted, for a message. It starts as `{0}`. */
typedef struct JsonChoices {
    char text[160];
    bool full;
    bool is_bare; /* they are numbers, and get no quotes */
} JsonChoices;

static void choices_add(JsonChoices *choices, const char *name) {
    if (choices->full) {
        return;
    }
    size_t used = strlen(choices->text);
    choices->full = used + strlen(name) + sizeof ", \"\", ..." > sizeof choices->text;
    snprintf(choices->text + used, sizeof choices->text - used,
             choices->full || choices->is_bare ? "%s%s" : "%s\"%s\"", used ? ", " : "",
             choices->full ? "..." : name);
}

#endif
