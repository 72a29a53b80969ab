/*
 * ref_diff(): where two graphs differ.
 *
 * The walk goes depth first, on a stack in the heap. Like ref_equal(), it keeps the objects that it
 * has paired as disjoint sets, so it is linear and a shared object is reported once. Two weak
 * references match if their targets are paired. As a target may come later in the walk, the first
 * that is in doubt starts a second, silent walk, which only pairs.
 */

typedef void (*Report)(const char *path, Ref *left, Ref *right, void *context);

/* How far two fields have been compared. */
typedef struct Progress {
    size_t left; /* positions among the items */
    size_t right;
    size_t index;
} Progress;

/* Two objects of one class that are being compared. */
typedef struct Couple {
    const Ref *left;
    const Ref *right;
    uint32_t field;
    uint32_t path_length;
    Progress progress;
} Couple;

typedef struct Diff {
    const Ref *left; /* the roots */
    const Ref *right;
    Report report; /* NULL in the walk that only pairs */
    void *context;
    Line path;
    Ref__List couples;
    Ref__Table *sets;    /* from an object's number to that of another of its set */
    Ref__Table *pairing; /* the sets that the silent walk left */
    bool paired;
} Diff;

static bool diff_run(Diff *diff);

/* Sets */

/* An object's number is its address and a side, as it may be in both graphs. */
enum { ON_LEFT, ON_RIGHT, MET_ON_RIGHT };

/* The number that stands for its set, which is one on the right unless the object is alone. */
static uint64_t diff_set_of(const Ref__Table *sets, const Ref *object, unsigned side) {
    uint64_t number = (uint64_t)(uintptr_t)object | side;
    uint64_t *previous = NULL;
    for (uint64_t *next; (next = (uint64_t *)ref__table_find(sets, &number)); previous = next) {
        number = *next;
        if (previous) {
            *previous = number; /* shortens the way for next time */
        }
    }
    return number;
}

/* False when out of memory. */
static bool diff_join(Diff *diff, const Ref *left, const Ref *right, bool *known) {
    uint64_t ours = diff_set_of(diff->sets, left, ON_LEFT);
    uint64_t theirs = diff_set_of(diff->sets, right, ON_RIGHT);
    uint64_t met = (uint64_t)(uintptr_t)right | MET_ON_RIGHT;
    const Ref__Type *type = &ref__uint64_type;
    *known = ours == theirs;
    return *known || (ref__table_put(NULL, &diff->sets, type, &ours, type, &theirs) &&
                      (diff->report || ref__table_put(NULL, &diff->sets, type, &met, type, &met)));
}

/* Whether two targets have the same place in their graphs, or are one object outside both. */
static bool diff_targets_match(const Diff *diff, const Ref *left, const Ref *right) {
    uint64_t set = diff_set_of(diff->pairing, left, ON_LEFT);
    uint64_t met = (uint64_t)(uintptr_t)right | MET_ON_RIGHT;
    return set == (uint64_t)(uintptr_t)left ? left == right && !ref__table_find(diff->pairing, &met)
                                            : set == diff_set_of(diff->pairing, right, ON_RIGHT);
}

/* Items */

/* Each side is a slot of `type`, or NULL if it is missing. False when out of memory. */
static bool diff_report(Diff *diff, const Ref__Type *type, const void *left, const void *right) {
    if (!diff->report || diff->path.failed) {
        return !diff->report;
    }
    const Place place = {.name = line_text(&diff->path)};
    Ref *ours = left ? hand_over(&place, box_item(left, type)) : NULL;
    Ref *theirs = right ? hand_over(&place, box_item(right, type)) : NULL;
    if ((left && !ours) || (right && !theirs)) {
        return false;
    }
    diff->report(place.name, ours, theirs, diff->context);
    return true;
}

/* For what has no parts. */
static bool diff_same(const void *left, const void *right, const Ref__Type *type) {
    if (type->kind == REF__REAL) {
        double ours = ref__load_real(left, type);
        double theirs = ref__load_real(right, type);
        return ours == theirs || (__builtin_isnan(ours) && __builtin_isnan(theirs));
    }
    if (ref__is_text(type)) {
        RefBytes ours = ref__text_bytes(left);
        RefBytes theirs = ref__text_bytes(right);
        return ours.size == theirs.size && memcmp(ours.data, theirs.data, ours.size) == 0;
    }
    return memcmp(left, right, type->size) == 0;
}

