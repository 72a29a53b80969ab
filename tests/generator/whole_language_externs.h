/* What the extern Text of whole_language.yaml names. */
#ifndef WHOLE_LANGUAGE_EXTERNS_H
#define WHOLE_LANGUAGE_EXTERNS_H

char *text_copy(char *text);
void text_free(char *text);

#endif
