/*
 * Making counts atomic. All that a shared object reaches is shared, so the walk stops at one.
 * What it does visit is still this thread's alone, so it can be marked and unmarked freely.
 */

static bool share_children(Ref__List *marked, const Ref *object) {
    Children children = {.object = object};
    for (Ref *child; (child = children_next(&children, true));) {
        if (!is_shared(child)) {
            if (!ref__list_push(marked, (const void *)&child, sizeof(Ref *))) {
                return false;
            }
            count_store(child, ref__load_count(child) | REF__SHARED);
        }
    }
    return true;
}

bool ref__share(Ref *object) {
    if (!object || !can_be_held(object, "ref_share")) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    if (is_shared(object)) {
        return true;
    }
    count_store(object, ref__load_count(object) | REF__SHARED);
    Ref__List marked = {0};
    bool shared = share_children(&marked, object);
    for (size_t i = 0; shared && i < marked.count; i++) {
        shared = share_children(&marked, ((Ref **)marked.items)[i]);
    }
    if (!shared) {
        do {
            count_store(object, ref__load_count(object) & ~REF__SHARED);
        } while (list_pop(&marked, (void *)&object, sizeof(Ref *)));
    }
    list_free(&marked, sizeof(Ref *));
    return shared;
}
