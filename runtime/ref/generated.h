/*
 * What generated code calls: how fields are stored, changed, copied and released.
 * Private to refgen.
 *
 * All-zero storage is a valid empty value. A `slot` is the address of a stored item. A `value` or a
 * `key` is the address of what accessors take and give: the plain value, a `const char *` or an
 * object pointer. An `owner` is the object whose field is changing.
 */
#ifndef REF__GENERATED_H
#define REF__GENERATED_H

#include "core/class.h"

REF__BEGIN_DECLARATIONS

#define REF__NAN __builtin_nanf("")
#define REF__INFINITY __builtin_inff()

/* Calls a visitor's member if it is set, and says whether it was. */
#define REF__VISIT(visit, object, context) ((visit) && ((visit)((object), (context)), true))

/* Only the compiler can see through a typedef. */
#define REF__IS_POINTER(Type)                                                                      \
    (__builtin_classify_type(*(__typeof__(Type) *)0) == __builtin_classify_type((void *)0))

/* Whether a variable of any type is a null pointer. */
#define REF__IS_NULL(variable) (REF__IS_POINTER(variable) && !ref__load_object(&(variable)))

/* Sets the thread's last error, and gives false. */
bool ref__fail(RefError error);

static inline bool ref__require(bool condition) {
    return condition || ref__fail(REF_ERROR_ARGUMENT);
}

/* Objects */

/* Under REF_DEBUG, stops the program if the object, which may be NULL, has been destroyed. */
void ref__check_alive(const Ref *object, const char *operation);

/* Each accessor starts with this. */
#ifdef REF_CHECK_ACCESS
#define REF__ACCESS(self)                                                                          \
    (ref__load_count((const Ref *)(self)) & REF__CHECKED                                           \
         ? ref__check_alive((const Ref *)(self), __func__)                                         \
         : (void)0)
#else
#define REF__ACCESS(self) ((void)0)
#endif

/* A block from the thread's cache, or NULL if it has none of this size. */
REF__ALWAYS_INLINE void *ref__cache_take(size_t size) {
    if (size > REF__LARGEST_CACHED) {
        return NULL;
    }
    void **list = &ref__thread.cache->blocks[(size - 1) / 8];
    void *block = *list;
    if (REF__LIKELY(block)) {
        *list = *(void **)block;
    }
    return block;
}

/* An object with only its header set, or NULL if the cache has no block for it. */
REF__ALWAYS_INLINE Ref *ref__object_from_cache(const RefClass *cls) {
    Ref *object = (Ref *)ref__cache_take(cls->size);
    if (REF__LIKELY(object)) {
        object->ref__class = cls;
        object->ref__count = 1;
        object->ref__extra = 0;
    }
    return object;
}

void *ref__object_new_slow(const RefClass *cls, void *caller);

/* An owned object whose fields are all zero. Inlined, so that the size is a constant. */
REF__ALWAYS_INLINE void *ref__object_new(const RefClass *cls) {
    Ref *object = ref__object_from_cache(cls);
    if (!REF__LIKELY(object)) {
        return ref__object_new_slow(cls, REF__CALLER());
    }
    __builtin_memset(object + 1, 0, cls->size - sizeof *object);
    return object;
}

/*
 * An autoreleased object of `size` bytes whose fields are all zero, or NULL unless both a block and
 * a place in the pool are ready.
 */
REF__ALWAYS_INLINE void *ref__object_create_ready(const RefClass *cls, size_t size) {
    Ref__PoolRoom *pool = ref__thread.pool;
    Ref **place = pool->next;
    Ref *object = REF__LIKELY(place != pool->end) ? (Ref *)ref__cache_take(size) : NULL;
    if (REF__LIKELY(object)) {
        pool->next = place + 1;
        *place = object;
        object->ref__class = cls;
        object->ref__count = 1;
        object->ref__extra = 0;
        __builtin_memset(object + 1, 0, size - sizeof *object);
    }
    return object;
}

/* Gives each field of a new object its default, base class first. */
bool ref__object_set_defaults(void *object);

/* If the fields are `filled`, runs the init hooks. On any failure, releases it and gives NULL. */
void *ref__object_finish(void *object, bool filled);

/* The object if it is a `cls`, else NULL. */
void *ref__downcast(const Ref *object, const RefClass *cls);

static inline Ref__Function ref__method(const Ref *object, size_t index) {
    return object->ref__class->methods[index];
}

/* The object must implement the interface. */
static inline Ref__Function ref__interface_method(const Ref *object, const RefClass *cls,
                                                  size_t index) {
    const Ref__Conformance *each = object->ref__class->interfaces;
    while (!REF__LIKELY(each->cls == cls)) {
        each++;
    }
    return each->methods[index];
}

/* Single objects, weak references and externs */

