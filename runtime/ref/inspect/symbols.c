/* The public macros as functions of the same names, for languages that can only call symbols. */
#include "inspect.h"
#include "public.h"

REF__SYMBOL(Ref *, ref_retain, (Ref * object)) {
    return ref__retain(object);
}

REF__SYMBOL(void, ref_release, (Ref * object)) {
    ref__release(object);
}

REF__SYMBOL(Ref *, ref_autorelease, (Ref * object)) {
    return ref__autorelease(object);
}

REF__SYMBOL(void, ref_clear, (Ref * *variable)) {
    ref__release(ref__take((void *)variable));
}

REF__SYMBOL(Ref *, ref_steal, (Ref * *variable)) {
    return ref__take((void *)variable);
}

REF__SYMBOL(uint32_t, ref_count, (const Ref *object)) {
    return ref__count(object);
}

REF__SYMBOL(Ref *, ref_clone, (const Ref *object)) {
    return ref__clone(object);
}

REF__SYMBOL(Ref *, ref_copy, (const Ref *object)) {
    return ref__copy(object);
}

REF__SYMBOL(const RefClass *, ref_class_of, (const Ref *object)) {
    return ref__real_class(object);
}

REF__SYMBOL(bool, ref_is_a, (const Ref *object, const RefClass *cls)) {
    return ref__descends(object, cls);
}

REF__SYMBOL(bool, ref_weak_set, (RefWeak * weak, Ref *object)) {
    return ref__weak_set(weak, object);
}

Ref *(ref_weak_get)(const RefWeak *weak) {
    return ref__weak_get(weak);
}

REF__SYMBOL(Ref *, ref_pool_pop_keeping, (RefPool pool, Ref *object)) {
    return ref__pool_pop_keeping(pool, object);
}

REF__SYMBOL(Ref *, ref_pool_add, (RefPool pool, Ref *object)) {
    return ref__pool_add(pool, object);
}

REF__SYMBOL(bool, ref_pool_contains, (RefPool pool, const Ref *object)) {
    return ref__pool_contains(pool, object);
}

REF__SYMBOL(bool, ref_is_in_pools, (const Ref *object)) {
    return ref__in_pools(object);
}

REF__SYMBOL(bool, ref_release_cyclic, (Ref * object)) {
    return ref__release_cyclic(object);
}

REF__SYMBOL(bool, ref_equal, (const Ref *a, const Ref *b)) {
    return ref__equal(a, b);
}

REF__SYMBOL(uint64_t, ref_hash, (const Ref *object)) {
    return ref__hash(object);
}

REF__SYMBOL(void, ref_each_child, (Ref * object, void (*visit)(Ref *, void *), void *context)) {
    ref__each_child(object, visit, context);
}

REF__SYMBOL(bool, ref_share, (Ref * object)) {
    return ref__share(object);
}

REF__SYMBOL(uint64_t, ref_id, (Ref * object)) {
    return ref__id(object);
}

REF__SYMBOL(bool, ref_watch, (Ref * object, void (*on_destroy)(Ref *, void *), void *context)) {
    return ref__watch(object, on_destroy, context);
}

REF__SYMBOL(bool, ref_unwatch, (Ref * object, void (*on_destroy)(Ref *, void *), void *context)) {
    return ref__unwatch(object, on_destroy, context);
}

REF__SYMBOL(void, ref_print, (const Ref *object, FILE *out)) {
    ref__print(object, out);
}
