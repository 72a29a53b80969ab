/* From text to containers, structs and objects. */

static const char *begin_struct(Reader *reader, Rule *rule, void *slot, const char *at);

/* `owner` is the object or struct that has the rule's field. */
REF__ALWAYS_INLINE const char *begin_item(Reader *reader, Rule *rule, void *owner, void *slot,
                                          const char *at) {
    Call *call = &reader->call;
    const Ref__Type *type = rule->type;
    switch (type->kind) {
    case REF__BOOL:
        return read_bool(call, slot, at);
    case REF__SIGNED:
    case REF__UNSIGNED:
        return read_integer(call, type, slot, at);
    case REF__REAL:
        return read_real(call, type, slot, at);
    case REF__ENUM:
        return type->json_number ? read_any_integer(call, type, slot, at)
                                 : read_name(call, type, slot, at);
    case REF__FLAGS:
        return type->json_number ? read_any_integer(call, type, slot, at)
                                 : read_flags(call, type, slot, at, reader->top->depth);
    case REF__STRUCT:
        return begin_struct(reader, rule, slot, at);
    case REF__STRING:
        return read_string(call, rule, slot, at);
    case REF__BYTES:
        return read_bytes(call, slot, at);
    case REF__OBJECT:
    case REF__WEAK:
        return begin_object(reader, rule, owner, slot, at);
    case REF__NOTHING:
    case REF__EXTERN:
        break;
    }
    return read_null(call, at);
}

/* The same, where a call costs less than another copy of the code. */
OUT_OF_LINE static const char *begin_rarer_item(Reader *reader, Rule *rule, void *owner, void *slot,
                                                const char *at) {
    return begin_item(reader, rule, owner, slot, at);
}

/* Containers */

static inline const char *end_container(Reader *reader, const Frame *frame, const char *closer) {
    reader->top = frame->outer;
    return closer ? closer + 1 : NULL;
}

/* Numbers gather on the stack first, so that most lists get one block of the right size. */
REF__ALWAYS_INLINE const char *read_numbers(Call *call, const Ref__Type *type, Ref__List *list,
                                            const char *start, bool is_real) {
    union {
        double reals[512];
        float floats[1024];
        uint32_t words[1024];
        uint16_t halves[2048];
    } batch;
    const size_t size = type->size;
    for (const char *at = next_item(call, start, ']', true); at;) {
        size_t used = 0;
        size_t count = 0;
        for (; at && *at != ']' && used < sizeof batch; used += size, count++) {
            void *slot = (char *)&batch + used;
            at = is_real ? read_real(call, type, slot, at) : read_integer(call, type, slot, at);
            at = at ? next_item(call, at, ']', false) : NULL;
        }
        if (at && count) {
            if (!ref__list_reserve(list, list->count + count, size)) {
                return out_of_memory(call);
            }
            memcpy((char *)list->items + (list->count * size), &batch, used);
            list->count += (uint32_t)count;
        }
        if (at && *at == ']') {
            return at + 1;
        }
    }
    return NULL;
}

static const char *step_list(Reader *reader, Frame *frame, const char *at) {
    Call *call = &reader->call;
    Rule *rule = frame->rule;
    Ref__List *list = ref__field_address(rule->field, frame->base);
    size_t size = rule->type->size;
    while ((at = next_item(call, at, ']', at == frame->start)) && *at != ']') {
        if (list->count == list->capacity &&
            !ref__list_reserve(list, list->count + (size_t)1, size)) {
            return out_of_memory(call);
        }
        void *slot = (char *)list->items + (list->count++ * size);
        if (rule->type->kind == REF__STRING) {
            *(Ref__Text *)slot = (Ref__Text){0};
        } else if (rule->type->kind > REF__STRUCT) {
            ref__store_object(slot, NULL);
        }
        if (!(at = begin_item(reader, rule, frame->base, slot, at)) || reader->top != frame) {
            return at;
        }
    }
    return end_container(reader, frame, at);
}

static const char *step_array(Reader *reader, Frame *frame, const char *at) {
    const Ref__Field *field = frame->rule->field;
    while ((at = next_item(&reader->call, at, ']', at == frame->start)) && *at != ']') {
        size_t index = frame->count++;
        char *slots = ref__field_address(field, frame->base);
        at = index < field->length ? begin_rarer_item(reader, frame->rule, frame->base,
                                                      slots + (index * field->item->size), at)
                                   : pass_over(reader, at);
        if (!at || reader->top != frame) {
            return at;
        }
    }
    if (at && frame->count != field->length) {
        return refuse(&reader->call, frame->start,
                      "expected an array of length %" PRIu32 ", not %zu", field->length,
                      frame->count);
    }
    return end_container(reader, frame, at);
}

