/* Random edits of any schema's objects: through its mutators, through reflection and through Lua.
 */
#ifndef EDITS_H
#define EDITS_H

#include "picture.h"

/* What history_mutators.py writes for a schema. Each list ends with zeros. */

typedef struct Maker {
    const RefClass *cls;
    Ref *(*make)(void);
} Maker;

typedef struct Mutator {
    const RefClass *cls;
    void (*call)(void *self);
} Mutator;

extern const Maker makers[];
extern const Mutator mutators[];

/* Where those take their arguments from. */

size_t pick(size_t count);
size_t pick_index(size_t count);
const char *pick_text(void);
RefBytes pick_bytes(void);
void *pick_plain(void *room, const Ref__Type *type);
void *pick_object(const RefClass *cls);

/* For the model */

void edits_begin(unsigned seed);

/* Edits one object, most often one of the graph that the root had in this picture. */
void edit_something(const Picture *graph);

/* Frees the cycles that the edits have left outside the graph. */
void edits_end(void);

#endif
