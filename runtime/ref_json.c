/* The JSON add-on. Its parts make one translation unit, and each uses only those before it. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* uselocale(), realpath(), fsync() */
#endif

#include "ref_json.h"

#include "ref/addons/addon.h"
#include "ref/port/c_locale.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#include <jansson.h>

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/addons/json/encoding.c"
#include "ref/addons/json/place.c"
#include "ref/addons/json/keys.c"
#include "ref/addons/json/piece.c"
#include "ref/addons/json/parse.c"
#include "ref/addons/json/read_scalar.c"
#include "ref/addons/json/read_class.c"
#include "ref/addons/json/read.c"
#include "ref/addons/json/write_scalar.c"
#include "ref/addons/json/write.c"
#include "ref/addons/json/file.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

static Call call_begin(unsigned flags, RefJsonError *error) {
    if (error) {
        error->message[0] = '\0';
    }
    return (Call){.flags = flags, .error = error};
}

static bool check_given(const Place *top, const void *argument, const char *name) {
    if (!argument) {
        refuse(top, "the %s is NULL", name);
    }
    return argument != NULL;
}

static bool check_file(const Place *top, const char *verb, const char *path, int cause) {
    if (cause == NOT_REGULAR) {
        return refuse(top, "cannot %s %s: it is not a regular file", verb, path);
    }
    return !cause || (cause == ENOMEM ? out_of_memory(top) : refuse_file(top, verb, path, cause));
}

Ref *ref_json_read(const RefClass *cls, const char *text, size_t size, unsigned flags,
                   RefJsonError *error) {
    Call call = call_begin(flags, error);
    const Place top = {.call = &call};
    return check_given(&top, text, "text") ? read_document(&top, cls, text, size) : NULL;
}

Ref *ref_json_read_file(const RefClass *cls, const char *path, unsigned flags,
                        RefJsonError *error) {
    Call call = call_begin(flags, error);
    const Place top = {.call = &call};
    FileText text = {0};
    Ref *object = NULL;
    if (check_given(&top, path, "path") && check_file(&top, "read", path, load_file(path, &text))) {
        object = read_document(&top, cls, text.data, text.size);
    }
    drop_file_text(&text);
    return object;
}

RefString *ref_json_write(const Ref *object, unsigned flags, RefJsonError *error) {
    Call call = call_begin(flags, error);
    const Place top = {.call = &call};
    if (check_given(&top, object, "object") && write_document(&top, object)) {
        RefString *string = ref_string_create("");
        if (string) {
            string->m_value = call.output;
            return string;
        }
        out_of_memory(&top);
    }
    ref__text_drop(&call.output);
    return NULL;
}

bool ref_json_write_file(const Ref *object, const char *path, unsigned flags, RefJsonError *error) {
    Call call = call_begin(flags, error);
    const Place top = {.call = &call};
    bool written =
        check_given(&top, object, "object") && check_given(&top, path, "path") &&
        write_document(&top, object) && put_string(&top, "\n") &&
        check_file(&top, "write", path, replace_file(path, ref__text_bytes(&call.output)));
    ref__text_drop(&call.output);
    return written;
}
