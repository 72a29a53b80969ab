/* Edits an expression step by step. Each step works on a clone, so undo is a list of originals. */
#include "notation.h"
#include "passes.h"
#include "ref_values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Makes `edited` current. NULL fails, and an edit that changed nothing is not worth undoing. */
static bool commit(Editor *editor, Expr *edited) {
    Expr *current = editor_get_current(editor);
    if (ref_equal(edited, current)) {
        return true;
    }
    return edited && editor_history_append(editor, current) && editor_set_current(editor, edited);
}

static bool undo(Editor *editor) {
    size_t count = editor_history_count(editor);
    return count > 0 && editor_set_current(editor, editor_history_at(editor, count - 1)) &&
           editor_history_remove_at(editor, count - 1);
}

static bool run_step(Editor *editor, const char *step) {
    REF_POOL_SCOPE("step"); /* whatever the editor does not keep dies on return */
    if (strcmp(step, "undo") == 0) {
        return undo(editor);
    }
    Expr *draft = expr_clone(editor_get_current(editor));
    const char *equals = strchr(step, '=');
    if (!equals) {
        return strcmp(step, "fold") == 0 && commit(editor, expr_fold(draft));
    }
    RefString *name = ref_string_create_format("%.*s", (int)(equals - step), step);
    Expr *value = expr_parse(equals + 1);
    return name && value &&
           commit(editor, expr_substitute(draft, ref_string_get_value(name), value));
}

static void show(const char *label, Expr *expr) {
    printf("%-8s ", label);
    expr_write(expr, stdout);
    putchar('\n');
}

static bool edit(const char *text, char **steps) {
    Editor *editor = editor_create(expr_parse(text));
    if (!editor) {
        fprintf(stderr, "cannot read '%s'\n", text);
        return false;
    }
    show("start", editor_get_current(editor));
    for (; *steps; steps++) {
        if (!run_step(editor, *steps)) {
            fprintf(stderr, "cannot do '%s'\n", *steps);
            return false;
        }
        show(*steps, editor_get_current(editor));
    }
    REF_EACH(earlier, editor_history, editor) {
        show("kept", earlier);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: expressions EXPRESSION [fold | undo | NAME=EXPRESSION]...\n", stderr);
        return EXIT_FAILURE;
    }
    bool succeeded = edit(argv[1], argv + 2);
    ref_shutdown();
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
