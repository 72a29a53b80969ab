/* What the field tables say of JSON, worked out when a thread first meets a class or a struct. */
#ifndef REF__JSON_PLAN_H
#define REF__JSON_PLAN_H

#include "cache.h"
#include "message.h"

typedef struct JsonPlan JsonPlan;

/* A key with its quotes and colon, or a name with its quotes, just as it is written. */
typedef struct JsonQuoted {
    char text[32];
    uint32_t bits; /* one for each of those bytes; 0 if the text is too long or too odd */
    uint32_t length;
} JsonQuoted;

/* The commonest kinds of field, which a record's loops deal with themselves. */
typedef enum JsonOp {
    OP_OTHER,
    OP_TAG,
    OP_BOOL,
    OP_INT32,
    OP_INT64,
    OP_REAL,
    OP_STRING,
    OP_NAME,
    OP_STRUCT,
    OP_OBJECT,
    OP_LIST
} JsonOp;

/* A field, a member, a case, or a tag key. */
typedef struct JsonRule {
    JsonQuoted quoted;
    JsonOp op;
    uint32_t offset; /* these two are the field's */
    uint32_t presence;
    uint64_t bit;        /* by its place among a plan's first 64 rules, else 0 */
    bool is_optional;    /* it may be left out of the text */
    uint8_t tokens;      /* those that a union's case may fit, once they are known */
    bool is_required;    /* its key must be there */
    bool null_is_absent; /* the field takes null as it would a missing key */
    bool null_is_none;   /* an item takes null as a NULL pointer */
    bool is_single;
    const Ref__Field *field; /* NULL for a tag key */
    const Ref__Type *type;
    JsonPlan *plan;            /* of its declared class or its struct, once that is needed */
    JsonPlan *written;         /* of the object that it last wrote */
    JsonQuoted *names;         /* of an enum whose values count up from 0 */
    struct JsonRule *key_rule; /* of a map whose keys are objects */
    JsonSpan key;
    const char *tag; /* what is written under a tag key, if anything is */
    bool is_numbered;
    bool is_key; /* it is a `key_rule` */
} JsonRule;

typedef enum JsonForm {
    FORM_RECORD,
    FORM_TUPLE,
    FORM_WRAPPER,
    FORM_UNION,
    FORM_NULL,
    FORM_ANY
} JsonForm;

struct JsonPlan {
    const RefClass *cls; /* NULL for a struct, and for `Ref` */
    size_t serial;
    JsonForm form;
    bool is_direct; /* a record that needs no tag to be read, and can be created */
    bool is_flat;   /* it holds no object and no table, so writing it needs no scope */
    bool has_defaults;
    bool adopts;           /* a field holds objects that link back */
    bool has_value_tables; /* a map or a set matches by value */
    bool needs_finishing;  /* for either of those, or for hooks */
    const Ref__Field
        *unreadable_field; /* a field that is never NULL, and that JSON has no value for */
    size_t count;
    size_t required;
    size_t unsaved; /* weak fields that are not written; their rules follow the counted ones */
    JsonRule *rest;
    JsonRule top; /* for a whole text that is of this class */
    Ref__Field top_field;
    /* What tags.h has looked up. */
    bool knows_tags;
    JsonCached *tags;
    const RefClass *default_class;
    const RefClass *fallback_class;
    JsonRule rules[]; /* the tag keys, then the fields; the `rest` comes last, and is not counted */
};

static inline bool is_standard(const RefClass *cls) {
    return cls->module == ref__class_RefNull.module;
}

static inline bool is_skipped(const JsonCall *call, const Ref__Field *field) {
    return field->flags & (REF__JSON_SKIP | REF__LINK_BACK) || field->item->kind == REF__EXTERN ||
           (field->item->kind == REF__WEAK && !is_graph(call));
}

static inline bool is_value_table(const Ref__Field *field) {
    return ref__is_table(field) && ref__matches_by_value(ref__key_type(field));
}

/* The index of a union's first case that holds nothing, or its number of cases. */
static uint32_t empty_case(const RefClass *cls) {
    uint32_t index = 0;
    while (index < cls->field_count && cls->fields[index].item->kind != REF__NOTHING) {
        index++;
    }
    return index;
}

