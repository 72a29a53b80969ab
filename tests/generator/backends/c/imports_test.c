/* Types that are spread over several files, each with its own prefix. */
#include "poster.h" /* first, as it must bring in all that it needs */

#include "testing.h"

bool geo_shape_on_init(GeoShape *self) {
    return geo_colour_get_value(geo_shape_get_fill(self)) != 0;
}

void geo_shape_describe_impl(GeoShape *self) {
    note("%s:%g", geo_shape_get_title(self), geo_shape_area(self));
}

double app_circle_area_impl(AppCircle *self) {
    return 3 * app_circle_get_radius(self) * app_circle_get_radius(self);
}

double ring_area_impl(Ring *self) {
    return ring_area_super(self) / 2;
}

void ring_describe_impl(Ring *self) {
    note("ring");
    ring_describe_super(self);
}

static GeoShape *circle(void) {
    return geo_as_shape(app_circle_create(geo_colour_create(1), 2));
}

static GeoShape *ring(void) {
    return geo_as_shape(ring_create(geo_colour_create(1), 2));
}

TEST(a_prefix_starts_every_name) {
    assert_string_equal(ref_class_name(app_circle_class()), "AppCircle");
    assert_string_equal(ref_class_name(gl_colour_class()), "GLColour");
    assert_string_equal(app_blend_name(APP_BLEND_PRE_MULTIPLIED), "pre-multiplied");
    GeoCap cap = GEO_CAP_BUTT;
    assert_true(geo_cap_parse("round", &cap) && cap == GEO_CAP_ROUND);
}

TEST(defaults_hooks_and_methods_are_inherited_across_files) {
    assert_fails(ring_create(geo_colour_create(0), 2), REF_ERROR_HOOK);
    geo_shape_describe(circle());
    geo_shape_describe(ring());
    assert_notes("shape:12 ring shape:6");
    AppBox bounds = app_circle_get_bounds(app_circle_cast(ring()));
    assert_true(bounds.corner.y == 1 && bounds.cap == GEO_CAP_ROUND);
}

TEST(a_base_clones_a_subclass_that_its_file_never_heard_of) {
    AppCircle *source = app_circle_cast(ring());
    GeoColour *fill = geo_shape_get_fill(geo_as_shape(source));
    app_circle_set_rim(source, fill);
    app_circle_set_paint(source, gl_colour_create("red"));
    app_circle_set_label(source, ref_string_create("label"));
    app_circle_caps_put(source, GEO_CAP_ROUND, (GeoPoint){1, 2});
    app_circle_set_log(source, stderr);
    AppCircle *copy = app_as_circle(ring_cast(geo_shape_clone(geo_as_shape(source))));
    assert_alike(source, copy);
    assert_ptr_equal(geo_shape_get_fill(geo_as_shape(copy)), fill);
    assert_ptr_not_equal(app_circle_get_rim(copy), fill);
    assert_ptr_equal(app_circle_get_log(copy), stderr);
    assert_true(app_circle_caps_get(copy, GEO_CAP_ROUND).y == 2);
}

static void visit_shape(GeoShape *shape, void *context) {
    note("%s%g", (const char *)context, geo_shape_area(shape));
}

static void visit_colour(GeoColour *colour, void *context) {
    note("%s#%u", (const char *)context, (unsigned)geo_colour_get_value(colour));
}

static void visit_other(Ref *object, void *context) {
    note("%s%s", (const char *)context, ref_class_name(ref_class_of(object)));
}

TEST(a_visitor_is_named_after_its_file_and_finds_ancestors_in_any) {
    GeoShapesVisitor shapes = {
        .visit_shape = visit_shape, .visit_colour = visit_colour, .otherwise = visit_other};
    geo_shapes_accept(REF(ring()), &shapes, "");
    geo_shapes_accept(REF(geo_colour_create(5)), &shapes, "");
    geo_shapes_accept(REF(gl_colour_create("red")), &shapes, "");
    assert_notes("6 #5 GLColour");
    PosterVisitor poster = {.visit_shape = visit_shape, .otherwise = visit_other};
    poster_accept(REF(ring()), &poster, "");
    poster_accept(REF(circle()), &poster, "");
    poster_accept(REF(geo_colour_create(5)), &poster, "");
    assert_notes("6 12 GeoColour");
}
