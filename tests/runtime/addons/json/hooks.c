#include "forms.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

char hook_log[32];

char *text_copy(char *text) {
    char *copy = malloc(strlen(text) + 1);
    return copy ? strcpy(copy, text) : NULL;
}

void text_free(char *text) {
    free(text);
}

static void log_hook(int letter) {
    size_t length = strlen(hook_log);
    if (length + 1 < sizeof hook_log) {
        hook_log[length] = (char)letter;
        hook_log[length + 1] = '\0';
    }
}

bool node_on_init(Node *self) {
    if (strcmp(node_get_name(self), "refused") == 0) {
        return false;
    }
    for (size_t i = 0; i < node_children_count(self); i++) {
        if (!node_set_parent(node_children_at(self, i), self)) {
            return false;
        }
    }
    log_hook(*node_get_name(self));
    return true;
}

bool node_on_clone(Node *copy, const Node *source) {
    return copy && source;
}

void node_on_destroy(Node *self) {
    log_hook(toupper((unsigned char)*node_get_name(self)));
}

bool ship_on_init(Ship *self) {
    log_hook('+');
    return self != NULL;
}

/* A ship called "led" needs its target to be in place. */
bool ship_on_load(Ship *self) {
    const char *name = ship_get_name(self);
    if (strcmp(name, "refused") == 0 ||
        (strcmp(name, "led") == 0 && !part_get_target(as_part(self)))) {
        return false;
    }
    log_hook(*name);
    return true;
}

bool ship_on_clone(Ship *copy, const Ship *source) {
    return copy && source;
}

void ship_on_destroy(Ship *self) {
    log_hook(toupper((unsigned char)*ship_get_name(self)));
}
