/*
 * Plays random edits and steps on a history, and holds it to pictures and clones that were taken at
 * each step. Followers join at random, and an observer's notices are compared with the pictures.
 *
 *   model play FIRST_SEED SEEDS TURNS [clones]
 *   model starve FIRST_SEED SEEDS TURNS        fails each allocation of each game in turn
 */
#include "edits.h"
#include "ref_history.h"

#define MOST_STEPS 1000
#define FOLLOWERS 3
#define MOST_NOTICES 100000

/* An allocator that can fail, outside the model's own work. */

static struct {
    size_t bytes;
    size_t until_failure; /* 0 for never */
    size_t failures;      /* how many fail from then on */
    bool is_paused;
    bool has_failed;
} heap;

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    if (new_size && !heap.is_paused && heap.until_failure && !--heap.until_failure) {
        heap.until_failure = --heap.failures != 0;
        heap.has_failed = true;
        return NULL;
    }
    heap.bytes += new_size - (block ? old_size : 0);
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

/* Whether the call succeeded. Only a lack of memory excuses it. */
static bool attempt(bool succeeded) {
    CHECK(succeeded || (heap.has_failed && ref_last_error() == REF_ERROR_MEMORY));
    return succeeded;
}

/* What the history should be like */

typedef struct Moment {
    Picture picture;
    Ref *clone; /* or NULL */
    uint64_t version;
} Moment;

typedef struct Follower {
    bool is_streaming;
    RefHistory *history;
    char *text; /* lines that it has not had yet */
    size_t size;
} Follower;

typedef struct Notice {
    RefChange change;
    Ref *object;
    const RefField *field;
} Notice;

static Ref *root;
static RefHistory *history;
static Moment moments[MOST_STEPS];
static size_t first, now, last, limit;
static bool keeps_clones;
static Follower followers[FOLLOWERS];
static Notice notices[MOST_NOTICES];
static size_t notice_count;
static size_t totals[3]; /* of the notices of all games */

static void moment_free(Moment *moment) {
    heap.is_paused = true;
    picture_free(&moment->picture);
    ref_release_cyclic(moment->clone);
    moment->clone = NULL;
    heap.is_paused = false;
}

static void moment_take(void) {
    moment_free(&moments[now]);
    moments[now].picture = picture_of(root);
    moments[now].version = ref_history_version(history);
    moments[now].clone = keeps_clones ? ref__new_clone(root) : NULL;
    CHECK(moments[now].clone || !keeps_clones);
}

static bool is_at(const Moment *moment) {
    Picture picture = picture_of(root);
    bool matches = pictures_match(&picture, &moment->picture);
    picture_free(&picture);
    return matches;
}

static void check_steps(void) {
    first = now - first > limit ? now - limit : first;
    CHECK(is_at(&moments[now]));
    CHECK(!keeps_clones || ref_equal(root, moments[now].clone));
    CHECK(ref_history_version(history) == moments[now].version);
    CHECK(ref_history_undo_count(history) == now - first);
    CHECK(ref_history_redo_count(history) == last - now);
}

/* Notices */

static void observe(RefChange change, Ref *object, const RefField *field, void *context) {
    (void)context;
    CHECK(notice_count < MOST_NOTICES);
    notices[notice_count++] = (Notice){change, object, field};
    totals[change]++;
}

static size_t times_told(RefChange change, const Ref *object, const RefField *field) {
    size_t count = 0;
    for (const Notice *each = notices; each < notices + notice_count; each++) {
        count += each->change == change && each->object == object && each->field == field;
    }
    return count;
}

