/*
 * Telling streams and observers of an event: a commit, an amend, an undo, a redo or an applied
 * line. What they will be told is worked out first, since they may edit the graph.
 */
#include "history.h"

typedef void (*HistoryObserver)(RefChange change, Ref *object, const RefField *field,
                                void *context);
typedef void (*HistoryStream)(const char *line, size_t size, void *context);

/* Listeners */

static inline HistoryListener *listener_at(const Ref__List *listeners, size_t index) {
    return (HistoryListener *)listeners->items + index;
}

static bool listeners_add(Ref__List *listeners, HistoryListener listener) {
    return ref__require(listener.function != NULL) &&
           ref__list_push(listeners, &listener, sizeof listener);
}

static void listeners_close_gaps(Ref__List *listeners) {
    uint32_t kept = 0;
    for (size_t i = 0; i < listeners->count; i++) {
        if (listener_at(listeners, i)->function) {
            *listener_at(listeners, kept++) = *listener_at(listeners, i);
        }
    }
    listeners->count = kept;
}

static bool listeners_remove(const Journal *journal, Ref__List *listeners,
                             HistoryListener listener) {
    for (size_t i = 0; listener.function && i < listeners->count; i++) {
        HistoryListener *each = listener_at(listeners, i);
        if (each->function == listener.function && each->context == listener.context) {
            each->function = NULL;
            if (!journal->is_busy) {
                listeners_close_gaps(listeners);
            }
            return true;
        }
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}

/* Weak links to the objects that have entered or left */

typedef bool (*WeakFieldVisitor)(Journal *journal, Ref *object, const Ref__Field *field);

static bool each_weak_field(Journal *journal, Ref *object, WeakFieldVisitor visit) {
    for (size_t i = 0; i < object->ref__class->field_count; i++) {
        const Ref__Field *field = ref__field_at(object->ref__class, i);
        if (field->item->kind == REF__WEAK && is_recorded_field(field) &&
            !visit(journal, object, field)) {
            return false;
        }
    }
    return true;
}

/* Visits the weak fields of each object in the graph that has such a link. */
static bool each_field_linking_across(Journal *journal, WeakFieldVisitor visit) {
    journal->last_stamp++;
    for (const HistoryMember *each = journal->crossed; each; each = each->next_crossed) {
        const Tally *linkers = ref__table_find_word(journal->linkers, (uintptr_t)each->object);
        HistoryMember *linker;
        for (size_t cursor = 0; linkers && (linker = tally_next(linkers, &cursor));) {
            bool is_due = linker->is_in_graph && linker->stamp != journal->last_stamp;
            linker->stamp = journal->last_stamp;
            if (is_due && !each_weak_field(journal, linker->object, visit)) {
                return false;
            }
        }
    }
    return true;
}

static bool has_not_crossed(Ref *target, bool is_weak, void *journal) {
    return !is_weak || !has_target_crossed(journal, target);
}

static bool notice_crossed_links(Journal *journal, Ref *object, const Ref__Field *field) {
    FieldChange *notice;
    return !has_stayed(member_for(journal, object)) ||
           each_link_in_field(object, field, has_not_crossed, journal) ||
           (changes_find(&journal->notices, object, field, &notice) &&
            (notice ||
             changes_add(&journal->notices,
                         (FieldChange){.object = object, .field = field, .patch = NULL})));
}

/* Events */

/*
 * Works out the notices and the line for changes that have just been made and surveyed. If memory
 * runs out, the history has lost track.
 */
static bool event_prepare(Journal *journal, const ChangeSet *set, bool is_whole_graph) {
    bool is_ready = true;
    journal->sent++;
    if (journal->observers.count || journal->streams.count) {
        for (size_t i = 0; is_ready && i < set->changes.count; i++) {
            is_ready = changes_add(&journal->notices, *change_at(set, i));
        }
        is_ready = is_ready && each_field_linking_across(journal, notice_crossed_links);
    }
    if (is_ready && journal->streams.count) {
        is_ready = is_whole_graph ? write_whole_line(journal) : write_event_line(journal);
    }
    journal->has_lost_track |= !is_ready;
    return is_ready;
}

/* Gives the line to the streams from number `first` on. */
static void send_line(Journal *journal, size_t first) {
    const char *text = ref__buffer_text(&journal->line);
    for (size_t i = first; journal->line.length && i < journal->streams.count; i++) {
        HistoryListener stream = *listener_at(&journal->streams, i);
        if (stream.function) {
            ((HistoryStream)stream.function)(text, journal->line.length, stream.context);
        }
    }
    ref__buffer_free(&journal->line);
}

/* An observer that was added during this event is not among the first `count`. */
static void tell_observers(const Journal *journal, size_t count, RefChange change, Ref *object,
                           const Ref__Field *field) {
    for (size_t i = 0; i < count; i++) {
        HistoryListener observer = *listener_at(&journal->observers, i);
        if (observer.function) {
            ((HistoryObserver)observer.function)(change, object, field, observer.context);
        }
    }
}

static void tell_of_crossings(const Journal *journal, size_t count, RefChange change) {
    for (const HistoryMember *each = journal->crossed; count && each; each = each->next_crossed) {
        if (each->is_in_graph != each->was_in_graph &&
            each->is_in_graph == (change == REF_CHANGE_ENTERED)) {
            tell_observers(journal, count, change, each->object, NULL);
        }
    }
}

/* Runs users' code. The patches of the notices may be gone by now. */
static void event_publish(Journal *journal) {
    size_t count = journal->observers.count;
    if (journal->line.length) {
        send_line(journal, 0);
    }
    tell_of_crossings(journal, count, REF_CHANGE_ENTERED);
    for (size_t i = 0; count && i < journal->notices.changes.count; i++) {
        const FieldChange *notice = change_at(&journal->notices, i);
        if (has_stayed(member_for(journal, notice->object))) {
            tell_observers(journal, count, REF_CHANGE_FIELD, notice->object, notice->field);
        }
    }
    tell_of_crossings(journal, count, REF_CHANGE_LEFT);
    changes_reset(&journal->notices);
    forget_crossings(journal);
}

bool ref_history_observe(RefHistory *self, HistoryObserver tell, void *context) {
    return ref__require(self != NULL) &&
           listeners_add(&journal_of(self)->observers,
                         (HistoryListener){(Ref__Function)tell, context});
}

bool ref_history_unobserve(RefHistory *self, HistoryObserver tell, void *context) {
    return ref__require(self != NULL) &&
           listeners_remove(journal_of(self), &journal_of(self)->observers,
                            (HistoryListener){(Ref__Function)tell, context});
}

bool ref_history_unstream(RefHistory *self, HistoryStream write, void *context) {
    return ref__require(self != NULL) &&
           listeners_remove(journal_of(self), &journal_of(self)->streams,
                            (HistoryListener){(Ref__Function)write, context});
}