/* The class, or its nearest ancestor, that brings in a tag key. NULL if there is none. */
static const RefClass *key_owner(const RefClass *cls) {
    while (cls && !(cls->flags & REF__DECLARES_TAG_KEY)) {
        cls = cls->parent;
    }
    return cls;
}

/* The next such class after `outer`, which may be NULL, on the way down to `cls`. */
static const RefClass *next_key_owner(const RefClass *outer, const RefClass *cls) {
    const RefClass *next = NULL;
    for (cls = key_owner(cls); cls != outer; cls = key_owner(cls->parent)) {
        next = cls;
    }
    return next;
}

static JsonQuoted quote(JsonSpan name, bool is_key) {
    JsonQuoted quoted = {.text = "\""};
    bool is_simple = name.length + 3 < sizeof quoted.text && *name.data != '$';
    for (size_t i = 0; is_simple && i < name.length; i++) {
        is_simple = !needs_escape((uint8_t)name.data[i]);
    }
    if (is_simple) {
        memcpy(quoted.text + 1, name.data, name.length);
        memcpy(quoted.text + 1 + name.length, is_key ? "\":" : "\",", 2);
        quoted.length = (uint32_t)name.length + 2 + is_key;
        quoted.bits = (UINT32_C(1) << quoted.length) - 1;
    }
    return quoted;
}

/* The text must have room. */
static inline bool is_quoted_at(const JsonQuoted *quoted, const char *at) {
    uint32_t same = BLOCK_BITS(BLOCK_AT(at) == BLOCK_AT(quoted->text));
    if (!REF__LIKELY(quoted->length - 1 < sizeof(Block))) {
        same |= BLOCK_BITS(BLOCK_AT(at + 16) == BLOCK_AT(quoted->text + 16)) << 16;
        return quoted->bits && !(~same & quoted->bits);
    }
    return !(~same & quoted->bits);
}

static void set_key(JsonRule *rule, const char *text) {
    rule->key = span_of(text);
    rule->quoted = quote(rule->key, true);
}

static void set_field(JsonRule *rule, const Ref__Field *field) {
    const RefClass *cls = field->cls;
    bool takes_null = field->item->kind == REF__OBJECT &&
                      (!cls || (cls->flags & REF__UNION && empty_case(cls) < cls->field_count));
    rule->field = field;
    rule->type = field->item;
    rule->offset = field->offset;
    rule->presence = field->presence;
    rule->is_single = field->shape == REF__SINGLE || field->shape == REF__CASE;
    rule->is_required = field->flags & (REF__REQUIRED | REF__JSON_REQUIRED);
    rule->null_is_absent = !rule->is_required && !(rule->is_single && takes_null);
    rule->null_is_none = ref__item_is_nullable(field->item) && !takes_null;
}

static JsonRule *set_keyed_field(JsonRule *rule, const Ref__Field *field) {
    set_field(rule, field);
    set_key(rule, field->json_key ? field->json_key : field->name);
    return rule;
}

/* A weak field that the schema does not skip. */
static inline bool is_weak_link(const Ref__Field *field) {
    return field->item->kind == REF__WEAK && !(field->flags & REF__JSON_SKIP);
}

/* For a list of strings as REF__LISTED makes them. */
static bool has_alias(const char *names, JsonSpan name) {
    while (*(names = ref__next_string(names))) {
        if (same_span(span_of(names), name)) {
            return true;
        }
    }
    return false;
}

static JsonRule *find_rule_among(JsonRule *rules, size_t count, JsonSpan key) {
    for (JsonRule *rule = rules; rule < rules + count; rule++) {
        bool is_aliased = rule->field && rule->field->flags & REF__JSON_ALIASED;
        if (same_span(rule->key, key) || (is_aliased && has_alias(rule->key.data, key))) {
            return rule;
        }
    }
    return NULL;
}

static inline JsonRule *find_rule(JsonPlan *plan, JsonSpan key) {
    return find_rule_among(plan->rules, plan->count, key);
}

/* A fallback keeps its own tag in its `rest`. A class that brings a second key has no tag there. */
static void add_tag_keys(JsonPlan *plan, const RefClass *cls) {
    for (const RefClass *owner = next_key_owner(NULL, cls), *inner; owner; owner = inner) {
        inner = next_key_owner(owner, cls);
        if (inner || !(cls->flags & REF__FALLBACK_CLASS)) {
            JsonRule *rule = &plan->rules[plan->count++];
            set_key(rule, owner->details->json_tag_key);
            rule->tag = inner                                    ? inner->details->json_tag
                        : cls == owner && key_owner(cls->parent) ? NULL
                                                                 : cls->details->json_tag;
            rule->is_numbered = owner->flags & REF__NUMBERED_TAGS;
        }
    }
}

