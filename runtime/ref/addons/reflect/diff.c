/*
 * ref_diff(): where two graphs differ.
 *
 * The walk goes depth first, on a stack of *pairs* in the heap. Like ref_equal(), it remembers the
 * objects that may be met again, so it is linear and a shared object is reported once. The path is
 * spelled from the stack, and only for a report.
 *
 * Two weak references match if their targets are paired. Most lead to the holder, which is on the
 * stack. Any other target may come later in the walk, so the first one starts a second, *silent*
 * walk, which only pairs.
 *
 * The targets of a `share` or `link` field are no parts of their holders, so they are reported
 * whole. A *probe* is a walk that compares two of them, and stops at the first difference. Targets
 * may lead to each other, so each probe builds on the earlier ones.
 */
#include "reflect.h"

/* Two objects of one class, and how far they have been compared. */
typedef struct DiffPair {
    const Ref *left;
    const Ref *right;
    uint32_t field;
    bool failed;     /* comparing two keys ran out of memory */
    Ref__Items ours; /* among the field's items, on each side */
    Ref__Items theirs;
    size_t our_count; /* how many of those have been taken */
    size_t their_count;
    size_t path_length; /* of the path to these objects, once that has been spelled */
} DiffPair;

typedef struct Diff {
    const Ref *left; /* the roots */
    const Ref *right;
    void (*report)(const char *path, Ref *left, Ref *right, void *context); /* NULL if silent */
    void *context;
    Ref__Buffer pairs;
    Ref__Buffer path;
    size_t spelled; /* the depth of the last pair that has its `path_length` */
    Ref__Table *sets;
    bool remembers_all;
    Ref__Table *silent_sets; /* NULL until that walk has been made */
    struct Diff *asker;      /* only for a probe */
    bool has_differed;       /* likewise */
    Ref__Table *probed_sets; /* what the probes since the last difference have found equal */
    Ref__Table *verdicts;    /* from an object to its last partner in a probe, plus 1 if equal */
    enum { DIFF_NOT_ASKED, DIFF_EQUAL, DIFF_UNEQUAL } roots;
} Diff;

static bool diff_run(Diff *diff);

static inline size_t diff_depth(const Diff *diff) {
    return REF__BUFFER_COUNT(diff->pairs, DiffPair);
}

/* The pair that lies this far below the top of the stack, or NULL. */
static inline DiffPair *diff_pair_below(const Diff *diff, size_t distance) {
    size_t size = (distance + 1) * sizeof(DiffPair);
    return diff->pairs.length >= size ? ref__buffer_last(&diff->pairs, size) : NULL;
}

/* Maps and sets are matched by key, except for a set of objects that have only their identity. */
static inline bool diff_goes_by_key(const Ref__Field *field) {
    return field->key || (field->shape == REF__SET &&
                          (field->item->kind != REF__OBJECT || ref__matches_by_value(field->item)));
}

/* Reports. From here on, a function returns false if memory has run out, or to end a probe. */

static bool diff_note_verdict(Diff *diff, const Ref *left, const Ref *right, bool is_equal) {
    return pairing_put(&diff->verdicts, pairing_tag(left, 0), pairing_tag(right, is_equal));
}

/* Returns whether there is one. */
static bool diff_find_verdict(const Diff *diff, const Ref *left, const Ref *right, bool *is_equal) {
    const uint64_t *verdict = ref__table_find_word(diff->verdicts, pairing_tag(left, 0));
    *is_equal = verdict && *verdict & 1;
    return verdict && (*verdict | 1) == pairing_tag(right, 1);
}

/* Every pair on the stack leads to the difference, so none of them is equal. */
static bool diff_end_probe(Diff *probe) {
    const DiffPair *pairs = probe->pairs.data;
    probe->has_differed = true;
    for (size_t i = 0; probe->has_differed && i < diff_depth(probe); i++) {
        probe->has_differed = diff_note_verdict(probe->asker, pairs[i].left, pairs[i].right, false);
    }
    return false;
}