/* Unknown names may all read as an enum's fallback, which the set then has once. */
static bool add_member(Call *call, const Ref__Field *field, void *owner, const void *member,
                       const char *at) {
    const Ref__Type *type = field->item;
    Ref__Table **set = ref__field_table(field, owner);
    size_t count = ref__table_count(*set);
    const char *text = type->kind == REF__STRING ? ref__text_data(member) : NULL;
    if (!ref__table_put(NULL, set, type, text ? (const void *)&text : member, NULL, NULL)) {
        return out_of_memory(call);
    }
    return ref__table_count(*set) > count ||
           (type->json_fallback &&
            ref__load_integer(member, type) == (uint64_t)type->json_fallback->number) ||
           refuse(call, at, "duplicate member of a set");
}

/* An object joins the set as soon as it is made, as its address is all that counts. */
static const char *step_set(Reader *reader, Frame *frame, const char *at) {
    Call *call = &reader->call;
    Rule *rule = frame->rule;
    while ((at = next_item(call, at, ']', at == frame->start)) && *at != ']') {
        union {
            Ref__Text text;
            Ref *object;
            uint32_t word;
            uint16_t half;
        } member = {0};
        const char *start = at;
        at = begin_rarer_item(reader, rule, frame->base, &member, at);
        bool is_object = rule->type->kind == REF__OBJECT;
        if (at && (!is_object || member.object)) {
            bool waits = is_object && is_graph(call) && !call->trials;
            bool added = waits ? hold_member(reader, rule, frame->base, member.object, start)
                               : add_member(call, rule->field, frame->base, &member, start);
            at = added ? at : NULL;
        }
        ref__item_drop(&member, rule->type);
        if (!at || reader->top != frame) {
            return at;
        }
    }
    return end_container(reader, frame, at);
}

/* Adds the key to a map, or to a `rest`, and begins its value. */
static const char *begin_entry(Reader *reader, Rule *rule, void *owner, Span key, const char *at) {
    Call *call = &reader->call;
    const Ref__Type *key_type = rule->field->key;
    Ref__Table **map = ref__field_table(rule->field, owner);
    union {
        uint64_t bits;
        uint32_t word;
        uint16_t half;
    } number;
    if (key_type->kind != REF__STRING) {
        if (!store_key(call, key_type, &number, key, at)) {
            return NULL;
        }
        key = (Span){(const char *)&number, key_type->size};
    }
    size_t count = ref__table_count(*map);
    void *slot = ref__table_add(map, key_type, key.data, key.length, rule->type);
    if (!slot) {
        return out_of_memory(call);
    }
    return ref__table_count(*map) > count ? begin_rarer_item(reader, rule, owner, slot, at)
                                          : refuse(call, at, "duplicate key");
}

static const char *step_map(Reader *reader, Frame *frame, const char *at) {
    Call *call = &reader->call;
    while ((at = next_item(call, at, '}', at == frame->start)) && *at != '}') {
        Span key = {0};
        at = read_key(call, at, &key);
        at = at ? begin_entry(reader, frame->rule, frame->base, plain_key(call, key), at) : NULL;
        if (!at || reader->top != frame) {
            return at;
        }
    }
    return end_container(reader, frame, at);
}

OUT_OF_LINE static const char *begin_container(Reader *reader, Rule *rule, void *base,
                                               const char *at) {
    Call *call = &reader->call;
    Ref__Shape shape = rule->field->shape;
    Ref__Kind kind = rule->type->kind;
    Ref__List *list = shape == REF__LIST ? ref__field_address(rule->field, base) : NULL;
    if (list && list->count) {
        ref__list_clear(list, rule->type); /* its default */
    }
    if (list && (kind == REF__REAL || kind == REF__SIGNED || kind == REF__UNSIGNED)) {
        if (!can_open(call, at, '[', reader->top->depth)) {
            return NULL;
        }
        return kind == REF__REAL ? read_numbers(call, rule->type, list, at, true)
                                 : read_numbers(call, rule->type, list, at, false);
    }
    Step *step = list                ? step_list
                 : shape == REF__MAP ? step_map
                 : shape == REF__SET ? step_set
                                     : step_array;
    Frame *frame = push_frame(reader, step, base, at, shape == REF__MAP ? '{' : '[');
    if (!frame) {
        return NULL;
    }
    frame->rule = rule;
    return at;
}