/* The field of a standard value such as RefInteger, which a path need not name. Else NULL. */
static const Ref__Field *diff_scalar_of(const RefClass *cls) {
    bool is_standard = cls->module == ref__class_RefNull.module;
    return is_standard && cls->field_count && !ref__is_container(cls->fields) ? cls->fields : NULL;
}

static bool diff_objects(Diff *diff, const Ref *left, const Ref *right) {
    if (!left || !right) {
        return left == right || diff_report(diff, &ref__optional_type, &left, &right);
    }
    const RefClass *cls = left->ref__class;
    const Ref__Field *scalar = diff_scalar_of(cls);
    bool alike = cls == right->ref__class &&
                 (!(cls->flags & REF__UNION) || ref__union_case(left) == ref__union_case(right)) &&
                 (!scalar || diff_same(ref__field_address(scalar, left),
                                       ref__field_address(scalar, right), scalar->item));
    if (diff->report && !alike) {
        return diff_report(diff, &ref__object_type, &left, &right);
    }
    bool known = false;
    bool may_be_met_again = ref_count(left) != 1 || ref_count(right) != 1 || left == diff->left;
    if ((!diff->report || may_be_met_again) && !diff_join(diff, left, right, &known)) {
        return false;
    }
    Couple couple = {left, right, 0, (uint32_t)line_length(&diff->path), {0, 0, 0}};
    return known || !alike || scalar || left == right ||
           ref__list_push(&diff->couples, &couple, sizeof couple);
}

static bool diff_weak(Diff *diff, const Ref__Field *field, const void *left, const void *right) {
    Ref *ours;
    Ref *theirs;
    if (!weak_target(left, &ours) || !weak_target(right, &theirs)) {
        return false;
    }
    if (ours == theirs && (!ours || field->policy == REF__SHARE)) {
        return true;
    }
    if (ours && theirs && !diff->paired) {
        Diff silent = {.left = diff->left, .right = diff->right};
        diff->paired = diff_run(&silent);
        diff->pairing = silent.sets;
        if (!diff->paired) {
            return false;
        }
    }
    bool matches = ours && theirs && diff_targets_match(diff, ours, theirs);
    bool single = !ref__is_container(field);
    return matches || diff_report(diff, &ref__optional_type, ours || !single ? &ours : NULL,
                                  theirs || !single ? &theirs : NULL);
}

static bool diff_field(Diff *diff, const Ref__Field *field, const void *left, const void *right,
                       Progress *progress, bool *finished);

static bool diff_structs(Diff *diff, const Ref__Type *type, const void *left, const void *right) {
    size_t length = line_length(&diff->path);
    for (const Ref__Field *member = type->fields; member < type->fields + type->count; member++) {
        Progress progress = {0, 0, 0};
        for (bool finished = member->flags & REF__UNCOMPARED; !finished;) {
            line_cut(&diff->path, length);
            line_name(&diff->path, member->name);
            if (!diff_field(diff, member, left, right, &progress, &finished)) {
                return false;
            }
        }
    }
    return true;
}

static bool diff_items(Diff *diff, const Ref__Field *field, const void *left, const void *right) {
    const Ref__Type *type = field->item;
    if (!left || !right) {
        return left == right || diff_report(diff, type, left, right);
    }
    switch (type->kind) {
    case REF__OBJECT:
        return diff_objects(diff, ref__load_object(left), ref__load_object(right));
    case REF__WEAK:
        return diff_weak(diff, field, left, right);
    case REF__STRUCT:
        return diff_structs(diff, type, left, right);
    case REF__BOOL:
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__REAL:
    case REF__ENUM:
    case REF__FLAGS:
    case REF__STRING:
    case REF__BYTES:
        return diff_same(left, right, type) || diff_report(diff, type, left, right);
    case REF__NOTHING:
    case REF__EXTERN:
        break;
    }
    return true;
}

/* Fields */

/* The next item, or NULL. An optional object that is absent is no item. */
static const void *diff_next(const Ref__Field *field, const void *base, size_t *position,
                             const void **key) {
    Ref__Items items = {*position, NULL, NULL};
    if (!ref__field_next(field, base, &items)) {
        return NULL;
    }
    *position = items.position;
    *key = field->key ? items.key : items.item;
    bool is_absent =
        field->shape == REF__SINGLE && field->item->nullable && !ref__load_object(items.item);
    return is_absent ? NULL : items.item;
}

