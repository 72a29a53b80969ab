/* The only calls from a layer to a later one. */
#ifndef REF__UPWARD_H
#define REF__UPWARD_H

#include "port/port.h"

#include "generated.h"

/* To graph/: an object with an id or watchers dies. */
INTERNAL void watch_tell(Ref *object);
INTERNAL void watch_forget(Ref *object);
INTERNAL Ref *watch_exchange_put_off(Ref *object, Ref *next);

/* To graph/: a list is searched, or a shared object is given something. */
INTERNAL bool item_equal_plain(const void *a, const void *b, const Ref__Type *type);
INTERNAL bool shared_item_set(void *slot, const Ref__Type *type, const void *value);
INTERNAL bool shared_list_insert(Ref__List *list, const Ref__Type *type, size_t index,
                                 const void *value);
INTERNAL bool shared_table_put(Ref__Table **place, const Ref__Type *key_type, const void *key,
                               const Ref__Type *item_type, const void *value);

/* To debug/: the checks of REF_DEBUG. */
INTERNAL Ref *check_allocate(const RefClass *cls, void *caller);
INTERNAL void check_copy_origin(Ref *copy, const Ref *root);
INTERNAL void check_retire(Ref *object);
INTERNAL void check_free(Ref *object);
INTERNAL void check_not_destroyed(const Ref *object, const char *operation);
INTERNAL bool check_release(Ref *object, bool by_field);
INTERNAL void check_cyclic_release(const Ref *object);
INTERNAL void check_cyclic_death(Ref *object);
INTERNAL void check_field_entry(Ref *object);
INTERNAL void check_weak_use(const Ref *target, uint32_t extra);
INTERNAL void check_pool_entry(Ref *object);
INTERNAL bool check_pool_release(Ref *object, bool *is_traced);

/* To host/: the first use of the runtime, in the process and on a thread. */
INTERNAL void runtime_start(void);
INTERNAL bool thread_attach(void);

#endif
