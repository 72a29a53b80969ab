/* Inheritance: constructors, casts, methods and the visitor. */
#include "testing.h"

#include "family.h"

void animal_speak_impl(Animal *self) {
    note("animal:%s", animal_get_name(self));
}

void dog_speak_impl(Dog *self) {
    note("dog:%s", dog_get_breed(self));
    dog_speak_super(self);
}

void puppy_speak_impl(Puppy *self) {
    puppy_speak_super(self);
    note("puppy:%d", puppy_get_weeks(self));
}

int32_t dog_legs_impl(Dog *self) {
    return self ? 4 : 0;
}

int32_t beagle_legs_impl(Beagle *self) {
    return beagle_legs_super(self) - 1;
}

int32_t bird_legs_impl(Bird *self) {
    return self ? 2 : 0;
}

bool dog_fetch_impl(Dog *self, const char *what) {
    return dog_get_tame(self) && strcmp(what, "ball") == 0;
}

bool beagle_fetch_impl(Beagle *self, const char *what) {
    return !beagle_fetch_super(self, what);
}

Animal *animal_choose_impl(Animal *self, Animal *a, Animal *b) {
    return a == self ? b : a;
}

Animal *beagle_choose_impl(Beagle *self, Animal *a, Animal *b) {
    return beagle_choose_super(self, b, a);
}

Padded stone_weigh_impl(Stone *self, int8_t a, double b, Level c, Padded d, RefBytes e, int *f,
                        const char *g, Ref *h) {
    note("%d %d %g %s %d %zu %d %s %s", stone_get_value(self), a, b, level_name(c), d.parts[2],
         e.size, *f, g ? g : "null", ref_class_name(ref_class_of(h)));
    d.number = b;
    return d;
}

const char *stone_label_impl(Stone *self) {
    return stone_get_value(self) ? "heavy" : "light";
}

static Beagle *beagle(void) {
    return beagle_create("Rex", 1, true, "hound", 9);
}

static Animal *dog(void) {
    return as_animal(dog_create("Max", 2, true, "pug"));
}

static Animal *bird(void) {
    return as_animal(bird_create("Pip", 3));
}

TEST(create_takes_required_fields_base_first) {
    assert_type(beagle_create, Beagle * (const char *, uint8_t, bool, const char *, uint8_t));
    Beagle *rex = beagle();
    assert_string_equal(animal_get_name(as_animal(rex)), "Rex");
    assert_string_equal(dog_get_breed(as_dog(rex)), "hound");
    assert_true(animal_get_age(as_animal(rex)) == 1 && puppy_get_weeks(as_puppy(rex)) == 9);
    assert_true(mammal_get_furry(as_mammal(rex)) && dog_get_tame(as_dog(rex)));
    assert_refused(beagle_create(NULL, 1, true, LONG_TEXT, 9));
    assert_refused(beagle_create(LONG_TEXT, 1, true, NULL, 9));
}

TEST(classes_know_their_names_and_parents) {
    for (const RefClass *cls = ref_class_of(as_animal(beagle())); cls;
         cls = ref_class_parent(cls)) {
        note("%s", ref_class_name(cls));
    }
    assert_notes("Beagle Puppy Dog Mammal Animal");
}

TEST(a_downcast_gives_null_unless_the_object_is_of_that_type) {
    const Ref *objects[] = {REF(beagle()), REF(dog()), REF(bird()), REF(stone_create(1)), NULL};
    for (size_t i = 0; i < LENGTH(objects); i++) {
        const Ref *object = objects[i];
        assert_ptr_equal(beagle_cast(object), i == 0 ? object : NULL);
        assert_ptr_equal(puppy_cast(object), i == 0 ? object : NULL);
        assert_ptr_equal(mammal_cast(object), i <= 1 ? object : NULL);
        assert_ptr_equal(animal_cast(object), i <= 2 ? object : NULL);
        assert_ptr_equal(bird_cast(object), i == 2 ? object : NULL);
        assert_int_equal(ref_is_a(object, dog_class()), i <= 1);
    }
}

