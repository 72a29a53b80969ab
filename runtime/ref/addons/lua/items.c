/* Reading, walking and changing the single items of arrays, lists, sets and maps. */

static size_t items_count(lua_State *L, const View *view) {
    return ref__item_count(view->field, view_address(L, view));
}

/* By index */

/* The index from 0. One that no item could have is SIZE_MAX. */
static size_t take_index(lua_State *L, int index, const View *view) {
    int is_integer = false;
    lua_Integer number =
        lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_integer) : 0;
    if (!is_integer) {
        refuse_type(L, index, view->field, "an integer index");
    }
    return number > 0 && number <= INT32_MAX ? (size_t)number - 1 : SIZE_MAX;
}

RAISES static void refuse_index(lua_State *L, int index, const View *view) {
    RAISE(L, "'%s': index %I is out of range", view->field->name, lua_tointeger(L, index));
}

/* Nil if there is none. `parent` is where the container is. Collects. */
static void item_push_at(lua_State *L, const View *view, int parent, size_t index) {
    const Ref__Field *field = view->field;
    const void *slot = ref__field_slot_at(field, view_address(L, view), index);
    if (!slot) {
        lua_pushnil(L);
    } else if (field->item->kind != REF__STRUCT) {
        push_slot(L, view->handle->bridge, field->item, slot);
    } else {
        View item = *view;
        if (view->root) {
            item.offset += field->offset + (index * field->item->size);
        } else {
            item.root = field;
            item.index = index;
        }
        struct_view_push(L, &item, parent, 0);
    }
}

/* The index is argument 2, and the value is argument 3. */
static void item_set_at(lua_State *L, const View *view) {
    const Ref__Field *field = view->field;
    size_t index = take_index(L, 2, view);
    Room room;
    const void *value = take_item(L, 3, field, &room);
    void *slot = ref__field_slot_at(field, view_address(L, view), index);
    if (!slot) {
        refuse_index(L, 2, view);
    }
    if (ref__is_plain(field->item)) {
        memcpy(slot, value, field->item->size);
        return;
    }
    pace_store(view->handle->bridge, field->item, value);
    Scope scope = scope_begin(view->handle->object);
    scope_finish(L, scope, ref__field_store_at(scope.object, field, index, value));
}

/* `at` is where the index is, or 0 to append. */
static void item_insert(lua_State *L, const View *view, int at, int item) {
    Room room;
    const void *value = take_item(L, item, view->field, &room);
    size_t count = items_count(L, view);
    size_t index = at ? take_index(L, at, view) : count;
    if (index > count) {
        refuse_index(L, at, view);
    }
    pace_store(view->handle->bridge, view->field->item, value);
    if (!ref__field_insert(view->handle->object, view->field, index, value)) {
        raise_failure(L, ref_last_error());
    }
}

static void item_remove_at(lua_State *L, const View *view, size_t index) {
    Scope scope = scope_begin(handle_object(L, view->handle));
    scope_finish(L, scope, ref__field_remove_at(scope.object, view->field, index));
}

/* The first item that matches argument 2, or -1. */
static ptrdiff_t item_find(lua_State *L, const View *view) {
    Room room;
    const void *value = take_item(L, 2, view->field, &room);
    const Ref__List *list = ref__field_address(view->field, view_address(L, view));
    return ref__list_index_of(list, view->field->item, value);
}

/* By key, which for a set is the member */

static inline const Ref__Type *key_type(const Ref__Field *field) {
    return field->shape == REF__MAP ? field->key : field->item;
}

static Ref__Value take_key(lua_State *L, int index, const Ref__Field *field) {
    Ref__Value key = {0};
    take(L, index, field, key_type(field), &key);
    return key;
}

/* The slot for the key at `index`, or NULL. */
static const void *item_slot_of(lua_State *L, const View *view, int index) {
    Ref__Value key = take_key(L, index, view->field);
    return ref__field_slot_of(view->field, view_address(L, view), &key);
}

/* Pushes the item, which for a set is true, or else nil and gives false. Collects. */
static bool item_push_of(lua_State *L, const View *view, int parent, int key) {
    const Ref__Field *field = view->field;
    const void *slot = item_slot_of(L, view, key);
    if (!slot) {
        lua_pushnil(L);
    } else if (field->shape == REF__SET) {
        lua_pushboolean(L, true);
    } else if (field->item->kind != REF__STRUCT) {
        push_slot(L, view->handle->bridge, field->item, slot);
    } else {
        View item = {view->handle, field, .root = field, .key = take_key(L, key, field)};
        struct_view_push(L, &item, parent, key);
    }
    return slot != NULL;
}

/* The key is argument 2, and a map's value is argument 3. */
static void item_put(lua_State *L, const View *view) {
    const Ref__Field *field = view->field;
    Room room;
    const void *value = take_item(L, field->shape == REF__MAP ? 3 : 2, field, &room);
    Ref__Value key = take_key(L, 2, field);
    pace_store(view->handle->bridge, field->item, value);
    pace_store(view->handle->bridge, key_type(field), &key);
    Scope scope = scope_begin(handle_object(L, view->handle));
    scope_finish(L, scope, ref__field_put(scope.object, field, &key, value));
}

/* The key is argument 2. False if it was not there. */
static bool item_remove_of(lua_State *L, const View *view) {
    Ref__Value key = take_key(L, 2, view->field);
    Scope scope = scope_begin(handle_object(L, view->handle));
    bool removed = ref__field_remove(scope.object, view->field, &key);
    scope_end(scope);
    return removed;
}

/* Walking */

/* Pushes the next index or key and its item, or gives false. Anything may change meanwhile. */
static bool items_next(lua_State *L, const View *view, int parent, size_t *position) {
    const Ref__Field *field = view->field;
    if (field->shape == REF__ARRAY || field->shape == REF__LIST) {
        if (*position >= items_count(L, view)) {
            return false;
        }
        size_t index = (*position)++;
        lua_pushinteger(L, (lua_Integer)index + 1);
        item_push_at(L, view, parent, index);
        return true;
    }
    for (Ref__Items items = {*position, NULL, NULL};
         ref__field_next(field, view_address(L, view), &items); lua_pop(L, 2)) {
        *position = items.position;
        push_slot(L, view->handle->bridge, key_type(field), items.key ? items.key : items.item);
        if (item_push_of(L, view, parent, lua_gettop(L))) {
            return true;
        }
    }
    return false;
}
