/* Operations on an object and all that it reaches: the part `graph`. Include ref.h. */
#ifndef REF__GRAPH_PUBLIC_H
#define REF__GRAPH_PUBLIC_H

#include "../core/public.h"

REF__BEGIN_DECLARATIONS

/** Releases it and frees the cycles that it reached. Returns false if it could only release it. */
#define ref_release_cyclic(object) ref__release_cyclic(REF(REF__OWNED(object)))

/** Whether two objects have one class and no path of fields that tells them apart. */
#define ref_equal(a, b) ref__equal(REF(a), REF(b))

/** Equal objects hash alike, within one run of the program. Never allocates. */
#define ref_hash(object) ref__hash(REF(object))

/** `(object, visit, context)`: calls `visit(Ref *child, context)` for each strong reference. */
#define ref_each_child(object, ...) ref__each_child(REF(object), __VA_ARGS__)

/** Makes the counts of the object, and of all that it reaches, safe for several threads. */
#define ref_share(object) ref__share(REF(object))

/* Script engines */

/** A number that no other object ever has, assigned on first use. It is 0 if memory ran out. */
#define ref_id(object) ref__id(REF(object))

/** `(object, on_destroy, context)`: calls `on_destroy(Ref *, context)` at death, fields intact. */
#define ref_watch(object, ...) ref__watch(REF(object), __VA_ARGS__)

/** Undoes one ref_watch() with the same arguments. Returns false if there was none. */
#define ref_unwatch(object, ...) ref__unwatch(REF(object), __VA_ARGS__)

/* What the macros above call. */

#ifdef REF__WITHOUT_GRAPH
#define REF__IN_GRAPH REF__LEFT_OUT("graph")
#else
#define REF__IN_GRAPH
#endif

REF__IN_GRAPH bool ref__release_cyclic(REF__TAKES Ref *object);
REF__IN_GRAPH bool ref__equal(const Ref *a, const Ref *b);
REF__IN_GRAPH uint64_t ref__hash(const Ref *object);
REF__IN_GRAPH void ref__each_child(Ref *object, void (*visit)(Ref *, void *), void *context);
REF__IN_GRAPH REF__MUST_CHECK bool ref__share(Ref *object);
REF__IN_GRAPH uint64_t ref__id(Ref *object);
REF__IN_GRAPH bool ref__watch(Ref *object, void (*on_destroy)(Ref *, void *), void *context);
REF__IN_GRAPH bool ref__unwatch(Ref *object, void (*on_destroy)(Ref *, void *), void *context);

REF__END_DECLARATIONS

#ifdef __cplusplus
REF__TEMPLATE(ref_release_cyclic, (const Object &object), object)
#undef ref_release_cyclic
REF__TEMPLATE(ref_hash, (const Object &object), object)
#undef ref_hash
extern "C++" template <class Object>
REF__MUST_CHECK inline auto(ref_share)(const Object &object) -> decltype(ref_share(object)) {
    return ref_share(object);
}
#undef ref_share
REF__TEMPLATE(ref_id, (const Object &object), object)
#undef ref_id
REF__TEMPLATE(ref_equal, (const Object &a, const Other &b), a, b)
#undef ref_equal
REF__TEMPLATE(ref_each_child, (const Object &a, void (*b)(Ref *, void *), void *c), a, b, c)
#undef ref_each_child
REF__TEMPLATE(ref_watch, (const Object &a, void (*b)(Ref *, void *), void *c), a, b, c)
#undef ref_watch
REF__TEMPLATE(ref_unwatch, (const Object &a, void (*b)(Ref *, void *), void *c), a, b, c)
#undef ref_unwatch
#endif

#endif
