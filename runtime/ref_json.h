/**
 * @file
 * The JSON add-on: reads and writes any object, as its schema describes it.
 *
 * Compile ref_json.c. A call that fails returns NULL or false, sets ref_last_error(), and says why
 * in `error`, which may be NULL.
 */
#ifndef REF__JSON_H
#define REF__JSON_H

#include "ref_values.h"

REF__BEGIN_DECLARATIONS

/** Flags, joined with `|`. A call passes over those that do not apply to it. */
enum {
    REF_JSON_PRETTY = 1 << 0, /**< Writing: a line for each value, indented by two spaces. */
    REF_JSON_IGNORE_UNKNOWN = 1 << 1, /**< Reading: drops the keys that no field takes. */
    REF_JSON_COMMENTS = 1 << 2,       /**< Reading: passes over comments and trailing commas. */
    REF_JSON_GRAPH = 1 << 3, /**< Both: keeps shared objects, cycles, weak links and classes. */
    REF_JSON_TREE = 1 << 4   /**< Writing: accepts the loss of what only a graph would keep. */
};

/** Why a call failed. */
typedef struct RefJsonError {
    /** One line of UTF-8, such as `line 3, column 9: x: unknown key`. Empty after a success. */
    char message[512];
} RefJsonError;

/**
 * Reads `size` bytes of UTF-8 into an autoreleased object of class `cls`, or of the subclass that
 * its tag names. A null `cls` reads any JSON as standard values.
 */
REF__LENDS Ref *ref_json_read(const RefClass *cls, const char *text, size_t size, unsigned flags,
                              RefJsonError *error);

/** Like ref_json_read(), on the contents of a file. */
REF__LENDS Ref *ref_json_read_file(const RefClass *cls, const char *path, unsigned flags,
                                   RefJsonError *error);

/** Like ref_json_read(), on the text that REF_JSON_TREE would write for `value`. */
REF__LENDS Ref *ref_json_convert(const RefClass *cls, const Ref *value, unsigned flags,
                                 RefJsonError *error);

/** The object as JSON text, autoreleased. Fails if the text would be read as another graph. */
REF__LENDS RefString *ref_json_write(const Ref *object, unsigned flags, RefJsonError *error);

/** Writes that text and a newline to a file, which is replaced in one step or left as it was. */
REF__MUST_CHECK bool ref_json_write_file(const Ref *object, const char *path, unsigned flags,
                                         RefJsonError *error);

REF__END_DECLARATIONS

/* Each takes a pointer to any object. */
#ifndef __cplusplus
#define ref_json_convert(cls, value, ...) ref_json_convert(cls, REF__READ(Ref, value), __VA_ARGS__)
#define ref_json_write(object, ...)                                                                \
    REF__RETURNS(RefString *, ref_json_write(REF__READ(Ref, object), __VA_ARGS__))
#define ref_json_write_file(object, ...) ref_json_write_file(REF__READ(Ref, object), __VA_ARGS__)
#else
extern "C++" {
REF__OVERLOAD Ref *ref_json_convert(const RefClass *cls, Ref__Converted<const Ref> value,
                                    unsigned flags, RefJsonError *error) {
    return ref_json_convert(cls, value.pointer, flags, error);
}
REF__OVERLOAD RefString *ref_json_write(Ref__Converted<const Ref> object, unsigned flags,
                                        RefJsonError *error) {
    return ref_json_write(object.pointer, flags, error);
}
REF__OVERLOAD REF__MUST_CHECK bool ref_json_write_file(Ref__Converted<const Ref> object,
                                                       const char *path, unsigned flags,
                                                       RefJsonError *error) {
    return ref_json_write_file(object.pointer, path, flags, error);
}
}
#endif

#endif
