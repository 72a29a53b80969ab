/* The user's own types, for externals.yaml. */
#ifndef RESOURCE_H
#define RESOURCE_H

struct resource {
    int number;
};

/* Gives NULL for a negative number. */
struct resource *resource_copy(struct resource *resource);
void resource_free(struct resource *resource);
const char *label_intern(const char *label);

typedef void (*Callback)(struct resource *resource);

typedef struct Wide {
    long double real;
    char tail;
} Wide;

#endif
