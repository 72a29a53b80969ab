/* Where a call has got to in a document, and the message that it gives when it stops there. */

#define MAX_NESTING 512

/* Keeps a function's buffers out of the frames of those that recurse. */
#define OUT_OF_LINE __attribute__((__noinline__))

typedef struct Call {
    unsigned flags;
    RefJsonError *error;
    unsigned unwrapped; /* how many wrappers of a single object are open */
    Ref__Text output;
    const char *text;     /* what is being read */
    const char *end;      /* of that text */
    bool is_cut;          /* whether it is parsed in pieces */
    unsigned long_arrays; /* how many are being parsed in batches */
} Call;

/* A value of the document. Places live on the C stack, and become a path only for a message. */
typedef struct Place {
    Call *call;
    const struct Place *parent; /* NULL at the top */
    const char *key;            /* NULL in an array */
    size_t index;
    unsigned depth; /* the number of arrays and objects around it */
} Place;

static inline Place place_at_key(const Place *parent, const char *key) {
    return (Place){parent->call, parent, key, 0, parent->depth + 1};
}

static inline Place place_at_index(const Place *parent, size_t index) {
    return (Place){parent->call, parent, NULL, index, parent->depth + 1};
}

/* Copies any bytes as one line of UTF-8, which ends in "..." if it has to be cut. */
static void copy_readably(char *line, size_t size, const char *text, size_t length) {
    size_t used = 0;
    for (size_t i = 0; i < length;) {
        char piece[ESCAPE_SIZE] = {0};
        size_t taken = utf8_length(text + i, length - i);
        if (!taken) {
            snprintf(piece, sizeof piece, "\\x%02x", (uint8_t)text[i]);
        } else if ((uint8_t)text[i] < ' ' || text[i] == 0x7F) {
            escape_character(piece, (uint8_t)text[i]);
        } else {
            memcpy(piece, text + i, taken);
        }
        size_t piece_length = strlen(piece);
        if (used + piece_length + sizeof "..." > size) {
            memcpy(line + used, "...", sizeof "...");
            return;
        }
        memcpy(line + used, piece, piece_length);
        used += piece_length;
        i += taken ? taken : 1;
    }
    line[used] = '\0';
}

/* Enough of a key or a string to recognise it by. */
typedef struct Excerpt {
    char text[64];
} Excerpt;

static Excerpt excerpt_of(const char *text, size_t length) {
    Excerpt excerpt;
    copy_readably(excerpt.text, sizeof excerpt.text, text, length);
    return excerpt;
}

static bool is_word(const char *key) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return *key && !(*key >= '0' && *key <= '9') && !key[strspn(key, letters)];
}

#define PATH_SIZE 256

/* Fills `path` from its end, and gives the start. A long path loses its first steps. */
static const char *format_path(char path[PATH_SIZE], const Place *place) {
    char *start = path + PATH_SIZE - 1;
    *start = '\0';
    for (; place->parent; place = place->parent) {
        char step[sizeof(Excerpt) + sizeof "[\"\"]"];
        if (place->key) {
            Excerpt key = excerpt_of(place->key, strlen(place->key));
            snprintf(step, sizeof step, is_word(place->key) ? ".%s" : "[\"%s\"]", key.text);
        } else {
            snprintf(step, sizeof step, "[%zu]", place->index);
        }
        size_t length = strlen(step);
        if (length + 3 > (size_t)(start - path)) {
            return memset(start + (*start == '.') - 3, '.', 3);
        }
        start = memcpy(start - length, step, length);
    }
    return start + (*start == '.');
}

/* Fails the call with REF_ERROR_ARGUMENT and the message "path: reason". Gives false. */
__attribute__((__cold__))
REF__PRINTF(2) static bool refuse(const Place *place, const char *format, ...) {
    RefJsonError *error = place->call->error;
    if (error) {
        char path[PATH_SIZE];
        char text[2 * sizeof error->message];
        int used = sprintf(text, "%s%s", format_path(path, place), place->parent ? ": " : "");
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text + used, sizeof text - (size_t)used, format, arguments);
        va_end(arguments);
        copy_readably(error->message, sizeof error->message, text, strlen(text));
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}

static bool out_of_memory(const Place *place) {
    refuse(place, "out of memory");
    return ref__fail(REF_ERROR_MEMORY);
}

/* `verb` is what could not be done to the file, and `cause` an errno. */
static bool refuse_file(const Place *place, const char *verb, const char *path, int cause) {
    char name[PATH_SIZE];
    copy_readably(name, sizeof name, path, strlen(path));
    refuse(place, "cannot %s %s: %s", verb, name, strerror(cause));
    return ref__fail(cause == ENOMEM ? REF_ERROR_MEMORY : REF_ERROR_ARGUMENT);
}

/* Whether an array or an object may start here. */
static inline bool can_nest(const Place *place) {
    return place->depth < MAX_NESTING || refuse(place, "nesting over %d", MAX_NESTING);
}

/* A wrapper of a single object adds no nesting, and may wrap itself, so it has its own limit. */
static inline bool can_unwrap(const Place *place) {
    return place->call->unwrapped <= MAX_NESTING ||
           refuse(place, "wrappers nested over %d", MAX_NESTING);
}

/* The names that would have been accepted, for a message. It starts as `{0}`. */
typedef struct Choices {
    char text[160];
    bool full;
} Choices;

static void choices_add(Choices *choices, const char *name) {
    if (choices->full) {
        return;
    }
    size_t used = strlen(choices->text);
    choices->full = used + strlen(name) + sizeof ", \"\", ..." > sizeof choices->text;
    snprintf(choices->text + used, sizeof choices->text - used, choices->full ? "%s%s" : "%s\"%s\"",
             used ? ", " : "", choices->full ? "..." : name);
}