static void add_field(const JsonCall *call, JsonPlan *plan, const Ref__Field *field,
                      JsonRule *last) {
    bool is_callback = field->flags & REF__JSON_SKIP && field->item->kind == REF__OBJECT;
    if (field->flags & REF__REQUIRED && (field->item->copy || is_callback) &&
        !plan->unreadable_field) {
        plan->unreadable_field = field;
    }
    if (field->flags & REF__JSON_REST) {
        set_field(plan->rest = last, field);
    } else if (!is_skipped(call, field) || plan->form == FORM_WRAPPER || plan->form == FORM_UNION) {
        plan->required += set_keyed_field(&plan->rules[plan->count++], field)->is_required;
    }
}

/* The keys get a field of their own: a copy of the map's, with them as its items. */
static bool add_key_rule(JsonCache *cache, JsonRule *map) {
    JsonRule *rule = map->key_rule = cache_allocate(cache, sizeof(JsonRule) + sizeof(Ref__Field));
    if (rule) {
        Ref__Field *field = memcpy(rule + 1, map->field, sizeof *field);
        field->item = &ref__object_type;
        field->cls = ref__declared_class(map->field, map->field->key);
        set_field(rule, field);
        rule->is_key = true;
    }
    return rule != NULL;
}

/* Returns false if memory ran out. */
static bool choose_op(JsonCache *cache, JsonRule *rule) {
    static const JsonOp by_kind[REF__EXTERN + 1] = {
        [REF__BOOL] = OP_BOOL,     [REF__REAL] = OP_REAL,     [REF__STRING] = OP_STRING,
        [REF__STRUCT] = OP_STRUCT, [REF__OBJECT] = OP_OBJECT, [REF__WEAK] = OP_OBJECT};
    const Ref__Type *type = rule->type;
    bool is_listed = type->kind == REF__ENUM && !type->json_number;
    for (size_t i = 0; is_listed && i < type->count; i++) {
        is_listed = type->values[i].number == (int64_t)i &&
                    quote(span_of(type->values[i].name), false).bits;
    }
    rule->op = !rule->is_single           ? rule->field->shape == REF__LIST ? OP_LIST : OP_OTHER
               : type == &ref__int32_type ? OP_INT32
               : type == &ref__int64_type ? OP_INT64
               : is_listed                ? OP_NAME
                                          : by_kind[type->kind];
    if (rule->op != OP_NAME) {
        return true;
    }
    rule->names = cache_allocate(cache, type->count * sizeof *rule->names);
    for (size_t i = 0; rule->names && i < type->count; i++) {
        rule->names[i] = quote(span_of(type->values[i].name), false);
    }
    return rule->names != NULL;
}

/* Works out the rest of a rule, and what it means for its plan. */
static bool complete_rule(JsonCache *cache, JsonPlan *plan, JsonRule *rule) {
    const Ref__Field *field = rule->field;
    rule->bit = rule - plan->rules < 64 ? UINT64_C(1) << (rule - plan->rules) : 0;
    if (!field) {
        rule->op = OP_TAG;
        rule->is_optional = !rule->tag;
        return true;
    }
    rule->is_optional = field->presence || ref__item_is_nullable(field->item) ||
                        field->flags & REF__JSON_OMIT_EMPTY;
    plan->is_flat &= !ref__is_reference(field->item) && !ref__is_table(field);
    plan->adopts |= (field->flags & REF__HAS_LINK_BACK) != 0;
    plan->has_value_tables |= is_value_table(field);
    return field->key && is_value_table(field) ? add_key_rule(cache, rule) : choose_op(cache, rule);
}

static JsonForm form_of(const RefClass *cls, const Ref__Type *type) {
    if (!cls) {
        return !type ? FORM_ANY : type->json_array ? FORM_TUPLE : FORM_RECORD;
    }
    if (cls->flags & (REF__UNION | REF__WRAPPER)) {
        return cls->flags & REF__UNION ? FORM_UNION : FORM_WRAPPER;
    }
    return cls == &ref__class_RefNull ? FORM_NULL : FORM_RECORD;
}

