/* refgen's JSON add-on, reading into the types of schema/level.yaml. */
#include "contender.h"

#include "level.h"
#include "ref_json.h"

#include <stdio.h>
#include <string.h>

static void *read_level(const char *text, size_t size) {
    RefJsonError error;
    Level *level = level_cast(ref_json_read(level_class(), text, size, 0, &error));
    if (!level) {
        fprintf(stderr, "%s\n", error.message);
    }
    return level;
}

static double sum_entity(const Entity *entity) {
    Point position = entity_get_position(entity);
    double sum = (double)entity_get_id(entity) + position.x + position.y;
    sum += (double)entity_get_name_length(entity);
    sum += entity_get_visible(entity);
    for (size_t i = 0; i < entity_tags_count(entity); i++) {
        sum += (double)strlen(entity_tags_at(entity, i));
    }
    for (size_t i = 0; i < entity_tiles_count(entity); i++) {
        sum += entity_tiles_at(entity, i);
    }
    return sum;
}

static double sum_level(void *level) {
    double sum = 0;
    for (size_t i = 0; i < level_entities_count(level); i++) {
        sum += sum_entity(level_entities_at(level, i));
    }
    return sum;
}

/* The level is autoreleased. */
static void release_level(void *level) {
    (void)level;
    ref_pool_clear(ref_pool_current());
}

const Contender contender = {
    .json = {read_level, sum_level, release_level},
};
