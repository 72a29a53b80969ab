/* Looks up the keys of a map, or the members of a set, through other objects that equal them. */
#ifndef REF__TESTING_CHECK_VALUE_KEYS_H
#define REF__TESTING_CHECK_VALUE_KEYS_H

#include "failure_paths.h"

static void ref__expect_keys_to_match_by_value(Ref__TestType *type, const char *field_name) {
    const Ref__TestField *keys = type->fields;
    while (!keys->has || strcmp(keys->name, field_name) != 0) {
        keys++;
    }
    Ref__Tracked *owner = ref__track(ref__sample_with(type, field_name));
    Ref__Reading reading = {0};
    ref__read(&reading, owner, keys);
    for (size_t i = 0; i < reading.objects.count; i++) {
        const Ref__Tracked *key = reading.objects.items[i];
        if (!keys->has(owner->object, ref__cloned(ref_clone(key->object)))) {
            ref__fail_at(owner, keys, ref__seen_object(&reading, i),
                         "is not found through an equal key");
        }
    }
}

#endif
