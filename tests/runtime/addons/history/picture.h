/* What a graph is like at one moment, found from the tables alone and with none of a history's
 * code. */
#ifndef PICTURE_H
#define PICTURE_H

#include "ref/inspect/inspect.h"

#include <stdlib.h>

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

typedef struct FieldPicture {
    Ref *object;
    const Ref__Field *field;
    uint64_t hash; /* with objects by their addresses */
} FieldPicture;

/* It uses malloc, so it takes no part in failed allocations. */
typedef struct Picture {
    Ref **objects; /* breadth first */
    size_t object_count;
    FieldPicture *fields;
    size_t field_count;
    uint64_t shape; /* a hash of it all, with objects by their numbers */
} Picture;

/* Also checks that each link back names the one holder. */
Picture picture_of(Ref *root);
void picture_free(Picture *picture);

bool picture_has(const Picture *picture, const Ref *object);

/* The same shape, at the same addresses. */
bool pictures_match(const Picture *a, const Picture *b);

bool field_is_recorded(const RefClass *cls, const Ref__Field *field);

#endif