static void diff_spell_step(Ref__Buffer *path, const DiffPair *pair) {
    const Ref__Field *field = ref__field_at(pair->left->ref__class, pair->field);
    bool is_by_key = diff_goes_by_key(field);
    bool is_theirs = is_by_key ? pair->their_count != 0 : pair->their_count > pair->our_count;
    const Ref__Items *items = is_theirs ? &pair->theirs : &pair->ours;
    Ref__Place place = ref__place_of(pair->left, field);
    place.is_container = false;
    place.index = (is_theirs ? pair->their_count : pair->our_count) - 1;
    if (is_by_key) {
        place.key = ref__value_load(field->key ? items->key : items->item, ref__key_type(field));
    }
    ref__format_place(path, &place);
}

/* Spells the path to the items that are being compared. */
static void diff_spell(Diff *diff) {
    DiffPair *pairs = diff->pairs.data;
    for (size_t i = diff->spelled; i < diff_depth(diff); i++) {
        if (i == diff->spelled) {
            diff->path.length = pairs[i].path_length;
        }
        pairs[i].path_length = diff->path.length;
        diff_spell_step(&diff->path, &pairs[i]);
    }
    diff->spelled = diff_depth(diff) ? diff_depth(diff) - 1 : 0;
}

/* Each side is a slot of `type`, or NULL if it is missing. */
static bool diff_report_spelled(Diff *diff, const Ref__Type *type, const void *left,
                                const void *right) {
    if (diff->asker) {
        return diff_end_probe(diff);
    }
    const ReflectTrail trail = {.name = ref__buffer_text(&diff->path)};
    Ref *ours = left ? box_hand_over(&trail, box_slot(left, type)) : NULL;
    Ref *theirs = right ? box_hand_over(&trail, box_slot(right, type)) : NULL;
    if (diff->path.failed || (left && !ours) || (right && !theirs)) {
        return false;
    }
    diff->report(trail.name, ours, theirs, diff->context);
    return true;
}

static bool diff_report(Diff *diff, const Ref__Type *type, const void *left, const void *right) {
    if (!diff->report) {
        return true;
    }
    diff_spell(diff);
    return diff_report_spelled(diff, type, left, right);
}

/* Values */

static bool diff_same(const void *left, const void *right, const Ref__Type *type) {
    Ref__Value ours = ref__value_load(left, type);
    Ref__Value theirs = ref__value_load(right, type);
    return ref__value_same(&ours, &theirs);
}

/* For plain items or text, whose path has been spelled. A struct is reported member by member. */
static bool diff_values(Diff *diff, const Ref__Type *type, const char *left, const char *right) {
    if (type->kind != REF__STRUCT) {
        return diff_same(left, right, type) || diff_report_spelled(diff, type, left, right);
    }
    size_t length = diff->path.length;
    for (const Ref__Field *member = type->fields; member < type->fields + type->count; member++) {
        size_t count = member->flags & REF__UNCOMPARED ? 0 : ref__field_count(member, left);
        for (size_t i = 0; i < count; i++) {
            size_t offset = member->offset + (i * member->item->size);
            diff->path.length = length;
            ref__format_name(&diff->path, member->name);
            if (member->shape == REF__ARRAY) {
                ref__format_index(&diff->path, i);
            }
            if (!diff_values(diff, member->item, left + offset, right + offset)) {
                return false;
            }
        }
    }
    return true;
}

/*
 * Quick tests, which pass over most of two equal graphs. What fails one may still be equal, as 0
 * and -0 are, and gets a closer look.
 */

/* For a plain item or text. Most are a few words, for which a call to memcmp() costs too much. */
REF__ALWAYS_INLINE bool diff_same_bytes(const char *left, const char *right, size_t size) {
    if (size % sizeof(uint32_t)) {
        return memcmp(left, right, size) == 0;
    }
    size_t at = size % sizeof(uint64_t);
    bool is_same = !at || memcmp(left, right, sizeof(uint32_t)) == 0;
    for (; is_same && at < size; at += sizeof(uint64_t)) {
        is_same = memcmp(left + at, right + at, sizeof(uint64_t)) == 0;
    }
    return is_same;
}

