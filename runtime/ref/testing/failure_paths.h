/* Fails a test with the path to a difference, spelled as ref_get() takes it, and both values. */
#ifndef REF__TESTING_FAILURE_PATHS_H
#define REF__TESTING_FAILURE_PATHS_H

#include "read_fields.h"

enum { REF__MOST_STEPS_SHOWN = 24, REF__MOST_SHOWN = 160 };

/* One line of a reading. Its parts do not end with a NUL. */
typedef struct Ref__Seen {
    const char *step; /* NULL past the last line */
    const char *value;
    int step_length;
    int value_length;
    size_t object; /* how many objects come before it */
} Ref__Seen;

static Ref__Seen ref__seen_at(const char *line, size_t object) {
    if (!*line) {
        return (Ref__Seen){0};
    }
    const char *value = strchr(line, '\t') + 1;
    return (Ref__Seen){line, value, (int)(value - 1 - line), (int)strcspn(value, "\n"), object};
}

static bool ref__seen_is_object(Ref__Seen seen) {
    return *seen.value == REF__OBJECT_MARK[0];
}

static Ref__Seen ref__seen_next(Ref__Seen seen) {
    return ref__seen_at(seen.value + seen.value_length + 1,
                        seen.object + ref__seen_is_object(seen));
}

static Ref__Seen ref__seen_object(const Ref__Reading *reading, size_t index) {
    Ref__Seen seen = ref__seen_at(reading->lines.text, 0);
    while (seen.step && !(seen.object == index && ref__seen_is_object(seen))) {
        seen = ref__seen_next(seen);
    }
    return seen;
}

/* The line that has the same step as one from another reading. */
static Ref__Seen ref__seen_like(const Ref__Reading *reading, Ref__Seen other) {
    Ref__Seen seen = ref__seen_at(reading->lines.text, 0);
    while (seen.step && strncmp(seen.step, other.step, (size_t)other.step_length + 1) != 0) {
        seen = ref__seen_next(seen);
    }
    return seen;
}

static void ref__path_add(Ref__Words *path, const Ref__TestField *field, Ref__Seen seen) {
    ref__words_add(path, ".", 1);
    ref__words_add(path, field->name, strlen(field->name));
    ref__words_add(path, seen.step ? seen.step : "", (size_t)seen.step_length);
}

/* The way by which the latest walk came to the object. */
static void ref__path_to(Ref__Words *path, const Ref__Tracked *object, int steps) {
    const Ref__Way *way = &object->visit.way;
    if (!way->from || ref__is_dead(way->from) || !steps) {
        ref__words_add(path, "...", way->from ? 3 : 0);
        ref__words_add(path, object->name, strlen(object->name));
        return;
    }
    ref__path_to(path, way->from, steps - 1);
    Ref__Reading reading = {0};
    ref__read(&reading, way->from, way->field);
    ref__path_add(path, way->field, ref__seen_object(&reading, way->index));
}

/* `seen` is the item of the field that is meant, if it is not the whole field. */
static _Noreturn void ref__fail_at(const Ref__Tracked *owner, const Ref__TestField *field,
                                   Ref__Seen seen, const char *format, ...) {
    char problem[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    Ref__Words path = {0};
    ref__path_to(&path, owner, REF__MOST_STEPS_SHOWN);
    ref__path_add(&path, field, seen);
    if (owner->visit.way.from) {
        ref__fail_test("%s %s (%s.%s)", path.text, problem, owner->name, field->name);
    }
    ref__fail_test("%s %s", path.text, problem);
}

static const char *ref__shown_object(const Ref__Tracked *object) {
    if (!object) {
        return "NULL";
    }
    Ref__Words words = {0};
    ref__words_add(&words, "a ", 2);
    ref__words_add(&words, object->name, strlen(object->name));
    return words.text;
}

static const char *ref__shown(const Ref__Reading *reading, Ref__Seen seen, int start) {
    if (!seen.step) {
        return "missing";
    }
    if (ref__seen_is_object(seen)) {
        return ref__shown_object(reading->objects.items[seen.object]);
    }
    int length = seen.value_length - start;
    Ref__Words words = {0};
    ref__words_add(&words, "...", start ? 3 : 0);
    ref__words_add(&words, seen.value + start,
                   (size_t)(length < REF__MOST_SHOWN ? length : REF__MOST_SHOWN));
    ref__words_add(&words, "...", length > REF__MOST_SHOWN ? 3 : 0);
    return words.text;
}

/* Long values are shown from a little before the place where they start to differ. */
static int ref__start_of_difference(Ref__Seen a, Ref__Seen b) {
    int same = 0;
    while (same < a.value_length && same < b.value_length && a.value[same] == b.value[same]) {
        same++;
    }
    return same > 100 ? same - 40 : 0;
}

/* Fails the test unless they have the same values, and objects in the same places. */
static void ref__expect_same_lines(const Ref__Tracked *owner, const Ref__TestField *field,
                                   const Ref__Reading *found, const Ref__Reading *expected,
                                   const char *found_where, const char *expected_where) {
    if (strcmp(found->lines.text, expected->lines.text) == 0) {
        return;
    }
    Ref__Seen is = ref__seen_at(found->lines.text, 0);
    Ref__Seen was = ref__seen_at(expected->lines.text, 0);
    while (is.step && was.step &&
           strncmp(is.step, was.step, (size_t)is.step_length + (size_t)is.value_length + 2) == 0) {
        is = ref__seen_next(is);
        was = ref__seen_next(was);
    }
    if (was.step && !ref__seen_like(found, was).step) {
        is = (Ref__Seen){0};
    } else if (!ref__seen_like(expected, is).step) {
        was = (Ref__Seen){0};
    } else if (ref__seen_like(expected, is).step != was.step) {
        ref__fail_at(owner, field, is, "comes before %.*s %s, but after it %s", was.step_length,
                     was.step, found_where, expected_where);
    }
    int start = ref__start_of_difference(is, was);
    ref__fail_at(owner, field, was.step ? was : is, "is %s %s, but %s %s",
                 ref__shown(found, is, start), found_where, ref__shown(expected, was, start),
                 expected_where);
}

#endif
