/*
 * The tables as JSON, so that the Python binding need not repeat their layouts. Classes, fields and
 * types are known by their addresses. generator/python/tables.py reads this.
 */
#include "binding.h"

static void describe_field(Ref__Buffer *out, const Ref__Field *field);

static void describe_text(Ref__Buffer *out, const char *text) {
    Ref__Value value = ref__value_text(REF__STRING, text, strlen(text));
    ref__format_value(out, &value, 0);
}

static void describe_number(Ref__Buffer *out, const char *key, uint64_t number) {
    ref__buffer_printf(out, ", \"%s\": %" PRIu64, key, number);
}

/* Opens an object. */
static void describe_start(Ref__Buffer *out, const char *name, const void *address) {
    ref__buffer_add(out, "{\"name\": ");
    describe_text(out, name);
    describe_number(out, "address", (uintptr_t)address);
}

static void describe_fields(Ref__Buffer *out, const Ref__Field *fields, size_t count) {
    ref__buffer_add(out, ", \"fields\": [");
    for (size_t i = 0; i < count; i++) {
        ref__buffer_add(out, i ? ", " : "");
        describe_field(out, &fields[i]);
    }
    ref__buffer_add(out, "]");
}

static void describe_type(Ref__Buffer *out, const Ref__Type *type, const RefClass *cls) {
    describe_start(out, type->name, type);
    describe_number(out, "kind", (unsigned)ref_field_kind(&(Ref__Field){.item = type}));
    describe_number(out, "size", type->size);
    describe_number(out, "class", (uintptr_t)cls);
    describe_fields(out, type->fields, type->fields ? type->count : 0);
    ref__buffer_add(out, ", \"values\": {");
    for (size_t i = 0; type->values && i < type->count; i++) {
        ref__buffer_add(out, i ? ", " : "");
        describe_text(out, type->values[i].name);
        ref__buffer_printf(out, ": %" PRId64, type->values[i].number);
    }
    ref__buffer_add(out, "}}");
}

static void describe_field(Ref__Buffer *out, const Ref__Field *field) {
    describe_start(out, field->name, field);
    describe_number(out, "shape", (unsigned)ref_field_shape(field));
    describe_number(out, "required", field->flags & REF__REQUIRED);
    describe_number(out, "readonly", field->flags & REF__READONLY);
    ref__buffer_add(out, ", \"item\": ");
    describe_type(out, field->item, field->cls);
    if (field->key) {
        ref__buffer_add(out, ", \"key\": ");
        describe_type(out, field->key, ref__declared_class(field, field->key));
    }
    ref__buffer_add(out, "}");
}

static void describe_method(Ref__Buffer *out, const Ref__Method *method) {
    describe_start(out, method->name, method);
    describe_fields(out, method->parameters, method->parameter_count);
    if (method->result) {
        ref__buffer_add(out, ", \"result\": ");
        describe_field(out, method->result);
    }
    ref__buffer_add(out, "}");
}

/* Its fields and methods are its own, and `bases` has its parent and then its interfaces. */
static void describe_class(Ref__Buffer *out, const RefClass *cls) {
    describe_start(out, cls->name, cls);
    describe_number(out, "immutable", cls->flags & REF__IMMUTABLE);
    describe_number(out, "wrapper", cls->flags & REF__WRAPPER);
    describe_number(out, "callback", cls->flags & REF__CALLBACK);
    describe_fields(out, cls->fields, ref__visible_field_count(cls) - cls->inherited_count);
    ref__buffer_printf(out, ", \"bases\": [%" PRIu64, (uint64_t)(uintptr_t)cls->parent);
    for (const Ref__Conformance *each = cls->interfaces; each && each->cls; each++) {
        ref__buffer_printf(out, ", %" PRIu64, (uint64_t)(uintptr_t)each->cls);
    }
    ref__buffer_add(out, "], \"methods\": [");
    for (size_t i = 0; i < cls->details->signature_count; i++) {
        ref__buffer_add(out, i ? ", " : "");
        describe_method(out, &cls->details->signatures[i]);
    }
    ref__buffer_add(out, "]}");
}

static bool describe_module(const Ref__Module *module, void *context) {
    Ref__Buffer *out = context;
    ref__buffer_add(out, out->length ? ", " : "[");
    describe_start(out, module->name, module);
    ref__buffer_add(out, ", \"classes\": [");
    for (size_t i = 0; module->classes && module->classes[i]; i++) {
        ref__buffer_add(out, i ? ", " : "");
        describe_class(out, module->classes[i]);
    }
    ref__buffer_add(out, "], \"enums\": [");
    for (size_t i = 0; module->enums && module->enums[i]; i++) {
        ref__buffer_add(out, i ? ", " : "");
        describe_type(out, module->enums[i], NULL);
    }
    ref__buffer_add(out, "]}");
    return true;
}

Ref *ref__describe_modules(void) {
    Ref__Buffer out = {0};
    ref__each_module(describe_module, &out);
    ref__buffer_add(&out, "]");
    Ref *text = out.failed ? NULL : box_string(out.data, out.length);
    ref__buffer_free(&out);
    return box_hand_over(&(ReflectTrail){.name = ""}, text);
}
