/*
 * What the programs from `refgen generate --tests` have in common. Private to refgen.
 *
 * A program has a *description* of each type: small functions that call its public accessors. The
 * checks go through those, not through an object's memory or its class's table of fields, so that a
 * fault in either cannot hide itself. Callbacks and signals have no accessors to read them by, so
 * they are read from memory and then called. Each `void *` below is an object or a context.
 *
 * A *run* is one call of a test's body. A *sample* is an object that a run builds to test, and its
 * *parts* are the objects in its fields. A *reading* is a field's items, written down as text.
 *
 * All this is compiled as part of the program, ahead of the schema's header. It uses only those
 * parts of the runtime that ref.h says are there.
 */
#ifndef REF__TESTING_INTERFACE_H
#define REF__TESTING_INTERFACE_H

#include "ref/generated.h"

#ifndef REF__WITHOUT_GRAPH
#include "ref/graph.h"
#endif
#ifndef REF__WITHOUT_EVENTS
#include "ref/events.h"
#endif
#ifndef REF__WITHOUT_VALUES
#include "ref_values.h"
#endif

/* Undo is tested where the history add-on is there. A build that does not link it must say so. */
#if !defined(REF_TEST_NO_HISTORY) && __has_include("ref_history.h")
#define REF__TESTS_UNDO
#include "ref_history.h"
#endif

#include "cmocka_names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A program may use few of these. Inlining them into every test would only slow its compilation. */
#define REF__HELPER static __attribute__((__unused__, __noinline__))

/* Descriptions */

typedef struct Ref__TestType Ref__TestType;

/* A map whose keys are objects has two of these: one for its values, and one for its keys. */
typedef struct Ref__TestField {
    const char *name;
    void (*fill)(void *self);       /* stores ref__some_...() values; NULL if none can be made */
    void (*read)(const void *self); /* gives each item to ref__see_...() */
    void (*read_default)(void);     /* the same for its default; NULL if that is to be empty */
    void (*emit)(void *self);       /* of a signal, with zero for each argument */
    void *(*create)(void);          /* of a case: a union that has it */
    Ref__TestType *target;          /* the declared type of the objects that it refers to */
    const char *link_back; /* the name of the field in which its objects name their holder */
    bool (*has)(const void *self, void *key); /* of a set or of a map's keys that match by value */
    Ref__Policy clone;
    bool weak;
    bool required;
    bool readonly;
    bool example;
    bool plain_extern;
    bool unrecorded; /* by a history */
} Ref__TestField;

/* A subclass's other default for a field that it inherits. */
typedef struct Ref__TestDefault {
    const Ref__TestField *field;
    void (*read)(void);
} Ref__TestDefault;

enum { REF__INIT_HOOK = 1 << 0, REF__CLONE_HOOK = 1 << 1, REF__DESTROY_HOOK = 1 << 2 };
enum { REF__MOST_STAND_INS = 8 };

struct Ref__TestType {
    const RefClass *cls; /* NULL for `Ref` */
    bool distant;        /* too many imports away: nothing else is said of it */
    Ref__TestType *parent;
    const Ref__TestField *fields; /* its own */
    size_t field_count;
    const Ref__TestDefault *defaults; /* ends with NULLs, or is NULL */
    unsigned hooks;                   /* inherited ones too */
    bool unclonable;
    bool immutable;
    bool is_union;
    void *(*create)(void);                         /* NULL if it cannot be built */
    Ref__TestType *stand_ins[REF__MOST_STAND_INS]; /* what a field of this type can be given */
    Ref__TestType *towards_cycle; /* a type that it can hold, on a way that ends in a cycle */
    Ref__Function listener;   /* of a callback: what `create` gives it, which calls ref__hear() */
    void (*call)(void *self); /* of a callback, with zero for each argument */