/* Slots hold pointers of many declared types, so the runtime moves them as bytes. */
static inline Ref *ref__load_object(const void *slot) {
    Ref *object;
    __builtin_memcpy((void *)&object, slot, sizeof(Ref *));
    return object;
}

static inline void ref__store_object(void *slot, Ref *object) {
    __builtin_memcpy(slot, (const void *)&object, sizeof(Ref *));
}

/* Retains or copies `value` into the slot, and only then releases what was there. */
bool ref__item_set(const void *owner, void *slot, const Ref__Type *type, const void *value);
void ref__item_drop(void *slot, const Ref__Type *type);
void ref__object_drop(void *slot);
void ref__extern_take(void *slot, const Ref__Type *type, const void *value);

/* Whether `object` can be stored with no more than a plain change to its header. */
static inline bool ref__stores_inline(const void *owner, const Ref *object) {
    return object && ref__counted_inline(ref__load_count(object)) &&
           !(ref__load_count((const Ref *)owner) & REF__SHARED);
}

/* The next two are ref__item_set() for a strong and a weak reference, the common case inline. */
bool ref__reference_set_slow(const void *owner, void *slot, const Ref__Type *type, Ref *object);
void ref__field_release_slow(Ref *object);

static inline bool ref__object_set(const void *owner, void *slot, const Ref__Type *type,
                                   void *value) {
    Ref *object = (Ref *)value;
    if (!REF__LIKELY(ref__stores_inline(owner, object))) {
        return ref__reference_set_slow(owner, slot, type, object);
    }
    Ref *old = ref__load_object(slot);
    object->ref__count++;
    ref__store_object(slot, object);
    if (old && !ref__release_inline(old)) {
        ref__field_release_slow(old);
    }
    return true;
}

static inline bool ref__weak_field_set(const void *owner, RefWeak *slot, void *value) {
    Ref *object = (Ref *)value;
    Ref *old = slot->ref__target;
    if (!REF__LIKELY(ref__stores_inline(owner, object) && object->ref__extra < REF__MOST_WEAK &&
                     (!old || ref__counted_inline(ref__load_count(old))))) {
        return ref__reference_set_slow(owner, slot, &ref__weak_type, object);
    }
    object->ref__extra += REF__ONE_WEAK;
    if (old) {
        old->ref__extra -= REF__ONE_WEAK;
    }
    slot->ref__target = object;
    return true;
}

/* Strings and bytes */

#define REF__TEXT_IS_LONG 0xFF

/* Always followed by a NUL. Short text is stored inline. */
typedef union Ref__Text {
    struct {
        char data[23];
        unsigned char length; /* or REF__TEXT_IS_LONG */
    } brief;
    struct {
        char *data;
        size_t length;
        unsigned char growth; /* the block has 1 << growth bytes; if 0, it has length + 1 */
    } heap;
} Ref__Text;

static inline bool ref__text_is_long(const Ref__Text *text) {
    return text->brief.length == REF__TEXT_IS_LONG;
}

static inline const char *ref__text_data(const Ref__Text *text) {
    return ref__text_is_long(text) ? text->heap.data : text->brief.data;
}

static inline size_t ref__text_length(const Ref__Text *text) {
    return ref__text_is_long(text) ? text->heap.length : text->brief.length;
}

static inline RefBytes ref__text_bytes(const Ref__Text *text) {
    RefBytes bytes = {(const uint8_t *)ref__text_data(text), ref__text_length(text)};
    return bytes;
}

static inline size_t ref__string_length(const char *string) {
    return string ? __builtin_strlen(string) : 0;
}

/* `data` may point into the text itself. NULL fails, apart from empty bytes and optionals. */
bool ref__text_set(Ref__Text *text, const char *string);
bool ref__text_set_n(Ref__Text *text, const char *data, size_t length);
bool ref__text_set_bytes(Ref__Text *text, RefBytes bytes);
bool ref__text_set_optional(Ref__Text *text, bool *present, const void *data, size_t length);
void ref__text_drop(Ref__Text *text);

/* Lists */

typedef struct Ref__List {
    void *items;
    uint32_t count;
    uint32_t capacity : 31; /* counted from `items` */
    uint32_t has_gap : 1;   /* the block starts before `items`: only list.c may grow or free it */
} Ref__List;

/* The slot at `index`, or NULL. */
static inline void *ref__list_at(const Ref__List *list, size_t index, size_t size) {
    return index < list->count ? (char *)list->items + (index * size) : NULL;
}

bool ref__list_reserve(Ref__List *list, size_t capacity, size_t size);

/* Appends a plain item. */
static inline bool ref__list_push(Ref__List *list, const void *value, size_t size) {
    if (list->count == list->capacity && !ref__list_reserve(list, list->count + (size_t)1, size)) {
        return false;
    }
    __builtin_memcpy((char *)list->items + (list->count++ * size), value, size);
    return true;
}

