#include "notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 1000 }; /* which bounds the parser's recursion */

/*
 * Reading. The parser has no clean-up: the pool holds what it has built so far, and
 * binary_create() gives NULL if either operand is NULL.
 */

static bool take(const char **text, char symbol) {
    *text += strspn(*text, " ");
    if (**text != symbol) {
        return false;
    }
    ++*text;
    return true;
}

static bool take_either(const char **text, Operator first, Operator second, Operator *found) {
    *found = take(text, *operator_name(first)) ? first : second;
    return *found == first || take(text, *operator_name(second));
}

static Expr *parse_sum(const char **text);

static Expr *parse_operand(const char **text) {
    if (take(text, '(')) {
        Expr *inner = parse_sum(text);
        return take(text, ')') ? inner : NULL;
    }
    const char *start = *text;
    if (islower((unsigned char)*start)) {
        *text += strspn(start, "abcdefghijklmnopqrstuvwxyz");
        Variable *variable = variable_create("");
        bool named = variable && variable_priv_set_name_n(variable, start, (size_t)(*text - start));
        return named ? as_expr(variable) : NULL;
    }
    char *end;
    double value = strtod(start, &end);
    *text = end;
    return end != start ? as_expr(number_create(value)) : NULL;
}

static Expr *parse_product(const char **text) {
    Expr *expr = parse_operand(text);
    for (Operator op; take_either(text, OPERATOR_MULTIPLY, OPERATOR_DIVIDE, &op);) {
        expr = as_expr(binary_create(op, expr, parse_operand(text)));
    }
    return expr;
}

static Expr *parse_sum(const char **text) {
    Expr *expr = parse_product(text);
    for (Operator op; take_either(text, OPERATOR_ADD, OPERATOR_SUBTRACT, &op);) {
        expr = as_expr(binary_create(op, expr, parse_product(text)));
    }
    return expr;
}

Expr *expr_parse(const char *text) {
    if (strlen(text) > LONGEST_TEXT) {
        return NULL;
    }
    RefPool pool = ref_pool_push("parse");
    Expr *expr = parse_sum(&text);
    return ref_pool_pop_keeping(pool, take(&text, '\0') ? expr : NULL);
}

/* Writing. A visitor adds an operation without a change to the schema. */

static void write_number(Number *number, void *out) {
    fprintf(out, "%g", number_get_value(number));
}

static void write_variable(Variable *variable, void *out) {
    fputs(variable_get_name(variable), out);
}

static void write_binary(Binary *binary, void *out) {
    fputc('(', out);
    expr_write(binary_get_left(binary), out);
    fprintf(out, " %s ", operator_name(binary_get_op(binary)));
    expr_write(binary_get_right(binary), out);
    fputc(')', out);
}

void expr_write(Expr *expr, FILE *out) {
    static const SyntaxVisitor writer = {
        .visit_number = write_number,
        .visit_variable = write_variable,
        .visit_binary = write_binary,
    };
    syntax_accept(expr, &writer, out);
}
