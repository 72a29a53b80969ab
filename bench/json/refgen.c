/* refgen's JSON add-on, with the types of documents.yaml. */
#include "library.h"

#include "documents.h"
#include "ref_json.h"

#include <string.h>

static void *read_document(Text text) {
    REF_POOL_SCOPE("read");
    Ref *document = ref_json_read(document_class(), text.data, text.size, 0, NULL);
    ref_retain(document);
    return document;
}

static void digest_string(Digest *digest, const char *string) {
    digest_text(digest, string, strlen(string));
}

static void digest_entity(const Entity *entity, Digest *digest) {
    digest_number(digest, (double)entity_get_id(entity));
    digest_string(digest, entity_get_name(entity));
    digest_string(digest, role_name(entity_get_role(entity)));
    digest_number(digest, entity_get_visible(entity));
    digest_number(digest, entity_get_position(entity).x);
    digest_number(digest, entity_get_position(entity).y);
    if (entity_has_health(entity)) {
        digest_number(digest, entity_get_health(entity));
    }
    REF_EACH(tag, entity_tags, entity) {
        digest_string(digest, tag);
    }
    REF_EACH(tile, entity_tiles, entity) {
        digest_number(digest, tile);
    }
}

static void digest_document(void *untyped, Digest *digest) {
    const Document *document = untyped;
    REF_EACH(entity, document_entities, document) {
        digest_entity(entity, digest);
    }
    REF_EACH(outline, document_outlines, document) {
        REF_EACH(coordinate, outline_coordinates, outline) {
            digest_number(digest, coordinate);
        }
    }
    REF_EACH(post, document_posts, document) {
        digest_string(digest, post_get_author(post));
        digest_string(digest, post_get_body(post));
    }
}

static void release_document(void *document) {
    ref_release((Document *)document);
}

static Text write_text(void *document) {
    const RefString *text = ref_json_write(document, 0, NULL);
    return text ? (Text){ref_string_get_value(text), ref_string_get_value_length(text)} : (Text){0};
}

/* The text is autoreleased. */
static void drop_text(Text text) {
    (void)text;
    ref_pool_clear(ref_pool_current());
}

static bool read_message(Text text, Digest *digest) {
    const Entity *entity =
        entity_cast(ref_json_read(entity_class(), text.data, text.size, 0, NULL));
    if (entity && digest) {
        digest_entity(entity, digest);
    }
    ref_pool_clear(ref_pool_current());
    return entity != NULL;
}

static Text write_message(void *document, size_t index) {
    ref_pool_clear(ref_pool_current());
    return write_text(document_entities_at(document, index));
}

const Library library = {read_document, digest_document, release_document, write_text,
                         drop_text,     read_message,    write_message};
