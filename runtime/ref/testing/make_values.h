/* Makes up numbers, text and plain externs. */
#ifndef REF__TESTING_MAKE_VALUES_H
#define REF__TESTING_MAKE_VALUES_H

#include "read_fields.h"

enum { REF__DEEPEST_PART = 4096 }; /* building recurses */

/* The object that is being created or filled. Saved while one of its parts is built. */
typedef struct Ref__Filling {
    const Ref__TestType *type;
    Ref *object;                 /* NULL until it has been created */
    Ref *holder;                 /* the object that it is being built for, if that exists yet */
    const Ref__TestField *field; /* NULL while it is being created */
    size_t depth;
    unsigned attempt; /* goes up when a value was refused, or was what the field had already */
    bool varied;      /* another attempt would give the field another value */
    bool lacking;     /* something that it asked for could not be made */
} Ref__Filling;

static Ref__Filling ref__filling;

static unsigned ref__next_value(void) {
    ref__filling.varied = true;
    return 2 + ref__run.values++ % 99;
}

/* A hook may take a number for a size, so only a program without hooks gets every byte filled. */
static uint64_t ref__some_integer(size_t size) {
    uint64_t high_bytes = UINT64_C(0x1234567812345600) >> (64 - 8 * size) & ~UINT64_C(0xFF);
    return (ref__described.any_hooks ? 0 : high_bytes) + ref__next_value();
}

static double ref__some_real(void) {
    return ref__next_value() + 0.1;
}

static size_t ref__some_index(size_t position, size_t count) {
    ref__filling.varied |= count > 1;
    return (ref__filling.attempt + position) % count;
}

static bool ref__some_bool(size_t position) {
    return ref__some_index(position, 2) == 0;
}

/* Mostly too long to be stored inline, and always so in the object under test. */
static const char *ref__some_text(void) {
    unsigned number = ref__next_value();
    bool brief = ref__filling.attempt > 0 || (ref__filling.depth > 0 && number % 3 == 0);
    const size_t room = 48;
    char *text = ref__scratch(room);
    snprintf(text, room, "text_%u%s", number, brief ? "" : "_that_needs_its_own_block");
    return text;
}

/* The text's NUL is part of them. */
static RefBytes ref__some_bytes(void) {
    const char *text = ref__some_text();
    return (RefBytes){(const uint8_t *)text, strlen(text) + 1};
}

/* Bytes of 1 and of 0 are valid in every arithmetic type, `bool` included. */
static bool ref__make_up(void *variable, size_t size, int type_class) {
    static max_align_t zeroes[64];
    bool pointer = type_class == REF__POINTER_CLASS;
    memset(variable, 0, size);
    if (ref__filling.type->hooks && (pointer || !ref__is_scalar_class(type_class))) {
        if (!pointer && !ref__filling.field) {
            return true; /* `create` needs a struct, and an empty one does the least harm */
        }
        snprintf(ref__run.obstacle, sizeof ref__run.obstacle,
                 "a hook of %s might follow a made-up extern", ref__name_of(ref__filling.type));
        ref__filling.lacking = true;
        return false;
    }
    size_t index = ref__some_index(0, 2);
    if (pointer) {
        const void *address = &zeroes[index];
        memcpy(variable, &address, size < sizeof address ? size : sizeof address);
    } else {
        memset(variable, index == 0, size);
    }
    return true;
}

#endif
