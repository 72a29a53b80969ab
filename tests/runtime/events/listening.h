/* Listeners that note what they hear. */
#ifndef LISTENING_H
#define LISTENING_H

#include "actors.h"
#include "testing.h"

#include "../memory/starved/sweep.h"

static inline void hear(int32_t damage, void *name) {
    note("%s%d", (const char *)name, (int)damage);
}

static inline void note_freed(void *name) {
    note("~%s", (const char *)name);
}

/* Autoreleased. It notes NAME and the damage when it is called, and ~NAME as its context goes. */
static inline EvOnHit *listener(const char *name) {
    return ev_on_hit_create(hear, (void *)name, note_freed);
}

static inline void wound(int32_t damage, void *target) {
    Actor *actor = target;
    actor_set_health(actor, actor_get_health(actor) - damage);
}

static inline EvOnHit *wounding(Actor *actor) {
    return ev_on_hit_create_bound(wound, actor);
}

/* Whether it is shared between threads. */
#define is_atomic(object) ((ref__load_count(REF(object)) & REF__SHARED) != 0)

#endif