/* A picture cannot see a weak link change between two targets that are outside the graph. */
static void check_notices(const Picture *before, const Picture *after) {
    size_t expected = 0;
    for (size_t side = 0; side < 2; side++) {
        const Picture *own = side ? before : after;
        for (size_t i = 0; i < own->object_count; i++) {
            bool has_crossed = !picture_has(side ? after : before, own->objects[i]);
            CHECK(times_told(side ? REF_CHANGE_LEFT : REF_CHANGE_ENTERED, own->objects[i], NULL) ==
                  has_crossed);
            expected += has_crossed;
        }
    }
    const FieldPicture *old = before->fields;
    for (const FieldPicture *each = after->fields; each < after->fields + after->field_count;
         each++) {
        if (each == after->fields || each->object != each[-1].object) {
            for (old = before->fields;
                 old < before->fields + before->field_count && old->object != each->object;) {
                old++;
            }
        }
        if (old < before->fields + before->field_count) {
            size_t told = times_told(REF_CHANGE_FIELD, each->object, each->field);
            CHECK(told == (old->hash != each->hash) ||
                  (told == 1 && each->field->item->kind == REF__WEAK));
            expected += told;
            old++;
        }
    }
    CHECK(notice_count == expected);
}

/* Followers */

static void receive(const char *line, size_t size, void *context) {
    Follower *follower = context;
    CHECK(strlen(line) == size && strchr(line, '\n') == line + size - 1);
    follower->text = realloc(follower->text, follower->size + size);
    memcpy(follower->text + follower->size, line, size);
    follower->size += size;
}

static void follower_leave(Follower *follower) {
    heap.is_paused = true;
    CHECK(ref_history_unstream(history, receive, follower) == follower->is_streaming);
    ref_release(follower->history);
    free(follower->text);
    *follower = (Follower){0};
    heap.is_paused = false;
}

static uint64_t shape_of(const RefHistory *other) {
    Picture picture = picture_of(ref_history_root(other));
    uint64_t shape = picture.shape;
    picture_free(&picture);
    return shape;
}

/* A line that fails for lack of memory changes nothing, and can be given again. */
static void follower_apply(Follower *follower, const char *line, size_t size) {
    RefJsonError error;
    Picture before = picture_of(ref_history_root(follower->history));
    if (!ref_history_apply(follower->history, line, size, &error)) {
        CHECK(heap.has_failed || !fprintf(stderr, "%s\n%.*s", error.message, (int)size, line));
        Picture after = picture_of(ref_history_root(follower->history));
        CHECK(ref_last_error() == REF_ERROR_MEMORY && pictures_match(&before, &after));
        picture_free(&after);
        heap.is_paused = true;
        CHECK(ref_history_apply(follower->history, line, size, NULL));
        heap.is_paused = false;
    }
    picture_free(&before);
}

static void follower_catch_up(Follower *follower) {
    if (!follower->history) {
        RefJsonError error;
        follower->history = ref_retain(
            ref_history_load(ref_class_of(root), follower->text, follower->size, &error));
        CHECK(follower->history || heap.has_failed || !fprintf(stderr, "%s\n", error.message));
        if (!attempt(follower->history)) {
            return;
        }
        follower->size = 0;
    }
    for (size_t done = 0, size; done < follower->size; done += size) {
        const char *line = follower->text + done;
        size = (size_t)((char *)memchr(line, '\n', follower->size - done) - line) + 1;
        follower_apply(follower, line, size);
    }
    follower->size = 0;
    CHECK(shape_of(follower->history) == moments[now].picture.shape);
}

/* Moves */

static void edit(void) {
    for (size_t count = 1 + pick(pick(12) + 1); count; count--) {
        edit_something(&moments[now].picture);
    }
    ref_pool_clear(ref_pool_current());
}

/* Returns whether the history has kept its steps. It starts afresh once there is memory for that.
 */
static bool settle(bool (*end_step)(RefHistory *)) {
    if (attempt(end_step(history))) {
        return true;
    }
    while (!attempt(end_step(history))) {
    }
    first = last = now;
    moment_take();
    return false;
}

static bool commit(RefHistory *self) {
    return ref_history_commit(self, "a label that is too long to be stored inline");
}

static void make_step(bool amends) {
    Picture before = picture_of(root);
    edit();
    notice_count = 0;
    if (settle(amends ? ref_history_amend : commit) &&
        ref_history_version(history) != moments[now].version) {
        last = now += !amends || now == first;
        for (size_t i = 0; i < now; i++) {
            CHECK(moments[i].version != ref_history_version(history));
        }
        moment_take();
        check_notices(&before, &moments[now].picture);
    }
    picture_free(&before);
}

