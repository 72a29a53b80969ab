/*
 * The tests' own class, which is a list of any objects. It stands in wherever they need an object
 * of no particular type, since the runtime may lack the standard values.
 */
#ifndef REF__TESTING_OWN_OBJECTS_H
#define REF__TESTING_OWN_OBJECTS_H

#include "run.h"

#ifdef REF__WITHOUT_GRAPH

/* Without that part, no field holds an object. */
static Ref *ref__bag_create(void) {
    ref__skip(ref__run.test.type_name, "nothing can hold an object in a runtime without `graph`");
    return NULL;
}

static void ref__bag_add(Ref *bag, Ref *item) {
    (void)bag, (void)item;
}

static Ref__TestType ref__bag_type;

#else

typedef struct Ref__Bag {
    Ref header;
    Ref__List items;
} Ref__Bag;

static void ref__bag_copy(Ref *target, const Ref *original, Ref__Clone *clone) {
    ref__copy_list(clone, &((Ref__Bag *)target)->items, &((const Ref__Bag *)original)->items,
                   &ref__object_type, REF__DEEP);
}

static void ref__bag_destroy(Ref *object) {
    ref__list_drop(&((Ref__Bag *)object)->items, &ref__object_type);
}

static const Ref__Field ref__bag_field = {
    .name = REF__TYPED("items", "list<Ref>"),
    .item = &ref__object_type,
    .offset = offsetof(Ref__Bag, items),
    .shape = REF__LIST,
};

static const RefClass ref__bag_class = {
    .name = "RefTestBag",
    .size = REF__BLOCK_SIZE(Ref__Bag, 1),
    .flags = REF__OWNS | REF__NESTS,
    .field_count = 1,
    .fields = &ref__bag_field,
    .copy = ref__bag_copy,
    .destroy = ref__bag_destroy,
    .graph = &ref__graph_steps,
    .details = &ref__no_details,
};

static Ref *ref__bag_create(void) {
    return ref__autorelease(ref__object_new(&ref__bag_class));
}

/* Items go to the front and to the back in turn, so that the first one stays in the middle. */
static void ref__bag_add(Ref *bag, Ref *item) {
    Ref__List *items = &((Ref__Bag *)bag)->items;
    size_t index = items->count % 2 ? items->count : 0;
    ref__list_insert(bag, items, &ref__object_type, index, (const void *)&item);
}

static void ref__read_bag(const void *self) {
    const Ref__List *items = &((const Ref__Bag *)self)->items;
    for (size_t i = 0; i < items->count; i++) {
        REF__AT_INDEX(i, ref__see_object(((Ref *const *)items->items)[i]));
    }
}

static Ref__TestType ref__bag_type = {
    .cls = &ref__bag_class,
    .fields =
        &(const Ref__TestField){.name = "items", .read = ref__read_bag, .target = &ref__any_type},
    .field_count = 1,
};

#endif

/* What a `Ref` field is filled with: a RefString, which a hook can make sense of, or else a bag. */

#ifdef REF__WITHOUT_VALUES

static void *ref__create_filler(void) {
    return ref__bag_create();
}

static Ref__TestType ref__filler_type = {.create = ref__create_filler};

#else

static void *ref__create_filler(void) {
    return ref_string_create(ref__some_text());
}

static void ref__fill_string(void *self) {
    ref_string_set_value((RefString *)self, ref__some_text());
}

static void ref__read_string(const void *self) {
    const RefString *string = self;
    ref__see_text(ref_string_get_value(string), ref_string_get_value_length(string));
}

static Ref__TestType ref__filler_type = {
    .cls = &ref__class_RefString,
    .fields =
        &(const Ref__TestField){
            .name = "value", .fill = ref__fill_string, .read = ref__read_string, .required = true},
    .field_count = 1,
    .create = ref__create_filler,
};

#endif

static Ref__TestType ref__any_type = {.stand_ins = {&ref__filler_type}};

#endif