/* Whether a field is sure to have nothing to report or to pair. `holders` is NULL for the roots. */
REF__ALWAYS_INLINE bool diff_passes(const Diff *diff, const Ref__Field *field, const Ref *left,
                                    const Ref *right, const DiffPair *holders) {
    const Ref__Type *type = field->item;
    const void *ours = ref__field_address(field, left);
    const void *theirs = ref__field_address(field, right);
    if (field->shape == REF__LIST &&
        !(((const Ref__List *)ours)->count | ((const Ref__List *)theirs)->count)) {
        return true;
    }
    if (!diff->report) {
        return type->kind != REF__OBJECT && ref__key_type(field)->kind != REF__OBJECT;
    }
    bool is_single = field->shape == REF__SINGLE && !field->presence;
    if (type->kind != REF__WEAK) {
        return field->flags & REF__UNCOMPARED ||
               (is_single && diff_same_bytes(ours, theirs, type->size));
    }
    bool is_skipped = field->flags & REF__DIFF_SKIP || diff->asker;
    if (is_skipped || !is_single) {
        return is_skipped;
    }
    const Ref *our_target = ref__load_object(ours);
    const Ref *their_target = ref__load_object(theirs);
    return (holders && our_target == holders->left && their_target == holders->right) ||
           (!our_target && !their_target);
}

/* The index of the first field, from this one on, that needs a closer look. Else their count. */
static inline uint32_t diff_next_field(const Diff *diff, uint32_t index, const Ref *left,
                                       const Ref *right, const DiffPair *holders) {
    const RefClass *cls = left->ref__class;
    while (index < cls->field_count &&
           diff_passes(diff, ref__field_at(cls, index), left, right, holders)) {
        index++;
    }
    return index;
}

/* Objects */

/* The silent walk is asked only about what has weak references. */
static inline bool diff_may_meet_again(const Diff *diff, const Ref *object) {
    return (ref__load_count(object) & ~(REF__SHARED | REF__CHECKED)) != 1 ||
           (!diff->report && REF__ATOMIC_LOAD(&object->ref__extra, RELAXED) >= REF__ONE_WEAK);
}

/*
 * Joins the two objects' sets. Once an object gets a second partner, as on rings of different
 * lengths, every pair is remembered, or the walk would try each object with every other.
 */
static bool diff_join(Diff *diff, const Ref *left, const Ref *right, bool *is_known) {
    uint64_t ours = pairing_set_of(diff->sets, left, PAIRING_LEFT);
    uint64_t theirs = pairing_set_of(diff->sets, right, PAIRING_RIGHT);
    *is_known = ours == theirs;
    diff->remembers_all |= !*is_known && ours != pairing_tag(left, PAIRING_LEFT);
    return *is_known || (pairing_put(&diff->sets, ours, theirs) &&
                         (diff->report ||
                          pairing_put(&diff->sets, pairing_tag(right, PAIRING_MET_ON_RIGHT), 0)));
}

/* It may push a pair. A box such as a RefInteger is reported whole, so a path need not enter it. */
static bool diff_objects(Diff *diff, const Ref *left, const Ref *right) {
    if (!left || !right) {
        return left == right || diff_report(diff, &ref__optional_type, &left, &right);
    }
    bool is_known = false;
    bool is_equal;
    if (diff->asker && diff_find_verdict(diff->asker, left, right, &is_equal)) {
        return is_equal || diff_end_probe(diff);
    }
    if ((diff->remembers_all || left == diff->left || diff_may_meet_again(diff, left) ||
         diff_may_meet_again(diff, right)) &&
        !diff_join(diff, left, right, &is_known)) {
        return false;
    }
    if (is_known || left == right) {
        return true;
    }
    const RefClass *cls = left->ref__class;
    const Ref__Field *content = cls->flags & REF__WRAPPER ? box_content_field(cls) : NULL;
    if (cls != right->ref__class ||
        (cls->flags & REF__UNION && ref__union_case(left) != ref__union_case(right)) ||
        (content && !diff_same(ref__field_address(content, left),
                               ref__field_address(content, right), content->item))) {
        return diff_report(diff, &ref__object_type, &left, &right);
    }
    uint32_t field = diff_next_field(diff, 0, left, right, diff_pair_below(diff, 0));
    if (content || field == cls->field_count) {
        return true;
    }
    const DiffPair pair = {.left = left, .right = right, .field = field};
    return ref__buffer_push(&diff->pairs, &pair, sizeof pair);
}

