/*
 * The reader's state. It keeps its own stack, with a frame for each value that is open, so deep
 * nesting costs no C stack. A `begin_` function reads a value whole, or pushes a frame for it; the
 * frame's step then reads on until it has pushed another, or is done and pops itself. Both return
 * the place that they got to, or NULL.
 *
 * Items are read in place, into slots that are valid at every moment, so releasing the top object
 * is all the cleaning up that a failure needs.
 */
#ifndef REF__JSON_READER_H
#define REF__JSON_READER_H

#include "lookahead.h"
#include "read_scalar.h"

typedef struct JsonReader JsonReader;
typedef struct JsonFrame JsonFrame;

/* `at` is the frame's start the first time, and later the end of the value that was pushed. */
typedef const char *JsonReadStep(JsonReader *reader, JsonFrame *frame, const char *at);

struct JsonFrame {
    JsonReadStep *step;
    JsonFrame *outer;
    JsonFrame *inner; /* kept for the next push */
    const char *start;
    char *base; /* the object or struct that has the fields */
    JsonPlan *plan;
    JsonRule *rule;    /* the container's, the wrapped value's, or that of a record's next key */
    const char *end;   /* of a graph's box */
    size_t count;      /* items, or required keys */
    uint64_t seen;     /* a bit for each of a record's first 64 rules */
    size_t first_word; /* among the reader's: bits for the other rules, then the ignored keys */
    size_t spared;     /* in a trial: the reader's two counts when the value began */
    size_t dropped;
    uint32_t depth;    /* open brackets, with its own */
    uint16_t wrapping; /* frames since the last bracket */
    bool is_in_rest;
};

struct JsonReader {
    JsonCall call;
    JsonFrame *top;
    JsonFrame bottom;
    Ref__Buffer words;
    JsonLookahead ahead;
    JsonPlan *standard[7]; /* by the highest bit of their token */
    /* Unions */
    Ref__Buffer trials;
    Ref__Table *verdicts;
    size_t verdicts_until;
    size_t contests;    /* how many times a union has had several candidates */
    size_t dropped;     /* keys */
    size_t spared;      /* bytes that no later trial will have to read again */
    bool only_explains; /* a case is being read only for the message that it will give */
    /* Graphs */
    bool marks_come_first; /* it assumes so, and the text is read again if they do not */
    Ref__Buffer serial_ids;
    Ref__Table *other_ids;
    Ref__Buffer links;
    Ref__Buffer holders; /* objects whose children are yet to be linked back to them */
    Ref__Table *visits;  /* of the objects that are yet to be finished otherwise */
};

static inline const char *begin_object(JsonReader *reader, JsonRule *rule, void *owner, void *slot,
                                       const char *at);
static const char *begin_union(JsonReader *reader, const JsonRule *rule, JsonFrame *frame);
static const char *begin_tried(JsonReader *reader, JsonRule *rule, void *owner, void *slot,
                               const char *at);
static const char *begin_in_graph(JsonReader *reader, JsonRule *rule, void *owner, void *slot,
                                  const char *at);
static bool hold_member(JsonReader *reader, const JsonRule *rule, void *owner, Ref *member,
                        const char *at);
static bool finish_object(JsonReader *reader, const JsonFrame *frame);

OUT_OF_LINE static JsonFrame *add_frame(JsonReader *reader) {
    JsonFrame *frame = reader->top->inner = ref__allocate(sizeof *frame);
    if (!frame) {
        return out_of_memory(&reader->call);
    }
    frame->outer = reader->top;
    frame->inner = NULL;
    return frame;
}

/* `bracket` must be at `at`. It is NUL for a wrapper or a union. */
REF__ALWAYS_INLINE JsonFrame *push_frame(JsonReader *reader, JsonReadStep *step, void *base,
                                         const char *at, char bracket) {
    JsonFrame *outer = reader->top;
    if (bracket && !can_open(&reader->call, at, bracket, outer->depth)) {
        return NULL;
    }
    if (!bracket && outer->wrapping == MAX_WRAPPING) {
        return refuse(&reader->call, at, "wrappers nested over %d", MAX_WRAPPING);
    }
    JsonFrame *frame = REF__LIKELY(outer->inner) ? outer->inner : add_frame(reader);
    if (frame) {
        frame->step = step;
        frame->start = at;
        frame->base = base;
        frame->count = 0;
        frame->depth = outer->depth + (bracket != 0);
        frame->wrapping = bracket ? 0 : (uint16_t)(outer->wrapping + 1);
        frame->is_in_rest = outer->is_in_rest;
        reader->top = frame;
    }
    return frame;
}

/* Pops a frame whose value ends at `end`, and sets up its object, if it has one. */
static inline const char *finish_frame(JsonReader *reader, JsonFrame *frame, const char *end) {
    reader->top = frame->outer;
    bool is_due = frame->plan->needs_finishing && !reader->call.trials && !reader->only_explains;
    return !is_due || finish_object(reader, frame) ? end : NULL;
}

/* What is ignored must still be JSON, within the nesting limit. A trial only counts its keys. */
static const char *pass_over(JsonReader *reader, const char *at) {
    if (!reader->call.trials) {
        return check_value(&reader->call, &reader->words, at, reader->top->depth);
    }
    size_t keys = reader->ahead.keys;
    at = skip_value(&reader->call, &reader->ahead, at);
    reader->dropped += reader->ahead.keys - keys;
    return at;
}

/* Stops a read that took the marks to come first, if this key shows that they do not. */
static inline bool is_late_mark(JsonReader *reader, JsonSpan key) {
    if (!reader->marks_come_first || find_mark(key) == NO_MARK) {
        return false;
    }
    reader->call.is_fatal = true;
    return true;
}

#endif
