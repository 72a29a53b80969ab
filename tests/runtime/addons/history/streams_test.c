/* Lines that must be refused, hooks in a follower, and the size of lines. */
#define _POSIX_C_SOURCE 200809L

#include "history_testing.h"
#include "picture.h"
#include "sealing.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static RefJsonError error;

/* A whole line from the middle of one. Apostrophes stand for quotes. */
static const char *line_of(int sequence, const char *middle) {
    static char line[2000];
    size_t size = (size_t)snprintf(line, sizeof line - SEAL_SIZE, "{'history':1,'seq':%d,%s",
                                   sequence, middle);
    for (char *quote; (quote = strchr(line, '\''));) {
        *quote = '"';
    }
    seal(line, size);
    return line;
}

static RefHistory *load(const char *text) {
    return ref_history_load(shape_class(), text, strlen(text), &error);
}

static bool apply(RefHistory *history, const char *text) {
    return ref_history_apply(history, text, strlen(text), &error);
}

static RefHistory *small_follower(void) {
    return load(line_of(
        1, "'root':1,'new':[[5,'Ink',{'name':'red'}],[4,'Note',{'number':1}],"
           "[3,'Shape',{'name':'b','note':4,'ink':5}],[2,'Shape',{'name':'a','children':[3]}],"
           "[1,'Group',{'name':'root','children':[2],'selection':[2],'tags':['t']}]]"));
}

typedef struct Refusal {
    const char *name; /* the end of the message */
    const char *middle;
} Refusal;

static const Refusal refusals[] = {
    {"no object had the id 9", "'set':[[1,'x',5.0],[9,'x',1.0]]"},
    {"Group has no field \"cache\"", "'set':[[1,'cache',1]]"},
    {"Group.x: it is changed twice", "'set':[[1,'x',1.0],[1,'x',2.0]]"},
    {"Note.none: it is changed twice", "'set':[[4,'text','a'],[4,'none',null]]"},
    {"Group.x: the number does not fit float", "'set':[[1,'x',1e300]]"},
    {"\"pink\" is not a value of Blend", "'set':[[1,'blend','pink']]"},
    {"a member of Paint is missing", "'set':[[1,'paint',{'is_on':true}]]"},
    {"expected pairs of hexadecimal digits", "'set':[[1,'data','abc']]"},
    {"cannot hold \\u0000", "'set':[[1,'words',[[0,0,'\\u0000']]]]"},
    {"the position 2 is out of order or past the end", "'set':[[1,'numbers',[[2,1]]]]"},
    {"the position 0 is out of order or past the end", "'set':[[1,'numbers',[[1,1],[0,1]]]]"},
    {"an array cannot change its length", "'set':[[1,'corners',[[0,1]]]]"},
    {"a key comes twice", "'set':[[1,'name','new'],[1,'tags',[[1,0,'t']]]]"},
    {"expected Shape, not Ink", "'set':[[1,'next',5]]"},
    {"expected an object, not null", "'set':[[1,'selection',[[0,0,null]]]]"},
    {"an immutable object cannot change", "'set':[[5,'name','blue']]"},
    {"two holders", "'set':[[1,'children',[[0,0,3]]]]"},
    {"would have two holders", "'set':[[1,'children',[[0,0,2]]]]"},
    {"an object would have two holders",
     "'new':[[6,'Shape',{'name':'c','children':[3]}]],'set':[[1,'next',6]]"},
    {"its own ancestor", "'set':[[1,'children',[[0,1]]],[3,'children',[[0,0,2]]]]"},
    {"would be its own ancestor",
     "'new':[[6,'Shape',{'name':'c','children':[6]}]],'set':[[1,'next',6]]"},
    {"the id 2 is taken", "'new':[[2,'Shape',{'name':'c'}]]"},
    {"this program has no class \"Ghost\"", "'new':[[6,'Ghost',{}]]"},
    {"Probe is neither tracked nor immutable", "'new':[[6,'Probe',{}]]"},
    {"Shape.name: it is missing",
     "'new':[[6,'Shape',{'name':'c','next':7}],[7,'Shape',{'next':6}]]"},
    {"a union has only one case", "'new':[[6,'Note',{'text':'a','number':1}]]"},
    {"the immutable object 6 must come earlier", "'new':[[6,'Ink',{'name':'c','base':6}]]"},
    {"the root cannot become a Shape", "'root':1,'new':[[1,'Shape',{'name':'c'}]]"},
    {"the root is missing", "'root':1"},
};

