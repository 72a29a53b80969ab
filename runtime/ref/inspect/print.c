/* ref_print(). Values go on one line; objects nest, on a stack in the heap. */
#include "../graph/graph.h"

#include "inspect.h"
#include "public.h"

#define MAX_INDENT 32

/* An object that is being printed. */
typedef struct Frame {
    const Ref *object;
    size_t position; /* among the items of a container of objects that is open; else 0 */
    uint32_t field;
    uint32_t indent;
} Frame;

/* An object that has been printed, or begun, and may be met again. */
typedef struct Mark {
    size_t number;
    size_t frame;
} Mark;

static const Ref__Type mark_type = {.kind = REF__STRUCT, .size = sizeof(Mark)};

typedef struct Printer {
    FILE *out;
    const Ref *root;
    Ref__List frames;
    Ref__Table *marks;
    size_t printed;
    bool failed;
} Printer;

static void print_string(FILE *out, const Ref__Text *text) {
    static const char special[] = "\"\\\n\r\t";
    RefBytes bytes = ref__text_bytes(text);
    fputc('"', out);
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t byte = bytes.data[i];
        const char *found = memchr(special, byte, sizeof special - 1);
        if (found) {
            fprintf(out, "\\%c", "\"\\nrt"[found - special]);
        } else if (byte < ' ' || byte == 0x7F) {
            fprintf(out, "\\x%02x", byte);
        } else {
            fputc(byte, out);
        }
    }
    fputc('"', out);
}

static void print_bytes(FILE *out, RefBytes bytes) {
    fputc('<', out);
    for (size_t i = 0; i < bytes.size; i++) {
        fprintf(out, i ? " %02x" : "%02x", bytes.data[i]);
    }
    fputc('>', out);
}

static void print_weak(const Printer *printer, const Ref *target) {
    if (!target) {
        fputs("null", printer->out);
        return;
    }
    fprintf(printer->out, "weak %s", target->ref__class->name);
    const Mark *mark = address_find(printer->marks, target);
    if (mark) {
        fprintf(printer->out, " #%zu", mark->number);
    }
}

static void print_integer(FILE *out, const void *slot, const Ref__Type *type) {
    uint64_t number = ref__load_integer(slot, type);
    const char *name = type->kind == REF__ENUM ? ref__enum_name(type, (int64_t)number) : NULL;
    if (name) {
        fputs(name, out);
    } else if (type->kind == REF__BOOL) {
        fputs(number ? "true" : "false", out);
    } else if (type->kind == REF__UNSIGNED) {
        fprintf(out, "%" PRIu64, number);
    } else {
        fprintf(out, "%" PRId64, (int64_t)number);
    }
}

/* `left | top`, with a number for the bits that have no name, or for none. */
static void print_flags(FILE *out, uint64_t bits, const Ref__Type *type) {
    const char *bar = "";
    for (size_t i = 0; i < type->count; i++) {
        uint64_t bit = (uint64_t)type->values[i].number;
        if (bits & bit) {
            fprintf(out, "%s%s", bar, type->values[i].name);
            bits &= ~bit;
            bar = " | ";
        }
    }
    if (bits || !*bar) {
        fprintf(out, "%s%#" PRIx64, bar, bits);
    }
}

static void print_values(const Printer *printer, const Ref__Field *field, const void *base);

/* Anything but a strong object. */
static void print_value(const Printer *printer, const void *slot, const Ref__Type *type) {
    FILE *out = printer->out;
    char text[REF__NUMBER_ROOM];
    switch (type->kind) {
    case REF__REAL:
        ref__format_real(text, ref__load_real(slot, type), type->size == sizeof(float));
        fputs(text, out);
        break;
    case REF__STRUCT:
        for (size_t i = 0; i < type->count; i++) {
            fprintf(out, "%s%s: ", i ? ", " : "{", type->fields[i].name);
            print_values(printer, &type->fields[i], slot);
        }
        fputc('}', out);
        break;
    case REF__STRING:
        print_string(out, slot);
        break;
    case REF__BYTES:
        print_bytes(out, ref__text_bytes(slot));
        break;
    case REF__WEAK:
        print_weak(printer, weak_peek(slot));
        break;
    case REF__EXTERN:
        fprintf(out, (type->copy || type->free) && !ref__load_object(slot) ? "null" : "<%s>",
                type->name);
        break;
    case REF__FLAGS:
        print_flags(out, ref__load_integer(slot, type), type);
        break;
    case REF__BOOL:
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
        print_integer(out, slot, type);
        break;
    case REF__NOTHING:
    case REF__OBJECT:
        break;
    }
}

/* NULL if it is no container. */
static const char *brackets_of(const Ref__Field *field) {
    switch (field->shape) {
    case REF__MAP:
    case REF__SET:
        return "{}";
    case REF__ARRAY:
    case REF__LIST:
    case REF__SIGNAL:
        return "[]";
    case REF__SINGLE:
    case REF__CASE:
        break;
    }
    return NULL;
}

