/* What the *_test.c files share. */
#ifndef HISTORY_TESTING_H
#define HISTORY_TESTING_H

#include "drawing_hooks.h"
#include "ref_history.h"
#include "ref_reflect.h"
#include "testing.h"

/* Appends a new shape to the parent's children, which alone hold it. */
static inline Shape *add_shape(void *parent, const char *name) {
    Shape *shape = shape_new(name);
    assert_true(shape_children_append(parent, shape));
    return let_go(shape);
}

static inline Group *add_group(void *parent, const char *name) {
    Group *group = group_new(name);
    assert_true(shape_children_append(parent, group));
    return let_go(group);
}

static inline void commit(RefHistory *history) {
    assert_true(ref_history_commit(history, NULL));
}

/* A stream that appends to a RefString. */
static inline void keep_line(const char *line, size_t size, void *log) {
    assert_int_equal(strlen(line), size);
    assert_true(ref_string_append(log, line));
}

/* An observer that notes `+name`, `name.field` or `-name`, for shapes. */
static inline void note_change(RefChange change, Ref *object, const RefField *field,
                               void *context) {
    const char *name = shape_cast(object) ? shape_get_name(shape_cast(object))
                                          : ref_class_name(ref_class_of(object));
    (void)context;
    field ? note("%s.%s", name, ref_field_name(field))
          : note("%c%s", change == REF_CHANGE_ENTERED ? '+' : '-', name);
}

#endif
