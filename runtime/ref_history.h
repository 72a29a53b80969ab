/**
 * @file
 * The history add-on: undo, notices of change, and a stream of changes for an autosave or a second
 * process. It records the ordinary mutators of types whose schema says `tracked: true`.
 *
 * Compile ref_history.c. The *graph* is what the root reaches through the fields
 * that REF_JSON_GRAPH saves. A call that fails returns NULL or false, and sets ref_last_error().
 * A history and its graph belong to one thread at a time.
 */
#ifndef REF__HISTORY_H
#define REF__HISTORY_H

#include "ref_json.h"

REF__BEGIN_DECLARATIONS

/** Records the edits of a graph. It is an object like any other, and holds the graph's root. */
typedef struct RefHistory RefHistory;

struct RefHistory {
    union {
        Ref ref__base;
        RefHistory *ref__type;
        char ref__is_Ref, ref__is_RefHistory;
    };
    Ref *ref__root;
    struct Ref__Journal *ref__journal;
};
REF__DECLARE_CLASS(RefHistory);

static inline const RefClass *ref_history_class(void) {
    return &ref__class_RefHistory;
}

/** Downcast: NULL for an object of any other type. */
#define ref_history_cast(object) REF__DOWNCAST(RefHistory, object)

/**
 * Starts a history, autoreleased. It fails unless each object of the graph is immutable, or is
 * tracked, not shared and in no other history. From then on, so does storing any other object.
 */
REF__LENDS RefHistory *ref_history_create(Ref *root);

/** The same, but the caller owns the result. */
REF__GIVES RefHistory *ref_history_new(Ref *root);

/** The result is borrowed. */
REF__LENDS Ref *ref_history_root(const RefHistory *self);

/* Steps. None of these calls can move them from inside the history's own callbacks. */

/**
 * Makes the edits since the last step one step, with a copy of `label`, which may be NULL. If
 * memory has run out since the last step, it returns false and forgets all steps. The edits stay.
 */
bool ref_history_commit(RefHistory *self, const char *label);

/** Adds those edits to the last step instead, as in a drag. With no step, it commits. */
bool ref_history_amend(RefHistory *self);

/** Takes those edits back. */
bool ref_history_revert(RefHistory *self);

/** These fail if there is no such step, or if there are edits that are not committed. */
bool ref_history_undo(RefHistory *self);
bool ref_history_redo(RefHistory *self);

size_t ref_history_undo_count(const RefHistory *self);
size_t ref_history_redo_count(const RefHistory *self);

/** The label of the step that would be undone or redone, borrowed, or NULL if there is no step. */
const char *ref_history_undo_label(const RefHistory *self);
const char *ref_history_redo_label(const RefHistory *self);

/** Keeps at most this many steps to undo, and forgets older ones. At first there is no limit. */
void ref_history_set_limit(RefHistory *self, size_t steps);

/** A number that is the same whenever the graph is back at one step: for a "modified" star. */
uint64_t ref_history_version(const RefHistory *self);

/* Observers */

typedef enum RefChange { REF_CHANGE_FIELD, REF_CHANGE_ENTERED, REF_CHANGE_LEFT } RefChange;

/** The functions of ref_reflect.h describe it. */
typedef struct Ref__Field RefField;

/**
 * Has `tell` called after each commit, amend, undo, redo and apply: for each object that entered
 * the graph, then for each field that changed, then for each object that left. `field` is NULL for
 * the first and the last.
 */
bool ref_history_observe(RefHistory *self,
                         void (*tell)(RefChange change, Ref *object, const RefField *field,
                                      void *context),
                         void *context);

/** Undoes one ref_history_observe() with the same arguments. Returns false if there was none. */
bool ref_history_unobserve(RefHistory *self,
                           void (*tell)(RefChange change, Ref *object, const RefField *field,
                                        void *context),
                           void *context);

/* Streams */

/**
 * Gives `write` the whole graph at once, as one line of JSON, and then a line for each event that
 * observers are told of. Each line ends with a newline, which `size` counts, and then a NUL.
 * It fails if there are edits that are not committed.
 */
bool ref_history_stream(RefHistory *self,
                        void (*write)(const char *line, size_t size, void *context), void *context);

/** Undoes one ref_history_stream() with the same arguments. Returns false if there was none. */
bool ref_history_unstream(RefHistory *self,
                          void (*write)(const char *line, size_t size, void *context),
                          void *context);

/**
 * Returns a new history, autoreleased, from a stream's first line and any that follow. The root
 * must be a `cls`, unless that is NULL. A last line that has no newline is passed over, as after a
 * crash. `error` may be NULL.
 */
REF__LENDS RefHistory *ref_history_load(const RefClass *cls, const char *text, size_t size,
                                        RefJsonError *error);

/**
 * Applies later whole lines to a history that was loaded, and has no edits of its own. A line that
 * fails changes nothing, and the lines before it stay.
 */
bool ref_history_apply(RefHistory *self, const char *text, size_t size, RefJsonError *error);

REF__END_DECLARATIONS

/* These take a pointer to any object. */
#ifndef __cplusplus
#define ref_history_create(root) ref_history_create(REF__PASS(Ref, root))
#define ref_history_new(root) ref_history_new(REF__PASS(Ref, root))
#else
extern "C++" {
REF__OVERLOAD RefHistory *ref_history_create(Ref__Converted<Ref> root) {
    return ref_history_create(root.pointer);
}
REF__OVERLOAD RefHistory *ref_history_new(Ref__Converted<Ref> root) {
    return ref_history_new(root.pointer);
}
}
REF__TEMPLATE(ref_history_cast, (const Object &object), object)
#undef ref_history_cast
#endif

#endif
