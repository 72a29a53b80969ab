#ifndef TEXTURE_H
#define TEXTURE_H

struct texture {
    int id;
};

#ifdef __cplusplus
extern "C" {
#endif

struct texture *texture_copy(struct texture *texture);
void texture_free(struct texture *texture);

#ifdef __cplusplus
}
#endif

#endif
