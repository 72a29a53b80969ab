/*
 * ref_write_dot(). Objects are numbered as they are met, so a graph always has the same text.
 * Strong references come first, since reading a weak one can raise its target's count.
 */
#include "reflect.h"

#include "../characters.h"

#define DOT_LONGEST_LINE 40 /* bytes of a field and its value, before the rest is cut */
#define DOT_MOST_LINES 16   /* in one object's box */

typedef struct DotDrawing {
    FILE *out;
    Ref__Numbering numbering;
    Ref__Buffer line;
} DotDrawing;

/* Inside quotes, Graphviz gives a meaning to backslashes and to entities, and takes only UTF-8. */
static void dot_write_escaped(FILE *out, const char *text) {
    while (*text) {
        size_t length = (uint8_t)*text < ' ' ? 0 : utf8_length(text, SIZE_MAX);
        bool is_noncharacter = length == 3 && memcmp(text, "\xEF\xBF", 2) == 0 &&
                               (uint8_t)text[2] >= 0xBE; /* which SVG cannot hold */
        if (!length || is_noncharacter) {
            fprintf(out, "\\\\x%02x", (uint8_t)*text);
            length = 1;
        } else if (*text == '&') {
            fputs("&amp;", out);
        } else {
            fputs(*text == '"' || *text == '\\' ? "\\" : "", out);
            fwrite(text, 1, length, out);
        }
        text += length;
    }
}

/* Writes the line, and empties it. */
static void dot_write_line(DotDrawing *drawing) {
    dot_write_escaped(drawing->out, ref__buffer_text(&drawing->line));
    drawing->line.length = 0;
}

/* A box with the class, the count and the fields that hold values. */
static void dot_draw_object(DotDrawing *drawing, uint64_t number, const Ref *object) {
    const RefClass *cls = object->ref__class;
    fprintf(drawing->out, "    n%" PRIu64 " [label=\"%s, count %" PRIu32 "\\n", number, cls->name,
            ref_count(object));
    for (size_t i = 0, lines = 0; i < cls->field_count && lines <= DOT_MOST_LINES; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (ref__is_reference(field->item) || !ref__field_count(field, object)) {
            continue;
        }
        if (++lines > DOT_MOST_LINES) {
            ref__buffer_add(&drawing->line, "...");
        } else {
            ref__buffer_printf(&drawing->line, "%s: ", field->name);
            ref__format_field(&drawing->line, field, object, DOT_LONGEST_LINE);
        }
        dot_write_line(drawing);
        fputs("\\l", drawing->out);
    }
    fputs("\"];\n", drawing->out);
}

/* A weak target that is outside the graph gets its number here, and a box with only its class. */
static bool dot_draw_arrow(DotDrawing *drawing, uint64_t from, const Ref__Place *place,
                           const Ref__Value *target, const char *remark) {
    size_t next = ref__numbering_count(&drawing->numbering);
    size_t to = ref__numbering_add(&drawing->numbering, target->object);
    if (to == REF__NO_NUMBER) {
        return false;
    }
    if (to == next) {
        fprintf(drawing->out, "    n%" PRIu64 " [label=\"%s\", style=dashed];\n", (uint64_t)to,
                target->object->ref__class->name);
    }
    fprintf(drawing->out, "    n%" PRIu64 " -> n%" PRIu64 " [label=\" ", from, (uint64_t)to);
    ref__format_place(&drawing->line, place);
    if (drawing->line.length > DOT_LONGEST_LINE) {
        const char *text = drawing->line.data;
        for (drawing->line.length = DOT_LONGEST_LINE;
             drawing->line.length && (text[drawing->line.length] & 0xC0) == 0x80;) {
            drawing->line.length--; /* to the start of a character */
        }
        ref__buffer_add(&drawing->line, "...");
    }
    ref__buffer_add(&drawing->line, remark);
    dot_write_line(drawing);
    fputs(target->kind == REF__WEAK ? " \", style=dashed];\n" : " \"];\n", drawing->out);
    return true;
}

/* An arrow for each key and each item of the field that is a reference of this kind. */
static bool dot_draw_arrows(DotDrawing *drawing, size_t from, Ref__Place place, Ref__Kind kind) {
    const Ref__Field *field = place.field;
    bool draws_keys = field->key && field->key->kind == kind;
    bool draws_items = field->item->kind == kind;
    while ((draws_keys || draws_items) && ref__place_next(&place)) {
        Ref__Value item = draws_items ? ref__place_get(&place) : ref__value_object(NULL);
        if ((draws_keys && !dot_draw_arrow(drawing, from, &place, &place.key, " key")) ||
            ref__value_was_lost(&item, place.slot) ||
            (item.object && !dot_draw_arrow(drawing, from, &place, &item, ""))) {
            return false;
        }
    }
    return true;
}

static bool dot_draw_fields(DotDrawing *drawing, size_t number, Ref__Kind kind) {
    const Ref *object = ref__numbering_at(&drawing->numbering, number);
    if (kind == REF__OBJECT) {
        dot_draw_object(drawing, number, object);
    }
    for (size_t i = 0; i < object->ref__class->field_count; i++) {
        Ref__Place place = ref__place_of(object, ref__field_at(object->ref__class, i));
        if (!dot_draw_arrows(drawing, number, place, kind)) {
            return false;
        }
    }
    return !drawing->line.failed;
}

void ref__write_dot(const Ref *object, FILE *out) {
    ref__check_alive(object, "ref_write_dot");
    DotDrawing drawing = {.out = out};
    fputs("digraph {\n"
          "    node [shape=box, fontname=Helvetica, fontsize=11];\n"
          "    edge [fontname=Helvetica, fontsize=10];\n",
          out);
    bool going = ref__numbering_reach(&drawing.numbering, object, 0);
    size_t held = ref__numbering_count(&drawing.numbering);
    for (size_t i = 0; going && i < held; i++) {
        going = dot_draw_fields(&drawing, i, REF__OBJECT);
    }
    for (size_t i = 0; going && i < held; i++) {
        going = dot_draw_fields(&drawing, i, REF__WEAK);
    }
    if (!going) {
        trail_explain(&(ReflectTrail){.name = ""});
        fputs("    label=\"incomplete: out of memory\";\n", out);
    }
    fputs("}\n", out);
    ref__numbering_free(&drawing.numbering);
    ref__buffer_free(&drawing.line);
}