TEST(macros_keep_the_type_and_const) {
    Puppy *puppy = NULL;
    const Puppy *constant = NULL;
    Puppy *const fixed = NULL;
    Ref *any = NULL;
    assert_type(as_animal(puppy), Animal *);
    assert_type(as_puppy(fixed), Puppy *);
    assert_type(as_animal(constant), const Animal *);
    assert_type(as_animal(as_dog(constant)), const Animal *);
    assert_type(REF(puppy), Ref *);
    assert_type(REF(constant), const Ref *);
    assert_type(REF(REF(any)), Ref *);
    assert_type(ref_retain(fixed), Puppy *);
    assert_type(ref_autorelease(ref_retain(any)), Ref *);
    assert_type(ref_clone(constant), Puppy *);
    assert_type(ref_pool_add(ref_pool_current(), puppy), Puppy *);
    assert_type(ref_pool_pop_keeping(ref_pool_current(), puppy), Puppy *);
    assert_type(dog_cast(any), Dog *);
    assert_type(animal_get_friend(as_animal(constant)), Animal *);
    assert_null(as_animal(puppy));
    assert_null(as_animal(constant));
}

static int evaluations;

static Dog *counted(Dog *object) {
    evaluations++;
    return object;
}

static void ignore(Ref *object, void *context) {
    (void)object;
    (void)context;
}

#define assert_once(call) (evaluations = 0, (void)(call), assert_int_equal(evaluations, 1))

TEST(macros_evaluate_their_object_once) {
    Dog *max = dog_cast(dog());
    RefPool pool = ref_pool_current();
    RefWeak weak = {0};
    FILE *out = tmpfile();
    assert_once(as_animal(counted(max)));
    assert_once(puppy_cast(counted(max)));
    assert_once(ref_release(ref_retain(counted(max))));
    assert_once(ref_autorelease(ref_retain(counted(max))));
    assert_once(ref_pool_add(pool, ref_retain(counted(max))));
    assert_once(ref_pool_pop_keeping(ref_pool_push("inner"), counted(max)));
    assert_once(ref_pool_contains(pool, counted(max)));
    assert_once(ref_is_in_pools(counted(max)));
    assert_once(ref_count(counted(max)));
    assert_once(ref_clone(counted(max)));
    assert_once(ref_equal(counted(max), max));
    assert_once(ref_equal(max, counted(max)));
    assert_once(ref_hash(counted(max)));
    assert_once(ref_print(counted(max), out));
    assert_once(ref_each_child(counted(max), ignore, NULL));
    assert_once(ref_class_of(counted(max)));
    assert_once(ref_is_a(counted(max), dog_class()));
    assert_once(ref_id(counted(max)));
    assert_once(ref_watch(counted(max), ignore, NULL));
    assert_once(ref_unwatch(counted(max), ignore, NULL));
    assert_once(!ref_share(counted(max)));
    assert_once(ref_weak_set(&weak, counted(max)));
    ref_weak_clear(&weak);
    fclose(out);
}

TEST(a_clone_has_the_real_class_and_every_level_of_fields) {
    Beagle *rex = beagle();
    animal_set_friend(as_animal(rex), dog());
    mammal_set_furry(as_mammal(rex), false);
    dog_set_owner(as_dog(rex), LONG_TEXT);
    puppy_toys_append(as_puppy(rex), "ball");
    const char *text = ref_string_get_value(ref_string_create(printed(rex)));
    Ref *copies[] = {REF(animal_clone(as_animal(rex))), REF(dog_clone(as_dog(rex))),
                     REF(ref_autorelease(mammal_new_clone(as_mammal(rex)))), ref_clone(REF(rex))};
    for (size_t i = 0; i < LENGTH(copies); i++) {
        assert_string_equal(printed(copies[i]), text);
        assert_alike(copies[i], rex);
        assert_int_equal(animal_legs(animal_get_friend(animal_cast(copies[i]))), 4);
    }
    animal_set_age(animal_cast(copies[0]), 2);
    mammal_set_furry(mammal_cast(copies[1]), true);
    dog_clear_owner(dog_cast(copies[2]));
    puppy_set_weeks(puppy_cast(copies[3]), 1);
    for (size_t i = 0; i < LENGTH(copies); i++) {
        assert_unlike(copies[i], rex);
    }
}

