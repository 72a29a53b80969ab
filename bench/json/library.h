/* What a JSON library gives the benchmark, and what it gets. Each program links one library. */
#ifndef BENCH_JSON_LIBRARY_H
#define BENCH_JSON_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Zeros that follow each text that is read, as simdjson asks. */
enum { TEXT_PADDING = 64 };

typedef struct {
    const char *data;
    size_t size;
} Text;

/* A hash of values in their order. A bool counts as 0 or 1, an enum as its text, a key not at all.
 */
typedef uint64_t Digest;
void digest_number(Digest *digest, double number);
void digest_text(Digest *digest, const char *data, size_t size);

/* A read or a write that fails gives NULL. */
typedef struct {
    void *(*read)(Text text);
    void (*digest)(void *document, Digest *digest);
    void (*destroy)(void *document);
    /* Makes a new text with no spaces, which lasts until `drop_text`. */
    Text (*write)(void *document);
    void (*drop_text)(Text text);
    /* These two may be NULL. Reads one entity, adds it to `digest` if that is given, and frees it.
     */
    bool (*read_message)(Text text, Digest *digest);
    /* Writes one entity of the document. The text lasts until the next call. */
    Text (*write_message)(void *document, size_t index);
} Library;

extern const Library library;

/* Always the same "records", "reals" or "text" of about `size` bytes. Any other kind gives NULL. */
Text make_document(const char *kind, size_t size, Digest *digest);

#ifdef __cplusplus
}
#endif

#endif