static void assert_unchanged_by(RefHistory *history, const char *line, RefError cause,
                                const char *reason) {
    assert_non_null(probe_class()); /* a line names it, so the linker must keep it */
    Picture before = picture_of(ref_history_root(history));
    uint64_t version = ref_history_version(history);
    assert_true(ref_history_observe(history, note_change, NULL));
    assert_fails(apply(history, line), cause);
    assert_true(ref_history_unobserve(history, note_change, NULL));
    if (strncmp(error.message, "line 1: ", 8) != 0 || !strstr(error.message, reason)) {
        fail_msg("%s", error.message);
    }
    Picture after = picture_of(ref_history_root(history));
    assert_true(pictures_match(&before, &after) && ref_history_version(history) == version);
    assert_notes("");
    picture_free(&before);
    picture_free(&after);
}

TEST_EACH(a_wrong_line_changes_nothing, refusals) {
    const Refusal *refusal = test_case;
    RefHistory *history = small_follower();
    assert_unchanged_by(history, line_of(2, refusal->middle), REF_ERROR_ARGUMENT, refusal->name);
    assert_true(apply(
        history, line_of(2, "'new':[[6,'Shape',{'name':'c'}]],'set':[[3,'children',[[0,0,6]]]]")));
    assert_string_equal(error.message, "");
}

TEST(a_line_must_be_next_whole_and_undamaged) {
    RefHistory *history = small_follower();
    assert_unchanged_by(history, line_of(3, "'set':[[1,'x',1.0]]"), REF_ERROR_ARGUMENT,
                        "number 2 is next");
    assert_unchanged_by(history, line_of(1, "'set':[[1,'x',1.0]]"), REF_ERROR_ARGUMENT,
                        "number 2 is next");
    assert_unchanged_by(history, "{\"history\":2}\n", REF_ERROR_ARGUMENT, "version 2");
    char *line = (char *)line_of(2, "'set':[[1,'x',1.0]]");
    for (size_t i = 0; line[i]; i++) {
        line[i] ^= 4;
        assert_unchanged_by(history, line, REF_ERROR_ARGUMENT, "");
        line[i] ^= 4;
    }
    assert_null(load(line));
    assert_string_equal(error.message,
                        "line 1: a stream starts with a line that has the whole graph");
    assert_refused(load(""));
    assert_refused(load(line_of(1, "'root':1,'new':[[1,'RefNull',{}]]")));
    assert_string_equal(error.message, "line 1: expected Shape, not RefNull");
}

TEST(the_lines_before_a_wrong_one_stay) {
    RefHistory *history = small_follower();
    RefString *text = ref_string_create(line_of(2, "'set':[[1,'x',1.0]]"));
    assert_true(ref_string_append(text, line_of(2, "'set':[[1,'x',2.0]]")));
    assert_refused(apply(history, ref_string_get_value(text)));
    assert_memory_equal(error.message, "line 2: ", 8);
    assert_true(shape_get_x(shape_cast(ref_history_root(history))) == 1);
}

