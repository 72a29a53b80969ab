/* Tallies: the holders of a member, and the members that link weakly to an object. */
#include "history.h"

static inline bool tally_add(Tally *tally, HistoryMember *member) {
    if (!tally->first || tally->first == member) {
        tally->first = member;
        tally->first_count++;
        return true;
    }
    size_t *count = ref__table_add(&tally->others, &history_pointer, (const void *)&member,
                                   sizeof(HistoryMember *), &history_size);
    return count && ++*count;
}

/* Does nothing if the member is not there. */
static void tally_remove(Tally *tally, HistoryMember *member) {
    if (tally->first == member) {
        tally->first = --tally->first_count ? member : NULL;
        return;
    }
    size_t *count = ref__table_find_word(tally->others, REF__WORD(member));
    if (count && !--*count) {
        ref__table_remove_word(&tally->others, REF__WORD(member));
        if (!ref__table_count(tally->others)) {
            ref__table_clear(&tally->others);
        }
    }
}

/* Returns the next member, or NULL. The cursor starts at 0, and the tally must not change. */
static HistoryMember *tally_next(const Tally *tally, size_t *cursor) {
    if (!*cursor) {
        *cursor = 1;
        if (tally->first) {
            return tally->first;
        }
    }
    HistoryMember *member = NULL;
    size_t position = *cursor - 1;
    ref__table_next(tally->others, &position, (void *)&member, NULL);
    *cursor = position + 1;
    return member;
}
