/*
 * Hands a text to Jansson a piece at a time.
 *
 * Jansson's values take many times the room of their text, and freeing a whole document's costs
 * half as much again as parsing it. So a long array is left out of its piece, and the array
 * `["\u0000", start, end]` stands in for it. When the reader gets there, it parses the elements in
 * batches, each of which is a piece too, and reuses the memory of the one before.
 *
 * The scanning here only finds places to cut. Jansson still judges every byte.
 */

#ifndef REF__JSON_PIECE_SIZE
#define REF__JSON_PIECE_SIZE 4096 /* tests make it tiny */
#endif

#define STAND_IN_MARK "\\u0000"

/* Whether nothing in the text can pass for a stand-in. */
static bool can_be_cut(const char *text, const char *end) {
    const size_t length = strlen(STAND_IN_MARK);
    for (; (text = memchr(text, '\\', (size_t)(end - text))); text++) {
        if ((size_t)(end - text) >= length && memcmp(text, STAND_IN_MARK, length) == 0) {
            return false;
        }
    }
    return true;
}

/* These two take an opening character, and give its partner, or else `end`. */

static inline const char *closing_quote(const char *at, const char *end) {
    while (++at < end && *at != '"') {
        at += *at == '\\' && at + 1 < end;
    }
    return at;
}

static const char *closing_bracket(const char *at, const char *end) {
    for (size_t open = 0; at < end; at += at < end) {
        if (*at == '"') {
            at = closing_quote(at, end);
        } else if (*at == '[') {
            open++;
        } else if (*at == ']' && !--open) {
            break;
        }
    }
    return at;
}

typedef struct Piece {
    const char *document; /* what a stand-in's offsets count from */
    const char *start;
    const char *end;    /* of the document or, for a batch, of the array's elements */
    bool is_batch;      /* it gets brackets, and ends at a comma once it is long enough */
    bool leaves_out;    /* long arrays */
    size_t brackets;    /* how many of a batch's have been given */
    size_t braces;      /* how many are open at `stop` */
    const char *next;   /* what has not been given yet; in the end, where the piece ended */
    const char *stop;   /* the text can be given as it is up to here */
    const char *resume; /* the closing bracket of a long array at `stop`, or NULL */
} Piece;

/* Finds the next long array, or the end of the piece. */
static void piece_scan(Piece *piece) {
    const char *at = piece->next;
    piece->resume = NULL;
    for (; at < piece->end; at += at < piece->end) {
        if (*at == '"') {
            at = closing_quote(at, piece->end);
        } else if (*at == '[') {
            const char *closing = closing_bracket(at, piece->end);
            if (piece->leaves_out && closing < piece->end && closing - at > REF__JSON_PIECE_SIZE) {
                piece->resume = closing;
                break;
            }
            at = closing;
        } else if (*at == '{') {
            piece->braces++;
        } else if (*at == '}') {
            piece->braces--;
        } else if (*at == ',' && piece->is_batch && !piece->braces &&
                   at - piece->start >= REF__JSON_PIECE_SIZE) {
            break;
        }
    }
    piece->stop = at;
}

/* Gives Jansson some more of a piece. */
static size_t piece_read(void *buffer, size_t capacity, void *context) {
    Piece *piece = context;
    if (!piece->next) {
        piece->next = piece->start;
        piece_scan(piece);
    }
    bool is_done = piece->next == piece->stop && !piece->resume;
    if (piece->is_batch && piece->brackets < 1U + is_done) {
        *(char *)buffer = "[]"[piece->brackets++];
        return 1;
    }
    if (piece->next == piece->stop && piece->resume) {
        int length = snprintf(buffer, capacity, "[\"" STAND_IN_MARK "\",%lld,%lld]",
                              (long long)(piece->stop + 1 - piece->document),
                              (long long)(piece->resume - piece->document));
        piece->next = piece->resume + 1;
        piece_scan(piece);
        return (size_t)length < capacity ? (size_t)length : (size_t)-1;
    }
    size_t length = (size_t)(piece->stop - piece->next);
    length = length < capacity ? length : capacity;
    memcpy(buffer, piece->next, length);
    piece->next += length;
    return length;
}

/* If the array is a stand-in, gives where the elements that it stands for start and end. */
static inline bool is_stand_in(const json_t *array, const char *document, const char **start,
                               const char **end) {
    const json_t *mark = json_array_get(array, 0);
    if (!json_is_string(mark) || json_string_length(mark) != 1 || *json_string_value(mark)) {
        return false;
    }
    *start = document + json_integer_value(json_array_get(array, 1));
    *end = document + json_integer_value(json_array_get(array, 2));
    return true;
}
