/*
 * What the parts of the history add-on share.
 *
 * A *member* is an object that a history knows: one of the graph, or one that a step holds. Each
 * member counts its *holders*, so that a search up from it tells whether the root still reaches it.
 *
 * Any field is seen as a sequence of *rows*: its items, each after its key if it is a map. A single
 * field or a union's case has one row or none. A *splice* replaces a run of rows by others.
 *
 * A *change* is the difference that a step made to one field, however many edits that took. It
 * keeps the *saved* rows, which the field does not have just now. *Exchanging* a change puts them
 * into the field and saves those that they replace, so the same code undoes, redoes and applies.
 *
 * A mutator announces an edit before it makes it. That *opens* a change in the *log*, with a copy
 * of the rows that may be replaced. *Closing* the log compares those copies with the fields, and
 * keeps only what differs. So an edit that fails, or that a later one takes back, leaves no trace.
 *
 * A history has *lost track* once memory has run out for its records. It then records nothing until
 * the next commit, which starts it afresh.
 */
#ifndef REF__HISTORY_HISTORY_H
#define REF__HISTORY_HISTORY_H

#include "../../../ref_history.h"

#include "../../inspect/inspect.h"

/* Rows */

/* Rows that belong to someone else. */
typedef struct Rows {
    char *first;
    size_t count;
} Rows;

/* The `count` rows from `at` on, in the field as it is, stand in place of `saved` others. */
typedef struct Splice {
    size_t at;
    size_t count;
    size_t saved;
} Splice;

typedef struct Patch {
    size_t prefix;     /* so many rows at the start are not affected, */
    size_t suffix;     /* and so many at the end */
    Ref__List splices; /* in order; none while the change is open */
    Ref__List rows;    /* the saved ones; while it is open, all between prefix and suffix */

    /* Made ready before an exchange, which then cannot fail. */
    Ref__List spare;
    Ref__Table *spare_table;
} Patch;

/* Changes */

typedef struct FieldChange {
    Ref *object;
    const Ref__Field *field;
    union {
        uint64_t word; /* the saved value of a small plain field */
        Patch *patch;
    };
} FieldChange;

typedef struct ChangeSet {
    Ref__List changes;
    Ref__Table *index; /* from a field to its first change's position; made only when needed */
    size_t indexed;    /* how many changes are in it */
} ChangeSet;

typedef struct HistoryStep {
    ChangeSet set;
    Ref__Text label;
    uint64_t version; /* of the graph after it */
} HistoryStep;

/* Members */

typedef struct HistoryMember HistoryMember;

/* Some members, each with a count. Most tallies have only one. */
typedef struct Tally {
    HistoryMember *first;
    size_t first_count;
    Ref__Table *others;
} Tally;

/* The lists that a member can be on are linked through it, so that searches never allocate. */
struct HistoryMember {
    Ref *object; /* retained */
    uint64_t id; /* in streams */
    Tally holders;
    uint32_t pins; /* how many changes name it */
    bool is_in_graph : 1;
    bool was_in_graph : 1; /* when the last event ended */
    bool lost_holder : 1;
    bool is_touched : 1;
    bool is_loose : 1;
    bool has_crossed : 1;
    bool is_visiting : 1;
    HistoryMember *next_in_bucket;
    HistoryMember *next_touched;
    HistoryMember *next_loose;
    HistoryMember *next_crossed;

    /* For whichever walk is under way. */
    HistoryMember *via;
    union {
        size_t cursor; /* while it `is_visiting` */
        uint64_t stamp;
    };
};

typedef struct MemberIndex {
    HistoryMember **buckets;
    size_t size; /* a power of two */
    size_t count;
    HistoryMember *only_bucket; /* while `size` is 1 */
} MemberIndex;

/* An observer or a stream. One that was removed during an event has no function. */
typedef struct HistoryListener {
    Ref__Function function;
    void *context;
} HistoryListener;

typedef struct Ref__Journal Journal;

struct Ref__Journal {
    Journal *next; /* among all histories */
    bool has_lost_track;
    bool is_busy; /* in a call that may run users' code */

    MemberIndex members; /* it changes only under ref__lock_histories() */
    Ref__Table *linkers; /* for each target of a weak link, a Tally of the members that have one */
    HistoryMember *root;
    HistoryMember *touched; /* those that may have entered or left the graph */
    HistoryMember *crossed; /* those that did, in this event */
    HistoryMember *loose;   /* those that nothing may hold any more */
    HistoryMember *retired; /* no longer members, but not yet released; linked by `via` */
    RefWeak garbage;        /* cycles that there was no memory to free */
    uint64_t last_id;
    uint64_t last_stamp;

    ChangeSet log;
    ChangeSet pending; /* closed, but in no step yet */
    Ref__List steps;
    size_t done; /* so many steps can be undone, and the rest redone */
    size_t limit;
    uint64_t first_version; /* with every step undone */
    uint64_t last_version;

    Ref__List observers;
    Ref__List streams;
    ChangeSet notices; /* the changes of this event, borrowed */
    Ref__Buffer line;  /* and its line */
    uint64_t sent;     /* the sequence number of the last line */

    /* For a history that was loaded, until it has a step of its own. */
    bool follows;
    uint64_t received; /* the sequence number of the last line */
    Ref__Table *by_id;
};

#define STREAM_VERSION 1

/* Types for the add-on's own tables. */
static const Ref__Type history_word = {.kind = REF__UNSIGNED, .size = sizeof(uint64_t)};
static const Ref__Type history_size = {.kind = REF__UNSIGNED, .size = sizeof(size_t)};
static const Ref__Type history_pointer = {.kind = REF__UNSIGNED, .size = sizeof(void *)};

/* The slot of a key's item, which starts as zeros if the key is new. NULL if memory ran out. */
static inline void *history_table_add(Ref__Table **table, uint64_t key, const Ref__Type *type) {
    return ref__table_add(table, &history_word, &key, sizeof key, type);
}

/* Frees a list's storage, and drops nothing that is in it. */
static inline void history_list_free(Ref__List *list, size_t size) {
    ref__list_clear(list, &(Ref__Type){.kind = REF__STRUCT, .size = size});
}

static inline bool is_recorded_field(const Ref__Field *field) {
    return !(field->flags & (REF__JSON_SKIP | REF__LINK_BACK)) && field->item->kind != REF__EXTERN;
}

/* An immutable object may keep a cache in a `reset` field, and no history hears of that. */
static inline bool is_recorded_in(const RefClass *cls, const Ref__Field *field) {
    return is_recorded_field(field) &&
           !(cls->flags & REF__IMMUTABLE && field->policy == REF__RESET);
}

/* Whether its changes keep a `word`, and not a `patch`. */
static inline bool is_word_field(const Ref__Field *field) {
    return field->shape == REF__SINGLE && !field->presence && ref__is_plain(field->item) &&
           field->item->size <= sizeof(uint64_t);
}

/* Whether the member was in the graph before this event, and still is. */
static inline bool has_stayed(const HistoryMember *member) {
    return member->was_in_graph && member->is_in_graph;
}

static inline Journal *journal_of(const RefHistory *history) {
    ref__check_alive((const Ref *)history, "a history's call");
    return history->ref__journal;
}

static inline FieldChange *change_at(const ChangeSet *set, size_t index) {
    return (FieldChange *)set->changes.items + index;
}

static inline Splice *splice_at(const Patch *patch, size_t index) {
    return (Splice *)patch->splices.items + index;
}

#endif
