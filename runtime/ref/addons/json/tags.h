/* Which class a tag or a `$type` names, among the modules that are loaded. */
#ifndef REF__JSON_TAGS_H
#define REF__JSON_TAGS_H

#include "lookahead.h"
#include "read_scalar.h"

static inline bool descends(const RefClass *cls, const RefClass *base) {
    return cls && ref__level_at(cls, base->depth) == base;
}

/* The cache has each tag under the address of its owner's `tags`. */
typedef struct JsonGathering {
    JsonCache *cache;
    JsonPlan *owner;
    JsonCached **end; /* of the owner's list */
} JsonGathering;

static bool add_tag(JsonGathering *gathering, const RefClass *cls, const char *text) {
    JsonCached *tag =
        text ? cache_add(gathering->cache, &gathering->owner->tags, span_of(text)) : NULL;
    if (tag) {
        tag->cls = cls;
        *gathering->end = tag;
        gathering->end = &tag->next_tag;
    }
    return tag || !text;
}

/* An abstract class has a tag that counts only if a second key then chooses further. */
static bool gather_tags(const Ref__Module *module, void *context) {
    JsonGathering *gathering = context;
    JsonPlan *owner = gathering->owner;
    bool added = true;
    for (const RefClass *const *each = module->classes; added && each && *each; each++) {
        const RefClass *cls = *each;
        const RefClass *nearest = cls->details->json_tag_key ? key_owner(cls) : NULL;
        const RefClass *outer = nearest == cls ? key_owner(cls->parent) : NULL;
        if (nearest == owner->cls) {
            owner->default_class = cls->flags & REF__DEFAULT_CLASS ? cls : owner->default_class;
            owner->fallback_class = cls->flags & REF__FALLBACK_CLASS ? cls : owner->fallback_class;
        }
        if (outer ? outer == owner->cls : nearest == owner->cls && !(cls->flags & REF__ABSTRACT)) {
            added = add_tag(gathering, cls, cls->details->json_tag);
            for (const char *alias = cls->name;
                 added && cls->flags & REF__ALIASED_CLASS && *(alias = ref__next_string(alias));) {
                added = add_tag(gathering, cls, alias);
            }
        }
    }
    return added;
}

/* The plan of a class that brings in a tag key, with its tags. `known` may be that already. */
static inline JsonPlan *plan_with_tags(JsonCall *call, const RefClass *owner, JsonPlan *known) {
    JsonPlan *plan = known->cls == owner ? known : plan_of(call, owner, NULL);
    if (plan && !plan->knows_tags) {
        plan->knows_tags =
            ref__each_module(gather_tags, &(JsonGathering){call->cache, plan, &plan->tags});
    }
    return !plan || plan->knows_tags ? plan : out_of_memory(call);
}

/* Returns the first tag with this text, or the next one `after` that, or NULL. */
static inline JsonCached *find_tag(const JsonCall *call, const JsonPlan *owner, JsonSpan text,
                                   const JsonCached *after) {
    return cache_find(call->cache, (const void *)&owner->tags, text, after);
}

/* One step of choosing a class, by one key. */
typedef struct JsonChoice {
    const JsonPlan *owner;
    const RefClass *base;  /* the class is known to be one of these */
    const RefClass *inner; /* if not NULL, the one answer that leads to `base` */
} JsonChoice;

static inline bool can_choose(JsonChoice choice, const RefClass *cls) {
    return choice.inner ? cls == choice.inner : descends(cls, choice.base);
}

/* `given` is NULL if the key is missing. */
COLD static void *refuse_tag(JsonCall *call, JsonChoice choice, const char *at,
                             const JsonSpan *given) {
    if (call->trials) { /* which show no message */
        return malformed(call, at);
    }
    JsonChoices choices = {.is_bare = choice.owner->cls->flags & REF__NUMBERED_TAGS};
    for (const JsonCached *tag = choice.owner->tags; tag && !choices.full; tag = tag->next_tag) {
        const char *own = tag->cls->details->json_tag;
        if (can_choose(choice, tag->cls) && own && is_named(own, tag->name)) {
            choices_add(&choices, own);
        }
    }
    const char *known = choices.text[0] ? choices.text : "none in this program";
    const char *quote = choices.is_bare ? "" : "\"";
    if (given) {
        return refuse(call, at, "%s%s%s is not a tag of %s, which has %s", quote,
                      excerpt_of(*given).text, quote, choice.base->name, known);
    }
    return refuse(with_key(call, span_of(choice.owner->cls->details->json_tag_key)), at,
                  "missing key, for a tag of %s, which has %s", choice.base->name, known);
}

static const RefClass *class_without_tag(JsonChoice choice) {
    const JsonPlan *owner = choice.owner;
    const RefClass *usual = owner->default_class ? owner->default_class : owner->fallback_class;
    if (choice.inner || descends(usual, choice.base)) {
        return choice.inner ? choice.inner : usual;
    }
    return choice.base->flags & REF__ABSTRACT ? NULL : choice.base;
}

