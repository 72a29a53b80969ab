/* Which class a value is read into. */

/* For any value but a number. */
static const RefClass *standard_class(const json_t *json) {
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return &ref__class_RefDictionary;
    case JSON_ARRAY:
        return &ref__class_RefArray;
    case JSON_STRING:
        return &ref__class_RefString;
    case JSON_NULL:
        return &ref__class_RefNull;
    default:
        return &ref__class_RefBool;
    }
}

/* `tag` is a string, or NULL if the key is missing. */
OUT_OF_LINE static void refuse_tag(const Place *place, const RefClass *base, const json_t *tag) {
    Choices choices = {0};
    TaggedCursor cursor = {0};
    for (const RefClass *cls; (cls = next_tagged(&cursor, base, NULL));) {
        choices_add(&choices, cls->json_tag);
    }
    const char *tags = choices.text[0] ? choices.text : "none in this program";
    if (tag) {
        Excerpt given = excerpt_of(json_string_value(tag), json_string_length(tag));
        refuse(place, "\"%s\" is not a tag of %s, which has %s", given.text, base->name, tags);
    } else {
        refuse(place, "missing key, for a tag of %s, which has %s", base->name, tags);
    }
}

static const RefClass *tagged_class(const Place *place, const RefClass *base, const json_t *json) {
    const json_t *tag = json_object_get(json, base->json_tag_key);
    if (!tag && !(base->flags & REF__ABSTRACT)) {
        return base;
    }
    Place here = place_at_key(place, base->json_tag_key);
    if (tag && !json_is_string(tag)) {
        refuse(&here, "expected a string");
        return NULL;
    }
    const char *name = tag && !has_nul(tag) ? json_string_value(tag) : NULL;
    TaggedCursor cursor = {0};
    const RefClass *cls = name ? next_tagged(&cursor, base, name) : NULL;
    if (!cls) {
        refuse_tag(&here, base, tag);
        return NULL;
    }
    /* Schemas that were generated apart may have chosen the same tag. */
    const RefClass *rival = next_tagged(&cursor, base, name);
    if (rival) {
        refuse(&here, "both %s and %s have the tag \"%s\"", cls->name, rival->name, name);
        return NULL;
    }
    return cls;
}

/* An extern that has `copy` and is not optional is never NULL, and JSON has no value for it. */
static bool can_be_filled(const Place *place, const RefClass *cls) {
    for (size_t i = 0; i < cls->field_count; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (field->flags & REF__REQUIRED && field->item->copy) {
            return refuse(place, "%s cannot be read unless its extern field %s is optional",
                          cls->name, field->name);
        }
    }
    return true;
}

/* A class that can be created, or NULL. `declared` is NULL for `Ref`. */
OUT_OF_LINE static const RefClass *choose_class(const Place *place, const RefClass *declared,
                                                const json_t *json) {
    if (!declared) {
        return standard_class(json);
    }
    const RefClass *cls = declared;
    if (declared->json_tag_key) {
        cls = expect_object(place, json) ? tagged_class(place, declared, json) : NULL;
    } else if (declared->flags & REF__ABSTRACT) {
        refuse(place, "%s is abstract, and has no tag_key to name a subclass", declared->name);
        return NULL;
    }
    return cls && can_be_filled(place, cls) ? cls : NULL;
}