/* Fields */

REF__ALWAYS_INLINE const char *begin_field(Reader *reader, Rule *rule, char *base, const char *at) {
    if (!rule->is_single) {
        return begin_container(reader, rule, base, at);
    }
    if (rule->field->presence) {
        ((bool *)base)[rule->field->presence] = true;
    }
    return begin_item(reader, rule, base, ref__field_address(rule->field, base), at);
}

OUT_OF_LINE static const char *begin_rarer_field(Reader *reader, Rule *rule, char *base,
                                                 const char *at) {
    return begin_field(reader, rule, base, at);
}

/* Keys tend to come in the fields' order, and as they would be written. NULL if this one is not. */
static inline Rule *match_key(const Call *call, Plan *plan, Rule *next, const char *at) {
    if (REF__LIKELY((size_t)(call->end - at) >= sizeof next->quoted)) {
        for (size_t left = plan->count; left; left--, next++) {
            next = next < plan->rules + plan->count ? next : plan->rules;
            uint32_t same = BLOCK_BITS(BLOCK_AT(at) == BLOCK_AT(next->quoted));
            if (next->quoted_length > sizeof(Block)) {
                same |= BLOCK_BITS(BLOCK_AT(at + 16) == BLOCK_AT(next->quoted + 16)) << 16;
            }
            if (REF__LIKELY(!(~same & next->quoted_bits) && next->quoted_bits)) {
                return next;
            }
        }
    }
    return NULL;
}

/* Gives the key's rule and the start of its value or, if it has no rule, begins that value. */
OUT_OF_LINE static const char *read_other_key(Reader *reader, Frame *frame, const char *start,
                                              Rule **rule) {
    Call *call = &reader->call;
    Span written = {0};
    const char *at = read_key(call, start, &written);
    if (!at || (frame->plan->cls && mark_of(call, written) != NO_MARK)) {
        return at ? pass_over(reader, at) : NULL;
    }
    Span key = plain_key(call, written);
    if ((*rule = find_rule(frame->plan, key))) {
        return at;
    }
    if (frame->plan->rest) {
        frame->is_in_rest = true;
        return begin_entry(reader, frame->plan->rest, frame->base, key, at);
    }
    if (!(call->flags & REF_JSON_IGNORE_UNKNOWN)) {
        return refuse(call, at, "unknown key");
    }
    reader->dropped++;
    return remember_key(call, &reader->words, start, written) ? pass_over(reader, at) : NULL;
}

static inline uint64_t *seen_word(const Reader *reader, Frame *frame, size_t index) {
    return REF__LIKELY(index < 64)
               ? &frame->seen
               : (uint64_t *)reader->words.data + frame->first_word + (index / 64) - 1;
}

static inline size_t extra_words(const Plan *plan) {
    return plan->count / 64;
}

/* The failure counts as coming at the record's end, when a union asks which case got furthest. */
COLD static const char *refuse_missing(Reader *reader, Frame *frame, const char *end) {
    const Rule *rules = frame->plan->rules;
    size_t i = 0;
    while (!rules[i].is_required || *seen_word(reader, frame, i) >> (i % 64) & 1) {
        i++;
    }
    refuse(with_key(&reader->call, rules[i].key), frame->start, "missing key");
    reader->call.failed_at = end;
    return NULL;
}

static const char *step_record(Reader *reader, Frame *frame, const char *at) {
    Call *call = &reader->call;
    Plan *plan = frame->plan;
    while ((at = next_item(call, at, '}', at == frame->start)) && *at != '}') {
        Rule *rule = match_key(call, plan, frame->rule, at);
        frame->is_in_rest = false;
        if (REF__LIKELY(rule)) {
            at = skip_space(call, at + rule->quoted_length);
        } else {
            Rule *found = NULL;
            at = read_other_key(reader, frame, at, &found);
            rule = found;
        }
        if (REF__LIKELY(rule)) {
            size_t index = (size_t)(rule - plan->rules);
            uint64_t *seen = seen_word(reader, frame, index);
            if (!REF__LIKELY(!(*seen >> (index % 64) & 1))) {
                return refuse(call, at, "duplicate key");
            }
            *seen |= UINT64_C(1) << (index % 64);
            frame->count += rule->is_required;
            frame->rule = rule + 1;
            at = !rule->field ? pass_over(reader, at)
                 : rule->null_is_absent && is_null_at(call, at)
                     ? at + 4
                     : begin_field(reader, rule, frame->base, at);
        }
        if (!at || reader->top != frame) {
            return at;
        }
    }
    if (!at || frame->count != plan->required) {
        return at ? refuse_missing(reader, frame, at) : NULL;
    }
    if (BUFFER_COUNT(reader->words, uint64_t) != frame->first_word) {
        if (!check_distinct(call, &reader->words, frame->first_word + extra_words(plan))) {
            return NULL;
        }
        reader->words.length = frame->first_word * sizeof(uint64_t);
    }
    return finish_frame(reader, frame, at + 1);
}