TEST(a_follower_with_edits_of_its_own_takes_no_line) {
    RefHistory *history = small_follower();
    Shape *root = shape_cast(ref_history_root(history));
    shape_set_x(root, 9);
    assert_unchanged_by(history, line_of(2, "'set':[[1,'x',1.0]]"), REF_ERROR_ARGUMENT,
                        "edits of its own");
    assert_refused(ref_history_stream(history, keep_line, NULL));
    assert_true(ref_history_revert(history) && apply(history, line_of(2, "'set':[[1,'x',1.0]]")));
    assert_int_equal(ref_history_undo_count(history), 0);
    shape_set_x(root, 9);
    commit(history);
    assert_unchanged_by(history, line_of(3, "'set':[[1,'x',2.0]]"), REF_ERROR_ARGUMENT,
                        "edits of its own");
}

TEST(a_recovered_history_goes_on_in_the_same_text_and_a_follower_passes_lines_on) {
    RefString *log = ref_string_create("");
    RefString *relayed = ref_string_create("");
    RefHistory *history = small_follower();
    assert_true(ref_history_stream(history, keep_line, log));
    RefHistory *recovered = load(ref_string_get_value(log));
    RefHistory *relay = load(ref_string_get_value(log));
    size_t so_far = ref_string_get_value_length(log);
    assert_true(ref_history_stream(relay, keep_line, relayed) &&
                ref_history_stream(recovered, keep_line, log));
    add_shape(ref_history_root(recovered), "added");
    commit(recovered);

    Ref *root = ref_history_root(relay);
    assert_true(apply(relay, ref_string_get_value(log) + so_far));
    assert_ptr_equal(ref_history_root(relay), root);
    assert_alike(root, ref_history_root(recovered));
    assert_alike(root, ref_history_root(load(ref_string_get_value(relayed))));
}

TEST(a_whole_graph_replaces_the_holder_of_the_root) {
    const char *whole = "'root':1,'new':[[2,'Shape',{'name':'up','children':[1]}],"
                        "[1,'Shape',{'name':'root','next':2}]]";
    const char *wrong = "'root':1,'new':[[2,'Shape',{'name':'up','children':[1,1]}],"
                        "[1,'Shape',{'name':'root','next':2}]]";
    RefHistory *history = load(line_of(1, whole));
    Shape *root = shape_cast(ref_history_root(history));
    assert_unchanged_by(history, line_of(2, wrong), REF_ERROR_ARGUMENT, "two holders");
    assert_true(apply(history, line_of(2, whole)));
    assert_ptr_equal(shape_get_parent(root), shape_get_next(root));
}

TEST(a_stream_of_an_older_schema_loads_by_its_aliases) {
    RefHistory *history =
        load(line_of(1, "'root':1,'new':[[2,'Figure',{'name':'a','parent':1}],"
                        "[1,'Figure',{'left':2,'blend':'plus','name':'root','children':[2]}]]"));
    Shape *expected = shape_create("root");
    shape_set_x(add_shape(expected, "a"), 3);
    shape_set_x(expected, 2);
    assert_true(apply(history, line_of(2, "'set':[[2,'left',3.0],[2,'parent',null]]")));
    assert_alike(ref_history_root(history), expected);
}

static Group *edited_by_hook;

static bool note_load(Group *group) {
    note("load:%s:%d", shape_get_name(group), shape_get_parent(group) != NULL);
    shape_set_cache(group, 1);
    return strcmp(shape_get_name(group), "refuses") != 0;
}

static bool edit_on_load(Group *group) {
    shape_children_clear(edited_by_hook ? edited_by_hook : group);
    return true;
}

TEST(hooks_run_children_first_once_the_links_are_in_place) {
    RefHistory *history = small_follower();
    Group *root = group_cast(ref_history_root(history));
    const char *middle =
        "'new':[[7,'Group',{'name':'inner','next':6}],[6,'Group',{'name':'outer','children':[7]}]],"
        "'set':[[1,'children',[[0,1,6]]]]";
    when_group_loads = edit_on_load;
    assert_unchanged_by(history, line_of(2, middle), REF_ERROR_HOOK, "a hook changed a field");
    edited_by_hook = root;
    assert_unchanged_by(history, line_of(2, middle), REF_ERROR_HOOK, "a hook changed a field");

    when_group_loads = note_load;
    assert_fails(
        apply(history,
              line_of(2, "'new':[[6,'Group',{'name':'refuses','next':6}]],'set':[[1,'next',6]]")),
        REF_ERROR_HOOK);
    assert_notes("load:refuses:0");
    assert_true(ref_history_observe(history, note_change, NULL) &&
                apply(history, line_of(2, middle)));
    assert_notes("load:inner:1 load:outer:1 +inner +outer root.children");
    when_group_loads = NULL;
}

