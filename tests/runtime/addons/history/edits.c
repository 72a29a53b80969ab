#include "edits.h"

#include "ref_lua.h"
#include "ref_reflect.h"

#include <lauxlib.h>
#include <lualib.h>
#include <math.h>

#define MOST_OBJECTS 4000

static uint64_t state;
static RefWeak made[MOST_OBJECTS]; /* whether in the graph, held by a step, or outside */
static size_t made_count;
static lua_State *lua;

size_t pick(size_t count) {
    state = (state * UINT64_C(6364136223846793005)) + UINT64_C(1442695040888963407);
    return count ? (size_t)(state >> 33) % count : 0;
}

/* Now and then it is out of range. */
size_t pick_index(size_t count) {
    return pick(10) ? pick(count) : count + pick(2);
}

/* Each has at least two bytes. */
const char *pick_text(void) {
    static const char *const texts[] = {"a\0",
                                        "\0b",
                                        "é😀",
                                        "\"\\\n}",
                                        "\xFF\xC3(",
                                        "\xED\xB2\x80",
                                        "a text that is too long to be stored inline"};
    static char numbered[4][8];
    size_t choice = pick(14);
    if (choice < sizeof texts / sizeof *texts) {
        return texts[choice];
    }
    char *text = numbered[choice % 4];
    snprintf(text, sizeof *numbered, "k%d", (int)pick(40));
    return text;
}

RefBytes pick_bytes(void) {
    return (RefBytes){(const uint8_t *)pick_text(), pick(3)};
}

void *pick_plain(void *room, const Ref__Type *type) {
    static const double reals[] = {0, -0.0, 1, 0.1, 7.038531e-26, -1e30, NAN, INFINITY, -INFINITY};
    static const uint64_t integers[] = {0, 1,   2,          3,         4,
                                        5, 100, UINT64_MAX, INT64_MAX, (uint64_t)INT64_MIN};
    if (type->kind == REF__REAL) {
        ref__store_real(room, type, reals[pick(sizeof reals / sizeof *reals)]);
    } else if (type->kind != REF__STRUCT) {
        ref__store_integer(room, type, integers[pick(type->kind == REF__BOOL ? 2 : 10)]);
    }
    for (size_t i = 0; type->kind == REF__STRUCT && i < type->count; i++) {
        for (Ref__Items items = {0}; ref__field_next(&type->fields[i], room, &items);) {
            pick_plain((void *)items.item, type->fields[i].item);
        }
    }
    return room;
}

static bool fits(const RefClass *real, const RefClass *cls) {
    return !cls || ref__class_is_a(real, cls);
}

static Ref *make_object(const RefClass *cls) {
    static int depth;
    size_t count = 0;
    const Maker *chosen = NULL;
    for (const Maker *maker = makers; maker->cls; maker++) {
        chosen = fits(maker->cls, cls) && !pick(++count) ? maker : chosen;
    }
    Ref *object = NULL;
    if (chosen && depth < 4 && made_count < MOST_OBJECTS - 100) {
        depth++;
        object = chosen->make();
        depth--;
        ref_weak_set(&made[made_count++], object);
    }
    return object;
}

/* One that exists makes a diamond, a cycle or a move. Now and then it is NULL. */
void *pick_object(const RefClass *cls) {
    for (size_t tries = pick(5) < 2 ? 0 : 30; tries && made_count; tries--) {
        Ref *object = ref_weak_get(&made[pick(made_count)]);
        if (object && fits(ref_class_of(object), cls)) {
            return ref_autorelease(ref_retain(object));
        }
    }
    return pick(20) ? make_object(cls) : NULL;
}

/* A run of one edit makes a long container, or empties one. */
static void edit_in_c(Ref *object) {
    size_t count = 0;
    const Mutator *chosen = NULL;
    for (const Mutator *mutator = mutators; mutator->cls; mutator++) {
        chosen = ref_is_a(object, mutator->cls) && !pick(++count) ? mutator : chosen;
    }
    for (size_t times = pick(8) ? 1 : 1 + pick(30); chosen && times; times--) {
        chosen->call(object);
    }
}

