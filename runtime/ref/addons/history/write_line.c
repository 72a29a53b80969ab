/* The lines of a stream. docs/history.md describes their format. */
#include "history.h"

/* What ends every line, around its eight digits. */
#define BEFORE_CHECKSUM ",\"crc\":\""
#define AFTER_CHECKSUM "\"}"

/* The CRC-32 of zlib and PNG, four bits at a time. */
static uint32_t line_checksum(const char *text, size_t length) {
    static const uint32_t steps[16] = {0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC,
                                       0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
                                       0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
                                       0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < length; i++) {
        sum ^= (uint8_t)text[i];
        sum = (sum >> 4) ^ steps[sum & 15];
        sum = (sum >> 4) ^ steps[sum & 15];
    }
    return ~sum;
}

static void line_begin(Journal *journal) {
    ref__buffer_add(&journal->line, "{\"history\":");
    ref__format_integer(&journal->line, STREAM_VERSION, false);
    ref__buffer_add(&journal->line, ",\"seq\":");
    ref__format_integer(&journal->line, journal->sent, false);
}

static void line_add_ending(Ref__Buffer *line, uint32_t checksum) {
    ref__buffer_add(line, BEFORE_CHECKSUM);
    line_add_hex(line, checksum, 8);
    ref__buffer_add(line, AFTER_CHECKSUM);
}

/* Returns false, leaving no line, if memory ran out for any part of it. */
static bool line_end(Journal *journal) {
    Ref__Buffer *line = &journal->line;
    line_add_ending(line, line_checksum(line->data, line->length));
    ref__buffer_add(line, "\n");
    if (line->failed) {
        ref__buffer_free(line);
        return ref__fail(REF_ERROR_MEMORY);
    }
    return true;
}

/* Starts `[id,"name",` in the array under `key`, which the first such entry opens. */
static void line_begin_entry(Journal *journal, const char *key, bool *is_open,
                             const HistoryMember *member, const char *name) {
    ref__buffer_add(&journal->line, *is_open ? "," : key);
    *is_open = true;
    ref__buffer_add(&journal->line, "[");
    ref__format_integer(&journal->line, member->id, false);
    ref__buffer_add(&journal->line, ",");
    line_add_name(&journal->line, name);
    ref__buffer_add(&journal->line, ",");
}

/* New objects */

/* A depth-first walk, which writes each object after those that it holds. */
typedef struct NewObjects {
    Journal *journal;
    bool are_all_new;
    bool is_open;
    Ref__Buffer stack; /* of NewVisit */
} NewObjects;

typedef struct NewVisit {
    HistoryMember *member;
    bool is_ready; /* what it holds has been pushed above it */
} NewVisit;

static void line_add_object(NewObjects *walk, const HistoryMember *member) {
    Journal *journal = walk->journal;
    const RefClass *cls = member->object->ref__class;
    line_begin_entry(journal, ",\"new\":[", &walk->is_open, member, cls->name);
    ref__buffer_add(&journal->line, "{");
    for (size_t i = 0; i < cls->field_count; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (is_recorded_in(cls, field) &&
            (field->shape != REF__CASE || ref__field_count(field, member->object))) {
            line_add_key(&journal->line, field);
            line_add_field(journal, field, member->object);
        }
    }
    ref__buffer_add(&journal->line, "}]");
}

static bool push_if_new(Ref *object, bool is_weak, void *context) {
    NewObjects *walk = context;
    HistoryMember *member = is_weak ? NULL : member_for(walk->journal, object);
    bool is_new = member && member->is_in_graph && (walk->are_all_new || !member->was_in_graph);
    return !is_new || ref__buffer_push(&walk->stack, &(NewVisit){member, false}, sizeof(NewVisit));
}

static void line_add_objects_from(NewObjects *walk, const HistoryMember *start) {
    push_if_new(start->object, false, walk);
    while (walk->stack.length && !walk->stack.failed) {
        NewVisit *visit = ref__buffer_last(&walk->stack, sizeof *visit);
        HistoryMember *member = visit->member;
        if (visit->is_ready) {
            line_add_object(walk, member);
        }
        if (member->stamp == walk->journal->last_stamp) {
            walk->stack.length -= sizeof *visit;
        } else {
            member->stamp = walk->journal->last_stamp;
            visit->is_ready = true;
            each_link_of(member->object, push_if_new, walk);
        }
    }
}

