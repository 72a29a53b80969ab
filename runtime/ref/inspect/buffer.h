/* A buffer that grows, for text or for a stack of structs. Include inspect.h. */
#ifndef REF__INSPECT_BUFFER_H
#define REF__INSPECT_BUFFER_H

#include "../port/compiler.h"

#include <stdarg.h>
#include <string.h>

/* It starts as `{0}`, or as REF__BUFFER_IN(). */
typedef struct Ref__Buffer {
    void *data;
    size_t length;
    size_t capacity; /* a power of two, unless the buffer is fixed */
    bool is_fixed;
    bool failed; /* something was left out, so a writer can add much and check once */
} Ref__Buffer;

/* A fixed buffer, which never allocates. Text that is too long for the array is cut short. */
#define REF__BUFFER_IN(array)                                                                      \
    ((Ref__Buffer){.data = (array), .capacity = sizeof(array), .is_fixed = true})

#define REF__BUFFER_COUNT(buffer, Type) ((buffer).length / sizeof(Type))

/* Makes room for `more` bytes after `length`. A failure sets `failed`. */
bool ref__buffer_reserve(Ref__Buffer *buffer, size_t more);

/* Leaves the buffer as `{0}`. */
void ref__buffer_free(Ref__Buffer *buffer);

static inline bool ref__buffer_push(Ref__Buffer *buffer, const void *value, size_t size) {
    if (buffer->capacity - buffer->length < size && !ref__buffer_reserve(buffer, size)) {
        return false;
    }
    memcpy((char *)buffer->data + buffer->length, value, size);
    buffer->length += size;
    return true;
}

static inline void *ref__buffer_last(const Ref__Buffer *buffer, size_t size) {
    return (char *)buffer->data + (buffer->length - size);
}

/* Text. These add nothing once the buffer has failed, and always leave room for a final NUL. */

void ref__buffer_add_n(Ref__Buffer *buffer, const char *text, size_t length);
void ref__buffer_add(Ref__Buffer *buffer, const char *text);

/* Do not give these a real, which follows the locale, or a `%zu`, which newlib lacks. */
void ref__buffer_printf(Ref__Buffer *buffer, const char *format, ...) REF__PRINTF(2);
void ref__buffer_vprintf(Ref__Buffer *buffer, const char *format, va_list arguments);

/* Returns the text so far, with a NUL after it. It lasts until the buffer changes. */
static inline const char *ref__buffer_text(Ref__Buffer *buffer) {
    if (!buffer->length) {
        return "";
    }
    ((char *)buffer->data)[buffer->length] = '\0';
    return (const char *)buffer->data;
}

#endif
