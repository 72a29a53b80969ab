/* Workloads whose objects live for one frame. */
#include "harness.h"

#include <stdlib.h>

enum { SHORT_LENGTH = 12, LONG_LENGTH = 100, SETTLED_OBJECTS = 500000 };

static void integer_frame(void *state) {
    size_t count = *(const size_t *)state;
    check(contender.frame.integers(count) == sum_below(count), "Integers hold their values");
}

void integer_frames(Request request) {
    require_operation(contender.frame.integers != NULL);
    /* The checks take fresh pages until their quarantine has filled, as it soon does in a game. */
    for (size_t made = 0; !made || (made < SETTLED_OBJECTS && getenv("REF_DEBUG"));) {
        integer_frame(&request.size);
        made += request.size;
    }
    measure(request, integer_frame, &request.size);
}

void integer_frames_on_two_threads(Request request) {
    require_operation(contender.frame.integers != NULL);
    measure_on_two_threads(integer_frame, &request.size);
}

typedef struct {
    size_t count;
    size_t length;
    char text[LONG_LENGTH + 1];
} StringFrame;

static void string_frame(void *state) {
    const StringFrame *frame = state;
    size_t last = frame->length - 1;
    uint64_t sum = contender.frame.strings(frame->count, frame->text, last);
    check(sum == frame->count * (uint8_t)frame->text[last], "Strings hold their text");
}

static void string_frames(Request request, size_t length) {
    require_operation(contender.frame.strings != NULL);
    StringFrame frame = {.count = request.size, .length = length};
    for (size_t i = 0; i < length; i++) {
        frame.text[i] = (char)('a' + i % 26);
    }
    string_frame(&frame);
    measure(request, string_frame, &frame);
}

void short_string_frames(Request request) {
    string_frames(request, SHORT_LENGTH);
}

void long_string_frames(Request request) {
    string_frames(request, LONG_LENGTH);
}
