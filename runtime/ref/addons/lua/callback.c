/* Calls from C to Lua: callbacks that a function answers. No error leaves one. */

/* Lua bounds each thread's nesting, but a callback starts again from the main thread's. */
#define MOST_STACK_FOR_CALLBACKS ((uintptr_t)256 * 1024)

typedef struct Answer {
    const Relay *relay;
    const Ref__Method *call;
    Ref *target;
    void *const *arguments;
    Ref__Text texts; /* the string and bytes arguments, end to end, each with a NUL */
    void *result;
} Answer;

/* The argument's text, with NULL `data` if it is absent or of another kind. */
static RefBytes answer_text(const Answer *answer, size_t index) {
    Ref__Kind kind = answer->call->parameters[index].item->kind;
    if (kind == REF__BYTES) {
        RefBytes bytes = *(const RefBytes *)answer->arguments[index];
        return bytes.size ? bytes : (RefBytes){0};
    }
    const char *text = kind == REF__STRING ? *(const char **)answer->arguments[index] : NULL;
    return (RefBytes){(const uint8_t *)text, ref__string_length(text)};
}

/* They may be borrowed from a field, which a finalizer could change before they are pushed. */
static bool answer_copy_texts(Answer *answer) {
    for (size_t i = 0; i < answer->call->parameter_count; i++) {
        RefBytes text = answer_text(answer, i);
        if (text.data && !(ref__text_append(&answer->texts, (const char *)text.data, text.size) &&
                           ref__text_append(&answer->texts, "", 1))) {
            return false;
        }
    }
    return true;
}

static void answer_push_arguments(lua_State *L, const Answer *answer) {
    const char *next = ref__text_data(&answer->texts);
    for (size_t i = 0; i < answer->call->parameter_count; i++) {
        const Ref__Type *type = answer->call->parameters[i].item;
        const Ref__Value *value = answer->arguments[i];
        if (type->kind == REF__STRING && value->string) {
            next += strlen(lua_pushstring(L, next)) + 1;
        } else if (type->kind == REF__BYTES && value->text.size) {
            lua_pushlstring(L, next, value->text.size);
            next += value->text.size + 1;
        } else {
            push_value(L, answer->relay->bridge, type, value);
        }
    }
}

/* The current pool keeps what the result points at. */
static void answer_take_result(lua_State *L, const Ref__Field *field, void *result) {
    Room room;
    Ref__Value *value = take_item(L, lua_gettop(L), field, &room);
    if (field->item->kind == REF__OBJECT && value->object) {
        if (!ref__autorelease(ref__retain(value->object))) {
            raise_failure(L, ref_last_error());
        }
    } else if (ref__is_text(field->item) && value->text.data) {
        RefString *copy = ref_string_create("");
        if (!copy || !ref_string_set_value_n(copy, value->string, value->text.size)) {
            raise_failure(L, ref_last_error());
        }
        value->string = ref_string_get_value(copy);
    }
    Ref__Kind kind = field->item->kind;
    memcpy(result, value,
           kind == REF__STRING  ? sizeof value->string
           : kind == REF__BYTES ? sizeof value->text
                                : field->item->size);
}

static int answer_run(lua_State *L) {
    const Answer *answer = lua_touserdata(L, 1);
    Bridge *bridge = answer->relay->bridge;
    luaL_checkstack(L, (int)answer->call->parameter_count + LUA_MINSTACK, NULL);
    shelf_get(L, bridge, FUNCTIONS, answer->relay->keeper);
    if (answer->target) {
        handle_push(L, bridge, answer->target);
    }
    answer_push_arguments(L, answer);
    lua_call(L, lua_gettop(L) - 2, 1);
    if (answer->call->result) {
        answer_take_result(L, answer->call->result, answer->result);
    }
    return 0;
}

static int add_traceback(lua_State *L) {
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

static void warn(lua_State *L, const RefClass *cls, const char *message) {
    lua_warning(L, "error in ", true);
    lua_warning(L, cls->name, true);
    lua_warning(L, ": ", true);
    lua_warning(L, message, false);
}

static void answer_protected(lua_State *L, const RefClass *cls, Answer *answer) {
    int top = lua_gettop(L);
    arguments_retain(answer->call, answer->arguments);
    lua_pushcfunction(L, add_traceback);
    lua_pushcfunction(L, answer_run);
    lua_pushlightuserdata(L, answer);
    if (lua_pcall(L, 1, 0, top + 1) != LUA_OK) {
        warn(L, cls, lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "(not a string)");
    }
    lua_settop(L, top);
    arguments_release(answer->call, answer->arguments);
}

static void relay_run(Ref__Relay *base, const RefClass *cls, Ref *target, void *const *arguments,
                      void *result) {
    const Relay *relay = (const Relay *)base;
    Bridge *bridge = relay->bridge;
    if (!bridge) {
        return;
    }
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    uintptr_t outer = bridge->first_frame;
    uintptr_t first = bridge->first_frame = outer ? outer : here;
    Answer answer = {relay, cls->details->signatures, target, arguments, .result = result};
    if ((first > here ? first - here : here - first) > MOST_STACK_FOR_CALLBACKS) {
        warn(bridge->main, cls, "C stack overflow");
    } else if (!lua_checkstack(bridge->main, 3) || !answer_copy_texts(&answer)) {
        warn(bridge->main, cls, "not enough memory");
    } else {
        answer_protected(bridge->main, cls, &answer);
    }
    ref__text_drop(&answer.texts);
    bridge->first_frame = outer;
}

static void relay_free(void *context) {
    Relay *relay = context;
    if (relay->bridge) {
        link_remove(&relay->link);
        shelf_remove(relay->bridge, FUNCTIONS, relay->keeper);
    }
    ref__free(relay, sizeof *relay);
}

/* `function` is where that is on the stack. `target` may be NULL. */
static void callback_push_new(lua_State *L, const RefClass *cls, int function, Handle *target) {
    Bridge *bridge = bridge_of(L);
    Ref *bound = target ? handle_object(L, target) : NULL;
    Relay *relay = ref__allocate(sizeof *relay);
    if (!relay) {
        raise_failure(L, REF_ERROR_MEMORY);
    }
    *relay = (Relay){.base.run = relay_run};
    Ref *callback = ref__callback_new_relayed(cls, &relay->base, relay_free, bound);
    if (!callback) {
        relay_free(relay);
        raise_failure(L, ref_last_error());
    }
    relay->keeper = ((Ref__Callback *)callback)->keeper;
    handle_push_owned(L, bridge, callback);
    lua_pushvalue(L, function);
    shelf_put(L, bridge, FUNCTIONS, relay->keeper);
    lua_pop(L, 1);
    relay->bridge = bridge;
    link_push(&bridge->relays, &relay->link);
    pace_anchor(L, bridge);
}

/* Whether the function at `index` is the one that answers the callback. */
static bool callback_runs(lua_State *L, const Bridge *bridge, const Ref *callback, int index) {
    shelf_get(L, bridge, FUNCTIONS, ((const Ref__Callback *)callback)->keeper);
    bool same = lua_rawequal(L, index, -1);
    lua_pop(L, 1);
    return same;
}
