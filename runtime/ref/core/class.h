/*
 * A class: what the generator tells the runtime about one object type. Private to refgen.
 *
 * A *level* is one class in a chain of inheritance, with the fields and hooks that it declares
 * itself. A class's functions deal with its own level only, and the runtime walks the chain.
 */
#ifndef REF__CLASS_H
#define REF__CLASS_H

#include "public.h"

REF__BEGIN_DECLARATIONS

/* A class's `flags`. The first four also cover what it inherits. The bits from 16 up are JSON's. */
enum {
    REF__OWNS = 1 << 0,   /* some field has something to release */
    REF__NESTS = 1 << 1,  /* its death can lead to others': it holds objects or runs users' code */
    REF__HOOKED = 1 << 2, /* it has a hook */
    REF__RESETS = 1 << 3, /* it has a `reset` among its hooks */
    REF__UNCLONABLE = 1 << 4,
    REF__ABSTRACT = 1 << 5,
    REF__WRAPPER = 1 << 6,
    REF__UNION = 1 << 7,
    REF__INTERFACE = 1 << 8,
    REF__CALLBACK = 1 << 9,
    REF__IMMUTABLE = 1 << 12
};

/*
 * The size of an object's block, which may end in words that the runtime keeps for itself. A class
 * that NESTS has one, which links objects whose destruction is deferred. A HOOKED class has a
 * second, which counts the levels whose hooks have set the object up.
 */
#define REF__BLOCK_SIZE(Type, words)                                                               \
    ((sizeof(Type) + (words) * sizeof(void *) + _Alignof(Type) - 1) / _Alignof(Type) *             \
     _Alignof(Type))

/* A clone in progress. Whatever else it holds, it starts with the RefError of its first failure. */
typedef struct Ref__Clone Ref__Clone;

/* A shallow copy is autoreleased too. */
typedef enum Ref__CloneMode { REF__OWNED_CLONE, REF__POOLED_CLONE, REF__SHALLOW } Ref__CloneMode;

/* A position among the objects that one object holds. */
typedef struct Ref__Children Ref__Children;

typedef void (*Ref__Function)(void);

/* A class's methods for one interface, in their order. An abstract class has no `methods`. */
typedef struct Ref__Conformance {
    const RefClass *cls;
    const Ref__Function *methods;
} Ref__Conformance;

typedef struct Ref__Hooks {
    bool (*on_init)(Ref *object);
    bool (*on_load)(Ref *object);
    bool (*on_clone)(Ref *target, const Ref *original);
    void (*on_destroy)(Ref *object);
    bool (*reset)(Ref *target); /* gives a copy this level's `defaults` for `clone: reset` fields */
} Ref__Hooks;

/*
 * How to go beyond a single object. Only a class with more than plain values and text points to
 * this, so a program that has no such class links no code for graphs.
 */
typedef struct Ref__GraphSteps {
    Ref *(*clone)(const Ref *object, Ref__CloneMode mode, void *caller);
    Ref *(*next_child)(Ref__Children *children, bool weak_too);
} Ref__GraphSteps;

struct RefClass {
    size_t size;
    uint32_t flags;
    uint32_t depth; /* the number of ancestors */
    const RefClass *parent;
    void (*destroy)(Ref *object); /* leaves the fields empty, so it can run again */
    void (*copy)(Ref *target, const Ref *original, Ref__Clone *clone); /* writes every field */
    const Ref__Function *methods;                                      /* inherited ones first */
    bool (*set_defaults)(Ref *object);
    const Ref__Hooks *hooks; /* NULL if this level has none */
    const char *name;
    const Ref__Conformance *interfaces; /* inherited ones too; ends with zeros, or is NULL */
    const Ref__GraphSteps *graph;       /* or NULL */

    /* The core reads none of the rest, which tables.h explains. */
    const struct Ref__Field *fields; /* its own */
    uint32_t inherited_count;
    uint32_t field_count; /* own and inherited */
    const uint32_t *children;
    const struct Ref__Compared *compared; /* see graph.h */
    const struct Ref__Details *details;
    const struct Ref__Module *module;
    uint32_t index; /* in its module */
};

/* The ancestor that has `depth` ancestors of its own, or the class itself if it is no deeper. */
static inline const RefClass *ref__level_at(const RefClass *cls, uint32_t depth) {
    while (cls->depth > depth) {
        cls = cls->parent;
    }
    return cls;
}

/* Whether `cls` is `base`, descends from it or implements it. */
bool ref__class_is_a(const RefClass *cls, const RefClass *base);

REF__END_DECLARATIONS

#endif
