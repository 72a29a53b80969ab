/* Names and text that mean something else to C or to YAML. */
#include <assert.h>
#include <errno.h>
#include <time.h>
#ifdef __linux__
#include <sys/sysmacros.h>
#endif

#include "testing.h"

#include "awkward.h"

void server2d_handle_impl(Server2D *self, int32_t arg_arg_new, int32_t arg_this, int32_t arg_self,
                          int32_t arg_stdin, int32_t arg_object, int32_t arg_new) {
    note("%d: %d%d%d%d%d%d", http_server_get_class(as_http_server(self)), arg_arg_new, arg_this,
         arg_self, arg_stdin, arg_object, arg_new);
}

TEST(any_identifier_names_a_field_or_a_parameter) {
    HTTPServer *server =
        as_http_server(server2d_create(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
                                       18, "text", 19, 20, 21, 22, 23, 24, 25, true));
    int32_t (*const getters[])(const HTTPServer *) = {http_server_get_class,
                                                      http_server_get_int,
                                                      http_server_get_int_,
                                                      http_server_get_errno,
                                                      http_server_get_linux,
                                                      http_server_get_assert,
                                                      http_server_get_major,
                                                      http_server_get_self,
                                                      http_server_get_create,
                                                      http_server_get_clone,
                                                      http_server_get_on,
                                                      http_server_get_no,
                                                      http_server_get_null,
                                                      http_server_get_default,
                                                      http_server_get_ref,
                                                      http_server_get_size,
                                                      http_server_get_object,
                                                      http_server_get_value,
                                                      http_server_get_arg_self,
                                                      http_server_get_NULL,
                                                      http_server_get___x,
                                                      http_server_get_Nothing,
                                                      http_server_get_nothing_create,
                                                      http_server_get_ref__base,
                                                      http_server_get_size_t};
    HTTPServer *copy = http_server_clone(server);
    for (size_t i = 0; i < LENGTH(getters); i++) {
        assert_int_equal(getters[i](copy), i + 1);
    }
    assert_true(http_server_get_has_size(copy));
    assert_non_null(strstr(printed(copy), "  class: 1\n  int: 2\n  int_: 3\n  errno: 4\n"));
    http_server_handle(copy, 1, 2, 3, 4, 5, 6);
    assert_notes("1: 123456");
}

TEST(fields_with_like_names_stay_apart) {
    Twins *twins = twins_create();
    assert_true(twins_set_has_x(twins, "text") && twins_set_m_x(twins, nothing_create()));
    assert_true(twins_X_append(twins, 1) && twins_switch_put(twins, 1, 2));
    assert_true(!twins_has_x(twins) && twins_has_has_x(twins) && twins_has_m_x(twins));
}

TEST(a_struct_member_gets_an_underscore_only_if_it_needs_one) {
    Twins *twins = twins_create();
    twins_set_cell(twins, (Cell){.x = 1,
                                 .y = 2,
                                 .class_ = 3,
                                 .errno_ = 4,
                                 .linux_ = 5,
                                 .not_ = 6,
                                 .stdin_ = 7,
                                 .self = 8,
                                 .time = 9});
    assert_non_null(strstr(printed(twins), "{x: 1, y: 2, class: 3, errno: 4, linux: 5, not: 6, "
                                           "stdin: 7, self: 8, time: 9}"));
}

TEST(an_enum_value_is_any_text) {
    const struct {
        Answer value;
        const char *text;
    } answers[] = {{ANSWER_YES, "YES"},     {ANSWER_NO, "NO"},    {ANSWER_ON, "on"},
                   {ANSWER_NULL, "null"},   {ANSWER_2D, "2d"},    {ANSWER_IMAGE_PNG, "image/png"},
                   {ANSWER___S_, "\"%s\""}, {ANSWER____, "?\?/"}, {ANSWER___X, "*/x"},
                   {ANSWER__, "\xc3\xa9"},  {ANSWER_A_B, "a\nb"}};
    for (size_t i = 0; i < LENGTH(answers); i++) {
        Answer parsed = ANSWER_OFF;
        assert_string_equal(answer_name(answers[i].value), answers[i].text);
        assert_true(answer_parse(answers[i].text, &parsed) && parsed == answers[i].value);
    }
}

TEST(default_text_arrives_byte_for_byte) {
    Literals *literals = literals_create();
    assert_string_equal(literals_get_escapes(literals),
                        "?\?= ?\?/ ?\?\?' \"q\" \\ \\n \t \r\n %s %n {{ x }} /* */ //");
    assert_string_equal(literals_get_digits(literals),
                        "\001a \0017 \303\251a1 \1770 \342\200\250 \360\237\230\200");
    assert_int_equal(literals_get_nuls_length(literals), 5);
    assert_memory_equal(literals_get_nuls(literals), "\000001\0", 6);
    assert_string_equal(literals_get_backslash(literals), "\\");
    assert_string_equal(literals_get_version(literals), "1.10");
    assert_int_equal(literals_get_answer(literals), ANSWER_NULL);
    for (size_t i = 0; i < literals_words_count(literals); i++) {
        note("%s", literals_words_at(literals, i));
    }
    assert_notes("NO null 1.10 ~ ?\?/ 0x10");
}
