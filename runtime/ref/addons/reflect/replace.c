/* ref_replace_children(). */

typedef struct Replacing {
    Ref *object;
    Ref *(*replace)(Ref *child, void *context);
    void *context;
    const Ref__Field *field;
    Ref__Items items; /* at the child that is on offer */
    size_t index;
} Replacing;

/* Where the child is, within the field's own place. */
static Place place_of_child(const Place *whole, const Replacing *at, char digits[DIGITS_SIZE]) {
    const Ref__Field *field = at->field;
    const char *key = field->key ? text_of_key(digits, at->items.key, field->key) : NULL;
    return ref__is_container(field) ? (Place){whole, key, at->index, true} : *whole;
}

/* What should stand in the child's place, or NULL. The slots stay where they were. */
static Ref *offer(const Place *whole, Replacing *at, size_t position) {
    Ref *child = ref__load_object(at->items.item);
    RefError earlier = set_error_aside();
    Ref *given = at->replace(child, at->context);
    RefError error = take_error_back(earlier);
    Ref__Items again = {.position = position};
    if (!ref__field_next(at->field, at->object, &again) || again.item != at->items.item ||
        ref__load_object(again.item) != child) {
        refuse(whole, "the callback changed the object");
        return NULL;
    }
    if (given && (given == child || ref__object_fits(at->field, given))) {
        return given;
    }
    char digits[DIGITS_SIZE];
    Place here = place_of_child(whole, at, digits);
    expected(&here, at->field->cls ? at->field->cls->name : "an object", given);
    if (!given && error) {
        ref__fail(error); /* the callback's own failure */
    }
    return NULL;
}

static bool replace_in_slots(const Place *whole, Replacing *at) {
    for (size_t position = 0; ref__field_next(at->field, at->object, &at->items); at->index++) {
        Ref *child = ref__load_object(at->items.item);
        Ref *given = child ? offer(whole, at, position) : NULL;
        if (child && !given) {
            return false;
        }
        if (given != child && !ref__item_set(at->object, (void *)at->items.item, at->field->item,
                                             (const void *)&given)) {
            return explain(whole);
        }
        position = at->items.position;
    }
    return true;
}

/*
 * A table cannot change a key where it stands, so the set is built again, and put in place once all
 * have been offered. After a refusal the rest are kept as they are.
 */
static bool replace_in_set(const Place *whole, Replacing *at) {
    const Ref__Field *field = at->field;
    Ref__Draft draft = {.field = field};
    bool going = true;
    bool changed = false;
    bool filled = true;
    for (size_t position = 0; filled && ref__field_next(field, at->object, &at->items);) {
        Place here = {.parent = whole, .index = at->index};
        Ref *child = ref__load_object(at->items.item);
        Ref *given = going ? offer(whole, at, position) : NULL;
        if (going && !given) { /* reads it again, in case the callback changed the set */
            going = false;
            at->items.position = position;
            continue;
        }
        if (given && given != child) {
            /* Entries lie in their order, so a greater address is a member that is yet to come. */
            uintptr_t other = (uintptr_t)ref__field_slot_of(field, at->object, (void *)&given);
            going = other > (uintptr_t)at->items.item
                        ? refuse(&here, "the set already has this member")
                        : draft_add(&here, &draft, NULL, (const void *)&given);
            changed |= going;
        }
        if (!going || given == child) {
            filled = draft_add(&here, &draft, NULL, (const void *)&child);
        }
        position = at->items.position;
        at->index++;
    }
    bool stored = draft_finish(whole, &draft, at->object, filled && changed);
    return going && filled && (stored || !changed);
}

bool ref__replace_children(Ref *object, Ref *(*replace)(Ref *, void *), void *context) {
    ref__check_alive(object, "ref_replace_children");
    if (!check_given(object, "object")) {
        return false;
    }
    if (!replace) {
        return check_given(NULL, "callback");
    }
    const RefClass *cls = object->ref__class;
    bool going = true;
    ref_retain(object); /* a child that dies may have been its last holder */
    for (size_t i = 0; going && i < cls->field_count; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (field->item->kind == REF__OBJECT && !(field->flags & REF__READONLY)) {
            Replacing at = {object, replace, context, field, {0}, 0};
            const Place whole = {.name = field->name};
            going = (field->shape == REF__SET ? replace_in_set : replace_in_slots)(&whole, &at);
        }
    }
    ref_release(object);
    return going;
}
