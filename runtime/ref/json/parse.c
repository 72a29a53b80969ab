/* From text to Jansson's values. */

#define PARSE_FLAGS (JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL)

/* A file, or else text in memory. */
typedef struct Source {
    FILE *file;
    const char *text;
    size_t size;
    bool started;
    int read_error;
} Source;

static size_t byte_order_mark_length(const char *text, size_t size) {
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* Gives Jansson the next part of a file. */
static size_t source_read(void *buffer, size_t capacity, void *context) {
    Source *source = context;
    size_t size = fread(buffer, 1, capacity, source->file);
    if (ferror(source->file)) {
        source->read_error = errno ? errno : EIO;
        return (size_t)-1;
    }
    if (!source->started) {
        size_t mark = byte_order_mark_length(buffer, size);
        size -= mark;
        memmove(buffer, (char *)buffer + mark, size);
        source->started = true;
    }
    return size;
}

static void refuse_syntax(const Place *top, const json_error_t *error) {
    int line = error->line;
    int column = error->column;
    switch (json_error_code(error)) {
    case json_error_stack_overflow: /* Jansson's own limit is higher than ours */
        refuse(top, "line %d, column %d: nesting over %d", line, column, MAX_NESTING);
        break;
    case json_error_invalid_utf8: /* Jansson has not counted the bad byte */
        refuse(top, "line %d, column %d: the text is not UTF-8: %s", line, column + 1, error->text);
        break;
    default:
        refuse(top, "line %d, column %d: %s", line, column ? column : 1, error->text);
    }
}

static json_t *parse(const Place *top, Source *source) {
    SavedLocale locale; /* Jansson aborts on a locale whose decimal point takes several bytes */
    if (!c_locale_enter(&locale)) {
        out_of_memory(top);
        return NULL;
    }
    json_error_t error;
    errno = 0;
    json_t *json = source->file ? json_load_callback(source_read, source, PARSE_FLAGS, &error)
                                : json_loadb(source->text, source->size, PARSE_FLAGS, &error);
    /* When memory runs out, Jansson either says nothing or blames the token. */
    bool starved = !json && (!error.text[0] || errno == ENOMEM);
    c_locale_leave(&locale);
    if (starved) {
        out_of_memory(top);
    } else if (!json) {
        refuse_syntax(top, &error);
    }
    return json;
}

static json_t *parse_text(const Place *top, const char *text, size_t size) {
    if (!text) {
        refuse(top, "the text is NULL");
        return NULL;
    }
    size_t mark = byte_order_mark_length(text, size);
    return parse(top, &(Source){.text = text + mark, .size = size - mark});
}

static json_t *parse_file(const Place *top, const char *path) {
    if (!path) {
        refuse(top, "the path is NULL");
        return NULL;
    }
    Source source = {.file = fopen(path, "rb")};
    if (!source.file) {
        refuse_file(top, "read", path, errno);
        return NULL;
    }
    json_t *json = parse(top, &source);
    fclose(source.file);
    if (source.read_error) {
        json_decref(json);
        refuse_file(top, "read", path, source.read_error);
        return NULL;
    }
    return json;
}
