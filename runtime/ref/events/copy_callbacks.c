/* How a clone copies callbacks and signals. */
#include "events.h"

void ref__copy_callback(Ref *target, const Ref *original, Ref__Clone *clone) {
    Ref__Callback *copy = (Ref__Callback *)target;
    const Ref__Callback *source = (const Ref__Callback *)original;
    callback_copy(copy, source);
    ref__copy_item(clone, &copy->target, &source->target, &ref__weak_type, REF__DEEP);
}

/* A copy calls its own parts, and not those who were listening to the source from outside. */
static void copy_connections(Ref__Clone *clone, const LateCopy *copy) {
    const Ref__Signal *source = copy->source;
    Ref__List *kept = &((Ref__Signal *)copy->target)->callbacks;
    for (size_t i = 0; !clone_has_failed(clone) && i < source->callbacks.count; i++) {
        const Ref__Callback *callback = signal_at(source, i);
        const Ref *target = callback ? callback->target.ref__target : NULL;
        if (copy->policy == REF__SHARE ? !callback : !target || !clone_find(clone, target)) {
            continue;
        }
        ref__copy_check(clone, ref__list_reserve(kept, kept->count + (size_t)1, sizeof(Ref *)));
        if (!clone_has_failed(clone)) {
            ref__copy_item(clone, list_slot(kept, kept->count++, sizeof(Ref *)),
                           (const void *)&callback, &ref__object_type, copy->policy);
        }
    }
}

void ref__copy_signal(Ref__Clone *clone, Ref__Signal *target, const Ref__Signal *source,
                      Ref__Policy policy) {
    *target = (Ref__Signal){0};
    if (source->callbacks.count) {
        clone_later(clone, (LateCopy){copy_connections, target, source, policy});
    }
}
