/*
 * The layer for code that knows objects only through their tables: ref_print() and the add-ons.
 * Private to refgen.
 *
 * A *value* is one item, tagged with its kind. It borrows what it refers to. A value *fits* a field
 * if the field can hold it with no loss, and value.h has the only rule for that.
 *
 * A *place* is where a value is or could be: an object's field, an item of that field, or a member
 * of a struct in it. Every change to an object is an edit of a place, or the commit of a *staged*
 * container, which was filled aside. A *path* is the text that names a place.
 *
 * A *numbering* lists the objects that a root reaches. A *buffer* is bytes that grow.
 */
#ifndef REF__INSPECT_H
#define REF__INSPECT_H

#include "../events.h"

#include "../containers/exported.h"
#include "../core/exported.h"

#include "buffer.h"
#include "fields.h"
#include "number.h"
#include "numbering.h"
#include "place.h"
#include "value.h"

/* Starts the definition of a function that is named as a macro is. */
#define REF__SYMBOL(Result, name, parameters)                                                      \
    Result(name) parameters;                                                                       \
    Result(name) parameters

#endif
