/* Edits an expression step by step. No step changes a tree, so undo is a list of versions. */
#include "notation.h"
#include "passes.h"
#include "ref_values.h"

#include <stdlib.h>
#include <string.h>

static Expr *current(const Versions *versions) {
    return versions_at(versions, versions_count(versions) - 1);
}

/* Returns NULL if the step is neither `fold` nor `PART=VALUE`. */
static Expr *edited(Expr *expr, const char *step) {
    const char *equals = strchr(step, '=');
    if (!equals) {
        return strcmp(step, "fold") == 0 ? expr_fold(expr) : NULL;
    }
    RefString *left = ref_string_create_format("%.*s", (int)(equals - step), step);
    Expr *part = left ? expr_parse(ref_string_get_value(left)) : NULL;
    Expr *value = expr_parse(equals + 1);
    return part && value ? expr_substitute(expr, part, value) : NULL;
}

static bool run_step(Versions *versions, const char *step) {
    REF_POOL_SCOPE("step"); /* whatever the list does not keep dies on return */
    size_t count = versions_count(versions);
    if (strcmp(step, "undo") == 0) {
        return count > 1 && versions_remove_at(versions, count - 1);
    }
    /* A step that changed nothing is not worth undoing. Appending NULL fails. */
    Expr *next = edited(current(versions), step);
    return ref_equal(next, current(versions)) || versions_append(versions, next);
}

static void show(const char *label, Expr *expr) {
    printf("%-8s ", label);
    expr_write(expr, stdout);
    putchar('\n');
}

static bool edit(const char *text, char **steps) {
    REF_AUTO Versions *versions = versions_new();
    if (!versions || !versions_append(versions, expr_parse(text))) {
        fprintf(stderr, "cannot read '%s'\n", text);
        return false;
    }
    show("start", current(versions));
    for (; *steps; steps++) {
        if (!run_step(versions, *steps)) {
            fprintf(stderr, "cannot do '%s'\n", *steps);
            return false;
        }
        show(*steps, current(versions));
    }
    REF_EACH(version, versions, versions) {
        show("kept", version);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: expressions EXPRESSION [fold | undo | PART=VALUE]...\n", stderr);
        return EXIT_FAILURE;
    }
    bool succeeded = edit(argv[1], argv + 2);
    ref_shutdown();
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
