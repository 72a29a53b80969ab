/* From one line to the objects that it declares and the changes that it asks for. It changes
 * nothing. */
#include "history.h"

/* Classes and fields by name */

typedef struct StreamClassSearch {
    LineReader *reader;
    const RefClass *named;
    const RefClass *aliased;
} StreamClassSearch;

static bool search_stream_class(const Ref__Module *module, void *context) {
    StreamClassSearch *search = context;
    for (const RefClass *const *each = module->classes; each && *each; each++) {
        if (line_scratch_is(search->reader, (*each)->name)) {
            search->named = *each;
        } else if (line_scratch_is_among(search->reader, (*each)->name,
                                         (*each)->flags & REF__ALIASED_CLASS)) {
            search->aliased = *each;
        }
    }
    return !search->named;
}

/* A field that is never NULL, and that a stream has no value for. */
static const Ref__Field *unfillable_field_of(const RefClass *cls) {
    for (size_t i = 0; i < cls->field_count; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (field->flags & REF__REQUIRED && !is_recorded_field(field) &&
            (field->item->copy || field->item->kind == REF__OBJECT)) {
            return field;
        }
    }
    return NULL;
}

static const RefClass *line_find_class(LineReader *reader) {
    StreamClassSearch search = {.reader = reader};
    ref__each_module(search_stream_class, &search);
    const RefClass *cls = search.named ? search.named : search.aliased;
    if (!cls) {
        line_refuse(reader, "this program has no class \"%s\"", line_excerpt(reader));
    } else if (cls->flags & REF__ABSTRACT || !(cls->flags & (REF__TRACKED | REF__IMMUTABLE))) {
        line_refuse(reader, "%s is %s", cls->name,
                    cls->flags & REF__ABSTRACT ? "abstract" : "neither tracked nor immutable");
    } else if (unfillable_field_of(cls)) {
        line_refuse(reader, "%s cannot be loaded, as it requires %s", cls->name,
                    unfillable_field_of(cls)->name);
    }
    return reader->failure ? NULL : cls;
}

static const RefClass *line_read_class(LineReader *reader) {
    if (!line_read_string(reader)) {
        return NULL;
    }
    const RefClass **known =
        ref__table_add(&reader->classes, &ref__string_type, ref__buffer_text(&reader->scratch),
                       reader->scratch.length, &history_pointer);
    if (!line_has_memory(reader, known)) {
        return NULL;
    }
    return *known ? *known : (*known = line_find_class(reader));
}

/*
 * Reads a key of `reader->object`, and sets `reader->field`. `index` is where the search starts,
 * and becomes the field's. A link back is found too, since it may have been a plain weak field
 * once.
 */
static bool line_read_key(LineReader *reader, size_t *index) {
    const RefClass *cls = reader->object->ref__class;
    reader->field = NULL;
    if (!line_read_string(reader)) {
        return false;
    }
    for (size_t i = 0; i < cls->field_count; i++, ++*index) {
        *index %= cls->field_count;
        const Ref__Field *field = ref__field_at(cls, *index);
        if ((is_recorded_in(cls, field) || field->flags & REF__LINK_BACK) &&
            line_scratch_names(reader, field)) {
            reader->field = field;
            return true;
        }
    }
    return line_refuse(reader, "%s has no field \"%s\"", cls->name, line_excerpt(reader));
}

static bool line_pass_over_link_back(LineReader *reader) {
    uint64_t id;
    return line_accept(reader, "null") || line_read_natural(reader, &id);
}

/* Changes to objects that the graph has */

/* Returns a change of the field that has saved nothing yet, or NULL. */
static FieldChange *line_add_empty_change(LineReader *reader, Ref *object,
                                          const Ref__Field *field) {
    FieldChange *change;
    if (!line_has_memory(reader, changes_find(&reader->changes, object, field, &change)) ||
        (change && !line_refuse(reader, "it is changed twice")) ||
        !line_has_memory(reader, changes_add(&reader->changes,
                                             (FieldChange){.object = object, .field = field}))) {
        return NULL;
    }
    change = change_at(&reader->changes, reader->changes.changes.count - 1);
    return is_word_field(field) || line_has_memory(reader, (change->patch = patch_new())) ? change
                                                                                          : NULL;
}

static bool line_push_splice(LineReader *reader, Patch *patch, Splice splice) {
    return line_has_memory(reader, ref__list_push(&patch->splices, &splice, sizeof splice));
}

static bool line_read_splices(LineReader *reader, const FieldChange *change) {
    Patch *patch = change->patch;
    size_t total = ref__field_count(change->field, change->object);
    uint64_t end = 0;
    line_expect(reader, "[");
    while (line_has_element(reader, patch->splices.count, "]")) {
        uint64_t at;
        uint64_t count;
        if (!line_expect(reader, "[") || !line_read_natural(reader, &at) ||
            !line_expect(reader, ",") || !line_read_natural(reader, &count)) {
            return false;
        }
        if (at < end || at + count > total) {
            return line_refuse(reader, "the position %" PRIu64 " is out of order or past the end",
                               at);
        }
        end = at + count;
        size_t earlier = patch->rows.count;
        while (line_has_element(reader, 1, "]")) {
            line_read_row(reader, &patch->rows);
        }
        line_push_splice(reader, patch,
                         (Splice){(size_t)at, (size_t)count, patch->rows.count - earlier});
    }
    return !reader->failure &&
           (change->field->shape != REF__ARRAY || rows_after_patch(total, patch) == total ||
            line_refuse(reader, "an array cannot change its length"));
}

