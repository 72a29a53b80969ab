#include "picture.h"

bool field_is_recorded(const RefClass *cls, const Ref__Field *field) {
    return !(field->flags & (REF__JSON_SKIP | REF__LINK_BACK)) &&
           field->item->kind != REF__EXTERN &&
           !(cls->flags & REF__IMMUTABLE && field->policy == REF__RESET);
}

/* From 1; or 0 if it is not in the picture. */
static size_t number_of(const Picture *picture, const Ref *object) {
    size_t number = picture->object_count;
    while (number && picture->objects[number - 1] != object) {
        number--;
    }
    return number;
}

bool picture_has(const Picture *picture, const Ref *object) {
    return number_of(picture, object) != 0;
}

static void reach(Picture *picture, const void *slot, const Ref__Type *type) {
    Ref *object = type && type->kind == REF__OBJECT ? ref__load_object(slot) : NULL;
    if (object && !picture_has(picture, object)) {
        picture->objects[picture->object_count++] = object;
    }
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (((hash + 1) * UINT64_C(0xD6E8FEB86659FD93)) ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

static uint64_t mix_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = mix(hash, ((const unsigned char *)data)[i]);
    }
    return mix(hash, size);
}

static uint64_t hash_field(const Picture *picture, const Ref__Field *field, const void *base,
                           bool by_address);

/* A weak link that leads out of the graph counts as none. */
static uint64_t hash_item(const Picture *picture, const void *slot, const Ref__Type *type,
                          bool by_address) {
    if (ref__is_reference(type)) {
        size_t number = number_of(picture, ref__load_object(slot));
        return number && by_address ? (uintptr_t)ref__load_object(slot) : number;
    }
    if (ref__is_text(type)) {
        return mix_bytes(0, ref__text_data(slot), ref__text_length(slot));
    }
    if (type->kind == REF__REAL && !by_address && ref__real_is_nan(ref__load_real(slot, type))) {
        return 1;
    }
    uint64_t hash = type->kind == REF__STRUCT ? 0 : mix_bytes(0, slot, type->size);
    for (size_t i = 0; type->kind == REF__STRUCT && i < type->count; i++) {
        if (by_address || !(type->fields[i].flags & REF__JSON_SKIP)) {
            hash = mix(hash, hash_field(picture, &type->fields[i], slot, by_address));
        }
    }
    return hash;
}

static uint64_t hash_field(const Picture *picture, const Ref__Field *field, const void *base,
                           bool by_address) {
    uint64_t hash = 0;
    for (Ref__Items items = {0}; ref__field_next(field, base, &items);) {
        hash = mix(hash, field->key ? hash_item(picture, items.key, field->key, by_address) : 0);
        hash = mix(hash, hash_item(picture, items.item, field->item, by_address));
    }
    return hash;
}

static size_t times_held(const Ref *holder, size_t link_offset, const Ref *object) {
    size_t count = 0;
    for (size_t i = 0; i < holder->ref__class->field_count; i++) {
        const Ref__Field *field = ref__field_at(holder->ref__class, i);
        bool is_inverse = field->flags & REF__HAS_LINK_BACK && field->link_offset == link_offset;
        for (Ref__Items items = {0}; is_inverse && ref__field_next(field, holder, &items);) {
            count += ref__load_object(items.item) == object;
        }
    }
    return count;
}

static void check_links_back(const Ref *object, const Ref__Field *field) {
    if (field->flags & REF__LINK_BACK) {
        const Ref *holder = ref_weak_get(ref__field_address(field, object));
        CHECK(!holder || times_held(holder, field->offset, object) == 1);
    }
    for (Ref__Items items = {0};
         field->flags & REF__HAS_LINK_BACK && ref__field_next(field, object, &items);) {
        const Ref *held = ref__load_object(items.item);
        CHECK(!held || ref__load_object((const char *)held + field->link_offset) == object);
    }
}

Picture picture_of(Ref *root) {
    static Ref *found[100000];
    Picture picture = {.objects = found};
    size_t field_count = 0;
    reach(&picture, (const void *)&root, &ref__object_type);
    for (size_t i = 0; i < picture.object_count; i++) {
        const RefClass *cls = found[i]->ref__class;
        for (size_t j = 0; j < cls->field_count; j++, field_count++) {
            const Ref__Field *field = ref__field_at(cls, j);
            for (Ref__Items items = {0};
                 field_is_recorded(cls, field) && ref__field_next(field, found[i], &items);) {
                reach(&picture, items.key, field->key);
                reach(&picture, items.item, field->item);
            }
            check_links_back(found[i], field);
        }
    }
    size_t size = picture.object_count * sizeof(Ref *);
    picture.objects = (Ref **)memcpy(malloc(size + 1), (const void *)found, size);
    picture.fields = malloc((field_count + 1) * sizeof(FieldPicture));
    for (size_t i = 0; i < picture.object_count; i++) {
        const RefClass *cls = found[i]->ref__class;
        picture.shape = mix(picture.shape, (uintptr_t)cls);
        for (size_t j = 0; j < cls->field_count; j++) {
            const Ref__Field *field = ref__field_at(cls, j);
            if (field_is_recorded(cls, field)) {
                picture.shape = mix(picture.shape, hash_field(&picture, field, found[i], false));
                picture.fields[picture.field_count++] =
                    (FieldPicture){found[i], field, hash_field(&picture, field, found[i], true)};
            }
        }
    }
    return picture;
}

void picture_free(Picture *picture) {
    free((void *)picture->objects);
    free(picture->fields);
    *picture = (Picture){0};
}

bool pictures_match(const Picture *a, const Picture *b) {
    bool match = a->shape == b->shape && a->field_count == b->field_count;
    for (size_t i = 0; match && i < a->field_count; i++) {
        match =
            a->fields[i].object == b->fields[i].object && a->fields[i].hash == b->fields[i].hash;
    }
    return match;
}
