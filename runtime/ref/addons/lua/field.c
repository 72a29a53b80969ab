/* Getting and setting an object's fields. */

static void field_push_view(lua_State *L, Handle *handle, int self, const Ref__Field *field) {
    View view = {.handle = handle, .field = field};
    if (ref__is_container(field)) {
        container_view_push(L, &view, self);
    } else {
        view.root = field;
        struct_view_push(L, &view, self, 0);
    }
}

/* `self` is where the handle is. An absent optional, or another case, is nil. Collects. */
REF__ALWAYS_INLINE void field_push(lua_State *L, Handle *handle, int self,
                                   const Ref__Field *field) {
    const Ref *object = handle_object(L, handle);
    const Ref__Type *type = field->item;
    if (type->kind == REF__EXTERN) {
        refuse_extern(L, field);
    }
    if (!ref__is_container(field) && !ref__field_slot(field, object)) {
        lua_pushnil(L);
    } else if (ref__is_container(field) || type->kind == REF__STRUCT) {
        field_push_view(L, handle, self, field);
    } else {
        push_slot(L, handle->bridge, type, ref__field_address(field, object));
    }
}

/* The value is argument 3. */
static void field_set_item(lua_State *L, Handle *handle, const Ref__Field *field) {
    if (field->item->kind == REF__EXTERN) {
        refuse_extern(L, field);
    }
    Room room;
    bool clears = field->presence && lua_isnil(L, 3);
    const void *value = clears ? NULL : take_item(L, 3, field, &room);
    Ref *object = handle_object(L, handle);
    if (value) {
        pace_store(handle->bridge, field->item, value);
    }
    if (value && field->shape == REF__SINGLE && field->item->kind < REF__OBJECT) {
        if (!ref__field_store(object, field, value)) { /* which releases no object */
            raise_failure(L, ref_last_error());
        }
        return;
    }
    Scope scope = scope_begin(object);
    scope_finish(L, scope,
                 value ? ref__field_store(object, field, value) : ref__field_clear(object, field));
}

static void field_set_any(lua_State *L, Handle *handle, const Ref__Field *field) {
    View view = {.handle = handle, .field = field};
    switch (field->shape) {
    case REF__SINGLE:
    case REF__CASE:
        field_set_item(L, handle, field);
        break;
    case REF__ARRAY:
        member_set(L, &view, field, 3);
        break;
    case REF__LIST:
    case REF__SET:
    case REF__MAP:
        refill(L, &view, gather(L, 3, field), NULL);
        break;
    case REF__SIGNAL:
        container_write(L, &view);
        break;
    }
}

/* A number, a bool or an enum goes straight into its slot. */
REF__ALWAYS_INLINE void field_set(lua_State *L, Handle *handle, const Ref__Field *field) {
    require_writable(L, field);
    if (field->shape == REF__SINGLE && field->item->kind < REF__STRUCT && !field->presence) {
        take_inline(L, 3, field, field->item, ref__field_address(field, handle_object(L, handle)));
    } else {
        field_set_any(L, handle, field);
    }
}
