/*
 * Looks through an object's keys before it is read, for a tag or for a graph's marks. The ends of
 * large values are kept, so that the objects inside them do not go over the same text again.
 */

#define LARGE_VALUE 512 /* bytes, apart from those of the large values inside */

typedef struct Lookahead {
    Ref__Table *ends; /* offsets, by those of the starts */
    size_t until;     /* none starts from here on */
    Buffer opened;
} Lookahead;

typedef struct Opened {
    size_t start;
    size_t spared; /* bytes in large values before it */
} Opened;

static const Ref__Type offset_type = PLAIN_TYPE(size_t);

/* From an opening bracket to just after its partner. */
static const char *skip_brackets(Call *call, Lookahead *ahead, const char *at) {
    if (offset_of(call, at) >= ahead->until && ahead->ends) {
        ref__table_clear(&ahead->ends);
    }
    ahead->opened.length = 0;
    for (size_t spared = 0; (at = next_bracket(call, at)) < call->end;) {
        size_t offset = offset_of(call, at);
        bool opens = (*at++ | 0x20) == '{';
        size_t *end = opens && offset < ahead->until ? lookup(ahead->ends, offset) : NULL;
        if (end) {
            spared += *end - offset;
            at = call->text + *end;
        } else if (opens && BUFFER_COUNT(ahead->opened, Opened) == MAX_NESTING) {
            break;
        } else if (opens &&
                   !buffer_push(&ahead->opened, &(Opened){offset, spared}, sizeof(Opened))) {
            return out_of_memory(call);
        } else if (!opens) {
            const Opened *opened = buffer_last(&ahead->opened, sizeof *opened);
            size_t own = offset + 1 - opened->start - (spared - opened->spared);
            ahead->opened.length -= sizeof *opened;
            if (own >= LARGE_VALUE) {
                if (!(end = lookup_or_add(&ahead->ends, opened->start, &offset_type))) {
                    return out_of_memory(call);
                }
                *end = offset + 1;
                ahead->until = *end > ahead->until ? *end : ahead->until;
                spared += own;
            }
        }
        if (!ahead->opened.length) {
            return at;
        }
    }
    call->is_fatal = true;
    return malformed(call, NULL);
}

/* Gives the end of a value. What is inside quotes or brackets is not judged. */
static const char *skip_value(Call *call, Lookahead *ahead, const char *at) {
    if (peek(call, at) == '"') {
        return skip_string(call, at);
    }
    return (peek(call, at) | 0x20) == '{' ? skip_brackets(call, ahead, at) : check_scalar(call, at);
}

/* The keys that REF_JSON_GRAPH keeps for itself. */
typedef enum Mark {
    MARK_ID,
    MARK_TYPE,
    MARK_REF,
    MARK_CASE,
    MARK_VALUE,
    MARK_ROOT,
    MARK_MORE,
    NO_MARK
} Mark;

static const char *const mark_keys[] = {"$id",    "$type", "$ref", "$case",
                                        "$value", "$root", "$more"};

static inline bool has_dollar(const Call *call, Span key) {
    return is_graph(call) && key.length && *key.data == '$';
}

static inline Mark mark_of(const Call *call, Span key) {
    Mark mark = has_dollar(call, key) ? MARK_ID : NO_MARK;
    while (mark < NO_MARK && !same_span(key, span_of(mark_keys[mark]))) {
        mark++;
    }
    return mark;
}

/* Without the `$` that a graph adds. */
static inline Span plain_key(const Call *call, Span key) {
    bool gained = has_dollar(call, key) && key.length > 1 && key.data[1] == '$';
    return (Span){key.data + gained, key.length - gained};
}

/* Gives the key's value, or the object's closing brace if it has no such key. */
static const char *find_key(Call *call, Lookahead *ahead, const char *start, Span sought) {
    const char *at = start;
    while (at && (at = next_item(call, at, '}', at == start)) && *at != '}') {
        Span key;
        if (!(at = read_key(call, at, &key)) || at == call->end || *at == '}') {
            return at ? malformed(call, at) : NULL;
        }
        if (same_span(plain_key(call, key), sought) && mark_of(call, key) == NO_MARK) {
            break;
        }
        at = skip_value(call, ahead, at);
    }
    return at;
}

typedef struct Marks {
    const char *values[NO_MARK + 1]; /* NULL where it is missing; the last is of any other key */
    const char *end;
} Marks;

static bool find_marks(Call *call, Lookahead *ahead, const char *start, Marks *marks) {
    *marks = (Marks){0};
    const char *at = start;
    while (at && (at = next_item(call, at, '}', at == start)) && *at != '}') {
        Span key;
        if (!(at = read_key(call, at, &key))) {
            return false;
        }
        Mark mark = mark_of(call, key);
        if (mark != NO_MARK && marks->values[mark]) {
            return refuse(call, at, "duplicate key");
        }
        marks->values[mark] = at;
        at = skip_value(call, ahead, at);
    }
    marks->end = at ? at + 1 : NULL;
    return at != NULL;
}