    /* Set while the tests run. */
    unsigned building_in, refused_in; /* the number of a run */
    unsigned attempt;                 /* the one whose values its init hooks last accepted */
    unsigned spare_in;                /* the number of the build that `spare` belongs to */
    Ref *spare;
    unsigned met_in; /* the number of the lap, on the way round a cycle, that `met` belongs to */
    Ref *met;
};

/* The target of a `Ref` field. */
static Ref__TestType ref__any_type;

/* Values for `fill` and `create`. Each call returns another, and every run the same ones. */

#define REF__SOME(Type) ((Type)ref__some_integer(sizeof(Type)))
REF__HELPER uint64_t ref__some_integer(size_t size);
REF__HELPER double ref__some_real(void);
REF__HELPER const char *ref__some_text(void);
REF__HELPER RefBytes ref__some_bytes(void);

/* An index below `count`, for the item at `position` in its container. The first is preferred. */
REF__HELPER size_t ref__some_index(size_t position, size_t count);
REF__HELPER bool ref__some_bool(size_t position);

/* An autoreleased object of the type or of a subclass, or NULL if init hooks refuse them all. */
REF__HELPER void *ref__some_object(Ref__TestType *type);
REF__HELPER void *ref__some_key(Ref__TestType *type);

/* Makes up a plain extern in a variable. False if a hook might follow it and crash. */
#define REF__MAKE_UP(variable)                                                                     \
    ref__make_up((void *)&(variable), sizeof(variable), __builtin_classify_type(variable))
REF__HELPER bool ref__make_up(void *variable, size_t size, int type_class);

/* Whether the value must differ from the field's `example`. */
REF__HELPER bool ref__changing(void);

/* Callbacks */

typedef enum Ref__Binding {
    REF__EACH_IN_TURN,
    REF__TO_OUTSIDER,
    REF__TO_HOLDER,
    REF__WITH_CONTEXT
} Ref__Binding;
enum { REF__BINDINGS = 3 };

/* What the next callback is bound to. NULL if it is to have a context. */
REF__HELPER Ref *ref__some_target(void);
REF__HELPER void *ref__some_context(void);
REF__HELPER void ref__free_context(void *context);

/* Notes whether the latest context found an owner, and returns `callback`. */
REF__HELPER void *ref__took_context(void *callback);

/* Notes a call, by its last argument. */
REF__HELPER void ref__hear(void *argument);

/* Values from `read` */

/* These add a step to the path of what `see` is given. `key` is a call of ref__see_...() too. */
#define REF__AT_MEMBER(name, see) (ref__step_to_member(name), see, ref__step_back())
#define REF__AT_INDEX(index, see) (ref__step_to_index(index), see, ref__step_back())
#define REF__AT_KEY(key, see) (ref__step_to_key(), key, see, ref__step_back())
REF__HELPER void ref__step_to_member(const char *name);
REF__HELPER void ref__step_to_index(size_t index);
REF__HELPER void ref__step_to_key(void);
REF__HELPER void ref__step_back(void);

REF__HELPER void ref__see_nothing(void);
REF__HELPER void ref__see_bool(bool value);
REF__HELPER void ref__see_signed(int64_t value);
REF__HELPER void ref__see_unsigned(uint64_t value);
REF__HELPER void ref__see_float(float value);
REF__HELPER void ref__see_real(double value);
REF__HELPER void ref__see_enum(int64_t number, const char *name);
REF__HELPER void ref__see_flags(uint32_t value, const char *(*name)(uint32_t flag));
REF__HELPER void ref__see_string(const char *string);
REF__HELPER void ref__see_text(const char *data, size_t length);
REF__HELPER void ref__see_bytes(RefBytes bytes);
REF__HELPER void ref__see_object(void *object);

#define REF__SEE_EXTERN(variable)                                                                  \
    ref__see_extern((const void *)&(variable), sizeof(variable), __builtin_classify_type(variable))
REF__HELPER void ref__see_extern(const void *variable, size_t size, int type_class);

/* Objects to test, autoreleased. Each skips the test, with the reason, if it cannot be built. */