static JsonPlan *plan_for_tag(JsonCall *call, JsonChoice choice, const char *at) {
    bool is_numbered = choice.owner->cls->flags & REF__NUMBERED_TAGS;
    const RefClass *fallback = choice.owner->fallback_class;
    char digits[REF__NUMBER_ROOM];
    JsonSpan text = {0};
    JsonNumber number;
    if (is_numbered && scan_number(at, call->end, &number) && make_plain(&number)) {
        *digits = '-';
        char *end = ref__write_integer(digits + (number.is_negative && number.digits),
                                       number.digits, false);
        text = number.is_long ? (JsonSpan){at, (size_t)(number.end - at)}
                              : (JsonSpan){digits, (size_t)(end - digits)};
    } else if (is_numbered || *at != '"') {
        return can_choose(choice, fallback)
                   ? plan_of(call, fallback, NULL)
                   : refuse_kind(call, at, is_numbered ? "an integer" : "a string");
    } else if (!read_span(call, at, &text)) {
        return NULL;
    }
    JsonCached *found = NULL;
    for (JsonCached *tag = NULL; (tag = find_tag(call, choice.owner, text, tag)); fallback = NULL) {
        if (!can_choose(choice, tag->cls)) {
            continue;
        }
        if (found && found->cls != tag->cls) { /* their schemas were generated apart */
            return refuse(call, at, "both %s and %s have the tag \"%s\"", found->cls->name,
                          tag->cls->name, tag->name.data);
        }
        found = tag;
    }
    if (found) {
        return found->plan ? found->plan : (found->plan = plan_of(call, found->cls, NULL));
    }
    return can_choose(choice, fallback) ? plan_of(call, fallback, NULL)
                                        : refuse_tag(call, choice, at, &text);
}

/* For the object at `at`, which is declared as a class that has a tag key. */
static JsonPlan *plan_by_tags(JsonCall *call, JsonLookahead *ahead, JsonPlan *plan,
                              const char *at) {
    const RefClass *base = plan->cls;
    for (const RefClass *owner = next_key_owner(NULL, base);; owner = plan->cls) {
        base = owner->depth > base->depth ? owner : base;
        JsonChoice choice = {plan_with_tags(call, owner, plan), base, next_key_owner(owner, base)};
        const char *tag =
            choice.owner ? find_key(call, ahead, at, span_of(owner->details->json_tag_key)) : NULL;
        if (tag && *tag == '}') {
            const RefClass *cls = class_without_tag(choice);
            plan = cls ? plan_of(call, cls, NULL) : refuse_tag(call, choice, at, NULL);
        } else {
            plan = tag ? plan_for_tag(call, choice, tag) : NULL;
        }
        if (!plan || plan->cls == owner || !(plan->cls->flags & REF__DECLARES_TAG_KEY)) {
            return plan;
        }
    }
}

typedef struct JsonNameSearch {
    JsonSpan name;
    const RefClass *base;
    const RefClass *found;
    int merit; /* one that fits is better than one that does not, and a name than an alias */
} JsonNameSearch;

static bool search_names(const Ref__Module *module, void *context) {
    JsonNameSearch *search = context;
    for (const RefClass *const *each = module->classes; each && *each; each++) {
        const RefClass *cls = *each;
        int merit = is_named(cls->name, search->name)
                        ? 2
                        : cls->flags & REF__ALIASED_CLASS && has_alias(cls->name, search->name);
        merit += merit && (!search->base || ref__class_is_a(cls, search->base)) ? 2 : 0;
        if (merit > search->merit) {
            search->found = cls;
            search->merit = merit;
        }
    }
    return true;
}

/* For the value of a `$type`. */
static JsonPlan *plan_by_name(JsonCall *call, JsonPlan *declared, const char *at) {
    JsonNameSearch search = {.base = declared->cls};
    if (!read_span(call, at, &search.name)) {
        return NULL;
    }
    JsonCached *known = cache_find(call->cache, declared, search.name, NULL);
    if (known) {
        return known->plan;
    }
    ref__each_module(search_names, &search);
    const RefClass *cls = search.found;
    if (!cls) {
        return refuse(call, at, "this program has no class \"%s\"", excerpt_of(search.name).text);
    }
    if (search.base && !ref__class_is_a(cls, search.base)) {
        return refuse(call, at, "expected %s, not %s", search.base->name, cls->name);
    }
    if (cls->flags & (REF__UNCLONABLE | REF__ABSTRACT | REF__INTERFACE)) {
        return refuse(call, at, "%s cannot be named, as it is %s", cls->name,
                      cls->flags & (REF__ABSTRACT | REF__INTERFACE) ? "abstract" : "not clonable");
    }
    JsonPlan *plan = plan_of(call, cls, NULL);
    known = plan ? cache_add(call->cache, declared, search.name) : NULL;
    return known ? known->plan = plan : out_of_memory(call);
}

#endif
