/* ref_print(). Values go on one line; objects nest, on a stack in the heap. */
#include "../graph/graph.h"

#include "inspect.h"
#include "public.h"

#include <inttypes.h>

#define PRINT_MAX_INDENT 32

/* An object that is being printed. */
typedef struct PrintFrame {
    Ref__Place place; /* has no `field` unless a container of objects is open */
    uint32_t next_field;
    uint32_t indent;
    bool is_after_key; /* the item of the place has yet to be printed */
} PrintFrame;

/* An object that has been printed, or begun, and may be met again. */
typedef struct PrintMark {
    uint64_t number;
    size_t frame;
} PrintMark;

typedef struct Printer {
    FILE *out;
    const Ref *root;
    Ref__Buffer frames;
    Ref__Buffer text;
    Ref__Table *marks;
    uint64_t printed;
    bool failed;
} Printer;

static void print_new_line(const Printer *printer, uint32_t indent) {
    int width = 2 * (int)(indent < PRINT_MAX_INDENT ? indent : PRINT_MAX_INDENT);
    fprintf(printer->out, "\n%*s", width, "");
}

/* Names the object and, unless it has been printed before, pushes a frame for its fields. */
static void print_object(Printer *printer, const Ref *object, uint32_t indent) {
    static const Ref__Type mark_type = {.kind = REF__STRUCT, .size = sizeof(PrintMark)};
    const RefClass *cls = object->ref__class;
    size_t depth = REF__BUFFER_COUNT(printer->frames, PrintFrame);
    bool remember = may_be_met_again(object, printer->root);
    PrintMark *mark = remember ? address_find(printer->marks, object) : NULL;
    if (mark) {
        const PrintFrame *frames = printer->frames.data;
        bool is_open = mark->frame < depth && frames[mark->frame].place.object == object;
        fprintf(printer->out, "%s #%" PRIu64 " (%s)", cls->name, mark->number,
                is_open ? "cycle" : "repeat");
        return;
    }
    fprintf(printer->out, "%s #%" PRIu64 "%s", cls->name, ++printer->printed,
            cls->flags & (REF__WRAPPER | REF__UNION) ? " = " : " {");
    if (remember && (mark = address_add(&printer->marks, object, &mark_type))) {
        *mark = (PrintMark){printer->printed, depth};
    }
    PrintFrame frame = {.place.object = (Ref *)object, .indent = indent};
    printer->failed |=
        (remember && !mark) || !ref__buffer_push(&printer->frames, &frame, sizeof frame);
}

static void print_value(Printer *printer, const Ref__Value *value, uint32_t indent) {
    if (value->kind == REF__OBJECT && value->object) {
        print_object(printer, value->object, indent);
        return;
    }
    printer->text.length = 0;
    ref__format_value(&printer->text, value, 0);
    fputs(ref__buffer_text(&printer->text), printer->out);
    printer->failed |= printer->text.failed;
}

/* A weak target is only peeked at, so that printing changes no count. */
static void print_item(Printer *printer, const Ref__Place *place, uint32_t indent) {
    if (place->inner->item->kind != REF__WEAK) {
        Ref__Value value = ref__place_get(place);
        print_value(printer, &value, indent);
        return;
    }
    const Ref *target = weak_peek(place->slot);
    const PrintMark *mark = address_find(printer->marks, target);
    fprintf(printer->out, target ? "weak %s" : "%s", target ? target->ref__class->name : "null");
    if (mark) {
        fprintf(printer->out, " #%" PRIu64, mark->number);
    }
}

/* Prints the next key or item of the open container, or its end. Each object starts a line. */
static void print_next_item(Printer *printer, PrintFrame *frame, uint32_t indent) {
    Ref__Place *place = &frame->place;
    const Ref__Field *field = place->field;
    bool has_lines = field->item->kind == REF__OBJECT || ref__key_type(field)->kind == REF__OBJECT;
    bool is_first = place->is_container;
    if (frame->is_after_key) {
        frame->is_after_key = false;
        fputs(": ", printer->out);
        print_item(printer, place, indent + 1);
        return;
    }
    bool has_next = ref__place_next(place);
    if (has_lines && (has_next || !is_first)) {
        print_new_line(printer, indent + has_next);
    } else if (has_next && !is_first) {
        fputs(", ", printer->out);
    }
    if (!has_next) {
        fputc(ref__is_table(field) ? '}' : ']', printer->out);
        place->field = NULL;
    } else if (field->key) {
        frame->is_after_key = true;
        print_value(printer, &place->key, indent + 1);
    } else {
        print_item(printer, place, indent + 1);
    }
}

/* Prints a little more of the innermost object. A wrapper or a union is shown as what it holds. */
static void print_step(Printer *printer, PrintFrame *frame) {
    const RefClass *cls = frame->place.object->ref__class;
    bool is_wrapper = cls->flags & (REF__WRAPPER | REF__UNION);
    uint32_t indent = frame->indent + !is_wrapper;
    if (frame->place.field) {
        print_next_item(printer, frame, indent);
        return;
    }
    if (frame->next_field == cls->field_count) {
        if (!is_wrapper && cls->field_count) {
            print_new_line(printer, frame->indent);
        }
        fputs(is_wrapper ? "" : "}", printer->out);
        printer->frames.length -= sizeof *frame;
        return;
    }
    const Ref__Field *field = ref__field_at(cls, frame->next_field++);
    Ref__Place place = ref__place_of(frame->place.object, field);
    if (field->shape == REF__CASE && (!place.slot || field->item->kind == REF__NOTHING)) {
        fputs(place.slot ? field->name : "", printer->out);
        return;
    }
    if (!is_wrapper) {
        print_new_line(printer, indent);
    }
    if (!(cls->flags & REF__WRAPPER)) {
        fprintf(printer->out, "%s: ", field->name);
    }
    if (place.is_container) {
        fputc(ref__is_table(field) ? '{' : '[', printer->out);
        frame->place = place;
    } else {
        print_item(printer, &place, indent);
    }
}

void ref__print(const Ref *object, FILE *out) {
    check_not_destroyed(object, "ref_print");
    Printer printer = {.out = out, .root = object};
    Ref__Value root = ref__value_object(object);
    print_value(&printer, &root, 0);
    while (printer.frames.length && !printer.failed) {
        print_step(&printer, ref__buffer_last(&printer.frames, sizeof(PrintFrame)));
    }
    fputs(printer.failed ? " ... (out of memory)\n" : "\n", out);
    ref__buffer_free(&printer.frames);
    ref__buffer_free(&printer.text);
    table_free(printer.marks);
}
