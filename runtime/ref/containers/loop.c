/*
 * How REF_EACH keeps its place in a list that its body changes.
 *
 * A list does not know its loops, since a longjmp could end one unseen. Instead each thread keeps a
 * log of its latest insertions and removals, in any list, and a loop replays those that its last
 * turn made. If the turn made more than the log holds, the loop looks for its place by the *marks*
 * of the items that were around it. An object's mark is its address, and a value's is a checksum.
 */
#include "containers.h"

#define LOGGED_EDITS 16

typedef struct ListEdit {
    uint32_t list; /* enough of its address to tell it from others */
    uint32_t index : 31;
    uint32_t is_insertion : 1;
} ListEdit;

static PER_THREAD ListEdit list_edits[LOGGED_EDITS];

static inline uint32_t list_tag(const Ref__List *list) {
    return (uint32_t)((uintptr_t)list / sizeof(void *));
}

INTERNAL inline void list_note_edit(const Ref__List *list, size_t index, bool is_insertion) {
    OWN(list_edits)
    [ref__thread.list_edits++ % LOGGED_EDITS] =
        (ListEdit){list_tag(list), index & INT32_MAX, is_insertion};
}

/* Returns false if the log does not account for all that happened to the list. */
static bool loop_replay(const Ref__Loop *loop, const Ref__List *list, size_t *next) {
    uint32_t end = ref__thread.list_edits;
    if (end - loop->thread_edits > LOGGED_EDITS) {
        return false;
    }
    size_t removed = 0;
    *next = loop->next;
    for (uint32_t i = loop->thread_edits; i != end; i++) {
        ListEdit edit = OWN(list_edits)[i % LOGGED_EDITS];
        if (edit.list != list_tag(list)) {
            continue;
        }
        removed += !edit.is_insertion;
        if (edit.index < *next) {
            *next = edit.is_insertion ? *next + 1 : *next - 1;
        }
    }
    return list->count + removed >= loop->count;
}

static bool list_has_mark(const Ref__List *list, size_t index, size_t size, uint64_t mark) {
    return index < list->count && ref__list_mark(list, index, size) == mark;
}

static size_t loop_search(const Ref__Loop *loop, const Ref__List *list, size_t size,
                          bool holds_objects) {
    size_t current = loop->next - 1;
    size_t removed = loop->count > list->count ? loop->count - list->count : 0;
    bool had_next = loop->next < loop->count;
    bool earlier_stayed = !current || list_has_mark(list, current - 1, size, loop->previous_mark);

    /* A single removal, of the current item or an earlier one, is recognised even among repeats. */
    if (removed == 1 && (!had_next || list_has_mark(list, current, size, loop->next_mark)) &&
        (earlier_stayed || list_has_mark(list, current - 1, size, loop->current_mark))) {
        return current;
    }
    /* The first match is the right one, as a later one may be a new object at an old address. */
    size_t end = holds_objects ? list->count : loop->next;
    for (size_t i = holds_objects && !earlier_stayed ? 0 : current; i < end; i++) {
        if (list_has_mark(list, i, size, loop->current_mark)) {
            return i + 1;
        }
        if (had_next && list_has_mark(list, i, size, loop->next_mark)) {
            return i;
        }
    }
    return removed < loop->next ? loop->next - removed : 0;
}

size_t ref__loop_resume(Ref__Loop loop, const Ref__List *list, const Ref__Type *type) {
    size_t next;
    return loop_replay(&loop, list, &next)
               ? next
               : loop_search(&loop, list, type->size, ref__is_reference(type));
}
