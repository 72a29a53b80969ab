/* A history as an object: its birth and death, and the tables through which scripts reach it. */
#include "history.h"

#include "../../graph.h"

/* It is marked as recorded itself, so that it cannot be shared. */
static bool journal_create(RefHistory *self) {
    Journal *journal = self->ref__journal = ref__allocate(sizeof *journal);
    if (!journal) {
        return false;
    }
    *journal = (Journal){.limit = SIZE_MAX};
    index_init(&journal->members);
    self->ref__base.ref__extra |= REF__RECORDED;
    ref__use_recorder(record_edit);
    ref__lock_histories();
    journals_place(journal, true);
    ref__unlock_histories();
    return true;
}

/* Also the init hook, so that reflection and scripts create a history as they do any object. */
static bool history_start(Ref *object) {
    RefHistory *self = (RefHistory *)object;
    return journal_create(self) &&
           (self->ref__journal->root = adopt(self->ref__journal, self->ref__root, true));
}

/* The root is dropped while a retired member still holds it, so its cycles are freed with the rest.
 */
static void history_destroy(Ref *object) {
    RefHistory *self = (RefHistory *)object;
    Journal *journal = self->ref__journal;
    if (journal) {
        journal->is_busy = true;
        forget_everything(journal);
        ref__lock_histories();
        journals_place(journal, false);
        ref__unlock_histories();
    }
    ref__object_drop((void *)&self->ref__root);
    if (!journal) {
        return;
    }
    release_retired(journal);
    release_without_cycles(journal);
    history_list_free(&journal->steps, sizeof(HistoryStep));
    history_list_free(&journal->notices.changes, sizeof(FieldChange));
    history_list_free(&journal->observers, sizeof(HistoryListener));
    history_list_free(&journal->streams, sizeof(HistoryListener));
    self->ref__journal = NULL;
    ref__free(journal, sizeof *journal);
}

/* Releases the history after a failure, whose cause users' hooks must not hide. */
static RefHistory *history_abandon(RefHistory *self) {
    RefError error = ref_last_error();
    ref_release(self);
    ref__fail(error);
    return NULL;
}

RefHistory *(ref_history_new)(Ref *root) {
    RefHistory *self = ref__object_new(&ref__class_RefHistory);
    if (self && ref__object_set(self, (void *)&self->ref__root, &ref__object_type, root) &&
        history_start(&self->ref__base)) {
        return self;
    }
    return history_abandon(self);
}

RefHistory *(ref_history_create)(Ref *root) {
    return ref_autorelease(ref_history_new(root));
}

Ref *ref_history_root(const RefHistory *self) {
    ref__check_alive((const Ref *)self, __func__);
    return self ? self->ref__root : NULL;
}

/* Methods */

#define HISTORY_INVOKER(name, Result)                                                              \
    static void invoke_history_##name(Ref *self, void *const *arguments, void *result) {           \
        (void)arguments;                                                                           \
        *(Result *)result = ref_history_##name((RefHistory *)self);                                \
    }

HISTORY_INVOKER(amend, bool)
HISTORY_INVOKER(revert, bool)
HISTORY_INVOKER(undo, bool)
HISTORY_INVOKER(redo, bool)
HISTORY_INVOKER(undo_count, uint64_t)
HISTORY_INVOKER(redo_count, uint64_t)
HISTORY_INVOKER(undo_label, const char *)
HISTORY_INVOKER(redo_label, const char *)
HISTORY_INVOKER(version, uint64_t)

static void invoke_history_commit(Ref *self, void *const *arguments, void *result) {
    *(bool *)result = ref_history_commit((RefHistory *)self, *(const char *const *)arguments[0]);
}

static void invoke_history_set_limit(Ref *self, void *const *arguments, void *result) {
    uint64_t steps = *(const uint64_t *)arguments[0];
    (void)result;
    ref_history_set_limit((RefHistory *)self, steps == (size_t)steps ? (size_t)steps : SIZE_MAX);
}

static const Ref__Field history_label = {.name = REF__TYPED("label", "optional<string>"),
                                         .item = &ref__string_type};
static const Ref__Field history_steps = {
    .name = REF__TYPED("steps", "uint64"), .item = &ref__uint64_type, .flags = REF__REQUIRED};
static const Ref__Field history_status = {
    .name = REF__TYPED("", "bool"), .item = &ref__bool_type, .flags = REF__REQUIRED};
static const Ref__Field history_number = {
    .name = REF__TYPED("", "uint64"), .item = &ref__uint64_type, .flags = REF__REQUIRED};
static const Ref__Field history_text = {.name = REF__TYPED("", "optional<string>"),
                                        .item = &ref__string_type};

static const Ref__Method history_methods[] = {
    {"commit", invoke_history_commit, &history_label, &history_status, 1, false},
    {"amend", invoke_history_amend, NULL, &history_status, 0, false},
    {"revert", invoke_history_revert, NULL, &history_status, 0, false},
    {"undo", invoke_history_undo, NULL, &history_status, 0, false},
    {"redo", invoke_history_redo, NULL, &history_status, 0, false},
    {"undo_count", invoke_history_undo_count, NULL, &history_number, 0, true},
    {"redo_count", invoke_history_redo_count, NULL, &history_number, 0, true},
    {"undo_label", invoke_history_undo_label, NULL, &history_text, 0, true},
    {"redo_label", invoke_history_redo_label, NULL, &history_text, 0, true},
    {"set_limit", invoke_history_set_limit, &history_steps, NULL, 1, false},
    {"version", invoke_history_version, NULL, &history_number, 0, true},
};

/* The class */

static const Ref__Field history_fields[] = {{.name = REF__TYPED("root", "Ref"),
                                             .item = &ref__object_type,
                                             .offset = offsetof(RefHistory, ref__root),
                                             .flags = REF__REQUIRED | REF__READONLY}};

static Ref__Module history_module = {
    .name = "ref_history", .classes = (const RefClass *const[]){&ref__class_RefHistory, NULL}};
REF__REGISTER(history_module)

const RefClass ref__class_RefHistory = {
    .name = "RefHistory",
    .size = REF__BLOCK_SIZE(RefHistory, 2),
    .flags = REF__OWNS | REF__NESTS | REF__HOOKED | REF__UNCLONABLE,
    .field_count = 1,
    .fields = history_fields,
    .destroy = history_destroy,
    .graph = &ref__graph_steps,
    .hooks = &(const Ref__Hooks){.on_init = history_start},
    .module = &history_module,
    .details =
        &(const Ref__Details){.signatures = history_methods,
                              .signature_count = sizeof history_methods / sizeof *history_methods},
};