bool ref__list_append_slow(const void *owner, Ref__List *list, const Ref__Type *type, Ref *object);

/* Appends a strong reference. */
static inline bool ref__list_append(const void *owner, Ref__List *list, const Ref__Type *type,
                                    void *value) {
    Ref *object = (Ref *)value;
    uint32_t count = list->count;
    if (!REF__LIKELY(count != list->capacity && ref__stores_inline(owner, object))) {
        return ref__list_append_slow(owner, list, type, object);
    }
    object->ref__count++;
    ref__store_object((Ref **)list->items + count, object);
    list->count = count + 1;
    return true;
}

/* Calls a user's typed `compare` on two slots. */
typedef int (*Ref__Order)(Ref__Function compare, const void *a, const void *b, void *context);

bool ref__list_insert(const void *owner, Ref__List *list, const Ref__Type *type, size_t index,
                      const void *value);
bool ref__list_set(const void *owner, Ref__List *list, const Ref__Type *type, size_t index,
                   const void *value);
bool ref__list_remove_at(Ref__List *list, const Ref__Type *type, size_t index);
bool ref__list_remove(Ref__List *list, const Ref__Type *type, const void *value);
ptrdiff_t ref__list_index_of(const Ref__List *list, const Ref__Type *type, const void *value);
bool ref__list_sort(Ref__List *list, const Ref__Type *type, Ref__Order order, Ref__Function compare,
                    void *context);
/* Replaces the items with a default: `count` plain values or strings. */
bool ref__list_fill(Ref__List *list, const Ref__Type *type, const void *values, size_t count);
void ref__list_clear(Ref__List *list, const Ref__Type *type);
void ref__list_drop(Ref__List *list, const Ref__Type *type);

/* Maps and sets. An empty table is NULL, and a set is a table whose item type is NULL. */

typedef struct Ref__Table Ref__Table;

size_t ref__table_count(const Ref__Table *table);
/* The slot of the key's item, or NULL. */
void *ref__table_find(const Ref__Table *table, const void *key);
bool ref__table_put(const void *owner, Ref__Table **place, const Ref__Type *key_type,
                    const void *key, const Ref__Type *item_type, const void *value);
bool ref__table_remove(Ref__Table **place, const void *key);
bool ref__table_next(const Ref__Table *table, size_t *cursor, void *key, void *value);
void ref__table_clear(Ref__Table **place);
void ref__table_drop(Ref__Table **place);

/* A key that is not text is stored, and compared, as a word: its bytes and then zeros. */
#define REF__WORD(key) ref__word(&(key), sizeof(__typeof__(key)))

static inline uint64_t ref__word(const void *key, size_t size) {
    uint64_t word = 0;
    __builtin_memcpy(&word, key, size);
    return word;
}

void *ref__table_find_word(const Ref__Table *table, uint64_t key);

/* Where keys and items are plain. The first adds the key if it is missing, and gives its slot. */
void *ref__table_place_word(Ref__Table **place, const Ref__Type *key_type, uint64_t key,
                            const Ref__Type *item_type);
bool ref__table_remove_word(Ref__Table **place, uint64_t key);

/* False if there is no slot. */
static inline bool ref__store_plain(void *slot, const void *value, size_t size) {
    return slot && __builtin_memcpy(slot, value, size);
}

/* Unions. Each stores the new case first, and only then releases the old one. */

bool ref__case_set(void *object, uint32_t index, const void *value);
bool ref__case_set_text(void *object, uint32_t index, const char *data, size_t length);
void ref__case_take(void *object, uint32_t index, const void *value);
void ref__union_destroy(Ref *object);

/*
 * Copy steps. `target` is not initialised. A step that fails leaves it empty and marks the clone as
 * failed, so a class's `copy` runs straight through and the copy is always fit to be destroyed.
 */

void ref__copy_text(Ref__Clone *clone, Ref__Text *target, const Ref__Text *source);
void ref__copy_item(Ref__Clone *clone, void *target, const void *source, const Ref__Type *type,
                    Ref__Policy policy);
void ref__copy_list(Ref__Clone *clone, Ref__List *target, const Ref__List *source,
                    const Ref__Type *type, Ref__Policy policy);
void ref__copy_table(Ref__Clone *clone, Ref__Table **target, const Ref__Table *source,
                     Ref__Policy policy);
void ref__copy_union(Ref *target, const Ref *original, Ref__Clone *clone);
/* Fails the clone, with the thread's last error, unless `succeeded`. */
void ref__copy_check(Ref__Clone *clone, bool succeeded);

REF__END_DECLARATIONS

#endif