static void measure_line(const char *line, size_t size, void *last) {
    (void)line;
    *(size_t *)last = size;
}

TEST(a_line_follows_the_change_in_a_long_container) {
    Group *root = group_create("root");
    for (int i = 0; i < 5000; i++) {
        char key[16];
        snprintf(key, sizeof key, "%d", i);
        assert_true(group_watched_append(root, add_shape(root, "child")) &&
                    group_numbers_append(root, i % 50 == 0) && group_scores_put(root, key, i));
    }
    RefHistory *history = ref_history_create(root);
    size_t size = 0;
    assert_true(ref_history_stream(history, measure_line, &size));

    assert_true(shape_children_append(root, shape_children_at(root, 0)));
    commit(history);
    assert_in_range(size, 1, 100);
    assert_true(group_numbers_insert(root, 7, 0) && group_numbers_set(root, 2000, 5) &&
                group_numbers_remove_at(root, 4900));
    commit(history);
    assert_in_range(size, 1, 150);
    assert_true(group_scores_remove(root, "7") && group_scores_put(root, "2000", 0) &&
                group_scores_put(root, "new", 1));
    commit(history);
    assert_in_range(size, 1, 150);
    assert_true(shape_children_remove_at(root, 4000) && shape_children_remove_at(root, 100));
    commit(history);
    assert_in_range(size, 1, 150);
    assert_true(ref_history_undo(history));
    assert_in_range(size, 1, 900);
}

/* A child streams to a file in small pieces, and is killed. */

static void write_in_pieces(const char *line, size_t size, void *file) {
    for (size_t done = 0; done < size; done += 7) {
        fwrite(line + done, 1, size - done < 7 ? size - done : 7, file);
        fflush(file);
    }
}

static void make_step(Shape *root, uint64_t number) {
    shape_set_serial(root, number);
    shape_set_target(root, add_shape(root, LONG_TEXT));
    if (number % 3 == 0) {
        shape_children_remove_at(root, 0);
    }
}

static void stream_until_killed(FILE *file, int ready) {
    Shape *root = shape_create("root");
    RefHistory *history = ref_history_create(root);
    alarm(60);
    if (!ref_history_stream(history, write_in_pieces, file) || write(ready, "", 1) != 1) {
        _exit(1);
    }
    for (uint64_t number = 1; number < 5000; number++) {
        make_step(root, number);
        ref_history_commit(history, NULL);
    }
    pause();
}

TEST(after_a_kill_every_whole_line_is_there) {
    static char text[4000000];
    for (long round = 0; round < 15; round++) {
        FILE *file = tmpfile();
        int ready[2];
        assert_int_equal(pipe(ready), 0);
        pid_t child = fork();
        assert_true(child >= 0);
        if (!child) {
            stream_until_killed(file, ready[1]);
        }
        close(ready[1]);
        assert_int_equal(read(ready[0], text, 1), 1);
        nanosleep(&(struct timespec){.tv_nsec = round * round * 37000}, NULL);
        assert_true(kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child);
        close(ready[0]);
        rewind(file);
        size_t size = fread(text, 1, sizeof text, file);
        fclose(file);

        Shape *expected = shape_create("root");
        uint64_t lines = 0;
        for (size_t i = 0; i < size; i++) {
            if (text[i] == '\n' && lines++) {
                make_step(expected, lines - 1);
            }
        }
        assert_alike(ref_history_root(ref_history_load(NULL, text, size, NULL)), expected);
        end_frame();
    }
}
