#ifndef STARVED_BLOB_H
#define STARVED_BLOB_H

struct blob {
    int number;
};

struct blob *blob_copy(struct blob *blob);
void blob_free(struct blob *blob);

#endif