/* The value of `reader->field`: all of it if `is_whole`, else a container's splices. */
static bool line_read_change(LineReader *reader, Ref *object, bool is_whole) {
    const Ref__Field *field = reader->field;
    if (field->flags & REF__LINK_BACK) {
        return line_pass_over_link_back(reader);
    }
    if (object->ref__class->flags & REF__IMMUTABLE) {
        return line_refuse(reader, "an immutable object cannot change");
    }
    if (field->shape == REF__CASE && !ref__field_count(field, object)) {
        FieldChange *old = line_add_empty_change(
            reader, object, &object->ref__class->fields[ref__union_case(object)]);
        if (!old || !line_push_splice(reader, old->patch, (Splice){0, 1, 0})) {
            return false;
        }
    }
    FieldChange *change = line_add_empty_change(reader, object, field);
    if (!change) {
        return false;
    }
    if (is_word_field(field)) {
        union {
            uint64_t integer;
            double real;
            float single;
            bool truth;
        } room = {0};
        bool is_read = line_read_item(reader, &room, field->item, NULL);
        memcpy(&change->word, &room, sizeof change->word);
        return is_read;
    }
    if (ref__is_container(field) && !is_whole) {
        return line_read_splices(reader, change);
    }
    return line_read_all_rows(reader, &change->patch->rows) &&
           line_push_splice(
               reader, change->patch,
               (Splice){0, ref__field_count(field, object), change->patch->rows.count});
}

static bool line_read_changes(LineReader *reader) {
    for (size_t i = 0; line_has_element(reader, i, "]"); i++) {
        uint64_t id;
        size_t index = 0;
        reader->field = NULL;
        if (!line_expect(reader, "[") || !line_read_natural(reader, &id)) {
            return false;
        }
        Ref *object = line_old_object(reader, id);
        if (!(reader->object = object)) {
            return line_refuse(reader, "no object had the id %" PRIu64, id);
        }
        if (!line_expect(reader, ",") || !line_read_key(reader, &index) ||
            !line_expect(reader, ",") || !line_read_change(reader, object, false) ||
            !line_expect(reader, "]")) {
            return false;
        }
    }
    return !reader->failure;
}

/* New objects */

/* Gives a new object's field these rows in place of its default. The caller still frees the list.
 */
static bool line_fill_field(LineReader *reader, Ref *object, Ref__List *rows) {
    const Ref__Field *field = reader->field;
    void *storage = ref__field_address(field, object);
    if (ref__is_table(field)) {
        return rows_to_table(storage, rows_in(rows), field) ||
               (ref_last_error() == REF_ERROR_MEMORY ? line_has_memory(reader, false)
                                                     : line_refuse(reader, "a key comes twice"));
    }
    if (field->shape == REF__LIST) {
        Ref__List fresh = *rows;
        *rows = *(Ref__List *)storage;
        *(Ref__List *)storage = fresh;
        return true;
    }
    rows_drop(rows_in_place(object, field), field);
    if (field->shape == REF__ARRAY) {
        memcpy(storage, rows->items, rows->count * row_size(field));
    } else {
        put_single_row(object, field, rows_in(rows));
    }
    rows->count = 0;
    return true;
}

static bool line_read_new_field(LineReader *reader, Ref *object) {
    if (reader->field->flags & REF__LINK_BACK) {
        return line_pass_over_link_back(reader);
    }
    Ref__List rows = {0};
    bool is_read = line_read_all_rows(reader, &rows) && line_fill_field(reader, object, &rows);
    rows_free(&rows, reader->field);
    return is_read;
}

static bool line_read_fields(LineReader *reader, const LineObject *declared) {
    const RefClass *cls = declared->object->ref__class;
    if (!line_has_memory(reader,
                         ref__buffer_reserve(&reader->seen, cls->field_count + (size_t)1))) {
        return false;
    }
    bool *seen = memset(reader->seen.data, 0, cls->field_count);
    size_t count = 0;
    reader->object = declared->object;
    reader->at = declared->fields + 1;
    for (size_t index = 0; line_has_element(reader, count, "}"); count++, index++) {
        if (!line_read_key(reader, &index) || !line_expect(reader, ":")) {
            return false;
        }
        if (seen[index] || (count && cls->flags & REF__UNION)) {
            return line_refuse(reader,
                               seen[index] ? "it comes twice" : "a union has only one case");
        }
        seen[index] = declared->is_new ? line_read_new_field(reader, declared->object)
                                       : line_read_change(reader, declared->object, true);
    }
    for (size_t i = 0; !reader->failure && i < cls->field_count; i++) {
        reader->field = ref__field_at(cls, i);
        bool is_needed = reader->field->flags & REF__REQUIRED && is_recorded_in(cls, reader->field);
        if (!seen[i] && (is_needed || (!count && cls->flags & REF__UNION))) {
            return line_refuse(reader, "it is missing");
        }
    }
    return !reader->failure;
}

