/* What add-ons, which are compiled apart from ref.c, call in this layer. Private to refgen. */
#ifndef REF__CONTAINERS_EXPORTED_H
#define REF__CONTAINERS_EXPORTED_H

#include "../containers.h"

/* The hash is mixed with a secret, which is drawn at the runtime's first allocation. */
uint64_t ref__hash_bytes(const char *data, size_t length);

/*
 * Returns the slot of a key's item, which is zeros if the key is new, or NULL if memory ran out.
 * The key is `size` bytes: a plain value, or the characters of a string.
 */
void *ref__table_add(Ref__Table **place, const Ref__Type *key_type, const void *key, size_t size,
                     const Ref__Type *item_type);

/* A single field has one item, which may be a NULL pointer, or none if its `presence` is false. */
size_t ref__field_count(const Ref__Field *field, const void *base);
bool ref__field_next(const Ref__Field *field, const void *base, Ref__Items *items);

/* For a list that takes another's place, so that a loop goes on and does not start again. */
void ref__list_pass_stamp(Ref__List *to, const Ref__List *from, size_t size);

/* For the history add-on: what ref__record() calls, and a lock for its list of histories. */
typedef bool (*Ref__Recorder)(Ref *owner, const Ref__Field *field, size_t index, size_t count,
                              Ref *stored);
void ref__use_recorder(Ref__Recorder record);
void ref__lock_histories(void);
void ref__unlock_histories(void);

/* The rest are for a `field` that has REF__HAS_LINK_BACK. */

/* Whether such a field may take the object, which must not be the holder or its ancestor. */
bool ref__holder_can_take(const Ref *holder, const Ref *object);

/*
 * Exchanges all that the field stores with `staged`, which is laid out as the field is: a pointer,
 * a list or a table. The caller then drops `staged`. It fails if an object is there twice.
 */
bool ref__held_replace(void *holder, const Ref__Field *field, void *staged);

/*
 * Sets the links after a reader has filled the field directly. It fails if an object has a holder
 * already, or is the holder or its ancestor. Some links may be set by then, so the graph is only
 * fit to be released.
 */
bool ref__held_adopt(void *holder, const Ref__Field *field);

#endif
