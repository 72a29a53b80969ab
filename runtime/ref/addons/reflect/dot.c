/*
 * ref_write_dot(). Objects are numbered as they are met, so a graph always gives the same text.
 * Strong references come first: reading a weak one can raise its target's count.
 */

#define LONGEST_LINE 40 /* bytes of a field and its value, before the rest is cut */
#define MOST_LINES 16   /* in one object's box */

typedef struct Drawing {
    FILE *out;
    Ref__List objects; /* const Ref *, by number */
    Ref__Table *numbers;
    Line line;
} Drawing;

/* Inside quotes, Graphviz gives a meaning to backslashes and to entities, and takes only UTF-8. */
static void write_escaped(FILE *out, const char *text) {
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
static void write_line(Drawing *drawing) {
    write_escaped(drawing->out, line_text(&drawing->line));
    line_cut(&drawing->line, 0);
}

/* A box with the class, the count and the fields that hold values. */
static void draw_object(Drawing *drawing, size_t number, const Ref *object) {
    const RefClass *cls = object->ref__class;
    fprintf(drawing->out, "    n%zu [label=\"%s, count %" PRIu32 "\\n", number, cls->name,
            ref_count(object));
    for (size_t i = 0, lines = 0; i < cls->field_count && lines <= MOST_LINES; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        if (ref__is_reference(field->item) || !ref__field_count(field, object)) {
            continue;
        }
        if (++lines > MOST_LINES) {
            line_add(&drawing->line, "...");
        } else {
            line_add(&drawing->line, field->name);
            line_add(&drawing->line, ": ");
            line_field(&drawing->line, field, object);
        }
        write_line(drawing);
        fputs("\\l", drawing->out);
    }
    fputs("\"];\n", drawing->out);
}

/* Gives an object its number when it is first met. False when out of memory. */
static bool number_object(Drawing *drawing, const Ref *object, uint64_t *number, bool *is_new) {
    uint64_t address = (uintptr_t)object;
    const uint64_t *known = ref__table_find(drawing->numbers, &address);
    *number = known ? *known : drawing->objects.count;
    *is_new = !known;
    return known || (ref__list_push(&drawing->objects, (const void *)&object, sizeof(Ref *)) &&
                     ref__table_put(NULL, &drawing->numbers, &ref__uint64_type, &address,
                                    &ref__uint64_type, number));
}

/* An arrow for each object in the field. A weak target that is outside the graph is only named. */
static bool draw_links(Drawing *drawing, size_t from, const Ref *object, const Ref__Field *field) {
    bool is_weak = field->item->kind == REF__WEAK;
    Ref__Items items = {0};
    for (size_t index = 0; next_item(field, object, &items); index++) {
        Ref *target = ref__load_object(items.item);
        uint64_t to = 0;
        bool is_new = false;
        if ((is_weak && !weak_target(items.item, &target)) ||
            (target && !number_object(drawing, target, &to, &is_new))) {
            return false;
        }
        if (!target) {
            continue;
        }
        if (is_weak && is_new) {
            fprintf(drawing->out, "    n%" PRIu64 " [label=\"%s\", style=dashed];\n", to,
                    target->ref__class->name);
        }
        if (!ref__wraps_container(object->ref__class)) {
            line_add(&drawing->line, field->name);
        }
        if (field->key) {
            line_key(&drawing->line, items.key, field->key, false);
        } else if (ref__is_container(field)) {
            line_index(&drawing->line, index);
        }
        fprintf(drawing->out, "    n%zu -> n%" PRIu64 " [label=\" ", from, to);
        write_line(drawing);
        fputs(is_weak ? " \", style=dashed];\n" : " \"];\n", drawing->out);
    }
    return true;
}

static bool draw_fields(Drawing *drawing, size_t number, Ref__Kind kind) {
    const Ref *object = ((const Ref **)drawing->objects.items)[number];
    if (kind == REF__OBJECT) {
        draw_object(drawing, number, object);
    }
    for (size_t i = 0; i < object->ref__class->field_count; i++) {
        const Ref__Field *field = ref__field_at(object->ref__class, i);
        if (field->item->kind == kind && !draw_links(drawing, number, object, field)) {
            return false;
        }
    }
    return !drawing->line.failed;
}

void ref__write_dot(const Ref *object, FILE *out) {
    static const Ref__Type address_type = {.kind = REF__UNSIGNED, .size = sizeof(Ref *)};
    ref__check_alive(object, "ref_write_dot");
    Drawing drawing = {.out = out, .line = {.limit = LONGEST_LINE}};
    fputs("digraph {\n"
          "    node [shape=box, fontname=Helvetica, fontsize=11];\n"
          "    edge [fontname=Helvetica, fontsize=10];\n",
          out);
    uint64_t root = 0;
    bool is_new = false;
    bool going = !object || number_object(&drawing, object, &root, &is_new);
    size_t held = 0;
    for (; going && held < drawing.objects.count; held++) {
        going = draw_fields(&drawing, held, REF__OBJECT);
    }
    for (size_t i = 0; going && i < held; i++) {
        going = draw_fields(&drawing, i, REF__WEAK);
    }
    if (!going) {
        explain(&(Place){.name = ""});
        fputs("    label=\"incomplete: out of memory\";\n", out);
    }
    fputs("}\n", out);
    ref__list_clear(&drawing.objects, &address_type);
    ref__table_clear(&drawing.numbers);
    line_drop(&drawing.line);
}
