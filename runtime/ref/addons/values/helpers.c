/* The hand-written functions of the standard values: part of ref_values.c. */
#include "../../port/features.h"

#include "helpers.h"

#include "../../port/c_locale.h"
#include "../../inspect/inspect.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool append_to_string(RefString *self, const char *text, size_t length) {
    ref__will_edit(self, ref__class_RefString.fields, 0, REF__ALL, NULL);
    return ref__text_append(&self->m_value, text, length);
}

/* Most results fit, and are formatted only once. */
#define STRING_FORMAT_ROOM 256

__attribute__((__format__(__printf__, 2, 0))) static bool
string_append_formatted(RefString *self, const char *format, va_list arguments) {
    if (!self || !format) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    char buffer[STRING_FORMAT_ROOM];
    va_list again;
    va_copy(again, arguments);
    int result = c_vsnprintf(buffer, sizeof buffer, format, arguments);
    size_t length = (size_t)result;
    bool appended = false;
    char *block;
    if (result < 0) {
        ref__fail(errno == ENOMEM ? REF_ERROR_MEMORY : REF_ERROR_ARGUMENT);
    } else if (length < sizeof buffer) {
        appended = append_to_string(self, buffer, length);
    } else if ((block = ref__allocate(length + 1))) {
        appended = c_vsnprintf(block, length + 1, format, again) == result
                       ? append_to_string(self, block, length)
                       : ref__fail(REF_ERROR_MEMORY);
        ref__free(block, length + 1);
    }
    va_end(again);
    return appended;
}

RefString *ref_string_create_format(const char *format, ...) {
    RefString *string = ref_string_new("");
    va_list arguments;
    va_start(arguments, format);
    bool formatted = string && string_append_formatted(string, format, arguments);
    va_end(arguments);
    if (!formatted) {
        ref_release(string);
        return NULL;
    }
    return ref_autorelease(string);
}

bool(ref_string_append_format)(RefString *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool appended = string_append_formatted(self, format, arguments);
    va_end(arguments);
    return appended;
}

bool(ref_string_append)(RefString *self, const char *text) {
    return self && text ? append_to_string(self, text, strlen(text))
                        : ref__fail(REF_ERROR_ARGUMENT);
}

int(ref_string_compare)(const RefString *a, const RefString *b) {
    if (!a || !b) {
        return (a != NULL) - (b != NULL);
    }
    RefBytes x = ref__text_bytes(&a->m_value);
    RefBytes y = ref__text_bytes(&b->m_value);
    int order = memcmp(x.data, y.data, x.size < y.size ? x.size : y.size);
    return order ? order : (x.size > y.size) - (x.size < y.size);
}

/* Like strstr(), in text that may hold NULs before its `end`. Returns `end` if there is no match.
 */
static const char *string_find_separator(const char *text, const char *end, const char *separator) {
    for (; text < end; text += strlen(text) + 1) {
        const char *found = strstr(text, separator);
        if (found) {
            return found;
        }
    }
    return end;
}

static bool string_append_piece(RefArray *pieces, const char *start, const char *end) {
    RefString *piece = ref_string_new("");
    bool appended = piece && ref_string_set_value_n(piece, start, (size_t)(end - start)) &&
                    ref_array_append(pieces, REF(piece));
    ref_release(piece);
    return appended;
}

RefArray *(ref_string_split)(const RefString *self, const char *separator) {
    if (!self || !separator || !*separator) {
        ref__fail(REF_ERROR_ARGUMENT);
        return NULL;
    }
    const char *start = ref_string_get_value(self);
    const char *end = start + ref_string_get_value_length(self);
    RefArray *pieces = ref_array_new();
    while (pieces) {
        const char *found = string_find_separator(start, end, separator);
        if (!string_append_piece(pieces, start, found)) {
            break;
        }
        if (found == end) {
            return ref_autorelease(pieces);
        }
        start = found + strlen(separator);
    }
    ref_release(pieces);
    return NULL;
}

typedef struct StringSpan {
    const char *start;
    const char *end;
} StringSpan;

static bool string_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static StringSpan string_trimmed(const RefString *self) {
    const char *start = self ? ref_string_get_value(self) : "";
    const char *end = start + (self ? ref_string_get_value_length(self) : 0);
    while (start < end && string_is_space(*start)) {
        start++;
    }
    while (start < end && string_is_space(end[-1])) {
        end--;
    }
    return (StringSpan){start, end};
}

/* Whether a strto...() function has read something, and all of it. */
static bool string_was_read(StringSpan span, const char *stop) {
    return stop == span.end && stop != span.start;
}

bool(ref_string_to_integer)(const RefString *self, int64_t *value) {
    StringSpan span = string_trimmed(self);
    char *stop;
    errno = 0;
    long long number = strtoll(span.start, &stop, 10);
    if (errno || !string_was_read(span, stop)) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    *value = number;
    return true;
}

bool(ref_string_to_double)(const RefString *self, double *value) {
    StringSpan span = string_trimmed(self);
    char *stop;
    double number;
    if (!c_strtod(span.start, &stop, &number)) {
        return ref__fail(REF_ERROR_MEMORY);
    }
    bool overflowed = errno == ERANGE && !ref__real_is_finite(number);
    if (overflowed || !string_was_read(span, stop)) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    *value = number;
    return true;
}

/* Not tolower(), which follows the locale. */
static bool string_is_word(StringSpan span, const char *word) {
    for (; span.start < span.end && *word; span.start++, word++) {
        bool is_upper = *span.start >= 'A' && *span.start <= 'Z';
        if (*span.start + (is_upper ? 'a' - 'A' : 0) != *word) {
            return false;
        }
    }
    return span.start == span.end && !*word;
}

bool(ref_string_to_bool)(const RefString *self, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    StringSpan span = string_trimmed(self);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (string_is_word(span, words[i])) {
            *value = i % 2;
            return true;
        }
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}
