/* A saved scene: a tree whose nodes link to their parents, and some to a sibling. */
#ifndef BENCH_JSON_SCENE_H
#define BENCH_JSON_SCENE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Nodes go by their indices. Node 0 is the root, and a `target` of 0 is none. */
typedef struct {
    char name[16];
    float x, y;
    size_t parent, target;
} NodePlan;

/* Each program defines these three. The first builds the scene, and keeps only what it saved. */
void save_scene(const NodePlan *plans, size_t count);
void load_and_free_scene(void *unused);

/* Loads the scene, and returns the sum of each node's `x`, its parent's `y` and its target's. */
double sum_of_loaded_scene(void);

#ifdef __cplusplus
}
#endif

#endif
