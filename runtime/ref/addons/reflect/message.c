/* The message that a call leaves when it fails. */
#include "reflect.h"

#include "../characters.h"

/* Small, as a shared library's thread-local storage is scarce. */
static REF__THREAD_LOCAL char reflect_message[256];

/* Enough of a path, a key or a name to recognise it by. */
#define TRAIL_EXCERPT 96

/* A long path loses its start, which leaves room for the reason. */
static void trail_format(Ref__Buffer *out, const ReflectTrail *trail) {
    if (!trail->parent) {
        size_t length = strlen(trail->name);
        size_t cut = length > TRAIL_EXCERPT ? length - TRAIL_EXCERPT : 0;
        ref__buffer_printf(out, "%s%s", cut ? "..." : "", trail->name + cut);
        return;
    }
    trail_format(out, trail->parent);
    if (!trail->name) {
        ref__format_index(out, trail->index);
        return;
    }
    char excerpt[TRAIL_EXCERPT / 3];
    snprintf(excerpt, sizeof excerpt, "%.*s", (int)sizeof excerpt - 1, trail->name);
    if (trail->is_key) {
        Ref__Value key = ref__value_text(REF__STRING, excerpt, strlen(excerpt));
        ref__format_key(out, &key, false);
    } else {
        ref__format_name(out, excerpt);
    }
}

/* Fails the call with REF_ERROR_ARGUMENT and the message "path: reason". Returns false. */
__attribute__((__cold__))
REF__PRINTF(2) static bool trail_refuse(const ReflectTrail *trail, const char *format, ...) {
    char text[sizeof reflect_message] = ""; /* an argument may be the last message */
    Ref__Buffer out = REF__BUFFER_IN(text);
    trail_format(&out, trail);
    ref__buffer_add(&out, out.length ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    ref__buffer_vprintf(&out, format, arguments);
    va_end(arguments);
    for (char *each = text; *each;) { /* leaves one line of UTF-8 */
        size_t length = (uint8_t)*each < ' ' ? 0 : utf8_length(each, SIZE_MAX);
        *each = length ? *each : '?';
        each += length ? length : 1;
    }
    memcpy(reflect_message, text, sizeof text);
    return ref__fail(REF_ERROR_ARGUMENT);
}

/* Out of line, to keep its buffer out of the frames of functions that recurse. */
__attribute__((__noinline__)) static bool trail_misfit(const ReflectTrail *trail,
                                                       Ref__Misfit misfit, const Ref__Value *value,
                                                       const Ref__Field *field,
                                                       const Ref__Type *type) {
    char text[sizeof reflect_message];
    Ref__Buffer reason = REF__BUFFER_IN(text);
    ref__format_misfit(&reason, misfit, value, field, type);
    return trail_refuse(trail, "%s", ref__buffer_text(&reason));
}

/* Passes on a failure of the runtime's, after the arguments have been found to fit. */
static bool trail_explain(const ReflectTrail *trail) {
    RefError error = ref_last_error();
    trail_refuse(trail,
                 error == REF_ERROR_MEMORY ? "out of memory" : "an object is being destroyed");
    return ref__fail(error);
}

/* The same, after a store, which a field with an inverse or a history may refuse too. */
static bool trail_explain_store(const ReflectTrail *trail, const Ref *object,
                                const Ref__Field *field) {
    if (ref_last_error() != REF_ERROR_ARGUMENT) {
        return trail_explain(trail);
    }
    if (field->flags & REF__LINK_BACK) {
        return trail_refuse(trail, "%s follows its inverse, and cannot be set", field->name);
    }
    if (field->flags & REF__HAS_LINK_BACK) {
        return trail_refuse(trail, "an object cannot be held twice, or be inside itself%s",
                            ref__is_recorded(object) ? ", or be in two histories" : "");
    }
    return ref__is_recorded(object)
               ? trail_refuse(trail, "a history takes only objects that are immutable, or else "
                                     "tracked and in no other history")
               : trail_explain(trail);
}

/* Goes before a user's function, so that its own failure can be told from an earlier one. */
static RefError reflect_set_error_aside(void) {
    RefError earlier = ref_last_error();
    ref__fail(REF_ERROR_NONE);
    return earlier;
}

/* Goes after it, and returns that failure, if any. */
static RefError reflect_take_error_back(RefError earlier) {
    RefError own = ref_last_error();
    ref__fail(own ? own : earlier);
    return own;
}

static bool reflect_is_given(const void *argument, const char *what) {
    return argument || trail_refuse(&(ReflectTrail){.name = ""}, "the %s is NULL", what);
}

const char *ref_reflect_message(void) {
    return reflect_message;
}
