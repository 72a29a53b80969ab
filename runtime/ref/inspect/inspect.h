/* What the add-ons and ref_print() share. Private to refgen. */
#ifndef REF__INSPECT_H
#define REF__INSPECT_H

#include "../events.h"

#include "../containers/exported.h"
#include "../core/exported.h"

/* The fewest digits that read back as the same float or double, with a '.' in every locale. */
#define REF__REAL_TEXT_SIZE 48
void ref__format_real(char text[REF__REAL_TEXT_SIZE], double number, bool single);

#endif
