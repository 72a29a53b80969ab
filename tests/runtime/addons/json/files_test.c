/* Reading and replacing files, in the current folder, which starts empty. */
#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64
#define _TIME_BITS 64 /* NOLINT(bugprone-reserved-identifier) */

#include "ref_json.h"

#include <dirent.h>
#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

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

#ifdef __linux__
/* What has been synced: `f` for a file and `d` for a folder, in capitals once the save is seen. */
static char synced[8];

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int fsync(int file) {
    struct stat found;
    size_t count = strlen(synced);
    if (count < sizeof synced - 1 && fstat(file, &found) == 0) {
        synced[count] = (access("synced.json", F_OK) == 0 ? "FD" : "fd")[S_ISDIR(found.st_mode)];
    }
    return 0;
}

static void the_file_is_synced_before_it_is_renamed_and_its_folder_after(void **state) {
    (void)state;
    memset(synced, 0, sizeof synced);
    assert_true(save(1, "synced.json"));
    assert_string_equal(synced, "fD");
}
#endif

static void a_file_from_after_2038_is_replaced(void **state) {
    (void)state;
    struct utimbuf times = {(time_t)INT64_C(2200000000), (time_t)INT64_C(2200000000)};
    assert_true(save(1, "late.json"));
    assert_int_equal(utime("late.json", &times), 0);
    assert_true(save(2, "late.json"));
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
    assert_int_equal(chmod("mode.json", 06774), 0);
    assert_true(save(2, "mode.json"));
    assert_int_equal(status("mode.json").st_mode & 07777, 06774);
    assert_int_equal(chmod("mode.json", 0444), 0);
    assert_int_equal(save(3, "mode.json"), access("mode.json", W_OK) == 0); /* root may */
}

static void a_symbolic_link_stays_one(void **state) {
    (void)state;
    assert_int_equal(mkdir("far", 0777), 0);
    assert_int_equal(symlink("far/target.json", "link.json"), 0);
    assert_true(save(1, "link.json") && save(2, "link.json"));
    assert_true(S_ISLNK(status("link.json").st_mode));
    assert_string_equal(contents("far/target.json"), "2\n");
}

static void links_lead_through_each_other_but_not_round_in_a_ring(void **state) {
    (void)state;
    assert_int_equal(mkdir("near", 0777), 0);
    assert_int_equal(symlink("near/second", "first") | symlink("../last", "near/second"), 0);
    assert_true(save(1, "first"));
    assert_string_equal(contents("last"), "1\n");
    assert_int_equal(symlink("ring", "ring") | symlink("gone/a.json", "astray"), 0);
    assert_false(save(1, "ring") || save(1, "astray"));
    assert_true(S_ISLNK(status("ring").st_mode) && S_ISLNK(status("astray").st_mode));
}

#ifdef __linux__
#define ACL_OF_FILE "system.posix_acl_access"

/* Linux's stored form: the owner and user 4242 may read and write, and nobody else anything. */
static const unsigned char shared_acl[] = {
    2, 0,   0,   0,   1,   0,   6,  0, 255, 255, 255, 255, 2,   0,   6,
    0, 146, 16,  0,   0,   4,   0,  0, 0,   255, 255, 255, 255, 16,  0,
    6, 0,   255, 255, 255, 255, 32, 0, 0,   0,   255, 255, 255, 255,
};

static void share(const char *path, const char *attribute) {
    if (setxattr(path, attribute, shared_acl, sizeof shared_acl, 0) != 0) {
        assert_int_equal(errno, ENOTSUP);
        skip();
    }
}

static void an_acl_is_kept(void **state) {
    (void)state;
    assert_true(save(1, "acl.json"));
    share("acl.json", ACL_OF_FILE);
    assert_true(save(2, "acl.json"));
    unsigned char kept[64];
    assert_int_equal(getxattr("acl.json", ACL_OF_FILE, kept, sizeof kept), sizeof shared_acl);
    assert_memory_equal(kept, shared_acl, sizeof shared_acl);
}

static void only_a_new_file_takes_its_folders_acl(void **state) {
    (void)state;
    assert_int_equal(mkdir("team", 0777), 0);
    assert_true(save(1, "team/private.json"));
    share("team", "system.posix_acl_default");
    assert_true(save(2, "team/private.json") && save(2, "team/new.json"));
    assert_int_equal(getxattr("team/private.json", ACL_OF_FILE, NULL, 0), -1);
    assert_int_equal(getxattr("team/new.json", ACL_OF_FILE, NULL, 0), sizeof shared_acl);
}
#endif

static void a_file_of_any_size_is_read_whole(void **state) {
    (void)state;
    const int sizes[] = {1, 4095, 4096, 4097, 8192, 100000};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        FILE *file = fopen("padded.json", "wb");
        fprintf(file, "%*d", sizes[i], 7);
        fclose(file);
        Ref *read = ref_json_read_file(NULL, "padded.json", 0, &error);
        assert_true(ref_equal(read, REF(ref_integer_create(7))));
    }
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
#ifdef __linux__
        FILE_TEST(the_file_is_synced_before_it_is_renamed_and_its_folder_after),
#endif
        FILE_TEST(a_file_from_after_2038_is_replaced),
        FILE_TEST(an_unwritable_object_leaves_the_old_file),
        FILE_TEST(a_write_that_stops_halfway_leaves_the_old_file),
        FILE_TEST(the_mode_is_kept_or_follows_the_umask),
        FILE_TEST(a_symbolic_link_stays_one),
        FILE_TEST(links_lead_through_each_other_but_not_round_in_a_ring),
#ifdef __linux__
        FILE_TEST(an_acl_is_kept),
        FILE_TEST(only_a_new_file_takes_its_folders_acl),
#endif
        FILE_TEST(a_file_of_any_size_is_read_whole),
        FILE_TEST(the_longest_name_works),
        FILE_TEST(other_kinds_of_file_are_left_alone),
        FILE_TEST(the_message_names_the_file_and_the_cause),
        FILE_TEST(a_huge_binary_file_is_refused_at_its_start),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ref_shutdown();
    return failures;
}