/* Just what `create` gives, for values unlike a sample's: false, another enum value, short text. */
REF__HELPER void *ref__created(Ref__TestType *type);

/* Every field is filled, and so are those of the objects that it holds. */
REF__HELPER void *ref__sample(Ref__TestType *type);

/* Of the type or of a subclass, with this one field filled. */
REF__HELPER void *ref__sample_with(Ref__TestType *type, const char *field_name);

/* A sample in which all the fields that can hold the same object do. */
REF__HELPER void *ref__sample_with_diamonds(Ref__TestType *type);

/* Its deep fields go round through `laps` objects of the type. The cycle is broken afterwards. */
REF__HELPER void *ref__sample_with_cycle(Ref__TestType *type, unsigned laps);

/* A list that holds the object, between the targets of its fields that are not deep, and of
 * callbacks. */
REF__HELPER Ref *ref__list_with_targets(void *object);

/* The result of a clone. Skips the test if a hook refused it. */
REF__HELPER void *ref__cloned(void *copy);

/* Changes */

/* Gives a new value to every field of the object, and of all that it holds through deep fields. */
REF__HELPER void ref__change_every_field(void *object);

/* Lets the objects die that only weak fields and callbacks of samples refer to. */
REF__HELPER void ref__release_weak_targets(void);

/* Expectations. A failure gives the path to the field. */

REF__HELPER void ref__expect_held_only_by_current_pool(void *object);
REF__HELPER void ref__expect_death_when_pool_is_cleared(void *object);
REF__HELPER void ref__expect_clone_to_be_refused(void *object);

/*
 * Walks both graphs side by side. Classes and values must be the same, each field must obey its
 * `clone:` policy, each object must have been copied once, each call must reach the
 * copy's own target, and ref_equal() must agree.
 */
REF__HELPER void ref__expect_faithful_clone(void *copy, void *source);

/* The same for ref_copy(), whose result holds the source's own objects. */
REF__HELPER void ref__expect_shallow_copy(void *copy, void *source);

/* Each of these tests one field of the type: that has an inverse, or whose keys match by value. */
REF__HELPER void ref__expect_links_to_follow_moves(Ref__TestType *type, const char *field_name);
REF__HELPER void ref__expect_keys_to_match_by_value(Ref__TestType *type, const char *field_name);

/* The fields of the object, and of all that it holds through deep fields. */
typedef struct Ref__Snapshot Ref__Snapshot;
REF__HELPER const Ref__Snapshot *ref__snapshot(void *object);
REF__HELPER void ref__expect_unchanged(const Ref__Snapshot *snapshot);

/* These make each allocation fail in turn: that one alone, then that one and all that follow. */
REF__HELPER void ref__fail_allocations_of_create(Ref__TestType *type);
REF__HELPER void ref__fail_allocations_of_clone(void *source);
REF__HELPER void ref__fail_allocations_of_copy(void *source);

/* Running */

REF__HELPER void ref__skip(const char *type_name, const char *reason);

/* An entry for cmocka's table. The test gets pools of its own, and fails if it leaks. */
typedef struct Ref__Test {
    const char *type_name;
    void (*body)(void);
    const Ref__TestField *chosen; /* the case that a union under test has */
    Ref__Binding binding;         /* of every callback */
} Ref__Test;
/* clang-format off */
#define REF__TEST(Type, function) \
    {.name = #function, .test_func = ref__run_test, \
     .initial_state = &(Ref__Test){.type_name = #Type, .body = (function)}}
#define REF__TEST_WITH(Type, function, label, choice) \
    {.name = #function " (" label ")", .test_func = ref__run_test, \
     .initial_state = &(Ref__Test){.type_name = #Type, .body = (function), choice}}
/* clang-format on */
REF__HELPER void ref__run_test(void **state);

/* Comes first. `types` ends with NULL, and is put in another order. */
REF__HELPER void ref__start_testing(Ref__TestType **types);

#endif