REF__ALWAYS_INLINE const char *begin_record(Reader *reader, Plan *plan, void *base,
                                            const char *at) {
    Frame *frame = push_frame(reader, step_record, base, at, '{');
    if (!frame) {
        return NULL;
    }
    frame->plan = plan;
    frame->rule = plan->rules;
    frame->seen = 0;
    frame->first_word = BUFFER_COUNT(reader->words, uint64_t);
    for (size_t i = extra_words(plan); i; i--) {
        if (!buffer_push(&reader->words, &(uint64_t){0}, sizeof(uint64_t))) {
            return out_of_memory(&reader->call);
        }
    }
    return at;
}

/* Structs */

/* A struct as an array. Its last members may be left out if they have defaults. */
static const char *step_tuple(Reader *reader, Frame *frame, const char *at) {
    Call *call = &reader->call;
    Plan *plan = frame->plan;
    while ((at = next_item(call, at, ']', at == frame->start)) && *at != ']') {
        Rule *rule = frame->count < plan->count ? &plan->rules[frame->count] : NULL;
        frame->count++;
        at = !rule || (rule->null_is_absent && is_null_at(call, at))
                 ? pass_over(reader, at)
                 : begin_rarer_field(reader, rule, frame->base, at);
        if (!at || reader->top != frame) {
            return at;
        }
    }
    bool fits = frame->count <= plan->count;
    for (size_t i = frame->count; i < plan->count; i++) {
        fits &= !plan->rules[i].is_required;
    }
    if (at && !fits) {
        return refuse(call, frame->start, "expected an array of length %zu, not %zu", plan->count,
                      frame->count);
    }
    return end_container(reader, frame, at);
}

static inline void set_defaults(void *slot, const Ref__Type *type) {
    if (type->defaults) {
        memcpy(slot, type->defaults, type->size);
    } else {
        memset(slot, 0, type->size);
    }
}

/* Members that have no default, and the `flags`, start as they do in an object's default. */
static void start_members(void *base, const Ref__Type *type, uint32_t flags) {
    for (const Ref__Field *member = type->fields; member < type->fields + type->count; member++) {
        const Ref__Type *item = member->item;
        void *slot = ref__field_address(member, base);
        if ((member->flags & flags) == flags && item->kind == REF__STRUCT) {
            set_defaults(slot, item);
            start_members(slot, item, REF__REQUIRED);
        } else if ((member->flags & flags) == flags && item->kind == REF__ENUM &&
                   !ref__enum_name(item, 0)) {
            store_bits(slot, item->size, (uint64_t)item->values->number);
        }
    }
}

static const char *begin_struct(Reader *reader, Rule *rule, void *slot, const char *at) {
    Plan *plan = plan_of_item(&reader->call, rule);
    if (!plan) {
        return NULL;
    }
    set_defaults(slot, rule->type);
    if (plan->count < rule->type->count) {
        start_members(slot, rule->type, REF__REQUIRED | REF__JSON_SKIP);
    }
    if (plan->form == FORM_RECORD) {
        return begin_record(reader, plan, slot, at);
    }
    Frame *frame = push_frame(reader, step_tuple, slot, at, '[');
    if (!frame) {
        return NULL;
    }
    frame->plan = plan;
    return at;
}

/* Objects */

static const char *begin_wrapped(Reader *reader, Rule *rule, void *object, const char *at) {
    Call *call = &reader->call;
    if (is_skipped(call, rule->field) ||
        (rule->null_is_absent && ref__field_is_optional(rule->field) && is_null_at(call, at))) {
        return read_null(call, at);
    }
    return begin_rarer_field(reader, rule, object, at);
}

