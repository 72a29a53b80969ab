/*
 * The userdata of a struct or a container. It holds no address, only the way there from an object,
 * and its user values keep the handle and the key alive.
 */

typedef struct View {
    Handle *handle;
    const Ref__Field *field; /* the container; or what holds the struct, which is its `item` */
    const Ref__Field *root;  /* the object's field that leads to a struct; else NULL */
    size_t offset;           /* within that field's item */
    union {
        size_t index;
        Ref__Value key;
    };
} View;

/* A struct's address, or that of the object or the struct that has a container. */
static inline char *view_address(lua_State *L, const View *view) {
    Ref *object = handle_object(L, view->handle);
    const Ref__Field *root = view->root;
    if (!root) {
        return (char *)object;
    }
    char *slot = NULL;
    switch (root->shape) {
    case REF__SINGLE:
    case REF__CASE:
        slot = ref__field_slot(root, object);
        break;
    case REF__ARRAY:
    case REF__LIST:
        slot = ref__field_slot_at(root, object, view->index);
        break;
    case REF__MAP:
        slot = ref__field_slot_of(root, object, &view->key);
        break;
    case REF__SET:
    case REF__SIGNAL:
        break; /* they hold no structs */
    }
    if (!slot) {
        RAISE(L, "'%s' no longer has this %s", root->name, root->item->name);
    }
    return slot + view->offset;
}

static inline void require_writable(lua_State *L, const Ref__Field *field) {
    if (field->flags & REF__READONLY) {
        RAISE(L, "'%s' is readonly", field->name);
    }
}

static inline void view_require_writable(lua_State *L, const View *view) {
    require_writable(L, view->root ? view->root : view->field);
}

/* `parent` and `key` are where its handle or view, and the key that it uses or 0, are. Collects. */
static inline void view_push(lua_State *L, const View *view, int parent, int key) {
    *(View *)lua_newuserdatauv(L, sizeof *view, key ? 2 : 1) = *view;
    lua_pushvalue(L, parent);
    lua_setiuservalue(L, -2, 1);
    if (key) {
        lua_pushvalue(L, key);
        lua_setiuservalue(L, -2, 2);
    }
}

static void struct_view_push(lua_State *L, const View *view, int parent, int key) {
    view_push(L, view, parent, key);
    metatable_push(L, view->handle->bridge, view->field->item, struct_metatable_build);
    lua_setmetatable(L, -2);
}

static void container_view_push(lua_State *L, const View *view, int parent) {
    view_push(L, view, parent, 0);
    container_metatable_push(L, view->handle->bridge, view->field->shape);
    lua_setmetatable(L, -2);
}

/* Whether the value at `index` is a container's view, or the handle of its wrapper. */
static bool container_test(lua_State *L, int index, View *view) {
    const View *found = marked_userdata(L, index, &container_mark);
    if (found) {
        *view = *found;
        return true;
    }
    Handle *handle = handle_test(L, index);
    const RefClass *cls = handle ? handle_object(L, handle)->ref__class : NULL;
    *view = (View){.handle = handle, .field = cls ? cls->fields : NULL};
    return cls && ref__wraps_container(cls);
}

/* `shapes` has a bit for each that the first argument may have. */
#define SHAPE(shape) (1U << REF__##shape)

static View container_check(lua_State *L, unsigned shapes) {
    View view;
    if (!container_test(L, 1, &view) || !(shapes & (1U << view.field->shape))) {
        luaL_typeerror(L, 1, "a container with this method");
        abort();
    }
    return view;
}

/* Checks for a mutator, and leaves exactly so many arguments. */
static View container_check_writable(lua_State *L, unsigned shapes, int arguments) {
    View view = container_check(L, shapes);
    view_require_writable(L, &view);
    lua_settop(L, arguments);
    return view;
}