static void revert(void) {
    edit();
    CHECK(is_at(&moments[now]) || (!ref_history_undo(history) && !ref_history_redo(history)));
    notice_count = 0;
    if (!attempt(ref_history_revert(history))) {
        heap.is_paused = true;
        bool is_reverted = ref_history_revert(history);
        heap.is_paused = false;
        CHECK(is_reverted || !settle(commit));
    }
    CHECK(!notice_count);
}

static void move(bool undoes) {
    size_t was = now;
    notice_count = 0;
    bool has_moved = undoes ? ref_history_undo(history) : ref_history_redo(history);
    if (now == (undoes ? first : last)) {
        CHECK(!has_moved && !notice_count);
        return;
    }
    now = !attempt(has_moved) ? now : undoes ? now - 1 : now + 1;
    CHECK(is_at(&moments[now]));
    if (settle(commit)) {
        check_notices(&moments[was].picture, &moments[now].picture);
    }
}

static void take_turn(void) {
    Follower *follower = &followers[pick(FOLLOWERS)];
    size_t choice = pick(20);
    if (choice < 11) {
        make_step(choice > 7);
    } else if (choice == 11) {
        revert();
    } else if (choice < 18) {
        for (size_t count = 1 + pick(4); count; count--) {
            move(choice < 15);
            check_steps();
        }
    } else if (choice == 18) {
        ref_history_set_limit(history, limit = pick(4) ? 2 + pick(30) : pick(2));
    } else {
        follower_leave(follower);
    }
    if (!follower->is_streaming) {
        follower->is_streaming = attempt(ref_history_stream(history, receive, follower));
    }
    check_steps();
    if (follower->is_streaming && pick(3)) {
        follower_catch_up(follower);
        heap.is_paused = true;
        ref_pool_clear(ref_pool_current());
        heap.is_paused = false;
    }
}

static void play(unsigned seed, size_t turns) {
    edits_begin(seed);
    heap.is_paused = true;
    root = REF(ref_array_new());
    for (int i = 0; i < 4; i++) {
        ref_array_append(ref_array_cast(root), pick_object(NULL));
    }
    heap.is_paused = false;
    while (!attempt((history = ref_history_new(root))) ||
           !attempt(ref_history_observe(history, observe, NULL))) {
        ref_release(history);
    }
    first = now = last = 0;
    limit = SIZE_MAX;
    moment_take();
    for (size_t turn = 0; turn < turns; turn++) {
        take_turn();
    }

    heap.until_failure = 0;
    for (size_t i = 0; i < FOLLOWERS; i++) {
        if (followers[i].is_streaming) {
            follower_catch_up(&followers[i]);
        }
        follower_leave(&followers[i]);
    }
    for (size_t i = 0; i <= turns; i++) {
        moment_free(&moments[i]);
    }
    ref_release(root);
    ref_release(history);
    edits_end();
    ref_shutdown();
    CHECK(!heap.bytes);
}

int main(int argc, char **argv) {
    CHECK(argc >= 5);
    bool starves = strcmp(argv[1], "starve") == 0;
    unsigned seed = (unsigned)strtoul(argv[2], NULL, 10);
    size_t turns = strtoul(argv[4], NULL, 10);
    keeps_clones = argc > 5;
    CHECK(turns < MOST_STEPS && ref_use_allocator(reallocate, NULL));
    size_t games = 0;
    for (size_t count = strtoul(argv[3], NULL, 10); count; count--, seed++) {
        size_t nth = 0;
        do {
            heap.has_failed = false;
            heap.until_failure = nth += starves;
            heap.failures = nth % 3 ? 1 : 5;
            play(seed, turns);
            games++;
        } while (heap.has_failed);
    }
    printf("%lu games, %lu fields, %lu entered, %lu left\n", (unsigned long)games,
           (unsigned long)totals[REF_CHANGE_FIELD], (unsigned long)totals[REF_CHANGE_ENTERED],
           (unsigned long)totals[REF_CHANGE_LEFT]);
}
