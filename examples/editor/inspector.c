/* The inspector. It names none of the game's fields, so a new one in the schema simply appears. */
#include "model.h"
#include "ref_reflect.h"

#include <stdlib.h>
#include <string.h>

/* What is inspected: the selection, or else the game. */
static RefArray *subjects_of(const Editor *self) {
    RefArray *subjects = ref_array_create();
    REF_EACH(node, editor_selection, self) {
        if (!subjects || !ref_array_append(subjects, node)) {
            return NULL;
        }
    }
    bool whole =
        subjects && (ref_array_count(subjects) || ref_array_append(subjects, game_of(self)));
    return whole ? subjects : NULL;
}

static bool is_one_value(const RefField *field) {
    return ref_field_shape(field) == REF_SHAPE_SINGLE && ref_field_kind(field) != REF_KIND_OBJECT &&
           ref_field_kind(field) != REF_KIND_WEAK;
}

static const char *show(const RefField *field, Ref *value) {
    const char *format = ref_field_meta(field, "format");
    if (format && strcmp(format, "colour") == 0) {
        return TEXT("#%06lX", (long)ref_integer_get_value(ref_integer_cast(value)));
    }
    if (ref_string_cast(value)) {
        return text_of(ref_string_cast(value));
    }
    if (is_one_value(field)) {
        return text_of(ref_json_write(value, 0, NULL));
    }
    RefArray *list = ref_array_cast(value);
    RefDictionary *map = ref_dictionary_cast(value);
    if (list || map) {
        size_t count = list ? ref_array_count(list) : ref_dictionary_count(map);
        return TEXT("%d item%s", (int)count, count == 1 ? "" : "s");
    }
    return ref_null_cast(value) ? "none" : ref_class_name(ref_class_of(value));
}

/* The reverse of show(). Whether the value fits its field is for reflection to say. */
static Ref *parse(const char *text) {
    if (text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        return REF(ref_integer_create(strtol(text + 1, NULL, 16)));
    }
    Ref *value = ref_json_read(NULL, text, strlen(text), 0, NULL);
    return value ? value : REF(ref_string_create(text));
}

/* A struct or an immutable object gets a row for each part. All subjects must have the field. */
static void add_rows(Rows *rows, RefArray *subjects, const RefField *field, const char *path) {
    const char *text = NULL;
    REF_EACH(subject, ref_array, subjects) {
        Ref *value = ref_get(subject, path);
        if (!value || ref_field_shape(field) == REF_SHAPE_SIGNAL) {
            return;
        }
        const char *shown = show(field, value);
        text = !text || strcmp(text, shown) == 0 ? shown : "";
    }
    const RefClass *cls = ref_field_class(field);
    bool is_struct = ref_field_kind(field) == REF_KIND_STRUCT;
    if (ref_field_shape(field) == REF_SHAPE_SINGLE && (is_struct || ref_class_is_immutable(cls))) {
        const RefField *part;
        for (size_t i = 0;
             (part = is_struct ? ref_field_member(field, i) : ref_class_field(cls, i)); i++) {
            add_rows(rows, subjects, part, TEXT("%s.%s", path, ref_field_name(part)));
        }
        return;
    }
    rows_append(rows, row_create(path, text, is_one_value(field)));
}

Rows *editor_inspect_impl(const Editor *self) {
    Rows *rows = rows_create();
    RefArray *subjects = subjects_of(self);
    const RefClass *cls = rows && subjects ? ref_class_of(ref_array_at(subjects, 0)) : NULL;
    const RefField *field;
    for (size_t i = 0; (field = ref_class_field(cls, i)); i++) {
        add_rows(rows, subjects, field, ref_field_name(field));
    }
    return rows;
}

/* An immutable object, such as a sprite's image, is replaced by one that differs in that field. */
static bool store(Ref *subject, const char *path, Ref *value) {
    const char *dot = strrchr(path, '.');
    const char *owner_path = dot ? TEXT("%.*s", (int)(dot - path), path) : NULL;
    Ref *owner = dot ? ref_get(subject, owner_path) : NULL;
    if (!owner || !ref_class_is_immutable(ref_class_of(owner))) {
        return ref_set(subject, path, value);
    }
    RefDictionary *fields = ref_dictionary_create();
    const RefField *field;
    for (size_t i = 0; fields && (field = ref_class_field(ref_class_of(owner), i)); i++) {
        ref_dictionary_put(fields, ref_field_name(field), ref_get(owner, ref_field_name(field)));
    }
    bool filled = fields && ref_dictionary_put(fields, dot + 1, value);
    Ref *changed = filled ? ref_create(ref_class_of(owner), fields) : NULL;
    return changed && (ref_equal(changed, owner) || store(subject, owner_path, changed));
}

bool editor_edit_impl(Editor *self, const char *path, const char *text) {
    Ref *value = parse(text);
    REF_EACH(subject, ref_array, subjects_of(self)) {
        if (!store(subject, path, value)) {
            editor_set_message(self, ref_reflect_message());
            ref_history_revert(history_of(self)); /* so it is set in all of them or in none */
            return false;
        }
    }
    editor_set_message(self, "");
    return ref_history_commit(history_of(self), TEXT("Set %s", path));
}
