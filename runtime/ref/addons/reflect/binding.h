/*
 * What the Python binding calls beside the public functions. Private to refgen.
 *
 * Boxes are autoreleased, and a failure leaves a message, as in the rest of the add-on.
 * generator/python/native.py repeats these prototypes.
 */
#ifndef REF__REFLECT_BINDING_H
#define REF__REFLECT_BINDING_H

#include "reflect.h"

/* The loaded modules as JSON, in a RefString: see describe.c. */
Ref *ref__describe_modules(void);

/* Making boxes. With no keys, ref__box_container() makes a RefArray. */
Ref *ref__box_bool(bool truth);
Ref *ref__box_integer(int64_t number);
Ref *ref__box_real(double number);
Ref *ref__box_text(const char *data, size_t size, bool is_string);
Ref *ref__box_container(const char *const *keys, Ref *const *items, size_t count);

/* Reading boxes of the right class. The first takes a RefBool too, and the last any container. */
int64_t ref__unbox_integer(const Ref *box);
double ref__unbox_real(const Ref *box);
const uint8_t *ref__unbox_text(const Ref *box, size_t *size);
Ref *ref__unbox_next(const Ref *box, size_t *cursor);

/* A box as it would come back from the field, or its keys. It stores nothing; `owner` may be NULL.
 */
Ref *ref__convert(const Ref *owner, const Ref__Field *field, Ref *box, bool is_key);

/* A callback's argument and its result. */
Ref *ref__box_argument(const Ref__Field *field, const void *argument);
bool ref__unbox_result(const Ref__Field *field, Ref *box, void *result);

/* A container's items. `where` is a map's key, a set's member, or else a RefInteger index. */
size_t ref__count_items(const Ref *object, const Ref__Field *field);
Ref *ref__get_keys(const Ref *object, const Ref__Field *field);
Ref *ref__get_item(const Ref *object, const Ref__Field *field, Ref *where);
bool ref__edit_item(Ref *object, const Ref__Field *field, Ref__Edit edit, Ref *where, Ref *box);

/* The index of a list's first such item, or 0 for a table that has such a key. Else -1. */
ptrdiff_t ref__find_item(const Ref *object, const Ref__Field *field, Ref *box);

bool ref__emit_boxes(Ref *object, const Ref__Field *signal, RefArray *arguments);

#endif
