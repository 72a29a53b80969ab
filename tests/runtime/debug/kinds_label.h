/* What the extern of kinds.yaml names. */
#ifndef KINDS_LABEL_H
#define KINDS_LABEL_H

static inline char *label_copy(char *label) {
    return label;
}

static inline void label_free(const char *label) {
    (void)label;
}

#endif