/* The path of the field, of one of its items, or of a member of its struct. */
static void pick_path(char *path, size_t size, const Ref *object, const Ref__Field *field,
                      size_t depth) {
    bool has_item = depth && ref__is_container(field);
    int length = snprintf(path, size, "%s", field->name);
    if (has_item && field->key && field->key->kind == REF__STRING) {
        length += snprintf(path + length, size - (size_t)length, "[\"k%d\"]", (int)pick(40));
    } else if (has_item) {
        length += snprintf(path + length, size - (size_t)length, "[%d]",
                           (int)pick_index(ref__field_count(field, object)));
    }
    if (depth > has_item && field->item->kind == REF__STRUCT) {
        snprintf(path + length, size - (size_t)length, ".%s", field->item->fields[0].name);
    }
}

/* Copies from the same field of `other`, which moves what has a link back. */
static void edit_by_reflection(Ref *object, const Ref__Field *field, Ref *other) {
    char target[300];
    char source[300];
    size_t depth = pick(3);
    pick_path(target, sizeof target, object, field, depth);
    pick_path(source, sizeof source, other, field, depth);
    Ref *value = pick(4) ? ref_get(other, source) : NULL;
    value ? ref_set(object, target, value) : ref_remove(object, target);
}

static const char lua_edits[] =
    "local edits = {\n"
    "  function(a, b, name) a[name] = b[name] end,\n"
    "  function(a, b, name) a[name] = nil end,\n"
    "  function(a, b, name, i, j) local l = a[name]; l[i], l[j] = l[j], l[i] end,\n"
    "  function(a, b, name, i, j) table.insert(a[name], i, b[name][j]) end,\n"
    "  function(a, b, name, i) table.remove(a[name], i) end,\n"
    "  function(a, b, name, i, j) a[name]['k' .. i] = b[name]['k' .. j] end,\n"
    "  function(a, b, name, i) a[name].x = i end,\n"
    "}\n"
    "function edit(which, ...) pcall(edits[which % #edits + 1], ...) end";

static int call_lua_edit(lua_State *L) {
    Ref *const *objects = (Ref *const *)lua_touserdata(L, 1);
    const Ref__Field *field = lua_touserdata(L, 2);
    lua_getglobal(L, "edit");
    lua_pushinteger(L, (lua_Integer)pick(100));
    ref_lua_push(L, objects[0]);
    ref_lua_push(L, objects[1]);
    lua_pushstring(L, field->name);
    lua_pushinteger(L, (lua_Integer)pick(ref__field_count(field, objects[0])) + 1);
    lua_pushinteger(L, (lua_Integer)pick(ref__field_count(field, objects[1])) + 1);
    lua_call(L, 6, 0);
    return 0;
}

static void edit_in_lua(Ref *object, const Ref__Field *field, Ref *other) {
    if (!lua) {
        lua = luaL_newstate();
        luaL_requiref(lua, LUA_GNAME, luaopen_base, true);
        luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, true);
        CHECK(luaL_dostring(lua, lua_edits) == LUA_OK);
    }
    Ref *objects[] = {object, other};
    lua_pushcfunction(lua, call_lua_edit);
    lua_pushlightuserdata(lua, (void *)objects);
    lua_pushlightuserdata(lua, (void *)field);
    lua_pcall(lua, 2, 0, 0);
    lua_settop(lua, 0);
}

void edit_something(const Picture *graph) {
    size_t index = pick(3) ? pick(graph->object_count) : pick(pick(graph->object_count) + 1) / 4;
    Ref *object = pick(8) ? graph->objects[index] : pick_object(NULL);
    const RefClass *cls = ref_class_of(object);
    if (!object || !cls->field_count || cls->flags & REF__IMMUTABLE) {
        return;
    }
    const Ref__Field *field = ref__field_at(cls, pick(cls->field_count));
    size_t way = pick(6);
    Ref *other = way < 2 && field_is_recorded(cls, field) ? pick_object(cls) : NULL;
    if (!other) {
        edit_in_c(object);
    } else {
        (way ? edit_by_reflection : edit_in_lua)(object, field, other);
    }
}

void edits_begin(unsigned seed) {
    state = seed;
}

void edits_end(void) {
    if (lua) {
        lua_close(lua);
        lua = NULL;
    }
    ref_pool_clear(ref_pool_current());
    RefArray *living = ref_array_new();
    for (; made_count; ref_weak_clear(&made[made_count])) {
        Ref *object = ref_weak_get(&made[--made_count]);
        CHECK(!object || (!ref__is_recorded(object) && ref_array_append(living, object)));
    }
    CHECK(ref_release_cyclic(living));
}