/* For a wrapper, or a union whose case is settled. */
static const char *step_wrapper(Reader *reader, Frame *frame, const char *at) {
    return at == frame->start ? begin_wrapped(reader, frame->rule, frame->base, at)
                              : finish_frame(reader, frame, at);
}

static inline Ref *new_object(Call *call, const Plan *plan, void *slot) {
    Ref *object = ref__object_new(plan->cls);
    ref__store_object(slot, ref__field_holds(object));
    return object && (!plan->has_defaults || ref__object_set_defaults(object))
               ? object
               : out_of_memory(call);
}

static Plan *standard_plan(Reader *reader, const char *at) {
    const RefClass *const classes[] = {&ref__class_RefNull,      &ref__class_RefBool,
                                       &ref__class_RefInteger,   &ref__class_RefDouble,
                                       &ref__class_RefString,    &ref__class_RefArray,
                                       &ref__class_RefDictionary};
    int index = 31 - __builtin_clz(token_at(&reader->call, at));
    Plan **plan = &reader->standard[index];
    return *plan ? *plan : (*plan = plan_of(&reader->call, classes[index], NULL));
}

/* The plan of the value's own class, given that of the declared one. */
static Plan *choose_plan(Reader *reader, Plan *plan, const char *at) {
    Call *call = &reader->call;
    const RefClass *cls = plan->cls;
    if (!cls) {
        return standard_plan(reader, at);
    }
    if (cls->json_tag_key) {
        return can_open(call, at, '{', 0) ? plan_by_tags(call, &reader->ahead, plan, at) : NULL;
    }
    if (cls->flags & REF__INTERFACE) {
        return refuse(call, at, "%s is an interface, which needs %s", cls->name,
                      is_graph(call) ? "a \"$type\"" : "REF_JSON_GRAPH");
    }
    if (cls->flags & REF__ABSTRACT) {
        return refuse(call, at, "%s is abstract, and has no %s to name a subclass", cls->name,
                      is_graph(call) ? "\"$type\"" : "tag_key");
    }
    return plan;
}

/* Makes an object of the plan's own class. A union gets the case `given`, unless that is NULL. */
static const char *begin_instance(Reader *reader, const Rule *rule, Plan *plan, Rule *given,
                                  void *slot, const char *at) {
    Call *call = &reader->call;
    const Ref__Field *lacking = plan->unfillable;
    if (plan->cls->flags & REF__CALLBACK) {
        return refuse(call, at, "JSON has no value for the callback %s", plan->cls->name);
    }
    if (lacking) {
        return refuse(call, at, "%s cannot be read unless its %s field %s is optional",
                      plan->cls->name, lacking->item->copy ? "extern" : "callback", lacking->name);
    }
    Ref *object = new_object(call, plan, slot);
    if (!object || plan->form == FORM_RECORD || plan->form == FORM_NULL) {
        return !object                   ? NULL
               : plan->form == FORM_NULL ? read_null(call, at)
                                         : begin_record(reader, plan, object, at);
    }
    bool holds_object = plan->rules->is_single && plan->rules->type->kind == REF__OBJECT;
    if (plan->form == FORM_WRAPPER && !holds_object && !(plan->cls->flags & REF__HOOKED)) {
        return begin_wrapped(reader, plan->rules, object, at);
    }
    Frame *frame = push_frame(reader, step_wrapper, object, at, '\0');
    if (!frame) {
        return NULL;
    }
    frame->plan = plan;
    frame->rule = plan->form == FORM_UNION ? given : plan->rules;
    return plan->form == FORM_UNION ? begin_union(reader, rule, frame) : at;
}

static const char *begin_object(Reader *reader, Rule *rule, void *owner, void *slot,
                                const char *at) {
    Call *call = &reader->call;
    if (rule->null_is_none && is_null_at(call, at)) {
        return at + 4;
    }
    Plan *plan = plan_of_item(call, rule);
    if (!plan || REF__LIKELY(plan->is_direct)) {
        return plan && new_object(call, plan, slot)
                   ? begin_record(reader, plan, ref__load_object(slot), at)
                   : NULL;
    }
    if (is_graph(call) && (peek(call, at) == '{' || rule->type->kind == REF__WEAK)) {
        return begin_marked(reader, rule, owner, slot, at);
    }
    plan = choose_plan(reader, plan, at);
    return plan ? begin_instance(reader, rule, plan, NULL, slot, at) : NULL;
}
