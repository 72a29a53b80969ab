/* A whole read or write, from its start to its cleaning up. */

/* The rule for the top value, which `field` describes. */
static void set_top_rule(Rule *rule, Ref__Field *field, const RefClass *cls) {
    *field = (Ref__Field){.item = &ref__object_type, .flags = REF__REQUIRED, .cls = cls};
    *rule = (Rule){0};
    set_field(rule, field);
}

/* Frees all that the call has, and leaves its failure, if it has one, as the thread's error. */
static void end_call(Reader *reader, bool succeeded) {
    for (Frame *frame = reader->bottom.inner, *inner; frame; frame = inner) {
        inner = frame->inner;
        ref__free(frame, sizeof *frame);
    }
    for (size_t i = 0; i < BUFFER_COUNT(reader->links, Link); i++) {
        ref_weak_clear(&((Link *)reader->links.data)[i].owner);
    }
    buffer_free(&reader->links);
    buffer_free(&reader->words);
    buffer_free(&reader->trials);
    buffer_free(&reader->ahead.opened);
    buffer_free(&reader->call.scratch);
    ref__table_clear(&reader->ahead.ends);
    ref__table_clear(&reader->verdicts);
    ref__table_clear(&reader->ids);
    ref__table_clear(&reader->visits);
    drop_plans(&reader->call);
    if (!succeeded) {
        ref__fail(reader->call.failure);
    }
}

/* Gives an autoreleased object, or NULL. */
static Ref *read_document(Reader *reader, const RefClass *cls, const char *text, size_t size) {
    Call *call = &reader->call;
    call->text = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    call->end = text + size;
    reader->top = &reader->bottom;
    Ref__Field field;
    Rule rule;
    set_top_rule(&rule, &field, cls);

    Ref *root = NULL;
    const char *at = skip_space(call, call->text);
    at = is_graph(call) ? read_graph(reader, &rule, &root, at)
                        : read_on(reader, begin_object(reader, &rule, NULL, (void *)&root, at));
    bool is_read = at && (skip_space(call, at) == call->end || malformed(call, NULL));
    call->trials = 0;
    Ref *object = ref__retain(root);
    ref__object_drop((void *)&root);
    bool is_linked = fill_links(reader, is_read);
    if (is_linked && (!reader->visits || run_graph_hooks(reader, object))) {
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
static bool write_document(Writer *writer, const Ref *object) {
    Call *call = &writer->reader.call;
    Ref__Field field;
    Rule rule;
    set_top_rule(&rule, &field, object->ref__class);
    writer->is_pretty = call->flags & REF_JSON_PRETTY;
    char *out = NULL;
    do {
        writer->cuts = writer->must_cut;
        writer->must_cut = false;
        writer->last_id = writer->depth = writer->scopes.length = 0;
        ref__table_clear(&writer->reader.verdicts);
        ref__table_clear(&writer->reader.ahead.ends);
        if ((buffer_push(&writer->scopes, &(Scope){0}, sizeof(Scope)) || out_of_memory(call)) &&
            (!is_graph(call) || survey(writer, object)) &&
            (out = grow_text(writer, 0, ITEM_ROOM))) {
            out = write_on(writer, write_object(writer, out, &rule, object));
        }
        out = out && writer->more.length ? write_more(writer, out) : out;
        ref__table_clear(&writer->members);
    } while (writer->must_cut);
    writer->text.length = out ? length_at(writer, out) - 1 : 0;
    buffer_free(&writer->scopes);
    buffer_free(&writer->more);
    return out != NULL;
}
