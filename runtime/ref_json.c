/* The JSON add-on. It is one translation unit, and ref/addons/json/call.h has its terms. */
#include "ref/port/features.h"

#include "ref/port/files.h"

#include "ref/addons/json/document.h"
#include "ref/addons/json/file.h"

static JsonCall begin_call(unsigned flags, RefJsonError *error) {
    if (error) {
        error->message[0] = '\0';
    }
    return (JsonCall){.flags = flags, .error = error};
}

static bool check_given(JsonCall *call, const void *argument, const char *name) {
    if (!argument) {
        refuse(call, NULL, "the %s is NULL", name);
    }
    return argument != NULL;
}

/* `verb` is what was to be done to the file, and `cause` what file.h's function returned. */
static bool check_file(JsonCall *call, const char *verb, const char *path, int cause) {
    if (!cause || cause == ENOMEM) {
        return !cause || out_of_memory(call);
    }
    char name[PATH_SIZE];
    copy_readably(name, sizeof name, path, strlen(path));
    const char *reason = cause == NOT_REGULAR ? "it is not a regular file" : strerror(cause);
    return refuse(call, NULL, "cannot %s %s: %s", verb, name, reason);
}

Ref *ref_json_read(const RefClass *cls, const char *text, size_t size, unsigned flags,
                   RefJsonError *error) {
    JsonReader reader = {.call = begin_call(flags, error)};
    Ref *object =
        check_given(&reader.call, text, "text") ? read_document(&reader, cls, text, size) : NULL;
    end_call(&reader, object);
    return object;
}

Ref *ref_json_read_file(const RefClass *cls, const char *path, unsigned flags,
                        RefJsonError *error) {
    JsonReader reader = {.call = begin_call(flags, error)};
    Ref__Buffer text = {0};
    Ref *object = NULL;
    if (check_given(&reader.call, path, "path") &&
        check_file(&reader.call, "read", path, load_file(path, &text))) {
        object = read_document(&reader, cls, text.data, text.length);
    }
    ref__buffer_free(&text);
    end_call(&reader, object);
    return object;
}

/* The values already hold any marks as keys, so they are written as a plain tree. */
Ref *(ref_json_convert)(const RefClass *cls, const Ref *value, unsigned flags,
                        RefJsonError *error) {
    ref__check_alive(value, "ref_json_convert");
    JsonWriter writer = {.reader.call = begin_call(REF_JSON_TREE, error)};
    char room[SHORT_TEXT];
    bool written =
        check_given(&writer.reader.call, value, "value") && write_document(&writer, value, &room);
    end_call(&writer.reader, written);
    Ref *object = NULL;
    if (written) {
        JsonReader reader = {.call = begin_call(flags, error)};
        reader.call.hides_lines = true;
        object = read_document(&reader, cls, writer.text.data, writer.text.length);
        end_call(&reader, object);
    }
    ref__buffer_free(&writer.text);
    return object;
}

/* A long text keeps its block, whose size is a power of two, as a string's may be. */
static RefString *string_of(Ref__Buffer *text) {
    RefString *string = ref__object_new(&ref__class_RefString);
    if (string && !text->is_fixed) {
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
    JsonWriter writer = {.reader.call = begin_call(flags, error)};
    char room[SHORT_TEXT];
    RefString *string = NULL;
    if (check_given(&writer.reader.call, object, "object") &&
        write_document(&writer, object, &room) && !(string = string_of(&writer.text))) {
        out_of_memory(&writer.reader.call);
    }
    ref__buffer_free(&writer.text);
    end_call(&writer.reader, string);
    return string;
}

bool(ref_json_write_file)(const Ref *object, const char *path, unsigned flags,
                          RefJsonError *error) {
    ref__check_alive(object, "ref_json_write_file");
    JsonWriter writer = {.reader.call = begin_call(flags, error)};
    char room[SHORT_TEXT];
    JsonCall *call = &writer.reader.call;
    bool written = check_given(call, object, "object") && check_given(call, path, "path") &&
                   write_document(&writer, object, &room);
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
