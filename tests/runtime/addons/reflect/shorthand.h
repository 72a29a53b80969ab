/* Standard values in few words, and a Thing to try paths on. All are autoreleased. */
#ifndef SHORTHAND_H
#define SHORTHAND_H

#include "ref_reflect.h"
#include "things.h"

#define INTEGER(number) REF(ref_integer_create(number))
#define REAL(number) REF(ref_double_create(number))
#define TEXT(literal) text_of(literal, sizeof(literal) - 1)
#define DATA(literal)                                                                              \
    REF(ref_data_create((RefBytes){(const uint8_t *)(literal), sizeof(literal) - 1}))
#define NOTHING REF(ref_null_create())
#define THING(name) REF(thing_create(name))
#define ARRAY(...) array_of((Ref *[]){__VA_ARGS__, NULL})
#define DICTIONARY(...) dictionary_of((const void *[]){__VA_ARGS__, NULL})
#define VEC2(x, y) DICTIONARY("x", REAL(x), "y", REAL(y))

Ref *text_of(const char *text, size_t length);
Ref *array_of(Ref *const *items);
Ref *dictionary_of(const void *const *keys_and_items);

/* A Grid whose cells count from 0. */
Ref *grid_value(void);

/* Like JSON, with a Thing as its name, and "NULL" for NULL. It lasts until the next call. */
const char *shown(Ref *value);

/* It has something in every field, and no strong cycle. */
Thing *full_thing(void);

/* The paths that ref_diff() reports, each with both sides. It lasts until the next call. */
#define differences(a, b) differences_of(REF(a), REF(b))
const char *differences_of(const Ref *a, const Ref *b);

/* Tries every call with a path, and stops the program if a rule is broken. True if it leads on. */
bool try_path(const char *path);

#endif
