/* Each changes a tree in place, and lends its new root. NULL is refused, or means out of memory. */
#ifndef PASSES_H
#define PASSES_H

#include "syntax.h"

/** Works out what is constant. */
Expr *expr_fold(Expr *expr);

/** Puts a clone of the value wherever the named variable stands. */
Expr *expr_substitute(Expr *expr, const char *name, const Expr *value);

#endif
