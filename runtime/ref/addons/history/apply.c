/*
 * Loading and applying. A line's changes are exchanged with the fields as an undo's are, and if the
 * result is unsound or a hook refuses it, they are exchanged back.
 */
#include "history.h"

typedef struct Application {
    LineReader *reader;
    Ref__Table *whole_ids; /* replaces `by_id` if the line has the whole graph */
    bool has_run_hooks;
} Application;

/* Links back */

/* Returns false if an object that was to get a holder had one. */
static bool each_held_in_field(const Journal *journal, Ref *holder, const Ref__Field *field,
                               void (*step)(Holding *, Ref *)) {
    Holding holding = {journal, holder, field, false};
    for (Ref__Items items = {0};
         field->flags & REF__HAS_LINK_BACK && ref__field_next(field, holder, &items);) {
        if (ref__load_object(items.item)) {
            step(&holding, ref__load_object(items.item));
        }
    }
    return !holding.has_conflict;
}

static bool each_held_by_new_objects(const LineReader *reader, void (*step)(Holding *, Ref *)) {
    bool is_sound = true;
    for (size_t i = 0; i < reader->objects.count; i++) {
        const LineObject *declared = line_object_at(reader, i);
        const RefClass *cls = declared->object->ref__class;
        for (size_t j = 0; declared->is_new && j < cls->field_count; j++) {
            is_sound &=
                each_held_in_field(reader->journal, declared->object, ref__field_at(cls, j), step);
        }
    }
    return is_sound;
}

/*
 * A whole graph replaces every member but the root. If one of them is the root's holder, this ends
 * its links, so that a new holder can take the root, or begins them again.
 */
static void each_holding_of_root(const LineReader *reader, void (*step)(Holding *, Ref *)) {
    const HistoryMember *root = reader->root_id ? reader->journal->root : NULL;
    const HistoryMember *holder;
    for (size_t cursor = 0; root && (holder = tally_next(&root->holders, &cursor));) {
        const RefClass *cls = holder->object->ref__class;
        for (size_t i = 0; holder != root && holder->is_in_graph && i < cls->field_count; i++) {
            each_held_in_field(reader->journal, holder->object, ref__field_at(cls, i), step);
        }
    }
}

/* The next member that one of this one's links back names, or NULL. */
static HistoryMember *next_linked_holder(const Journal *journal, HistoryMember *member) {
    const RefClass *cls = member->object->ref__class;
    HistoryMember *holder = NULL;
    while (!holder && member->cursor < cls->field_count) {
        const Ref__Field *field = ref__field_at(cls, member->cursor++);
        if (field->flags & REF__LINK_BACK) {
            holder =
                member_for(journal, ref__load_object(ref__field_address(field, member->object)));
        }
    }
    return holder;
}

/* Searches up the links back, depth first. Members with the last stamp are known to be sound. */
static bool leads_to_own_ancestor(const Journal *journal, const Ref *start) {
    HistoryMember *path = NULL;
    HistoryMember *next = member_for(journal, start);
    while (next ? !next->is_visiting : path != NULL) {
        if (!next) {
            path->is_visiting = false;
            path->stamp = journal->last_stamp;
            path = path->via;
        } else if (next->stamp != journal->last_stamp) {
            next->is_visiting = true;
            next->cursor = 0;
            next->via = path;
            path = next;
        }
        next = path ? next_linked_holder(journal, path) : NULL;
    }
    end_visits(path, 0);
    return next != NULL;
}

static bool has_no_ring_of_holders(LineReader *reader) {
    bool has_ring = false;
    reader->journal->last_stamp++;
    for (size_t i = 0; !has_ring && i < reader->objects.count; i++) {
        has_ring = leads_to_own_ancestor(reader->journal, line_object_at(reader, i)->object);
    }
    for (size_t i = 0; !has_ring && i < reader->changes.changes.count; i++) {
        const FieldChange *change = change_at(&reader->changes, i);
        has_ring = change->field->flags & REF__HAS_LINK_BACK &&
                   leads_to_own_ancestor(reader->journal, change->object);
    }
    return !has_ring || line_refuse(reader, "an object would be its own ancestor");
}

/* Making the changes */

static bool adopt_new_objects(Application *application) {
    LineReader *reader = application->reader;
    Journal *journal = reader->journal;
    Ref__Table **ids = reader->root_id ? &application->whole_ids : &journal->by_id;
    for (size_t i = 0; i < reader->objects.count; i++) {
        const LineObject *declared = line_object_at(reader, i);
        HistoryMember *member = adopt(journal, declared->object, false);
        HistoryMember **slot =
            member ? history_table_add(ids, declared->id, &history_pointer) : NULL;
        if (!line_has_memory(reader, slot)) {
            return false;
        }
        *slot = member;
        member->id = declared->is_new ? declared->id : member->id;
        journal->last_id = declared->id > journal->last_id ? declared->id : journal->last_id;
    }
    return true;
}

