/* The methods that syntax.yaml declares. A setter refuses NULL, so a failure passes upwards. */
#include "syntax.h"

#include <string.h>

Expr *expr_fold_impl(Expr *self) {
    return self;
}

static double apply(Operator op, double left, double right) {
    switch (op) {
    case OPERATOR_ADD:
        return left + right;
    case OPERATOR_SUBTRACT:
        return left - right;
    case OPERATOR_MULTIPLY:
        return left * right;
    default:
        return left / right;
    }
}

static bool is_one(const Number *number) {
    return number && number_get_value(number) == 1;
}

Expr *binary_fold_impl(Binary *self) {
    /* A setter retains the new child first, so that may be a part of the old one. */
    if (!binary_set_left(self, expr_fold(binary_get_left(self))) ||
        !binary_set_right(self, expr_fold(binary_get_right(self)))) {
        return NULL;
    }
    Operator op = binary_get_op(self);
    const Number *left = number_cast(binary_get_left(self));
    const Number *right = number_cast(binary_get_right(self));
    if (left && right) {
        return as_expr(number_create(apply(op, number_get_value(left), number_get_value(right))));
    }
    if (op == OPERATOR_MULTIPLY && is_one(left)) {
        return binary_get_right(self);
    }
    if ((op == OPERATOR_MULTIPLY || op == OPERATOR_DIVIDE) && is_one(right)) {
        return binary_get_left(self);
    }
    return as_expr(self);
}

Expr *expr_substitute_impl(Expr *self, const char *name, Expr *value) {
    (void)name;
    (void)value;
    return self;
}

Expr *variable_substitute_impl(Variable *self, const char *name, Expr *value) {
    return strcmp(variable_get_name(self), name) == 0 ? expr_clone(value) : as_expr(self);
}

Expr *binary_substitute_impl(Binary *self, const char *name, Expr *value) {
    if (!binary_set_left(self, expr_substitute(binary_get_left(self), name, value)) ||
        !binary_set_right(self, expr_substitute(binary_get_right(self), name, value))) {
        return NULL;
    }
    return as_expr(self);
}