TEST(a_method_runs_the_nearest_implementation_and_super_the_one_above) {
    animal_speak(bird());
    assert_notes("animal:Pip");
    animal_speak(dog());
    assert_notes("dog:pug animal:Max");
    animal_speak(as_animal(beagle()));
    assert_notes("dog:hound animal:Rex puppy:9");
    assert_int_equal(animal_legs(bird()), 2);
    assert_int_equal(animal_legs(as_animal(puppy_create("Bo", 0, false, "pug", 1))), 4);
    assert_int_equal(animal_legs(as_animal(beagle())), 3);
    assert_true(dog_fetch(dog_cast(dog()), "ball") && !dog_fetch(as_dog(beagle()), "ball"));
}

TEST(a_method_neither_retains_nor_releases) {
    Animal *a = bird();
    Animal *b = bird();
    assert_ptr_equal(animal_choose(dog(), a, NULL), a);
    assert_ptr_equal(animal_choose(as_animal(beagle()), a, b), b);
    assert_true(ref_count(a) == 1 && ref_count(b) == 1);
}

TEST(every_kind_of_parameter_arrives) {
    Stone *stone = stone_create(1);
    Padded result = stone_weigh(stone, -2, 0.5, LEVEL_TWO, (Padded){.parts = {[2] = 3}},
                                (RefBytes){NULL, 4}, &(int){5}, NULL, REF(bird()));
    assert_notes("1 -2 0.5 two 3 4 5 null Bird");
    assert_true(result.number == 0.5 && result.parts[2] == 3);
    assert_string_equal(stone_label(stone), "heavy");
}

static void visit_animal(Animal *object, void *context) {
    note("%s%s", (const char *)context, animal_get_name(object));
}

static void visit_dog(Dog *object, void *context) {
    note("%s%s", (const char *)context, dog_get_breed(object));
}

static void visit_beagle(Beagle *object, void *context) {
    note("%s%d", (const char *)context, puppy_get_weeks(as_puppy(object)));
}

static void visit_other(Ref *object, void *context) {
    note("%s%s?", (const char *)context, ref_class_name(ref_class_of(object)));
}

static const char *visit_all(FamilyVisitor visitor) {
    Ref *objects[] = {REF(beagle()), REF(dog()), REF(bird()), REF(ref_bool_create(true)), NULL};
    for (size_t i = 0; i < LENGTH(objects); i++) {
        family_accept(objects[i], &visitor, ">");
    }
    return take_notes();
}

TEST(a_visitor_calls_the_nearest_member_that_is_set) {
    FamilyVisitor visitor = {0};
    assert_string_equal(visit_all(visitor), "");
    visitor.visit_dog = visit_dog;
    assert_string_equal(visit_all(visitor), ">hound >pug");
    visitor.otherwise = visit_other;
    assert_string_equal(visit_all(visitor), ">hound >pug >Bird? >RefBool?");
    visitor.visit_animal = visit_animal;
    visitor.visit_beagle = visit_beagle;
    assert_string_equal(visit_all(visitor), ">9 >pug >Pip >RefBool?");
}

static void release_it(Animal *object, void *context) {
    visit_animal(object, context);
    ref_release(object);
}

TEST(a_visitor_may_destroy_the_object) {
    FamilyVisitor visitor = {.visit_animal = release_it, .otherwise = visit_other};
    family_accept(REF(bird_new("Pip", 1)), &visitor, "");
    assert_notes("Pip");
}
