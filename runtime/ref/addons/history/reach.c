/*
 * Which members the root reaches, and which others a step still holds. Both questions are asked
 * only of members whose holders changed, and are answered by a search up from there.
 */
#include "history.h"

/* Whether a search can stop at this member: at one of the graph, or else at one that is kept. */
static bool is_anchor(const Journal *journal, const HistoryMember *member, bool in_graph) {
    return member == journal->root || member->stamp == journal->last_stamp ||
           (!in_graph && (member->is_in_graph || member->pins || member->is_touched));
}

static void end_visits(HistoryMember *list, uint64_t stamp) {
    for (; list; list = list->via) {
        list->is_visiting = false;
        list->stamp = stamp;
    }
}

/*
 * Searches up the holders, depth first, and with `in_graph` only through members of the graph.
 * If it finds an anchor, it stamps the way there, for later searches to stop at, and returns NULL.
 * Otherwise it returns all the members that it met, linked by `via`: none of them is held.
 */
static HistoryMember *search_holders(Journal *journal, HistoryMember *start, bool in_graph) {
    HistoryMember *path = NULL;
    HistoryMember *exhausted = NULL;
    HistoryMember *next = start;
    while (next ? !is_anchor(journal, next, in_graph) : path != NULL) {
        if (next) {
            next->is_visiting = true;
            next->cursor = 0;
            next->via = path;
            path = next;
        }
        do {
            next = tally_next(&path->holders, &path->cursor);
        } while (next && (next->is_visiting || (in_graph && !next->is_in_graph)));
        if (!next) {
            HistoryMember *done = path;
            path = done->via;
            done->via = exhausted;
            exhausted = done;
        }
    }
    end_visits(path, journal->last_stamp);
    end_visits(exhausted, 0);
    return next ? NULL : exhausted;
}

/* Entering and leaving */

static void member_cross(Journal *journal, HistoryMember *member, bool enters) {
    member->is_in_graph = enters;
    member_loosen(journal, member);
    if (!member->has_crossed) {
        member->has_crossed = true;
        member->next_crossed = journal->crossed;
        journal->crossed = member;
    }
}

typedef struct Entering {
    Journal *journal;
    HistoryMember *waiting; /* have entered, but what they hold has not; linked by `via` */
} Entering;

static bool enter_link(Ref *target, bool is_weak, void *context) {
    Entering *entering = context;
    HistoryMember *member = is_weak ? NULL : member_for(entering->journal, target);
    if (member && !member->is_in_graph) {
        member_cross(entering->journal, member, true);
        member->via = entering->waiting;
        entering->waiting = member;
    }
    return true;
}

/* All that it reaches enters with it. */
static void member_enter(Journal *journal, HistoryMember *member) {
    Entering entering = {journal, NULL};
    enter_link(member->object, false, &entering);
    while ((member = entering.waiting)) {
        entering.waiting = member->via;
        each_link_of(member->object, enter_link, &entering);
    }
}

static void enter_if_held(Journal *journal, HistoryMember *member) {
    const HistoryMember *holder;
    size_t cursor = 0;
    do {
        holder = tally_next(&member->holders, &cursor);
    } while (holder && !holder->is_in_graph);
    if (holder) {
        member_enter(journal, member);
    }
}

static bool doubt_link(Ref *target, bool is_weak, void *journal) {
    HistoryMember *member = is_weak ? NULL : member_for(journal, target);
    if (member && member->is_in_graph) {
        member->lost_holder = true;
        member_touch(journal, member);
    }
    return true;
}

static void leave_unless_held(Journal *journal, HistoryMember *start) {
    HistoryMember *unheld = search_holders(journal, start, true);
    for (HistoryMember *member = unheld; member; member = member->via) {
        member_cross(journal, member, false);
    }
    for (const HistoryMember *member = unheld; member; member = member->via) {
        each_link_of(member->object, doubt_link, journal);
    }
}

/* Brings `is_in_graph` up to date. The log must be closed. */
static void survey_graph(Journal *journal) {
    for (HistoryMember *member = journal->touched; member; member = member->next_touched) {
        if (!member->is_in_graph) {
            enter_if_held(journal, member);
        }
    }
    journal->last_stamp++;
    for (HistoryMember *member; (member = journal->touched);) {
        journal->touched = member->next_touched;
        member->is_touched = false;
        if (member->lost_holder && member->is_in_graph) {
            leave_unless_held(journal, member);
        }
        member->lost_holder = false;
        member_loosen(journal, member);
    }
}

/* Ends an event, once everyone has been told who entered and who left. */
static void forget_crossings(Journal *journal) {
    for (HistoryMember *member; (member = journal->crossed);) {
        journal->crossed = member->next_crossed;
        member->has_crossed = false;
        member->was_in_graph = member->is_in_graph;
    }
}

/* Lets go of the members that neither the graph nor a change holds. The log must be closed. */
static void sweep_members(Journal *journal) {
    journal->last_stamp++;
    for (HistoryMember *member; (member = journal->loose);) {
        journal->loose = member->next_loose;
        member->is_loose = false;
        bool is_retired = member_for(journal, member->object) != member;
        HistoryMember *unheld = is_retired ? NULL : search_holders(journal, member, false);
        if (unheld) {
            ref__lock_histories();
            members_remove(journal, unheld);
            ref__unlock_histories();
        }
    }
    if (journal->retired || journal->garbage.ref__target) {
        release_retired(journal);
    }
}
