/* Which class a tag or a `$type` names, among the modules that are loaded. */

typedef struct Tag {
    Span text;
    const RefClass *cls;
    Plan *plan; /* once it is needed */
} Tag;

static inline bool descends(const RefClass *cls, const RefClass *base) {
    return cls && ref__level_at(cls, base->depth) == base;
}

static bool add_tag(Plan *owner, const RefClass *cls, const char *text) {
    return !text || buffer_push(&owner->tags, &(Tag){span_of(text), cls, NULL}, sizeof(Tag));
}

/* An abstract class has a tag that counts only if a second key then chooses further. */
static bool gather_tags(const Ref__Module *module, void *context) {
    Plan *owner = context;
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
            added = add_tag(owner, cls, cls->details->json_tag);
            for (const char *alias = cls->name;
                 added && cls->flags & REF__ALIASED_CLASS && *(alias = ref__next_string(alias));) {
                added = add_tag(owner, cls, alias);
            }
        }
    }
    return added;
}

/* The plan of a class that brings in a tag key, with its tags. `known` may be that already. */
static inline Plan *plan_with_tags(Call *call, const RefClass *owner, Plan *known) {
    Plan *plan = known->cls == owner ? known : plan_of(call, owner, NULL);
    if (plan && !plan->knows_tags && !(plan->knows_tags = ref__each_module(gather_tags, plan))) {
        return out_of_memory(call);
    }
    return plan;
}

/* The first tag with this text that comes after `tag`, which may be NULL. */
static inline Tag *next_tag(const Plan *owner, Tag *tag, Span text) {
    Tag *tags = owner->tags.data;
    for (size_t i = tag ? (size_t)(tag - tags) + 1 : 0; i < BUFFER_COUNT(owner->tags, Tag); i++) {
        if (same_span(tags[i].text, text)) {
            return &tags[i];
        }
    }
    return NULL;
}

/* One step of choosing a class, by one key. */
typedef struct Choice {
    const Plan *owner;
    const RefClass *base;  /* the class is known to be one of these */
    const RefClass *inner; /* if not NULL, the one answer that leads to `base` */
} Choice;

static inline bool can_choose(Choice choice, const RefClass *cls) {
    return choice.inner ? cls == choice.inner : descends(cls, choice.base);
}

/* `given` is NULL if the key is missing. */
COLD static void *refuse_tag(Call *call, Choice choice, const char *at, const Span *given) {
    Choices choices = {.is_bare = choice.owner->cls->flags & REF__NUMBERED_TAGS};
    const Tag *tags = choice.owner->tags.data;
    for (size_t i = 0; i < BUFFER_COUNT(choice.owner->tags, Tag); i++) {
        if (can_choose(choice, tags[i].cls) &&
            tags[i].text.data == tags[i].cls->details->json_tag) {
            choices_add(&choices, tags[i].text.data);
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

static const RefClass *class_without_tag(Choice choice) {
    const Plan *owner = choice.owner;
    const RefClass *usual = owner->default_class ? owner->default_class : owner->fallback_class;
    if (choice.inner || descends(usual, choice.base)) {
        return choice.inner ? choice.inner : usual;
    }
    return choice.base->flags & REF__ABSTRACT ? NULL : choice.base;
}

static Plan *plan_for_tag(Call *call, Choice choice, const char *at) {
    bool is_numbered = choice.owner->cls->flags & REF__NUMBERED_TAGS;
    const RefClass *fallback = choice.owner->fallback_class;
    char digits[NUMBER_ROOM];
    Span text = {0};
    Number number;
    if (is_numbered && scan_number(at, call->end, &number) && make_plain(&number)) {
        *digits = '-';
        char *end =
            write_integer(digits + (number.is_negative && number.digits), number.digits, false);
        text = number.is_long ? (Span){at, (size_t)(number.end - at)}
                              : (Span){digits, (size_t)(end - digits)};
    } else if (is_numbered || *at != '"') {
        return can_choose(choice, fallback)
                   ? plan_of(call, fallback, NULL)
                   : refuse(call, at, is_numbered ? "expected an integer" : "expected a string");
    } else if (!read_span(call, at, &text)) {
        return NULL;
    }
    Tag *found = NULL;
    for (Tag *tag = NULL; (tag = next_tag(choice.owner, tag, text)); fallback = NULL) {
        if (!can_choose(choice, tag->cls)) {
            continue;
        }
        if (found && found->cls != tag->cls) { /* their schemas were generated apart */
            return refuse(call, at, "both %s and %s have the tag \"%s\"", found->cls->name,
                          tag->cls->name, tag->text.data);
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
static Plan *plan_by_tags(Call *call, Lookahead *ahead, Plan *plan, const char *at) {
    const RefClass *base = plan->cls;
    for (const RefClass *owner = next_key_owner(NULL, base);; owner = plan->cls) {
        base = owner->depth > base->depth ? owner : base;
        Choice choice = {plan_with_tags(call, owner, plan), base, next_key_owner(owner, base)};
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

typedef struct NameSearch {
    Span name;
    const RefClass *base;
    const RefClass *found;
    int merit; /* one that fits is better than one that does not, and a name than an alias */
} NameSearch;

static bool search_names(const Ref__Module *module, void *context) {
    NameSearch *search = context;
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
static Plan *plan_by_name(Call *call, Plan *declared, const char *at) {
    NameSearch search = {.base = declared->cls};
    if (!read_span(call, at, &search.name)) {
        return NULL;
    }
    Plan **known = ref__table_add(&declared->names, &ref__string_type, search.name.data,
                                  search.name.length, &pointer_type);
    if (!known || *known) {
        return known ? *known : out_of_memory(call);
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
    return *known = plan_of(call, cls, NULL);
}
