/* What the field tables say of JSON: which key is which field, and which tag is which class. */

/* The fields of an object, inherited ones first, or the members of a struct. */
typedef struct Record {
    const RefClass *cls;
    const Ref__Field *members;
    size_t count;
    const char *tag_key;
} Record;

static inline Record record_of_class(const RefClass *cls) {
    return (Record){.cls = cls, .count = cls->field_count, .tag_key = cls->json_tag_key};
}

static inline Record record_of_struct(const Ref__Type *type) {
    return (Record){.members = type->fields, .count = type->count};
}

static inline const Ref__Field *record_field(const Record *record, size_t index) {
    return record->cls ? ref__field_at(record->cls, index) : &record->members[index];
}

static inline bool is_skipped(const Ref__Field *field) {
    return field->flags & REF__JSON_SKIP || field->item->kind == REF__WEAK ||
           field->item->kind == REF__EXTERN;
}

static inline bool has_key(const Ref__Field *field) {
    return !is_skipped(field) && !(field->flags & REF__JSON_REST);
}

static inline const char *key_of(const Ref__Field *field) {
    return field->json_key ? field->json_key : field->name;
}

static inline bool is_optional(const Ref__Field *field) {
    return field->shape == REF__SINGLE && (field->presence || field->item->nullable);
}

static inline bool wraps_one_object(const RefClass *wrapper) {
    return wrapper->fields->shape == REF__SINGLE && wrapper->fields->item->kind == REF__OBJECT;
}

/* Most names differ in their first byte, which saves the call. */
static inline bool same_name(const char *a, const char *b) {
    return *a == *b && strcmp(a, b) == 0;
}

static inline bool is_tag_key(const Record *record, const char *key) {
    return record->tag_key && same_name(record->tag_key, key);
}

/* Keys tend to come in the fields' order, so the search starts at `*next` and moves it on. */
static inline const Ref__Field *find_field(const Record *record, const char *key, size_t *next) {
    size_t index = *next;
    for (size_t left = record->count; left; left--, index++) {
        index = index < record->count ? index : 0;
        const Ref__Field *field = record_field(record, index);
        if (same_name(key_of(field), key) && has_key(field)) {
            *next = index + 1;
            return field;
        }
    }
    return NULL;
}

static const Ref__Field *find_rest(const Record *record) {
    for (size_t i = 0; i < record->count; i++) {
        const Ref__Field *field = record_field(record, i);
        if (field->flags & REF__JSON_REST) {
            return field;
        }
    }
    return NULL;
}

/* A place among the program's classes. It starts as `{0}`. */
typedef struct TaggedCursor {
    size_t passed;
    size_t seen;
    const RefClass *base;
    const char *tag;
    const RefClass *found;
} TaggedCursor;

static bool pass_module(const Ref__Module *module, void *context) {
    TaggedCursor *cursor = context;
    for (const RefClass *const *each = module->classes; each && *each; each++) {
        const RefClass *cls = *each;
        if (cursor->seen++ >= cursor->passed && cls->json_tag && !(cls->flags & REF__ABSTRACT) &&
            (!cursor->tag || same_name(cls->json_tag, cursor->tag)) &&
            ref__class_is_a(cls, cursor->base)) {
            cursor->found = cls;
            return false;
        }
    }
    return true;
}

/* The next class that can be created as a `base` and has the tag, or any tag for NULL. */
static const RefClass *next_tagged(TaggedCursor *cursor, const RefClass *base, const char *tag) {
    *cursor = (TaggedCursor){.passed = cursor->seen, .base = base, .tag = tag};
    ref__each_module(pass_module, cursor);
    return cursor->found;
}
