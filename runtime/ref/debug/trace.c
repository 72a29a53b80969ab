/* Prints a trace, as functions and lines if the system can tell them. */
#include "debug.h"

/* Whether it is a function of the runtime that users never call. */
static bool is_behind_the_scenes(const char *function, const char *place) {
    if (strncmp(function, "ref_", 4) == 0) {
        return function[4] == '_';
    }
    const char *file = place ? strrchr(place, '/') : NULL;
    file = file ? file + 1 : place;
    return file && (strncmp(file, "ref.", 4) == 0 || strncmp(file, "ref_", 4) == 0 ||
                    strstr(place, "/ref/"));
}

typedef struct Showing {
    void *frame;
    bool reached_main;
} Showing;

SELDOM static void trace_print_function(const char *function, const char *place, void *context) {
    Showing *showing = context;
    showing->reached_main = strcmp(function, "main") == 0;
    if (is_behind_the_scenes(function, place)) {
        return;
    }
    if (place) {
        fprintf(stderr, "    %s at %s\n", function, place);
    } else {
        fprintf(stderr, "    %s in ", function);
        port_print_frame(showing->frame);
    }
}

/* Under LOCK_RECORDS. port_symbolize_end() must follow, after the last trace of a report. */
SELDOM INTERNAL void trace_print(const Trace *trace) {
    Showing showing = {0};
    for (size_t i = 0; i < TRACE_FRAMES && trace->frames[i] && !showing.reached_main; i++) {
        /* A return address may belong to a later line than the call. The byte before does not. */
        showing.frame = (char *)trace->frames[i] - 1;
        if (!port_symbolize(showing.frame, trace_print_function, &showing)) {
            fputs("    ", stderr);
            port_print_frame(showing.frame);
        }
    }
}