COLD static JsonPlan *make_plan(JsonCall *call, const RefClass *cls, const Ref__Type *type) {
    size_t fields = cls ? ref__visible_field_count(cls) : type ? type->count : 0;
    size_t room = fields + (cls && cls->details->json_tag_key ? cls->depth + 1 : 0);
    JsonPlan *plan = cache_allocate(call->cache, sizeof(JsonPlan) + (room * sizeof(JsonRule)));
    if (!plan) {
        return NULL;
    }
    *plan = (JsonPlan){.cls = cls, .serial = call->cache->count, .form = form_of(cls, type)};
    add_tag_keys(plan, cls);
    for (size_t i = 0; i < fields; i++) {
        add_field(call, plan, cls ? ref__field_at(cls, i) : &type->fields[i],
                  &plan->rules[room - 1]);
    }
    for (size_t i = 0; cls && plan->form == FORM_RECORD && i < fields; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (is_weak_link(field) && is_skipped(call, field)) {
            set_keyed_field(&plan->rules[plan->count + plan->unsaved++], field);
        }
    }
    plan->is_flat = !plan->rest;
    for (size_t i = 0; i < plan->count; i++) {
        if (!complete_rule(call->cache, plan, &plan->rules[i])) {
            return NULL;
        }
    }
    plan->top_field = (Ref__Field){.item = &ref__object_type, .flags = REF__REQUIRED, .cls = cls};
    set_field(&plan->top, &plan->top_field);
    plan->top.plan = plan;
    plan->needs_finishing =
        plan->adopts || plan->has_value_tables || (cls && cls->flags & REF__HOOKED);
    for (const RefClass *level = cls; level; level = level->parent) {
        plan->has_defaults |= level->set_defaults != NULL;
    }
    plan->is_direct = cls && plan->form == FORM_RECORD && !cls->details->json_tag_key &&
                      !plan->unreadable_field &&
                      !(cls->flags & (REF__ABSTRACT | REF__INTERFACE | REF__CALLBACK));
    return plan;
}

/*
 * For a class, or a struct, or with neither for `Ref`. Each has one plan for plain text and one for
 * graphs. Returns NULL if memory ran out.
 */
OUT_OF_LINE static JsonPlan *plan_of(JsonCall *call, const RefClass *cls, const Ref__Type *type) {
    const void *owner = cls ? (const void *)cls : type;
    JsonSpan mode = {"g", is_graph(call)};
    if (!call->cache && !(call->cache = cache_take())) {
        return out_of_memory(call);
    }
    JsonCached *entry = cache_find(call->cache, owner, mode, NULL);
    if (entry) {
        return entry->plan;
    }
    JsonPlan *plan = make_plan(call, cls, type);
    entry = plan ? cache_add(call->cache, owner, mode) : NULL;
    return entry ? entry->plan = plan : out_of_memory(call);
}

static inline JsonPlan *plan_of_item(JsonCall *call, JsonRule *rule) {
    if (!REF__LIKELY(rule->plan)) {
        rule->plan =
            plan_of(call, rule->field->cls, rule->type->kind == REF__STRUCT ? rule->type : NULL);
    }
    return rule->plan;
}

/* Walks the links that a graph saves, to NULL at the end. A weak link's target may have died. */
static Ref *next_child(Ref__Children *children, bool *is_weak) {
    const RefClass *cls = children->object->ref__class;
    for (; children->field < cls->field_count; children->field++, children->items.position = 0) {
        const Ref__Field *field = ref__field_at(cls, children->field);
        bool in_items = ref__is_reference(field->item);
        bool in_keys = field->key && field->key->kind == REF__OBJECT;
        if (!(in_items || in_keys) || field->flags & (REF__JSON_SKIP | REF__LINK_BACK) ||
            field->item->kind == REF__EXTERN) {
            continue;
        }
        while (children->is_at_key || ref__field_next(field, children->object, &children->items)) {
            children->is_at_key = in_keys && !children->is_at_key;
            const void *slot = children->is_at_key ? children->items.key : children->items.item;
            if ((children->is_at_key || in_items) && ref__load_object(slot)) {
                *is_weak = !children->is_at_key && field->item->kind == REF__WEAK;
                return ref__load_object(slot);
            }
        }
    }
    return NULL;
}

#endif
