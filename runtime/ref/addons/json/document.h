/* A whole read or write, from its start to its cleaning up. */
#ifndef REF__JSON_DOCUMENT_H
#define REF__JSON_DOCUMENT_H

#include "finish.h"
#include "read_graph.h"
#include "write_graph.h"

/* The rule for the top value, which `field` describes. */
static void set_top_rule(JsonRule *rule, Ref__Field *field, const RefClass *cls) {
    *field = (Ref__Field){.item = &ref__object_type, .flags = REF__REQUIRED, .cls = cls};
    *rule = (JsonRule){0};
    set_field(rule, field);
}

/* Frees what the reader holds, and leaves it ready for another reading. */
static void clear_reader(JsonReader *reader) {
    for (JsonFrame *frame = reader->bottom.inner, *inner; frame; frame = inner) {
        inner = frame->inner;
        ref__free(frame, sizeof *frame);
    }
    for (size_t i = 0; i < REF__BUFFER_COUNT(reader->links, JsonLink); i++) {
        ref_weak_clear(&((JsonLink *)reader->links.data)[i].owner);
    }
    Ref__Buffer *buffers[] = {&reader->links,        &reader->words,      &reader->trials,
                              &reader->ahead.opened, &reader->serial_ids, &reader->holders,
                              &reader->call.scratch};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) {
        if (buffers[i]->capacity) {
            ref__buffer_free(buffers[i]);
        }
    }
    if (reader->ahead.extents || reader->verdicts || reader->other_ids || reader->visits) {
        ref__table_clear(&reader->ahead.extents);
        ref__table_clear(&reader->verdicts);
        ref__table_clear(&reader->other_ids);
        ref__table_clear(&reader->visits);
    }
}

/* Frees all that the call has, and leaves its failure, if it has one, as the thread's error. */
static void end_call(JsonReader *reader, bool succeeded) {
    clear_reader(reader);
    cache_put_back(&reader->call);
    if (!succeeded) {
        ref__fail(reader->call.failure);
    }
}

/* Reads the whole text into `*root`, which may be left half made. */
static bool read_top(JsonReader *reader, JsonRule *rule, Ref **root) {
    JsonCall *call = &reader->call;
    const char *at = skip_space(call, call->text);
    reader->top = &reader->bottom;
    at = is_graph(call) ? read_graph(reader, rule, root, at)
                        : read_on(reader, begin_object(reader, rule, NULL, (void *)root, at));
    call->trials = 0;
    return at && (skip_space(call, at) == call->end || malformed(call, NULL));
}

/*
 * A graph is first read as the writer lays it out, with each object's marks before its other keys.
 * If that fails it is read again in full, which is safe as no hook has run yet.
 */
static bool read_either_way(JsonReader *reader, JsonRule *rule, Ref **root) {
    JsonCall first = reader->call;
    reader->marks_come_first = is_graph(&first);
    bool is_read = read_top(reader, rule, root);
    if (is_read || !reader->marks_come_first || reader->call.failure == REF_ERROR_MEMORY) {
        return is_read;
    }
    ref__object_drop((void *)root);
    fill_links(reader, false);
    clear_reader(reader);
    first.cache = reader->call.cache;
    *reader = (JsonReader){.call = first};
    if (first.error) {
        first.error->message[0] = '\0';
    }
    return read_top(reader, rule, root);
}

/* Returns an autoreleased object, or NULL. */
static Ref *read_document(JsonReader *reader, const RefClass *cls, const char *text, size_t size) {
    JsonCall *call = &reader->call;
    call->is_reading = true;
    call->text = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    call->end = text + size;
    Ref__Field field;
    JsonRule rule;
    set_top_rule(&rule, &field, cls);

    Ref *root = NULL;
    bool is_read = read_either_way(reader, &rule, &root);
    Ref *object = ref__retain(root);
    ref__object_drop((void *)&root);
    bool is_linked = fill_links(reader, is_read) && adopt_in_graph(reader);
    if (is_linked && (!reader->visits || finish_graph(reader, object))) {
        if (ref__autorelease(ref__retain(object))) {
            ref__release(object);
            return object;
        }
        out_of_memory(call);
    }

    /* Once hooks have run, the objects should die with their fields intact. */
    if (!is_linked || !reader->links.length) {
        break_links(reader);
        ref__release(object);
    } else if (!ref__release_cyclic(object)) {
        break_links(reader);
    }
    if (!is_read && call->failure != REF_ERROR_MEMORY) {
        call->is_fatal = false;
        check_document(call);
    }
    return NULL;
}

/* Leaves the text in the writer, with room for a byte after it, for the caller to free. */
static bool write_document(JsonWriter *writer, const Ref *object) {
    JsonCall *call = &writer->reader.call;
    Ref__Field field;
    JsonRule rule;
    set_top_rule(&rule, &field, object->ref__class);
    call->flags &= ~(unsigned)REF_JSON_IGNORE_UNKNOWN; /* or unions would be tried with it */
    writer->is_pretty = call->flags & REF_JSON_PRETTY;
    writer->refuses_loss = !(call->flags & (REF_JSON_GRAPH | REF_JSON_TREE));
    writer->root = object;
    char *out = NULL;
    do {
        writer->cuts = writer->must_cut;
        writer->must_cut = false;
        writer->last_id = writer->depth = writer->scopes.length = 0;
        ref__table_clear(&writer->reader.verdicts);
        ref__table_clear(&writer->reader.ahead.extents);
        if ((ref__buffer_push(&writer->scopes, &(JsonScope){0}, sizeof(JsonScope)) ||
             out_of_memory(call)) &&
            (!is_graph(call) || survey(writer)) && (out = grow_text(writer, 0, ITEM_ROOM))) {
            out = write_on(writer, write_object(writer, out, &rule, object));
        }
        out = out && writer->more.length ? write_more(writer, out) : out;
        ref__table_clear(&writer->members);
    } while (writer->must_cut);
    writer->text.length = out ? length_at(writer, out) - 1 : 0;
    ref__buffer_free(&writer->scopes);
    ref__buffer_free(&writer->more);
    return out != NULL;
}

#endif
