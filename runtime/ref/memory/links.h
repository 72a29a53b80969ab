/* Doubly linked lists, for the runtime and for add-ons. No public header may include this. */
#ifndef REF__LINKS_H
#define REF__LINKS_H

/* A member's place in a list. */
typedef struct Link {
    struct Link *next;
    struct Link **previous_next;
} Link;

static inline void link_push(Link **list, Link *link) {
    *link = (Link){*list, list};
    if (*list) {
        (*list)->previous_next = &link->next;
    }
    *list = link;
}

static inline void link_remove(Link *link) {
    *link->previous_next = link->next;
    if (link->next) {
        link->next->previous_next = link->previous_next;
    }
}

#endif