static const void *diff_find(const Ref__Field *field, const void *base, const void *key) {
    const Ref__Type *type = field->key ? field->key : field->item;
    const char *text = type->kind == REF__STRING ? ref__text_data(key) : NULL;
    return ref__field_slot_of(field, base, text ? (const void *)&text : key);
}

/* One more step through two maps, or sets of values: the left's keys, then the right's others. */
static bool diff_tables(Diff *diff, const Ref__Field *field, const void *left, const void *right,
                        Progress *progress, bool *finished) {
    const void *key = NULL;
    const void *ours = diff_next(field, left, &progress->left, &key);
    const void *theirs =
        ours ? diff_find(field, right, key) : diff_next(field, right, &progress->right, &key);
    *finished = !ours && !theirs;
    if (*finished || (ours ? theirs && !field->key : diff_find(field, left, key) != NULL)) {
        return true;
    }
    line_key(&diff->path, key, field->key ? field->key : field->item, !field->key);
    return diff_items(diff, field, ours, theirs);
}

/* Compares one more item of a field, which the path names. It may push a couple. */
static bool diff_field(Diff *diff, const Ref__Field *field, const void *left, const void *right,
                       Progress *progress, bool *finished) {
    if (field->key || (field->shape == REF__SET && field->item->kind != REF__OBJECT)) {
        return diff_tables(diff, field, left, right, progress, finished);
    }
    const void *key = NULL;
    const void *ours = diff_next(field, left, &progress->left, &key);
    const void *theirs = diff_next(field, right, &progress->right, &key);
    *finished = !ref__is_container(field) || (!ours && !theirs);
    if (!*finished) {
        line_index(&diff->path, progress->index++);
    }
    return diff_items(diff, field, ours, theirs);
}

/* The silent walk also goes where equality does not, as a weak reference may lead there. */
static bool diff_takes(const Diff *diff, const Ref__Field *field) {
    if (!diff->report) {
        return field->item->kind == REF__OBJECT;
    }
    if (field->item->kind == REF__WEAK) {
        return !(field->flags & REF__UNWIRED);
    }
    return !(field->flags & REF__UNCOMPARED);
}

static bool diff_step(Diff *diff) {
    size_t top = diff->couples.count - (size_t)1;
    Couple couple = ((Couple *)diff->couples.items)[top];
    const RefClass *cls = couple.left->ref__class;
    if (couple.field == cls->field_count) {
        diff->couples.count--;
        return true;
    }
    const Ref__Field *field = ref__field_at(cls, couple.field);
    bool finished = !diff_takes(diff, field);
    if (!finished) {
        line_cut(&diff->path, couple.path_length);
        if (!ref__wraps_container(cls)) {
            line_name(&diff->path, field->name);
        }
        if (!diff_field(diff, field, couple.left, couple.right, &couple.progress, &finished)) {
            return false;
        }
    }
    if (finished) {
        couple.field++;
        couple.progress = (Progress){0, 0, 0};
    }
    ((Couple *)diff->couples.items)[top] = couple;
    return true;
}

/* Leaves only `sets` and `pairing` to be dropped. */
static bool diff_run(Diff *diff) {
    static const Ref__Type couple_type = {.kind = REF__STRUCT, .size = sizeof(Couple)};
    diff->path.failed = !diff->report; /* so the silent walk spells no paths */
    bool going = diff->left && diff->right
                     ? diff_objects(diff, diff->left, diff->right)
                     : diff->left == diff->right ||
                           diff_report(diff, &ref__object_type, diff->left ? &diff->left : NULL,
                                       diff->right ? &diff->right : NULL);
    while (going && diff->couples.count) {
        going = diff_step(diff);
    }
    ref__list_clear(&diff->couples, &couple_type);
    line_drop(&diff->path);
    return going && !(diff->report && diff->path.failed);
}

bool ref__diff(const Ref *a, const Ref *b, Report report, void *context) {
    ref__check_alive(a, "ref_diff");
    ref__check_alive(b, "ref_diff");
    Diff diff = {.left = a, .right = b, .report = report, .context = context};
    bool finished = !report || diff_run(&diff);
    ref__table_clear(&diff.sets);
    ref__table_clear(&diff.pairing);
    return finished || explain(&(Place){.name = ""});
}
