/* Where something happened: a few return addresses, shown as functions and lines if possible. */

#define TRACE_FRAMES 8

typedef struct Trace {
    void *frames[TRACE_FRAMES]; /* innermost first; the unused ones are NULL */
} Trace;

/*
 * Keeps the frames from `caller` outwards, and so none of the checks' own. The function that
 * returns there is kept too if it may have been inlined into the user's, as a generated one may.
 */
REF__ALWAYS_INLINE void trace_take(Trace *trace, void *caller, bool with_callee) {
    void *frames[MAX_BACKTRACE + TRACE_FRAMES];
    int count = caller ? port_backtrace(frames, MAX_BACKTRACE) : 0;
    memset((void *)(frames + count), 0, sizeof *trace);
    int first = 0;
    while (first < count && frames[first] != caller) {
        first++;
    }
    if (first == count) {
        *trace = (Trace){{caller}};
        return;
    }
    first -= with_callee && first;
    memcpy(trace, (const void *)(frames + first), sizeof *trace);
}

/* Whether it is a function of the runtime that users never call. */
static bool is_behind_the_scenes(const char *function, const char *place) {
    static const char *const folders[] = {"/ref/core/",  "/ref/containers/", "/ref/graph/",
                                          "/ref/debug/", "/ref/host/",       "/ref/addons/"};
    if (strncmp(function, "ref_", 4) == 0) {
        return function[4] == '_';
    }
    for (size_t i = 0; place && i < sizeof folders / sizeof *folders; i++) {
        if (strstr(place, folders[i])) {
            return true;
        }
    }
    return false;
}

typedef struct Showing {
    void *frame;
    bool reached_main;
} Showing;

static void trace_print_function(const char *function, const char *place, void *context) {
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
static void trace_print(const Trace *trace) {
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
