/* The JSON workload: read a game level of a given size in bytes. Destroying it is not timed. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *text;
    size_t size;
    double sum; /* exact in any order, since every term is a multiple of 1/4 */
    void *level;
} Document;

/* Returns what the entity adds to the document's sum. */
static double write_entity(FILE *out, size_t id) {
    char name[32];
    int name_length = snprintf(name, sizeof name, "entity-%zu", id);
    bool visible = id % 3 != 0;
    double x = (double)(id % 4096) / 4;
    double y = (double)(id % 1000) / 2;
    size_t tile = id % 500;
    fprintf(out,
            "{\"id\": %zu, \"name\": \"%s\", \"visible\": %s, "
            "\"position\": {\"x\": %.2f, \"y\": %.2f}, "
            "\"tags\": [\"solid\", \"animated\"], \"tiles\": [%zu, %zu, %zu, %zu]}",
            id, name, visible ? "true" : "false", x, y, tile, tile + 1, tile + 2, tile + 3);
    size_t tags_length = strlen("solid") + strlen("animated");
    return (double)(id + tags_length + 4 * tile + 6) + name_length + visible + x + y;
}

static Document write_document(size_t size) {
    Document document = {0};
    FILE *out = open_memstream(&document.text, &document.size);
    check(out != NULL, "there is enough memory");
    fputs("{\"entities\": [", out);
    for (size_t id = 0; (size_t)ftell(out) < size && !ferror(out); id++) {
        fputs(id == 0 ? "\n" : ",\n", out);
        document.sum += write_entity(out, id);
    }
    fputs("\n]}\n", out);
    check(fclose(out) == 0, "there is enough memory");
    return document;
}

static void read_level(void *state) {
    Document *document = state;
    document->level = contender.json.read(document->text, document->size);
    check(document->level != NULL, "the document is read");
}

static void destroy_level(void *document) {
    contender.json.destroy(((Document *)document)->level);
}

void read_json(Request request) {
    require_operation(contender.json.read != NULL);
    Document document = write_document(request.size);
    read_level(&document);
    check(contender.json.sum(document.level) == document.sum, "the level holds the values");
    destroy_level(&document);
    measure_without_tidying(request, read_level, destroy_level, &document);
    free(document.text);
}
