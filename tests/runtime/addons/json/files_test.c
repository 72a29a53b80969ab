/* Reading and replacing files, in the current folder, which starts empty. */
#define _DEFAULT_SOURCE

#include "ref_json.h"

#include <dirent.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

static RefJsonError error;

static bool save(int64_t number, const char *path) {
    return ref_json_write_file(REF(ref_integer_create(number)), path, 0, &error);
}

static const char *contents(const char *path) {
    static char text[64];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static struct stat status(const char *path) {
    struct stat found;
    assert_int_equal(lstat(path, &found), 0);
    return found;
}

static int no_temporary_file_is_left(void **state) {
    (void)state;
    int found = 0;
    DIR *folder = opendir(".");
    for (const struct dirent *entry; (entry = readdir(folder));) {
        found += entry->d_name[0] == '.' && strlen(entry->d_name) > 2;
    }
    closedir(folder);
    return found;
}

static void a_file_is_replaced_whole(void **state) {
    (void)state;
    assert_true(save(123456, "whole.json"));
    FILE *reader = fopen("whole.json", "r");
    assert_true(save(7, "whole.json"));
    assert_string_equal(contents("whole.json"), "7\n");
    assert_int_equal(fgetc(reader), '1');
    fclose(reader);
}

static void an_unwritable_object_leaves_the_old_file(void **state) {
    (void)state;
    assert_true(save(1, "kept.json"));
    assert_false(ref_json_write_file(REF(ref_string_create("\xFF")), "kept.json", 0, NULL));
    assert_false(ref_json_write_file(REF(ref_string_create("\xFF")), "new.json", 0, NULL));
    assert_string_equal(contents("kept.json"), "1\n");
    assert_int_equal(access("new.json", F_OK), -1);
}

static void a_write_that_stops_halfway_leaves_the_old_file(void **state) {
    (void)state;
    struct rlimit usual;
    assert_true(save(1, "full.json"));
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    bool saved = save(123456789, "full.json");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_false(saved);
    assert_string_equal(error.message, "cannot write full.json: File too large");
    assert_string_equal(contents("full.json"), "1\n");
}

static void the_mode_is_kept_or_follows_the_umask(void **state) {
    (void)state;
    umask(027);
    assert_true(save(1, "mode.json"));
    assert_int_equal(status("mode.json").st_mode & 0777, 0640);
    assert_int_equal(chmod("mode.json", 0664), 0);
    assert_true(save(2, "mode.json"));
    assert_int_equal(status("mode.json").st_mode & 0777, 0664);
    assert_int_equal(chmod("mode.json", 0444), 0);
    assert_int_equal(save(3, "mode.json"), access("mode.json", W_OK) == 0); /* root may */
}

static void a_symbolic_link_stays_one(void **state) {
    (void)state;
    assert_int_equal(mkdir("far", 0777), 0);
    assert_int_equal(symlink("far/target.json", "link.json"), 0);
    assert_false(save(1, "link.json"));
    assert_true(save(1, "far/target.json") && save(2, "link.json"));
    assert_true(S_ISLNK(status("link.json").st_mode));
    assert_string_equal(contents("far/target.json"), "2\n");
}

static void the_longest_name_works(void **state) {
    (void)state;
    char name[256] = {0};
    memset(name, 'n', sizeof name - 1);
    assert_true(save(1, name));
    assert_string_equal(contents(name), "1\n");
}

static void other_kinds_of_file_are_left_alone(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0666), 0);
    assert_false(save(1, "pipe"));
    assert_string_equal(error.message, "cannot write pipe: it is not a regular file");
    assert_true(S_ISFIFO(status("pipe").st_mode));
    assert_false(save(1, "."));
    assert_false(save(1, ""));
}

static void the_message_names_the_file_and_the_cause(void **state) {
    (void)state;
    assert_false(save(1, "gone/a.json"));
    assert_string_equal(error.message, "cannot write gone/a.json: No such file or directory");
    assert_null(ref_json_read_file(NULL, "a\n%s.json", 0, &error));
    assert_string_equal(error.message, "cannot read a\\n%s.json: No such file or directory");
    assert_null(ref_json_read_file(NULL, ".", 0, &error));
    assert_string_equal(error.message, "cannot read .: Is a directory");
    assert_int_equal(ref_last_error(), REF_ERROR_ARGUMENT);
}

static void a_huge_binary_file_is_refused_at_its_start(void **state) {
    (void)state;
    assert_true(save(1, "huge.json"));
    assert_int_equal(truncate("huge.json", INT32_MAX), 0); /* a hole, which takes no room */
    assert_null(ref_json_read_file(NULL, "huge.json", 0, &error));
    assert_int_equal(unlink("huge.json"), 0);
    assert_string_equal(error.message,
                        "line 2, column 1: a NUL byte, so this is not JSON in UTF-8");
}

#define FILE_TEST(test) cmocka_unit_test_teardown(test, no_temporary_file_is_left)

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(a_file_is_replaced_whole),
        FILE_TEST(an_unwritable_object_leaves_the_old_file),
        FILE_TEST(a_write_that_stops_halfway_leaves_the_old_file),
        FILE_TEST(the_mode_is_kept_or_follows_the_umask),
        FILE_TEST(a_symbolic_link_stays_one),
        FILE_TEST(the_longest_name_works),
        FILE_TEST(other_kinds_of_file_are_left_alone),
        FILE_TEST(the_message_names_the_file_and_the_cause),
        FILE_TEST(a_huge_binary_file_is_refused_at_its_start),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ref_shutdown();
    return failures;
}
