/* The JSON add-on. Its parts make one translation unit, and each uses only what came before it. */
#include "ref/port/features.h"

#include "ref/port/files.h"

#include "ref_json.h"

#include "ref/inspect/digits.h"
#include "ref/inspect/inspect.h"
#include "ref/addons/characters.h"
#include "ref/port/words.h"

#include <errno.h>
#include <float.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/addons/json/call.c"
#include "ref/addons/json/file.c"
#include "ref/addons/json/encoding.c"
#include "ref/addons/json/decimal.c"
#include "ref/addons/json/scan.c"
#include "ref/addons/json/message.c"
#include "ref/addons/json/syntax.c"
#include "ref/addons/json/lookahead.c"
#include "ref/addons/json/cache.c"
#include "ref/addons/json/plan.c"
#include "ref/addons/json/read_scalar.c"
#include "ref/addons/json/tags.c"
#include "ref/addons/json/reader.c"
#include "ref/addons/json/read_container.c"
#include "ref/addons/json/read_record.c"
#include "ref/addons/json/read_object.c"
#include "ref/addons/json/read_union.c"
#include "ref/addons/json/read_graph.c"
#include "ref/addons/json/finish.c"
#include "ref/addons/json/write_scalar.c"
#include "ref/addons/json/survey.c"
#include "ref/addons/json/losses.c"
#include "ref/addons/json/write.c"
#include "ref/addons/json/write_graph.c"
#include "ref/addons/json/document.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

static Call begin_call(unsigned flags, RefJsonError *error) {
    if (error) {
        error->message[0] = '\0';
    }
    return (Call){.flags = flags, .error = error};
}

static bool check_given(Call *call, const void *argument, const char *name) {
    if (!argument) {
        refuse(call, NULL, "the %s is NULL", name);
    }
    return argument != NULL;
}

static bool check_file(Call *call, const char *verb, const char *path, int cause) {
    return !cause ||
           (cause == ENOMEM ? out_of_memory(call) != NULL : refuse_file(call, verb, path, cause));
}

Ref *ref_json_read(const RefClass *cls, const char *text, size_t size, unsigned flags,
                   RefJsonError *error) {
    Reader reader = {.call = begin_call(flags, error)};
    Ref *object =
        check_given(&reader.call, text, "text") ? read_document(&reader, cls, text, size) : NULL;
    end_call(&reader, object);
    return object;
}

Ref *ref_json_read_file(const RefClass *cls, const char *path, unsigned flags,
                        RefJsonError *error) {
    Reader reader = {.call = begin_call(flags, error)};
    FileText text = {0};
    Ref *object = NULL;
    if (check_given(&reader.call, path, "path") &&
        check_file(&reader.call, "read", path, load_file(path, &text))) {
        object = read_document(&reader, cls, text.data, text.size);
    }
    drop_file_text(&text);
    end_call(&reader, object);
    return object;
}

/* The values already hold any marks as keys, so they are written as a plain tree. */
Ref *(ref_json_convert)(const RefClass *cls, const Ref *value, unsigned flags,
                        RefJsonError *error) {
    ref__check_alive(value, "ref_json_convert");
    Writer writer = {.reader.call = begin_call(REF_JSON_TREE, error)};
    bool written =
        check_given(&writer.reader.call, value, "value") && write_document(&writer, value);
    end_call(&writer.reader, written);
    Ref *object = NULL;
    if (written) {
        Reader reader = {.call = begin_call(flags, error)};
        reader.call.hides_lines = true;
        object = read_document(&reader, cls, writer.text.data, writer.text.length);
        end_call(&reader, object);
    }
    ref__buffer_free(&writer.text);
    return object;
}

/* A long text keeps its block, whose size is a power of two, as a string's may be. */
static RefString *string_of(Ref__Buffer *text) {
    RefString *string = ref_string_new("");
    if (string && text->length > REF__LARGEST_CACHED) {
        ((char *)text->data)[text->length] = '\0';
        string->m_value = (Ref__Text){
            .heap = {text->data, text->length, (unsigned char)__builtin_ctzll(text->capacity)}};
        string->m_value.brief.length = REF__TEXT_IS_LONG;
        *text = (Ref__Buffer){0};
    } else if (string && !ref__text_set_n(&string->m_value, text->data, text->length)) {
        ref_release(string);
        return NULL;
    }
    return ref_autorelease(string);
}

RefString *(ref_json_write)(const Ref *object, unsigned flags, RefJsonError *error) {
    ref__check_alive(object, "ref_json_write");
    Writer writer = {.reader.call = begin_call(flags, error)};
    RefString *string = NULL;
    if (check_given(&writer.reader.call, object, "object") && write_document(&writer, object) &&
        !(string = string_of(&writer.text))) {
        out_of_memory(&writer.reader.call);
    }
    ref__buffer_free(&writer.text);
    end_call(&writer.reader, string);
    return string;
}

bool(ref_json_write_file)(const Ref *object, const char *path, unsigned flags,
                          RefJsonError *error) {
    ref__check_alive(object, "ref_json_write_file");
    Writer writer = {.reader.call = begin_call(flags, error)};
    Call *call = &writer.reader.call;
    bool written = check_given(call, object, "object") && check_given(call, path, "path") &&
                   write_document(&writer, object);
    if (written) {
        *text_at(&writer, writer.text.length) = '\n';
        written =
            check_file(call, "write", path,
                       replace_file(path, (RefBytes){writer.text.data, writer.text.length + 1}));
    }
    ref__buffer_free(&writer.text);
    end_call(&writer.reader, written);
    return written;
}
