/* Saves a variant of a glTF file in which no surface is culled or looks like metal. */
#include "gltf.h"
#include "ref_json.h"

#include <stdlib.h>

static bool make_matte(GltfMaterial *material) {
    GltfMetallicRoughness *surface = gltf_material_get_pbr_metallic_roughness(material);
    if (!surface) {
        surface = gltf_metallic_roughness_create();
    }
    if (!surface || !gltf_material_set_pbr_metallic_roughness(material, surface)) {
        return false;
    }
    gltf_metallic_roughness_set_metallic_factor(surface, 0);
    gltf_material_set_double_sided(material, true);
    return true;
}

static GltfDocument *create_variant(const GltfDocument *original) {
    GltfDocument *variant = gltf_document_clone(original);
    if (!variant) {
        return NULL;
    }
    REF_EACH(material, gltf_document_materials, variant) {
        if (!make_matte(material)) {
            return NULL;
        }
    }
    return variant;
}

static size_t count_metals(const GltfDocument *document) {
    size_t count = 0;
    REF_EACH(material, gltf_document_materials, document) {
        GltfMetallicRoughness *surface = gltf_material_get_pbr_metallic_roughness(material);
        count += !surface || gltf_metallic_roughness_get_metallic_factor(surface) > 0;
    }
    return count;
}

static int fail(const char *path, const char *message) {
    fprintf(stderr, "%s: %s\n", path, message);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return fail("usage", "gltf INPUT OUTPUT");
    }
    REF_POOL_SCOPE("main");
    RefJsonError error;
    GltfDocument *original =
        gltf_document_cast(ref_json_read_file(gltf_document_class(), argv[1], 0, &error));
    if (!original) {
        return fail(argv[1], error.message);
    }
    GltfDocument *variant = create_variant(original);
    if (!variant) {
        return fail(argv[1], "out of memory");
    }
    if (!ref_json_write_file(variant, argv[2], REF_JSON_PRETTY, &error)) {
        return fail(argv[2], error.message);
    }
    printf("metals: %zu in the original, %zu saved\n", count_metals(original),
           count_metals(variant));
    return EXIT_SUCCESS;
}
