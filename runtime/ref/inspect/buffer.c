/* A buffer that grows. */
#include "inspect.h"

#define FIRST_BUFFER_CAPACITY 256

bool ref__buffer_reserve(Ref__Buffer *buffer, size_t more) {
    if (more <= buffer->capacity - buffer->length) {
        return true;
    }
    if (buffer->is_fixed || more > SIZE_MAX / 2 - buffer->length) {
        buffer->failed = true;
        return !buffer->is_fixed && ref__fail(REF_ERROR_MEMORY);
    }
    size_t capacity = buffer->capacity ? buffer->capacity : FIRST_BUFFER_CAPACITY;
    while (capacity < buffer->length + more) {
        capacity *= 2;
    }
    void *data = ref__grow(buffer->data, buffer->capacity, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void ref__buffer_free(Ref__Buffer *buffer) {
    if (buffer->capacity && !buffer->is_fixed) {
        ref__free(buffer->data, buffer->capacity);
    }
    *buffer = (Ref__Buffer){0};
}

/* Makes room for text and a NUL. Returns how many of the text's bytes can be added. */
static size_t buffer_room_for_text(Ref__Buffer *buffer, size_t length) {
    if (buffer->failed) {
        return 0;
    }
    if (ref__buffer_reserve(buffer, length + 1)) {
        return length;
    }
    return buffer->is_fixed ? buffer->capacity - buffer->length - 1 : 0;
}

void ref__buffer_add_n(Ref__Buffer *buffer, const char *text, size_t length) {
    size_t room = buffer_room_for_text(buffer, length);
    if (room) {
        ref__buffer_push(buffer, text, room);
    }
}

void ref__buffer_add(Ref__Buffer *buffer, const char *text) {
    ref__buffer_add_n(buffer, text, strlen(text));
}

__attribute__((__format__(__printf__, 2, 0))) void
ref__buffer_vprintf(Ref__Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    size_t room = buffer_room_for_text(buffer, length > 0 ? (size_t)length : 0);
    if (room) {
        vsnprintf((char *)buffer->data + buffer->length, room + 1, format, again);
        buffer->length += room;
    }
    va_end(again);
}

void ref__buffer_printf(Ref__Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ref__buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}