static void print_key(const Printer *printer, const Ref__Field *field, const Ref__Items *items) {
    if (items->key) {
        print_value(printer, items->key, field->key);
        fputs(": ", printer->out);
    }
}

/* A field that holds no strong object. */
static void print_values(const Printer *printer, const Ref__Field *field, const void *base) {
    Ref__Items items = {0};
    if (!brackets_of(field)) {
        if (ref__field_next(field, base, &items)) {
            print_value(printer, items.item, field->item);
        } else {
            fputs("null", printer->out);
        }
        return;
    }
    fputc(brackets_of(field)[0], printer->out);
    for (const char *comma = ""; ref__field_next(field, base, &items); comma = ", ") {
        fputs(comma, printer->out);
        print_key(printer, field, &items);
        print_value(printer, items.item, field->item);
    }
    fputc(brackets_of(field)[1], printer->out);
}

static void print_new_line(const Printer *printer, uint32_t indent) {
    fprintf(printer->out, "\n%*s", 2 * (int)(indent < MAX_INDENT ? indent : MAX_INDENT), "");
}

/* Names the object and, unless it has been printed before, pushes a frame for its fields. */
static void print_object(Printer *printer, const Ref *object, uint32_t indent) {
    if (!object) {
        fputs("null", printer->out);
        return;
    }
    const RefClass *cls = object->ref__class;
    bool remember = may_be_met_again(object, printer->root);
    Mark *mark = remember ? address_find(printer->marks, object) : NULL;
    if (mark) {
        const Frame *frame = ref__list_at(&printer->frames, mark->frame, sizeof *frame);
        fprintf(printer->out, "%s #%zu (%s)", cls->name, mark->number,
                frame && frame->object == object ? "cycle" : "repeat");
        return;
    }
    fprintf(printer->out, "%s #%zu%s", cls->name, ++printer->printed,
            cls->flags & (REF__WRAPPER | REF__UNION) ? " = " : " {");
    if (remember && (mark = address_add(&printer->marks, object, &mark_type))) {
        *mark = (Mark){printer->printed, printer->frames.count};
    }
    Frame frame = {.object = object, .indent = indent};
    printer->failed =
        (remember && !mark) || !ref__list_push(&printer->frames, &frame, sizeof frame);
}

/* Prints the next item of a container of objects, or its end. */
static void print_next_item(Printer *printer, Frame *frame, const Ref__Field *field,
                            uint32_t indent) {
    Ref__Items items = {.position = frame->position};
    if (ref__field_next(field, frame->object, &items)) {
        frame->position = items.position;
        print_new_line(printer, indent + 1);
        print_key(printer, field, &items);
        print_object(printer, ref__load_object(items.item), indent + 1);
    } else {
        print_new_line(printer, indent);
        fputc(brackets_of(field)[1], printer->out);
        frame->position = 0;
        frame->field++;
    }
}

/* Prints a little more of the innermost object. A wrapper or a union is shown as what it holds. */
static void print_step(Printer *printer, Frame *frame) {
    const RefClass *cls = frame->object->ref__class;
    bool is_wrapper = cls->flags & (REF__WRAPPER | REF__UNION);
    if (frame->field == cls->field_count) {
        if (!is_wrapper && cls->field_count) {
            print_new_line(printer, frame->indent);
        }
        fputs(is_wrapper ? "" : "}", printer->out);
        printer->frames.count--;
        return;
    }
    const Ref__Field *field = ref__field_at(cls, frame->field);
    uint32_t indent = frame->indent + !is_wrapper;
    if (field->shape == REF__CASE) {
        if (!ref__field_count(field, frame->object)) {
            frame->field++;
            return;
        }
        fprintf(printer->out, field->item->kind == REF__NOTHING ? "%s" : "%s: ", field->name);
    } else if (!frame->position && !is_wrapper) {
        print_new_line(printer, indent);
        fprintf(printer->out, "%s: ", field->name);
    }
    if (field->item->kind != REF__OBJECT || !ref__field_count(field, frame->object)) {
        frame->field++;
        print_values(printer, field, frame->object);
    } else if (!brackets_of(field)) {
        frame->field++;
        print_object(printer, ref__load_object(ref__field_address(field, frame->object)), indent);
    } else {
        if (!frame->position) {
            fputc(brackets_of(field)[0], printer->out);
        }
        print_next_item(printer, frame, field, indent);
    }
}

void ref__print(const Ref *object, FILE *out) {
    check_not_destroyed(object, "ref_print");
    Printer printer = {.out = out, .root = object};
    print_object(&printer, object, 0);
    while (printer.frames.count && !printer.failed) {
        print_step(&printer, (Frame *)printer.frames.items + (printer.frames.count - 1));
    }
    fputs(printer.failed ? " ... (out of memory)\n" : "\n", out);
    list_free(&printer.frames, sizeof(Frame));
    table_free(printer.marks);
}