static bool run_load_hooks(Application *application) {
    LineReader *reader = application->reader;
    for (size_t i = 0; i < reader->objects.count; i++) {
        const LineObject *declared = line_object_at(reader, i);
        const RefClass *cls = declared->object->ref__class;
        application->has_run_hooks |= declared->is_new && cls->flags & REF__HOOKED;
        if (declared->is_new && !ref__object_load(declared->object)) {
            line_refuse(reader, "a hook of %s refused", cls->name);
            reader->failure = REF_ERROR_HOOK;
            return false;
        }
    }
    return line_has_memory(reader, close_log(reader->journal)) &&
           (!reader->journal->pending.changes.count ||
            line_fail(reader, REF_ERROR_HOOK, "a hook changed a field that is recorded"));
}

/* Only after a hook has made edits can this lack memory. The history has then lost track. */
static void exchange_back(LineReader *reader) {
    Journal *journal = reader->journal;
    const ChangeSet *set = &reader->changes;
    bool is_ready = take_edits_back(journal);
    for (size_t i = 0; is_ready && i < set->changes.count; i++) {
        is_ready = change_at(set, i)->field->shape != REF__LIST || prepare_rows(change_at(set, i));
    }
    if (!is_ready) {
        journal->has_lost_track = true;
        return;
    }
    each_held_by_new_objects(reader, holding_end);
    exchange(journal, set);
    each_holding_of_root(reader, holding_begin);
    /* An object that the line stored in its own holder a second time has just lost its link. */
    for (size_t i = 0; i < set->changes.count; i++) {
        each_held_in_field(journal, change_at(set, i)->object, change_at(set, i)->field,
                           holding_begin);
    }
}

static bool try_changes(Application *application) {
    LineReader *reader = application->reader;
    Journal *journal = reader->journal;
    if (!exchange_prepare(journal, &reader->changes)) {
        return ref_last_error() == REF_ERROR_MEMORY ? line_has_memory(reader, false)
                                                    : line_refuse(reader, "a key comes twice");
    }
    each_holding_of_root(reader, holding_end);
    bool has_one_holder = exchange(journal, &reader->changes);
    has_one_holder &= each_held_by_new_objects(reader, holding_begin);
    bool is_sound = (has_one_holder || line_refuse(reader, "an object would have two holders")) &&
                    has_no_ring_of_holders(reader) && run_load_hooks(application);
    if (!is_sound) {
        exchange_back(reader);
    }
    exchange_finish(journal, &reader->changes);
    return is_sound;
}

/* A whole graph renames every member, and the first one brings the root. */
static void take_whole_graph(Application *application, RefHistory *self) {
    Journal *journal = self->ref__journal;
    Ref__Table *old_ids = journal->by_id;
    journal->by_id = application->whole_ids;
    application->whole_ids = old_ids;
    HistoryMember *root =
        *(HistoryMember **)ref__table_find_word(journal->by_id, application->reader->root_id);
    root->id = application->reader->root_id;
    if (!journal->root) {
        journal->root = root;
        self->ref__root = ref__field_holds(ref__retain(root->object));
        member_enter(journal, root);
    }
}

static bool make_changes(Application *application, RefHistory *self) {
    LineReader *reader = application->reader;
    Journal *journal = reader->journal;
    ChangeSet *set = &reader->changes;
    reader->field = NULL;
    if (!adopt_new_objects(application) ||
        !line_has_memory(reader, ref__list_reserve(&journal->notices.changes, set->changes.count,
                                                   sizeof(FieldChange)))) {
        return false;
    }
    for (size_t i = 0; i < set->changes.count; i++) {
        change_pin(journal, change_at(set, i));
    }
    bool is_made = try_changes(application);
    if (is_made && reader->root_id) {
        take_whole_graph(application, self);
    }
    survey_graph(journal);
    if (is_made) {
        journal->received = reader->sequence;
        journal->sent = journal->streams.count ? journal->sent : reader->sequence - 1;
        journal->first_version = ++journal->last_version;
        event_prepare(journal, set, reader->root_id != 0);
        event_publish(journal);
        revert_edits(journal);
    }
    forget_crossings(journal);
    changes_forget(journal, set);
    return is_made;
}

/* Cleaning up */

/* For an object that is no member, and that no hook has seen. This breaks its cycles. */
static void drop_references_of(Ref *object) {
    for (size_t i = 0; i < object->ref__class->field_count; i++) {
        const Ref__Field *field = ref__field_at(object->ref__class, i);
        void *storage = ref__field_address(field, object);
        if (ref__is_table(field)) {
            ref__table_clear(storage);
        } else if (field->item->kind == REF__OBJECT) {
            rows_drop(rows_in_place(object, field), field);
        }
    }
}

