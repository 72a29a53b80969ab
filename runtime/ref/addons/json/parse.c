/* From text to Jansson's values. */

#define PARSE_FLAGS (JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL)

/* Each level of long arrays is scanned once more, so those deeper than this are parsed whole. */
#define MAX_LONG_ARRAYS 6

/* NULL on failure, with an empty `error->text` if memory ran out. */
static json_t *parse_piece(Piece *piece, json_error_t *error) {
    SavedLocale locale; /* Jansson aborts on a locale whose decimal point takes several bytes */
    error->text[0] = '\0';
    if (!c_locale_enter(&locale)) {
        return NULL;
    }
    errno = 0;
    json_t *json = json_load_callback(piece_read, piece, PARSE_FLAGS, error);
    if (!json && errno == ENOMEM) {
        error->text[0] = '\0'; /* Jansson either says nothing, or blames the token */
    }
    c_locale_leave(&locale);
    return json;
}

static Piece whole_document(const Call *call) {
    return (Piece){.document = call->text, .start = call->text, .end = call->end};
}

/* Jansson's words, apart from two habits from other languages, which they do not explain. */
static const char *syntax_reason(const Call *call, const json_error_t *error) {
    if (json_error_code(error) != json_error_invalid_syntax || error->position < 1) {
        return error->text;
    }
    const char *last = call->text + error->position - 1; /* of the token that was refused */
    if (*last == '/' && strstr(error->text, "near '/'")) {
        return "JSON has no comments";
    }
    const char *before = last;
    while (before > call->text && strchr(" \t\r\n", *--before)) {
    }
    bool closes = *last == ']' || *last == '}';
    return closes && *before == ',' ? "JSON allows no comma before a closing bracket" : error->text;
}

/* A piece has a mistake. Only the text as a whole gives its line and column. */
OUT_OF_LINE static bool refuse_syntax(Call *call) {
    const Place top = {.call = call};
    Piece whole = whole_document(call);
    json_error_t error;
    json_decref(parse_piece(&whole, &error));
    if (!error.text[0]) {
        return out_of_memory(&top);
    }
    int line = error.line;
    int column = error.column;
    switch (json_error_code(&error)) {
    case json_error_stack_overflow: /* Jansson's own limit is higher than ours */
        return refuse(&top, "line %d, column %d: nesting over %d", line, column, MAX_NESTING);
    case json_error_invalid_utf8: /* Jansson has not counted the bad byte */
        return refuse(&top, "line %d, column %d: the text is not UTF-8: %s", line, column + 1,
                      error.text);
    default:
        return refuse(&top, "line %d, column %d: %s", line, column ? column : 1,
                      syntax_reason(call, &error));
    }
}

static json_t *parse_or_refuse(const Place *place, Piece *piece) {
    json_error_t error;
    piece->leaves_out = place->call->is_cut && place->call->long_arrays < MAX_LONG_ARRAYS;
    json_t *json = parse_piece(piece, &error);
    if (!json && error.text[0]) {
        refuse_syntax(place->call);
    } else if (!json) {
        out_of_memory(place);
    }
    return json;
}

/* Jansson overlooks a NUL that follows a number or a word. */
static bool check_no_nul(const Place *top, const char *text, size_t size) {
    const char *nul = memchr(text, '\0', size);
    size_t line = 1;
    size_t column = 1;
    for (; nul && text < nul; text++) {
        line += *text == '\n';
        column = *text == '\n' ? 1 : column + ((*text & 0xC0) != 0x80);
    }
    return !nul || refuse(top, "line %zu, column %zu: a NUL byte, so this is not JSON in UTF-8",
                          line, column);
}

/* Arrays in the result must be read through Batches. */
static json_t *parse_document(const Place *top, const char *text, size_t size) {
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
        size -= 3;
    }
    Call *call = top->call;
    call->text = text;
    call->end = text + size;
    call->is_cut = size > REF__JSON_PIECE_SIZE && can_be_cut(text, call->end);
    Piece whole = whole_document(call);
    return check_no_nul(top, text, size) ? parse_or_refuse(top, &whole) : NULL;
}

/* A walk over an array's elements, some at a time. */
typedef struct Batches {
    json_t *batch; /* an array */
    size_t first;  /* the index of the batch's first element */
    const char *next;
    const char *end; /* NULL for a short array, which is its own only batch */
} Batches;

/* Replaces the batch with the next one, or with NULL at the end or on failure. */
OUT_OF_LINE static bool parse_batch(const Place *place, Batches *batches) {
    batches->first += json_array_size(batches->batch);
    json_decref(batches->batch);
    batches->batch = NULL;
    if (batches->next > batches->end) {
        return true;
    }
    Piece piece = {place->call->text, batches->next, batches->end, .is_batch = true};
    batches->batch = parse_or_refuse(place, &piece);
    if (!batches->batch) {
        return false;
    }
    batches->next = piece.next + 1;
    bool is_only_batch = !batches->first && piece.next == batches->end;
    /* An empty batch beside another means a stray comma. */
    return json_array_size(batches->batch) || is_only_batch || refuse_syntax(place->call);
}

static inline bool batches_begin(const Place *place, Batches *batches, json_t *array) {
    Call *call = place->call;
    *batches = (Batches){0};
    if (call->is_cut && is_stand_in(array, call->text, &batches->next, &batches->end)) {
        call->long_arrays++;
        return parse_batch(place, batches);
    }
    batches->batch = array;
    return true;
}

static inline bool batches_next(const Place *place, Batches *batches) {
    if (batches->end) {
        return parse_batch(place, batches);
    }
    batches->first = json_array_size(batches->batch);
    batches->batch = NULL;
    return true;
}

/* Due even if batches_begin() failed. */
static inline void batches_end(const Place *place, Batches *batches) {
    if (batches->end) {
        place->call->long_arrays--;
        json_decref(batches->batch);
    }
}
