/* What generated code calls to clone more than plain values and text. Private to refgen. */
#ifndef REF__GRAPH_H
#define REF__GRAPH_H

#include "containers.h"

REF__BEGIN_DECLARATIONS

extern const Ref__GraphSteps ref__graph_steps;

/* More steps for a class's `copy`, with the rules of ref__copy_text(). */

void ref__copy_item(Ref__Clone *clone, void *target, const void *source, const Ref__Type *type,
                    Ref__Policy policy);
void ref__copy_weak(Ref__Clone *clone, RefWeak *target, const RefWeak *source, Ref__Policy policy);
void ref__copy_list(Ref__Clone *clone, Ref__List *target, const Ref__List *source,
                    const Ref__Type *type, Ref__Policy policy);
void ref__copy_table(Ref__Clone *clone, Ref__Table **target, const Ref__Table *source,
                     Ref__Policy policy);
void ref__copy_union(Ref *target, const Ref *original, Ref__Clone *clone);

/*
 * A class's `compared` list says what equality and the hash look at, inherited fields included. It
 * is quicker to read than the table of fields, since it is sorted by the forms below and so needs
 * no `switch`. It ends with zeros. A class may have none.
 */
enum {
    REF__COMPARED_INTEGER = 1, /* also a bool, an enum or flags */
    REF__COMPARED_REAL,
    REF__COMPARED_TEXT,
    REF__COMPARED_INTEGERS, /* a list of them; the size is that of one */
    REF__COMPARED_OBJECT,
    REF__COMPARED_LIST, /* of objects */
    REF__COMPARED_FIELD /* any other field, whose index stands in place of the offset */
};

typedef struct Ref__Compared {
    uint8_t form;
    uint8_t size;
    uint32_t offset;
} Ref__Compared;

// clang-format off
#define REF__COMPARED(form, Type, member)                                                          \
    {REF__COMPARED_##form, sizeof ((Type *)0)->member, offsetof(Type, member)}
#define REF__COMPARED_LIST_OF(Item, Type, member)                                                  \
    {REF__COMPARED_INTEGERS, sizeof(Item), offsetof(Type, member)}
#define REF__COMPARED_AT(index) {REF__COMPARED_FIELD, 0, index}
// clang-format on

/* Immutable types */

bool ref__compare_keys(const Ref *a, const Ref *b, bool *equal);

/* Initialises the Ref__Type of the keys and members of an immutable class. */
#define REF__KEY_TYPE(cls)                                                                         \
    {                                                                                              \
        .name = "object", .kind = REF__OBJECT, .size = sizeof(Ref *),                              \
        .value_key = &(const Ref__ValueKey){&(cls), ref__hash, ref__compare_keys},                 \
    }

/* Under REF_DEBUG, stops the program if a field holds the object, or if it has been destroyed. */
void ref__check_unheld(const Ref *object, const char *operation);

/* Each mutator of an immutable type starts with this. */
#define REF__BUILD(self)                                                                           \
    REF__OPAQUE;                                                                                   \
    (ref__load_count((const Ref *)(self)) & REF__CHECKED                                           \
         ? ref__check_unheld((const Ref *)(self), __func__)                                        \
         : (void)0)

REF__END_DECLARATIONS

#endif
