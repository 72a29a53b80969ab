/* A whole read or write, from its start to its cleaning up. */
#ifndef REF__JSON_DOCUMENT_H
#define REF__JSON_DOCUMENT_H

#include "finish.h"
#include "read_graph.h"
#include "write_graph.h"

#define SHORT_TEXT 1024 /* bytes; such a text is handled on the stack */

/* Frees what the reader holds, and leaves it ready for another reading. */
static void clear_reader(JsonReader *reader) {
    for (JsonFrame *frame = reader->bottom.inner, *inner; frame; frame = inner) {
        inner = frame->inner;
        ref__free(frame, sizeof *frame);
    }
    for (size_t i = 0; i < REF__BUFFER_COUNT(reader->links, JsonLink); i++) {
        ref_weak_clear(&((JsonLink *)reader->links.data)[i].owner);
    }
    if (reader->links.data || reader->words.data || reader->trials.data || reader->holders.data ||
        reader->ahead.opened.data || reader->serial_ids.data || reader->call.scratch.data) {
        ref__buffer_free(&reader->links);
        ref__buffer_free(&reader->words);
        ref__buffer_free(&reader->trials);
        ref__buffer_free(&reader->holders);
        ref__buffer_free(&reader->ahead.opened);
        ref__buffer_free(&reader->serial_ids);
        ref__buffer_free(&reader->call.scratch);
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
    reader->marks_come_first = is_graph(&reader->call);
    bool is_read = read_top(reader, rule, root);
    if (is_read || !reader->marks_come_first || reader->call.failure == REF_ERROR_MEMORY) {
        return is_read;
    }
    ref__object_drop((void *)root);
    fill_links(reader, false);
    clear_reader(reader);
    *reader = (JsonReader){.call = reader->call};
    reader->call.is_fatal = false;
    if (reader->call.error) {
        reader->call.error->message[0] = '\0';
    }
    return read_top(reader, rule, root);
}

/* Returns an autoreleased object, or NULL. */
static Ref *read_document(JsonReader *reader, const RefClass *cls, const char *text, size_t size) {
    JsonCall *call = &reader->call;
    call->is_reading = true;
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
        size -= 3;
    }
    char padded[SHORT_TEXT + ROOM_AHEAD]; /* so that the quick paths serve up to its end */
    if (size <= SHORT_TEXT) {
        text = memcpy(padded, text, size);
        memset(padded + size, 0, ROOM_AHEAD);
    }
    set_text(call, text, size, size <= SHORT_TEXT ? ROOM_AHEAD : 0);

    JsonPlan *plan = plan_of(call, cls, NULL);
    Ref *root = NULL;
    bool is_read = plan && read_either_way(reader, &plan->top, &root);
    Ref *object = ref__retain(root);
    ref__object_drop((void *)&root);
    bool is_linked =
        is_graph(call) ? fill_links(reader, is_read) && adopt_in_graph(reader) : is_read;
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

/* Writes from the start. It stops with `must_cut` if a graph turns out to need `$more`. */
static char *write_top(JsonWriter *writer, JsonRule *rule) {
    writer->scopes.length = sizeof(JsonScope);
    char *out = !is_graph(&writer->reader.call) || survey(writer) ? writer->text.data : NULL;
    out = out ? write_on(writer, write_object(writer, out, rule, writer->root)) : NULL;
    out = out && writer->more.length ? write_more(writer, out) : out;
    if (writer->members) {
        ref__table_clear(&writer->members);
    }
    return out;
}

/*
 * Leaves the text in the writer, with room for a byte after it, for the caller to free. A short one
 * stays in `room`.
 */
static bool write_document(JsonWriter *writer, const Ref *object, char (*room)[SHORT_TEXT]) {
    JsonCall *call = &writer->reader.call;
    JsonScope scopes[16];
    scopes[0] = (JsonScope){0};
    call->flags &= ~(unsigned)REF_JSON_IGNORE_UNKNOWN; /* or unions would be tried with it */
    writer->is_pretty = call->flags & REF_JSON_PRETTY;
    writer->refuses_loss = !(call->flags & (REF_JSON_GRAPH | REF_JSON_TREE));
    writer->root = object;
    writer->scopes = REF__BUFFER_IN(scopes);
    writer->text = REF__BUFFER_IN(*room);
    note_capacity(writer);

    JsonPlan *plan = plan_of(call, object->ref__class, NULL);
    char *out = plan ? write_top(writer, &plan->top) : NULL;
    if (writer->must_cut) {
        writer->cuts = true;
        writer->must_cut = false;
        writer->last_id = writer->depth = 0;
        ref__table_clear(&writer->reader.verdicts);
        ref__table_clear(&writer->reader.ahead.extents);
        out = write_top(writer, &plan->top);
    }
    writer->text.length = out ? length_at(writer, out) - 1 : 0;
    if (!writer->scopes.is_fixed || writer->more.data) {
        ref__buffer_free(&writer->scopes);
        ref__buffer_free(&writer->more);
    }
    return out != NULL;
}

#endif