/* For the targets of a `share` or `link` field. If the roots are equal, then so are all of those.
 */
static bool diff_whole(Diff *diff, const Ref *left, const Ref *right) {
    if (left != right && diff->roots == DIFF_NOT_ASKED) {
        diff->roots = ref_equal(diff->left, diff->right) ? DIFF_EQUAL : DIFF_UNEQUAL;
    }
    if (left == right || diff->roots == DIFF_EQUAL) {
        return true;
    }
    Diff probe = {.left = left,
                  .right = right,
                  .report = diff->report,
                  .sets = diff->probed_sets,
                  .asker = diff};
    bool is_equal = diff_run(&probe);
    diff->probed_sets = probe.sets;
    if (!is_equal) {
        ref__table_clear(&diff->probed_sets); /* the probe assumed pairs that are not equal */
    }
    return (is_equal || probe.has_differed) && diff_note_verdict(diff, left, right, is_equal) &&
           (is_equal || diff_report(diff, &ref__optional_type, &left, &right));
}

static bool diff_weak(Diff *diff, const Ref__Field *field, const void *left, const void *right) {
    Ref__Value our_value = ref__value_load(left, field->item);
    Ref__Value their_value = ref__value_load(right, field->item);
    const Ref *ours = our_value.object;
    const Ref *theirs = their_value.object;
    if (ref__value_was_lost(&our_value, left) || ref__value_was_lost(&their_value, right)) {
        return false;
    }
    if (ours == theirs && (!ours || field->policy == REF__SHARE)) {
        return true;
    }
    if (ours && theirs && !diff->silent_sets) {
        Diff silent = {.left = diff->left, .right = diff->right};
        bool is_paired = diff_run(&silent);
        diff->silent_sets = silent.sets;
        if (!is_paired) {
            return false;
        }
    }
    bool is_item = ref__is_container(field);
    return (ours && theirs && pairing_matches(diff->silent_sets, ours, theirs)) ||
           diff_report(diff, &ref__optional_type, ours || is_item ? &ours : NULL,
                       theirs || is_item ? &theirs : NULL);
}

/* Fields */

static bool diff_items(Diff *diff, const Ref__Field *field, const void *left, const void *right) {
    const Ref__Type *type = field->item;
    if (!left || !right) {
        return left == right || diff_report(diff, type, left, right);
    }
    if (type->kind == REF__OBJECT) {
        bool is_whole = (field->policy == REF__SHARE || field->policy == REF__LINK) &&
                        diff->report && !diff->asker;
        return (is_whole ? diff_whole : diff_objects)(diff, ref__load_object(left),
                                                      ref__load_object(right));
    }
    if (!diff->report) {
        return true;
    }
    if (type->kind == REF__WEAK) {
        return diff_weak(diff, field, left, right);
    }
    if (type->kind == REF__STRUCT ? diff_same_bytes(left, right, type->size)
                                  : diff_same(left, right, type)) {
        return true;
    }
    diff_spell(diff);
    return diff_values(diff, type, left, right);
}

/* The silent walk pairs the keys that are objects too, as a weak reference may lead to one. */
static inline bool diff_keys(Diff *diff, const Ref__Field *field, const void *left,
                             const void *right) {
    return diff->report || !left || !right || !field->key || ref__has_named_keys(field) ||
           diff_objects(diff, ref__load_object(ref__key_beside(field, left)),
                        ref__load_object(ref__key_beside(field, right)));
}

/* The next item, or NULL. An optional object that is absent is no item. */
static inline const void *diff_next(const Ref__Field *field, const Ref *object, Ref__Items *items,
                                    size_t *count) {
    if (!ref__field_next(field, object, items)) {
        return NULL;
    }
    ++*count;
    return field->shape == REF__SINGLE && field->item->nullable && !ref__load_object(items->item)
               ? NULL
               : items->item;
}