/* Moves past an object's fields, without reading them. */
static bool line_skip_fields(LineReader *reader) {
    bool is_in_string = false;
    size_t depth = line_expect(reader, "{");
    while (depth && reader->at < reader->end) {
        char character = *reader->at++;
        if (is_in_string) {
            reader->at += character == '\\' && reader->at < reader->end;
        } else {
            depth = depth + (character == '{') - (character == '}');
        }
        is_in_string ^= character == '"';
    }
    return !reader->failure && (!depth || line_refuse(reader, "expected }"));
}

static bool line_create_object(LineReader *reader, LineObject *declared, const RefClass *cls) {
    declared->is_new = declared->id != reader->root_id || !reader->journal->root;
    if (!declared->is_new) {
        declared->object = ref__retain(reader->journal->root->object);
        return cls == declared->object->ref__class ||
               line_refuse(reader, "the root cannot become a %s", cls->name);
    }
    declared->object = ref__object_new(cls);
    return line_has_memory(reader, declared->object && ref__object_set_defaults(declared->object));
}

static bool line_declare_object(LineReader *reader) {
    LineObject declared = {0};
    const RefClass *cls = NULL;
    if (!line_expect(reader, "[") || !line_read_natural(reader, &declared.id) ||
        !line_expect(reader, ",") || !(cls = line_read_class(reader)) ||
        !line_expect(reader, ",")) {
        return false;
    }
    declared.fields = reader->at;
    size_t *position = history_table_add(&reader->object_ids, declared.id, &history_size);
    if (!line_has_memory(
            reader, position && ref__list_push(&reader->objects, &declared, sizeof declared))) {
        return false;
    }
    if (!declared.id || *position || line_old_object(reader, declared.id)) {
        return line_refuse(reader, "the id %" PRIu64 " is taken", declared.id);
    }
    *position = reader->objects.count;
    return line_create_object(reader, line_object_at(reader, *position - 1), cls) &&
           line_skip_fields(reader) && line_expect(reader, "]");
}

/* All are made before any is filled, since they may refer to each other in any order. */
static bool line_read_objects(LineReader *reader) {
    while (line_has_element(reader, reader->objects.count, "]")) {
        line_declare_object(reader);
    }
    const char *end = reader->at;
    for (; !reader->failure && reader->filled < reader->objects.count; reader->filled++) {
        line_read_fields(reader, line_object_at(reader, reader->filled));
    }
    reader->at = end;
    reader->field = NULL;
    return !reader->failure;
}

/* The whole line */

/* Checks the version and the checksum, and leaves the reader on the text between them. */
static bool line_open(LineReader *reader) {
    const char *start = reader->at;
    uint64_t version;
    if (!line_accept(reader, "{\"history\":")) {
        return line_refuse(reader, "this is not a line of a history's stream");
    }
    if (!line_read_natural(reader, &version)) {
        return false;
    }
    if (version != STREAM_VERSION) {
        return line_refuse(reader,
                           "the stream has version %" PRIu64 ", and this program reads version %d",
                           version, STREAM_VERSION);
    }
    char room[sizeof BEFORE_CHECKSUM "00000000" AFTER_CHECKSUM];
    size_t size = sizeof room - 1;
    Ref__Buffer ending = REF__BUFFER_IN(room);
    if ((size_t)(reader->end - reader->at) >= size) {
        reader->end -= size;
        line_add_ending(&ending, line_checksum(start, (size_t)(reader->end - start)));
    }
    return (ending.length && memcmp(reader->end, room, size) == 0) ||
           line_refuse(reader, "the line is damaged: its checksum is wrong");
}

static bool line_is_in_order(LineReader *reader) {
    const Journal *journal = reader->journal;
    if (!journal->root) {
        return reader->root_id ||
               line_refuse(reader, "a stream starts with a line that has the whole graph");
    }
    bool is_next = reader->root_id ? reader->sequence > journal->received
                                   : reader->sequence == journal->received + 1;
    return is_next ||
           line_refuse(reader,
                       "it has number %" PRIu64 " in its stream, but number %" PRIu64 " is next",
                       reader->sequence, journal->received + 1);
}

/* For the text from `reader->at` to `reader->end`, which leaves out the line's ending. */
static bool read_stream_line(LineReader *reader) {
    return line_open(reader) && line_expect(reader, ",\"seq\":") &&
           line_read_natural(reader, &reader->sequence) &&
           (!line_accept(reader, ",\"root\":") || line_read_natural(reader, &reader->root_id)) &&
           line_is_in_order(reader) &&
           (!line_accept(reader, ",\"new\":[") || line_read_objects(reader)) &&
           (!line_accept(reader, ",\"set\":[") || line_read_changes(reader)) &&
           (reader->at == reader->end || line_refuse(reader, "expected the line's checksum")) &&
           (!reader->root_id || ref__table_find_word(reader->object_ids, reader->root_id) ||
            line_refuse(reader, "the root is missing"));
}
