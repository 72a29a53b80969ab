/*
 * How REF_EACH keeps its place in a list that its body changes. A list does not know its loops,
 * since a longjmp could end one unseen. So each loop works out for itself what its last turn did.
 *
 * An *edit* is an insertion or a removal. A list's *stamp* has a checksum of all its edits, which
 * tells a loop for certain that there were none, or that just the current item was removed. For
 * anything else the loop replays the thread's log of its latest edits. If that no longer has them
 * all, it looks for the current or the next item by its *mark*: an address, or a value's checksum.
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

/* What an edit adds to the checksum. It is never 0. */
static inline uint32_t edit_checksum(size_t index, bool is_insertion) {
    return (uint32_t)hash_pair(index, is_insertion) | 1;
}

INTERNAL inline void list_note_edit(Ref__List *list, size_t size, size_t index, bool is_insertion) {
    Ref__Stamp stamp = ref__list_stamp(list, size);
    stamp.checksum += edit_checksum(index, is_insertion);
    list_set_stamp(list, size, stamp);
    ListEdit *log = OWN(list_edits);
    log[ref__thread.list_edits++ % LOGGED_EDITS] =
        (ListEdit){list_tag(list), index & INT32_MAX, is_insertion};
}

/* Returns false if the log does not account for all that happened to the list. */
static bool loop_replay(const Ref__Loop *loop, const Ref__List *list, uint32_t checksum,
                        size_t *next) {
    uint32_t end = ref__thread.list_edits;
    uint32_t start =
        end - loop->thread_edits < LOGGED_EDITS ? loop->thread_edits : end - LOGGED_EDITS;
    size_t removed = 0;
    *next = loop->next;
    for (uint32_t i = start; i != end; i++) {
        ListEdit edit = OWN(list_edits)[i % LOGGED_EDITS];
        if (edit.list != list_tag(list)) {
            continue;
        }
        checksum -= edit_checksum(edit.index, edit.is_insertion);
        removed += !edit.is_insertion;
        if (edit.index < *next) {
            *next = edit.is_insertion ? *next + 1 : *next - 1;
        }
    }
    return !checksum && list->count + removed >= loop->count;
}

/*
 * Objects are sought wherever removals can have moved them, and the first match is the right one,
 * as a later one may be a new object at an old address. Values repeat, so they are sought only as
 * far back as the list has shrunk.
 */
static size_t loop_search(const Ref__Loop *loop, const Ref__List *list, const Ref__Type *type) {
    size_t current = loop->next - 1;
    size_t shrunk = loop->count > list->count ? loop->count - list->count : 0;
    bool holds_objects = ref__is_reference(type);
    size_t reach = shrunk + (holds_objects ? ref__thread.list_edits - loop->thread_edits : 0);
    size_t end = holds_objects || list->count < loop->next ? list->count : loop->next;
    for (size_t i = current > reach ? current - reach : 0; i < end; i++) {
        uint64_t mark = ref__list_mark(list, i, type->size);
        if (mark == loop->current_mark) {
            return i + 1;
        }
        if (mark == loop->next_mark && loop->next < loop->count) {
            return i;
        }
    }
    return shrunk < loop->next ? loop->next - shrunk : 0;
}

size_t ref__loop_resume(Ref__Loop loop, const Ref__List *list, const Ref__Type *type) {
    Ref__Stamp stamp = ref__list_stamp(list, type->size);
    if (stamp.birth != loop.stamp.birth) {
        return 0; /* the list was cleared, so all that it has now was appended */
    }
    uint32_t checksum = stamp.checksum - loop.stamp.checksum;
    if (checksum == edit_checksum(loop.next - 1, false)) {
        return loop.next - 1;
    }
    size_t next;
    return loop_replay(&loop, list, checksum, &next) ? next : loop_search(&loop, list, type);
}

void ref__list_pass_stamp(Ref__List *to, const Ref__List *from, size_t size) {
    if (to->items && from->items) {
        list_set_stamp(to, size, ref__list_stamp(from, size));
    }
}