/* The item that `object` has under the key of the other side's entry, or NULL. */
static const void *diff_find(DiffPair *pair, const Ref__Field *field, const Ref *object,
                             const Ref__Items *entry) {
    Ref__Value key = ref__value_load(field->key ? entry->key : entry->item, ref__key_type(field));
    Ref__Place place = ref__place_of(object, field);
    RefError earlier = reflect_set_error_aside();
    ref__place_to_key(&place, &key);
    pair->failed |= reflect_take_error_back(earlier) != REF_ERROR_NONE;
    return place.slot;
}

/* Takes the field's next two items, if any. By key, the left's come first, then the right's others.
 */
static bool diff_take_items(DiffPair *pair, const Ref__Field *field, const void **ours,
                            const void **theirs) {
    if (field->shape == REF__LIST) {
        size_t size = field->item->size;
        *ours = ref__list_at(ref__field_address(field, pair->left), pair->our_count, size);
        *theirs = ref__list_at(ref__field_address(field, pair->right), pair->our_count, size);
        pair->our_count++;
        return *ours || *theirs;
    }
    *ours = diff_next(field, pair->left, &pair->ours, &pair->our_count);
    if (*ours && diff_goes_by_key(field)) {
        *theirs = diff_find(pair, field, pair->right, &pair->ours);
        return true;
    }
    do {
        *theirs = diff_next(field, pair->right, &pair->theirs, &pair->their_count);
    } while (*theirs && diff_goes_by_key(field) &&
             diff_find(pair, field, pair->left, &pair->theirs));
    return *ours || *theirs;
}

/* Goes on with the innermost pair, until it is done or another has been pushed. */
static bool diff_step(Diff *diff) {
    size_t length = diff->pairs.length;
    DiffPair *pair = ref__buffer_last(&diff->pairs, sizeof *pair);
    const RefClass *cls = pair->left->ref__class;
    while (pair->field < cls->field_count) {
        const Ref__Field *field = ref__field_at(cls, pair->field);
        for (const void *ours, *theirs; diff_take_items(pair, field, &ours, &theirs);) {
            bool going = !pair->failed && diff_keys(diff, field, ours, theirs) &&
                         diff_items(diff, field, ours, theirs);
            if (!going || diff->pairs.length != length) {
                return going;
            }
        }
        pair->ours = pair->theirs = (Ref__Items){0};
        pair->our_count = pair->their_count = 0;
        pair->field = diff_next_field(diff, pair->field + 1, pair->left, pair->right,
                                      diff_pair_below(diff, 1));
    }
    diff->pairs.length -= sizeof *pair;
    if (diff->spelled && diff->spelled == diff_depth(diff)) {
        diff->spelled--;
    }
    return true;
}

/* Leaves only the tables to be freed. */
static bool diff_run(Diff *diff) {
    const Ref *left = diff->left;
    const Ref *right = diff->right;
    bool going = !left == !right ? diff_objects(diff, left, right)
                                 : diff_report(diff, &ref__object_type, left ? &left : NULL,
                                               right ? &right : NULL);
    while (going && diff->pairs.length) {
        going = diff_step(diff);
    }
    ref__buffer_free(&diff->pairs);
    ref__buffer_free(&diff->path);
    return going;
}

bool ref__diff(const Ref *a, const Ref *b, void (*report)(const char *, Ref *, Ref *, void *),
               void *context) {
    ref__check_alive(a, "ref_diff");
    ref__check_alive(b, "ref_diff");
    Diff diff = {.left = a, .right = b, .report = report, .context = context};
    bool is_finished = !report || diff_run(&diff);
    ref__table_clear(&diff.sets);
    ref__table_clear(&diff.silent_sets);
    ref__table_clear(&diff.probed_sets);
    ref__table_clear(&diff.verdicts);
    return is_finished || trail_explain(&(ReflectTrail){.name = ""});
}