/* The whole graph, or else the objects that have entered it. */
static void line_add_objects(Journal *journal, bool are_all_new) {
    NewObjects walk = {.journal = journal, .are_all_new = are_all_new};
    journal->last_stamp++;
    if (are_all_new) {
        line_add_objects_from(&walk, journal->root);
    }
    for (const HistoryMember *each = journal->crossed; each; each = each->next_crossed) {
        line_add_objects_from(&walk, each);
    }
    ref__buffer_add(&journal->line, walk.is_open ? "]" : "");
    journal->line.failed |= walk.stack.failed;
    ref__buffer_free(&walk.stack);
}

/* Changes */

/* Whether a weak link reads differently to a follower, because its target entered or left. */
static bool has_target_crossed(const Journal *journal, const Ref *target) {
    const HistoryMember *member = member_for(journal, target);
    return member && member->is_in_graph != member->was_in_graph;
}

/* `at` counts in the field as it was before the line. */
static void line_add_splice(Journal *journal, const Ref__Field *field, size_t at, size_t removed,
                            Rows added) {
    line_add_comma(&journal->line);
    ref__buffer_add(&journal->line, "[");
    ref__format_integer(&journal->line, at, false);
    ref__buffer_add(&journal->line, ",");
    ref__format_integer(&journal->line, removed, false);
    for (size_t i = 0; i < added.count; i++) {
        const char *row = row_at(added, field, i);
        line_add_element(journal, field, row, row + row_item_offset(field));
    }
    ref__buffer_add(&journal->line, "]");
}

/* For rows that no splice covers. They started at `old_at`. */
static void line_add_crossed_links(Journal *journal, const Ref__Field *field, Rows rows,
                                   size_t old_at) {
    for (size_t i = 0; field->item->kind == REF__WEAK && journal->crossed && i < rows.count; i++) {
        const char *row = row_at(rows, field, i);
        if (has_target_crossed(journal, ref__load_object(row + row_item_offset(field)))) {
            line_add_splice(journal, field, old_at + i, 1, rows_within(rows, field, i, 1));
        }
    }
}

/* A notice that is only about weak links has no patch. */
static void line_add_splices(Journal *journal, const FieldChange *notice, bool only_removes) {
    const Ref__Field *field = notice->field;
    Ref__List room = {0};
    Rows now = {0};
    if (!rows_of_field(&now, notice->object, field, &room)) {
        journal->line.failed = true;
        return;
    }
    ref__buffer_add(&journal->line, "[");
    size_t at = 0;
    size_t old_at = 0;
    for (size_t i = 0; notice->patch && i < notice->patch->splices.count; i++) {
        const Splice *splice = splice_at(notice->patch, i);
        line_add_crossed_links(journal, field, rows_within(now, field, at, splice->at - at),
                               old_at);
        old_at += splice->at - at;
        line_add_splice(journal, field, old_at, splice->saved,
                        rows_within(now, field, splice->at, only_removes ? 0 : splice->count));
        old_at += splice->saved;
        at = splice->at + splice->count;
    }
    line_add_crossed_links(journal, field, rows_within(now, field, at, now.count - at), old_at);
    ref__buffer_add(&journal->line, "]");
    history_list_free(&room, row_size(field));
}

/*
 * An object that has left changes no further for a follower, but one thing must still be said:
 * which of the objects that linked back to it were taken out, as they may have a new holder now.
 */
static void line_add_change(Journal *journal, const FieldChange *notice, bool *is_open) {
    const Ref__Field *field = notice->field;
    const HistoryMember *owner = member_for(journal, notice->object);
    bool only_removes = !owner->is_in_graph;
    bool is_old_case = field->shape == REF__CASE && !ref__field_count(field, notice->object);
    if (!owner->was_in_graph || is_old_case ||
        (only_removes && !(field->flags & REF__HAS_LINK_BACK))) {
        return;
    }
    line_begin_entry(journal, ",\"set\":[", is_open, owner, stream_key_of(field));
    if (ref__is_container(field)) {
        line_add_splices(journal, notice, only_removes);
    } else if (only_removes) {
        ref__buffer_add(&journal->line, "null");
    } else {
        line_add_field(journal, field, notice->object);
    }
    ref__buffer_add(&journal->line, "]");
}

/* Both of these leave the text in `journal->line`. */

static bool write_whole_line(Journal *journal) {
    line_begin(journal);
    ref__buffer_add(&journal->line, ",\"root\":");
    ref__format_integer(&journal->line, journal->root->id, false);
    line_add_objects(journal, true);
    return line_end(journal);
}

static bool write_event_line(Journal *journal) {
    line_begin(journal);
    line_add_objects(journal, false);
    bool is_open = false;
    for (size_t i = 0; i < journal->notices.changes.count; i++) {
        line_add_change(journal, change_at(&journal->notices, i), &is_open);
    }
    ref__buffer_add(&journal->line, is_open ? "]" : "");
    return line_end(journal);
}
