/*
 * Does what each line of its input says, and answers with a line. graph_script.py writes both.
 *
 * An object gets the next number when it is first printed. The table of numbers holds neither
 * strong nor weak references, which would keep the runtime off its fast paths.
 */
#include "random_graph.h"
#include "ref_json.h"
#include "ref_reflect.h"

#include <stdlib.h>
#include <string.h>

#define MAX_OBJECTS 20000
#define MAX_POOLS 1000
#define COUNT(array) (sizeof(array) / sizeof *(array))

static Ref *objects[MAX_OBJECTS]; /* 0 stands for NULL */
static int last_object;
static RefPool pools[MAX_POOLS];
static int last_pool;
static long hooked_alive;
static long deaths_heard;
static Amount *latest_amount;

static void say(long number) {
    printf(" %ld", number);
}

static int32_t to_number(int number) {
    return number;
}

static int from_number(int32_t number) {
    return number;
}

/* Five letters for each unit, so that some texts are stored inline and some are not. */
static const char *to_text(int number) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ01234567";
    return letters + strlen(letters) - ((size_t)number * 5);
}

static int from_text(const char *text) {
    int number = text ? (int)strlen(text) / 5 : 0;
    return !text || strcmp(text, to_text(number)) == 0 ? number : -1;
}

static Ref *to_object(int number) {
    return objects[number];
}

static int from_object(Ref *object) {
    for (int number = object ? last_object : 0; number >= 0; number--) {
        if (objects[number] == object) {
            return number;
        }
    }
    if (++last_object == MAX_OBJECTS) {
        abort();
    }
    objects[last_object] = object;
    return last_object;
}

static Vertex *to_vertex(int number) {
    return vertex_cast(objects[number]);
}

static int from_vertex(Vertex *vertex) {
    return from_object(REF(vertex));
}

/* A new object each time, so that only its value can match. It lasts until the next call. */
static Amount *to_amount(int number) {
    ref_release(latest_amount);
    return latest_amount = amount_new(number);
}

static int from_amount(const Amount *amount) {
    return amount_get_value(amount);
}

#include "graph_fields.h"

/* Edits a field by its path. `a` is an index or a key and `b` an object, or else both are objects.
 */
static void reflect(Ref *object, size_t index, const char *verb, int a, int b) {
    REF_POOL_SCOPE("reflect");
    const RefField *field = ref_class_field(vertex_class(), index);
    const char *name = ref_field_name(field);
    const char *path = ref_field_shape(field) == REF_SHAPE_OPTIONAL
                           ? name
                           : ref_string_get_value(ref_string_create_format("%s[%d]", name, a));
    if (IS("reflect_set")) {
        say(ref_set(object, path, objects[b]));
    } else if (IS("reflect_remove")) {
        say(ref_remove(object, path));
    } else {
        RefArray *both = ref_array_create();
        ref_array_append(both, objects[a]);
        ref_array_append(both, objects[b]);
        say(ref_set(object, name, both));
    }
}

bool hooked_on_init(Hooked *self) {
    (void)self;
    hooked_alive++;
    return true;
}

bool hooked_on_clone(Hooked *copy, const Hooked *source) {
    hooked_alive++;
    return copy != source;
}

void hooked_on_destroy(Hooked *self) {
    (void)self;
    hooked_alive--;
}

static void hear_death(Ref *object, void *context) {
    (void)context;
    deaths_heard += ref_count(object) == 0;
}

static void show(Ref *object) {
    printf(" %s", ref_class_name(ref_class_of(object)));
    say(ref_count(object));
    say(ref_is_in_pools(object));
    for (size_t i = 0; vertex_cast(object) && i < COUNT(fields); i++) {
        printf(" |");
        fields[i](vertex_cast(object), "show", 0, 0);
    }
}

static Ref *save_and_load(Ref *object, unsigned flags) {
    RefPool pool = ref_pool_push("saved");
    RefString *text = ref_json_write(object, flags ? flags : REF_JSON_TREE, NULL);
    Ref *loaded = text ? ref_json_read(ref_class_of(object), ref_string_get_value(text),
                                       ref_string_get_value_length(text), flags, NULL)
                       : NULL;
    ref_pool_pop_keeping(pool, loaded);
    return loaded;
}

static bool do_pool_verb(const char *verb, RefPool pool, Ref *object) {
    if (IS("push")) {
        pools[++last_pool] = ref_pool_push("pushed");
    } else if (IS("pop")) {
        ref_pool_pop(pool);
    } else if (IS("pop_keeping")) {
        ref_pool_pop_keeping(pool, object);
    } else if (IS("drain")) {
        ref_pool_clear(pool);
    } else if (IS("pool_add")) {
        ref_pool_add(pool, object);
    } else if (IS("pool_count")) {
        say((long)ref_pool_count(pool));
        say(ref_pool_contains(pool, object));
    } else {
        return false;
    }
    return true;
}

static bool do_object_verb(const char *verb, int number, int other) {
    Ref *object = objects[number];
    if (IS("Vertex")) {
        say(from_object(REF(vertex_create())));
    } else if (IS("Hooked")) {
        say(from_object(REF(hooked_create())));
    } else if (IS("Sealed")) {
        say(from_object(REF(sealed_create())));
    } else if (IS("RefNull")) {
        say(from_object(REF(ref_null_create())));
    } else if (IS("retain")) {
        ref_retain(object);
    } else if (IS("release")) {
        ref_release(object);
    } else if (IS("autorelease")) {
        ref_autorelease(object);
    } else if (IS("watch")) {
        say(ref_watch(object, hear_death, NULL));
    } else if (IS("clone")) {
        say(from_object(ref_clone(object)));
    } else if (IS("copy")) {
        say(from_object(ref_copy(object)));
    } else if (IS("reload")) {
        say(from_object(save_and_load(object, REF_JSON_GRAPH | (other ? REF_JSON_PRETTY : 0))));
    } else if (IS("equal")) {
        bool equal = ref_equal(object, objects[other]);
        say(equal);
        say(equal && ref_hash(object) == ref_hash(objects[other]));
    } else if (IS("show")) {
        show(object);
    } else if (IS("forget")) {
        objects[number] = NULL;
    } else if (IS("tally")) {
        say(hooked_alive);
        say(deaths_heard);
    } else {
        return false;
    }
    return true;
}

int main(void) {
    char verb[16];
    int object, a, b, field;
    pools[0] = ref_pool_current();
    setvbuf(stdout, NULL, _IOLBF, 0);
    while (scanf("%15s %d %d %d %d", verb, &object, &a, &b, &field) == 5) {
        if (strncmp(verb, "reflect", strlen("reflect")) == 0) {
            reflect(objects[object], (size_t)field, verb, a, b);
        } else if (field >= 0) {
            fields[field](vertex_cast(objects[object]), verb, a, b);
        } else if (!do_object_verb(verb, object, a) &&
                   !do_pool_verb(verb, pools[a], objects[object])) {
            abort();
        }
        putchar('\n');
    }
    ref_release(latest_amount);
    ref_shutdown();
    return ref_use_allocator(NULL, NULL) ? EXIT_SUCCESS : EXIT_FAILURE; /* nothing is left */
}
