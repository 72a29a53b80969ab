/* The public macros as functions of the same names, for languages that can only call symbols. */
#include "reflect.h"

REF__SYMBOL(Ref *, ref_get, (const Ref *object, const char *path)) {
    return ref__get(object, path);
}

REF__SYMBOL(bool, ref_set, (Ref * object, const char *path, Ref *value)) {
    return ref__set(object, path, value);
}

REF__SYMBOL(bool, ref_remove, (Ref * object, const char *path)) {
    return ref__remove(object, path);
}

REF__SYMBOL(Ref *, ref_call, (Ref * object, const char *method, RefArray *arguments)) {
    return ref__call_method(object, method, arguments);
}

REF__SYMBOL(bool, ref_replace_children,
            (Ref * object, Ref *(*replace)(Ref *, void *), void *context)) {
    return ref__replace_children(object, replace, context);
}

REF__SYMBOL(bool, ref_diff,
            (const Ref *a, const Ref *b, void (*report)(const char *, Ref *, Ref *, void *),
             void *context)) {
    return ref__diff(a, b, report, context);
}

REF__SYMBOL(void, ref_write_dot, (const Ref *object, FILE *out)) {
    ref__write_dot(object, out);
}
