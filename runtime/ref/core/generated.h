/*
 * What generated code calls to make objects, and to store and copy text. Private to refgen.
 *
 * All-zero storage is a valid empty value for every field. So an object that is half built, or half
 * copied, can be destroyed like any other.
 */
#ifndef REF__CORE_GENERATED_H
#define REF__CORE_GENERATED_H

#include "class.h"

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

static inline bool ref__require(bool condition) {
    return condition || ref__fail(REF_ERROR_ARGUMENT);
}

/* Objects */

/* Under REF_DEBUG, stops the program if the object, which may be NULL, has been destroyed. */
void ref__check_alive(const Ref *object, const char *operation);

/* Each accessor starts with this. */
#if REF__IF_ANALYZED(1, 0)
#define REF__ACCESS(self) REF__OPAQUE
#elif REF__CHECKS_ACCESS
#define REF__ACCESS(self)                                                                          \
    (ref__load_count((const Ref *)(self)) & REF__CHECKED                                           \
         ? ref__check_alive((const Ref *)(self), __func__)                                         \
         : (void)0)
#else
#define REF__ACCESS(self) ((void)0)
#endif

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

bool ref__try_retain_slow(Ref *object);

/* Retains a weak reference's target. Returns false if that is NULL or dead. */
static inline bool ref__try_retain(Ref *object) {
    uint32_t count = object ? ref__load_count(object) : 0;
    if (REF__LIKELY(ref__counted_inline(count))) {
        object->ref__count = count + 1;
        return true;
    }
    return count && ref__try_retain_slow(object);
}

/* Gives each field of a new object its default, base class first. */
bool ref__object_set_defaults(void *object);

/* If the fields are `filled`, runs the init hooks. On failure, releases it and returns NULL. */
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

/* Fields hold pointers of many declared types, so the runtime moves them as bytes. */
static inline Ref *ref__load_object(const void *slot) {
    Ref *object;
    __builtin_memcpy((void *)&object, slot, sizeof(Ref *));
    return object;
}

static inline void ref__store_object(void *slot, Ref *object) {
    __builtin_memcpy(slot, (const void *)&object, sizeof(Ref *));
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

/*
 * The steps of a class's `copy`. `target` is not initialised. A step that fails leaves it empty and
 * marks the clone as failed, so `copy` runs straight through and its result can be destroyed.
 */

void ref__copy_text(Ref__Clone *clone, Ref__Text *target, const Ref__Text *source);
/* Fails the clone, with the thread's last error, unless `succeeded`. */
void ref__copy_check(Ref__Clone *clone, bool succeeded);

REF__END_DECLARATIONS

#endif
