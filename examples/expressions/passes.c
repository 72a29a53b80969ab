#include "passes.h"

#include "ref_reflect.h"

#include <string.h>

/* A rule gives what takes one node's place. */
typedef struct Pass {
    Ref *(*rule)(Ref *node, const struct Pass *pass);
    const char *name;
    const Expr *value;
} Pass;

/* Applies it to every node, children first. No type is named here, so a new one needs no code. */
static Ref *rewrite(Ref *node, void *context) {
    const Pass *pass = context;
    return ref_replace_children(node, rewrite, context) ? pass->rule(node, pass) : NULL;
}

static bool is_one(const Number *number) {
    return number && number_get_value(number) == 1;
}

static Ref *fold(Ref *node, const Pass *pass) {
    (void)pass;
    const Binary *binary = binary_cast(node);
    if (!binary) {
        return node;
    }
    Operator op = binary_get_op(binary);
    const Number *left = number_cast(binary_get_left(binary));
    const Number *right = number_cast(binary_get_right(binary));
    if (left && right) {
        double a = number_get_value(left);
        double b = number_get_value(right);
        return REF(number_create(op == OPERATOR_ADD        ? a + b
                                 : op == OPERATOR_SUBTRACT ? a - b
                                 : op == OPERATOR_MULTIPLY ? a * b
                                                           : a / b));
    }
    if (op == OPERATOR_MULTIPLY && is_one(left)) {
        return REF(binary_get_right(binary));
    }
    bool keeps_left = (op == OPERATOR_MULTIPLY || op == OPERATOR_DIVIDE) && is_one(right);
    return keeps_left ? REF(binary_get_left(binary)) : node;
}

static Ref *substitute(Ref *node, const Pass *pass) {
    const Variable *variable = variable_cast(node);
    bool matches = variable && strcmp(variable_get_name(variable), pass->name) == 0;
    return matches ? REF(expr_clone(pass->value)) : node;
}

Expr *expr_fold(Expr *expr) {
    return expr_cast(rewrite(REF(expr), &(Pass){fold, NULL, NULL}));
}

Expr *expr_substitute(Expr *expr, const char *name, const Expr *value) {
    return expr_cast(rewrite(REF(expr), &(Pass){substitute, name, value}));
}
