/* Expressions as text: numbers, variables in lower case, + - * / and parentheses. */
#ifndef NOTATION_H
#define NOTATION_H

#include "syntax.h"

#include <stdio.h>

/** The tree, autoreleased. NULL if the text is malformed or over 1,000 bytes, or out of memory. */
Expr *expr_parse(const char *text);

void expr_write(Expr *expr, FILE *out);

#endif
