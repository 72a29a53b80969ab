/* Where a call has got to, and the message that it leaves when it stops there. */

/* Keeps a function's buffers out of the frames of those that recurse. */
#define OUT_OF_LINE __attribute__((__noinline__))

/* The caller's path, or a part of the value that is going there. Places live on the C stack. */
typedef struct Place {
    const struct Place *parent; /* NULL for the caller's path */
    const char *name;           /* that path, a member's name or a key; NULL for an index */
    size_t index;
    bool is_key;
} Place;

/* Small, as a shared library's thread-local storage is scarce. */
static REF__THREAD_LOCAL char message[256];

/* Enough of a path, a key or a name to recognise it by. */
#define EXCERPT 96

static int excerpt_length(size_t length) {
    return (int)(length < EXCERPT ? length : EXCERPT);
}

REF__PRINTF(2) static void append(char text[sizeof message], const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof message - used, format, arguments);
    va_end(arguments);
}

/* A long path loses its start, which leaves room for the reason. */
static void append_place(char text[sizeof message], const Place *place) {
    if (!place->parent) {
        size_t length = strlen(place->name);
        size_t cut = length > EXCERPT ? length - EXCERPT : 0;
        append(text, "%s%s", cut ? "..." : "", place->name + cut);
        return;
    }
    append_place(text, place->parent);
    if (place->name) {
        append(text, place->is_key ? "[\"%.*s\"]" : ".%.*s", EXCERPT / 3, place->name);
    } else {
        append(text, "[%zu]", place->index);
    }
}

/* Fails the call with REF_ERROR_ARGUMENT and the message "path: reason". Gives false. */
__attribute__((__cold__))
REF__PRINTF(2) static bool refuse(const Place *place, const char *format, ...) {
    char text[sizeof message] = ""; /* an argument may be the last message */
    append_place(text, place);
    append(text, "%s", *text ? ": " : "");
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof text - used, format, arguments);
    va_end(arguments);
    for (char *each = text; *each;) { /* leaves one line of UTF-8 */
        size_t length = (uint8_t)*each < ' ' ? 0 : utf8_length(each, SIZE_MAX);
        *each = length ? *each : '?';
        each += length ? length : 1;
    }
    memcpy(message, text, sizeof message);
    return ref__fail(REF_ERROR_ARGUMENT);
}

/* Passes on a failure of the runtime's, given an argument that has been found to fit. */
static bool explain(const Place *place) {
    RefError error = ref_last_error();
    refuse(place, error == REF_ERROR_MEMORY ? "out of memory" : "an object is being destroyed");
    return ref__fail(error);
}

/* Goes before a user's function, so that its own failure can be told from an earlier one. */
static RefError set_error_aside(void) {
    RefError earlier = ref_last_error();
    ref__fail(REF_ERROR_NONE);
    return earlier;
}

/* Goes after it, and gives that failure, if any. */
static RefError take_error_back(RefError earlier) {
    RefError own = ref_last_error();
    ref__fail(own ? own : earlier);
    return own;
}

static bool check_given(const void *argument, const char *what) {
    return argument || refuse(&(Place){.name = ""}, "the %s is NULL", what);
}

const char *ref_reflect_message(void) {
    return message;
}
