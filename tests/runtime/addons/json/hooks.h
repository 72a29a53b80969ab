/* What kinds.yaml and forms.yaml leave to their user, which hooks.c defines. */
#ifndef HOOKS_H
#define HOOKS_H

char *text_copy(char *text);
void text_free(char *text);

/* The first letters of the latest nodes' names, as their hooks ran: lower case for init, upper for
 * destroy. */
extern char hook_log[32];

#endif
