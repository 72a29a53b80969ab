/* What world_code.c lets the host see and steer. */
#ifndef WORLD_CODE_H
#define WORLD_CODE_H

#include "world.h"

/* The nodes that have been set up and not yet destroyed. */
extern Node *living_nodes[100000];
extern long living_count;

/* A callback that C answers, by adding its argument to this. */
extern long damage_taken;
OnHit *damage_counter_create(void);

#endif