/* Objects whose hooks have run die with their fields intact, so the sweep frees those. */
static void release_new_objects(LineReader *reader, bool breaks_cycles) {
    if (breaks_cycles) {
        journal_tidy(reader->journal);
    }
    for (size_t i = 0; i < reader->objects.count; i++) {
        const LineObject *declared = line_object_at(reader, i);
        if (breaks_cycles && declared->is_new && declared->object) {
            drop_references_of(declared->object);
        }
        ref__release(declared->object);
    }
    history_list_free(&reader->objects, sizeof(LineObject));
    ref__table_clear(&reader->object_ids);
}

static bool root_fits(LineReader *reader, const RefClass *cls) {
    if (!cls || !reader->root_id) {
        return true;
    }
    const size_t *position = ref__table_find_word(reader->object_ids, reader->root_id);
    const RefClass *found = line_object_at(reader, *position - 1)->object->ref__class;
    return ref__class_is_a(found, cls) ||
           line_refuse(reader, "expected %s, not %s", cls->name, found->name);
}

static bool apply_line(RefHistory *self, LineReader *reader, const RefClass *cls) {
    Application application = {.reader = reader};
    reader->root_id = reader->filled = 0;
    reader->object = NULL;
    bool is_applied =
        read_stream_line(reader) && root_fits(reader, cls) && make_changes(&application, self);
    changes_free(&reader->changes);
    ref__table_clear(&application.whole_ids);
    release_new_objects(reader, !is_applied && !application.has_run_hooks);

    /* The destroy hooks of the objects that have left may make edits too. */
    journal_tidy(reader->journal);
    revert_edits(reader->journal);
    return is_applied;
}

/* Texts of many lines */

static bool can_follow(LineReader *reader) {
    Journal *journal = reader->journal;
    if (journal->has_lost_track) {
        return line_fail(reader, REF_ERROR_MEMORY,
                         "memory ran out earlier, so the stream must be loaded again");
    }
    if (!line_has_memory(reader, close_log(journal))) {
        return false;
    }
    return (journal->follows && !journal->pending.changes.count) ||
           line_refuse(reader,
                       "only a history that was loaded, and has no edits of its own, takes lines");
}

/* A text that was saved on Windows may have gained a byte order mark and carriage returns. */
static void apply_lines(RefHistory *self, LineReader *reader, const char *text, size_t size,
                        const RefClass *cls) {
    bool is_loading = !self->ref__root;
    const char *end = text + size;
    text += size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (const char *newline; (newline = memchr(text, '\n', (size_t)(end - text)));
         text = newline + 1) {
        reader->at = text;
        reader->end = newline - (newline > text && newline[-1] == '\r');
        if (!can_follow(reader) || !apply_line(self, reader, cls)) {
            return;
        }
        reader->number++;
    }
    if (is_loading ? !self->ref__root : text < end) {
        line_refuse(reader, "the line is not whole: it has no newline");
    }
}

static bool apply_text(RefHistory *self, const char *text, size_t size, const RefClass *cls,
                       RefJsonError *error) {
    LineReader reader = {.journal = history_call_begin(self), .number = 1, .error = error};
    if (!reader.journal) {
        line_refuse(&reader, self ? "a history cannot take lines inside its own callbacks"
                                  : "the history is NULL");
        return false;
    }
    if (text || !size) {
        apply_lines(self, &reader, text ? text : "", size, cls);
    } else {
        line_refuse(&reader, "the text is NULL");
    }
    ref__buffer_free(&reader.scratch);
    ref__buffer_free(&reader.seen);
    ref__table_clear(&reader.classes);
    if (!reader.failure && error) {
        error->message[0] = '\0';
    }
    return history_call_end(self, !reader.failure || ref__fail(reader.failure));
}

bool ref_history_apply(RefHistory *self, const char *text, size_t size, RefJsonError *error) {
    return apply_text(self, text, size, NULL, error);
}

RefHistory *ref_history_load(const RefClass *cls, const char *text, size_t size,
                             RefJsonError *error) {
    RefHistory *self = ref__object_new(&ref__class_RefHistory);
    if (self && journal_create(self)) {
        self->ref__journal->follows = true;
        if (!apply_text(self, text, size, cls, error)) {
            return history_abandon(self);
        }
        if (ref_autorelease(self)) {
            return self;
        }
    } else {
        history_abandon(self);
    }
    line_has_memory(&(LineReader){.number = 1, .error = error}, false);
    return NULL;
}
