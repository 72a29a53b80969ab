#include "passes.h"

/* A part that a pass leaves as it was is shared with the old tree. */
static Expr *with_operands(Binary *old, Expr *left, Expr *right) {
    bool same = left == binary_get_left(old) && right == binary_get_right(old);
    return as_expr(same ? old : binary_create(binary_get_op(old), left, right));
}

static bool is_one(const Expr *expr) {
    return number_cast(expr) && number_get_value(number_cast(expr)) == 1;
}

Expr *expr_fold(Expr *expr) {
    Binary *binary = binary_cast(expr);
    if (!binary) {
        return expr;
    }
    Operator op = binary_get_op(binary);
    Expr *left = expr_fold(binary_get_left(binary));
    Expr *right = expr_fold(binary_get_right(binary));
    if (number_cast(left) && number_cast(right)) {
        double a = number_get_value(number_cast(left));
        double b = number_get_value(number_cast(right));
        return as_expr(number_create(op == OPERATOR_ADD        ? a + b
                                     : op == OPERATOR_SUBTRACT ? a - b
                                     : op == OPERATOR_MULTIPLY ? a * b
                                                               : a / b));
    }
    if (op == OPERATOR_MULTIPLY && is_one(left)) {
        return right;
    }
    bool keeps_left = (op == OPERATOR_MULTIPLY || op == OPERATOR_DIVIDE) && is_one(right);
    return keeps_left ? left : with_operands(binary, left, right);
}

Expr *expr_substitute(Expr *expr, const Expr *part, Expr *value) {
    if (ref_equal(expr, part)) {
        return value;
    }
    Binary *binary = binary_cast(expr);
    return !binary ? expr
                   : with_operands(binary, expr_substitute(binary_get_left(binary), part, value),
                                   expr_substitute(binary_get_right(binary), part, value));
}
