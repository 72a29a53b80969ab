/* Windows' own threads and headers. */
#include "mixed.h"
#include "ref_json.h"
#include "ref_values.h"

#ifdef _WIN32
#if defined(_WINDOWS_) || defined(near)
#error "A public header includes windows.h, whose macros take users' names."
#endif

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "checks.h"

static void run_threads(LPTHREAD_START_ROUTINE work, void *argument) {
    HANDLE threads[4];
    for (size_t i = 0; i < 4; i++) {
        assert_non_null(threads[i] = CreateThread(NULL, 0, work, argument, 0, NULL));
    }
    for (size_t i = 0; i < 4; i++) {
        DWORD status;
        WaitForSingleObject(threads[i], INFINITE);
        assert_true(GetExitCodeThread(threads[i], &status) && status == 0);
        CloseHandle(threads[i]);
    }
}

static void count_death(Ref *object, void *deaths) {
    (void)object;
    node_create("made while the thread ends");
    InterlockedIncrement(deaths);
}

static DWORD WINAPI leave_pools_open(void *deaths) {
    ref_watch(node_create("below"), count_death, deaths);
    ref_pool_push("open");
    ref_watch(node_create("above"), count_death, deaths);
    ExitThread(ref_pool_count(ref_pool_current()) != 1);
}

static void a_native_thread_drains_its_pools(void **state) {
    (void)state;
    LONG deaths = 0;
    run_threads(leave_pools_open, &deaths);
    assert_int_equal(deaths, 8);
    ref_shutdown();
    assert_true(ref_use_allocator(NULL, NULL)); /* which it refuses if anything is left */
}

static DWORD WINAPI convert_numbers(void *unused) {
    (void)unused;
    for (int i = 0; i < 2000; i++) {
        double number;
        if (!ref_string_to_double(ref_string_create_format("%.2f", i + 0.25), &number) ||
            number != i + 0.25) {
            return 1;
        }
    }
    return 0;
}

static void threads_convert_numbers_together_under_a_decimal_comma(void **state) {
    (void)state;
    assert_non_null(setlocale(LC_ALL, "German_Germany.1252"));
    run_threads(convert_numbers, NULL);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

static void a_json_file_is_replaced_and_has_no_carriage_returns(void **state) {
    (void)state;
    Node *node = node_create("first");
    assert_true(ref_json_write_file(REF(node), ".\\node.json", 0, NULL));
    node_set_name(node, "second");
    assert_true(ref_json_write_file(REF(node), "node.json", REF_JSON_PRETTY, NULL));
    assert_true(ref_equal(node, ref_json_read_file(node_class(), "node.json", 0, NULL)));
    char text[1024] = "";
    FILE *file = fopen("node.json", "rb");
    assert_true(fread(text, 1, sizeof text - 1, file) && strchr(text, '\n') && !strchr(text, '\r'));
    assert_false(ref_json_write_file(REF(node), "missing\\node.json", 0, NULL));
    fclose(file);
}

static void fail_the_program(Ref *object, void *context) {
    (void)object;
    (void)context;
    TerminateProcess(GetCurrentProcess(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_native_thread_drains_its_pools),
        cmocka_unit_test(threads_convert_numbers_together_under_a_decimal_comma),
        cmocka_unit_test(a_json_file_is_replaced_and_has_no_carriage_returns),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    ref_watch(node_create("nothing runs at process exit"), fail_the_program, NULL);
    return failed;
}
#endif
