/* Fields of the user's own C types. */
#include "testing.h"

#include "externals.h"

static struct resource *resource_new(int number) {
    struct resource *made = malloc(sizeof *made);
    made->number = number;
    return made;
}

struct resource *resource_copy(struct resource *resource) {
    note("copy%d", resource->number);
    return resource->number < 0 ? NULL : resource_new(resource->number);
}

static Owner *edited_by_free;

void resource_free(struct resource *resource) {
    note("free%d", resource->number);
    Owner *owner = edited_by_free;
    edited_by_free = NULL;
    if (owner) {
        assert_ptr_not_equal(owner_get_second(owner), resource);
        owner_take_second(owner, resource_new(9));
    }
    free(resource);
}

const char *label_intern(const char *label) {
    return strcmp(label, "known") == 0 ? "known" : NULL;
}

#define RESOURCE(number) (&(struct resource){number})

static Owner *plain_owner(void) {
    Owner *owner = as_owner(sub_owner_create(RESOURCE(1), "name"));
    assert_notes("copy1");
    return owner;
}

TEST(set_copies_and_take_adopts) {
    Owner *owner = plain_owner();
    assert_true(owner_set_first(owner, RESOURCE(2)));
    assert_notes("copy2 free1");
    struct resource *given = resource_new(3);
    owner_take_first(owner, given);
    assert_ptr_equal(owner_get_first(owner), given);
    assert_notes("free2");
    end_frame();
    assert_notes("free3");
}

TEST(a_field_may_be_given_what_it_holds) {
    Owner *owner = plain_owner();
    assert_true(owner_set_first(owner, owner_get_first(owner)));
    assert_notes("copy1 free1");
    owner_take_first(owner, owner_get_first(owner));
    assert_notes("");
    assert_int_equal(owner_get_first(owner)->number, 1);
}

TEST(null_clears_an_optional_and_reaches_no_function) {
    Owner *owner = plain_owner();
    assert_false(owner_has_second(owner) || owner_get_second(owner));
    owner_clear_second(owner);
    owner_take_second(owner, resource_new(2));
    assert_true(owner_has_second(owner) && owner_set_second(owner, NULL));
    owner_take_second(owner, resource_new(3));
    owner_take_second(owner, NULL);
    owner_take_second(owner, resource_new(4));
    owner_clear_second(owner);
    assert_false(owner_has_second(owner));
    assert_notes("free2 free3 free4");
}

TEST(null_is_refused_for_a_required_one) {
    Owner *owner = plain_owner();
    assert_refused(owner_create(NULL, "name"));
    assert_refused(owner_set_first(owner, NULL));
    owner_take_first(owner, NULL);
    assert_notes("");
    assert_int_equal(owner_get_first(owner)->number, 1);
}

TEST(a_failed_copy_fails_the_call_and_changes_nothing) {
    Owner *owner = plain_owner();
    assert_fails(owner_create(RESOURCE(-1), "name"), REF_ERROR_HOOK);
    assert_fails(owner_set_first(owner, RESOURCE(-1)), REF_ERROR_HOOK);
    assert_fails(owner_set_second(owner, RESOURCE(-1)), REF_ERROR_HOOK);
    assert_notes("copy-1 copy-1 copy-1");
    assert_true(owner_get_first(owner)->number == 1 && !owner_has_second(owner));
}

static int occurrences(const char *text, const char *word) {
    int count = 0;
    for (; (text = strstr(text, word)); text++) {
        count++;
    }
    return count;
}

TEST(a_failed_create_or_clone_frees_what_it_copied) {
    assert_refused(owner_create(RESOURCE(1), NULL));
    const char *calls = take_notes();
    assert_int_equal(occurrences(calls, "copy1"), occurrences(calls, "free1"));
    for (int length = 1; length < 80; length += 13) {
        Owner *last = plain_owner();
        Owner *first = last;
        for (int i = 1; i < length; i++) {
            Owner *link = plain_owner();
            owner_set_next(link, first);
            first = link;
        }
        owner_set_next(last, first);
        owner_take_second(last, resource_new(-1));
        assert_fails(owner_clone(first), REF_ERROR_HOOK);
        calls = take_notes();
        assert_int_equal(occurrences(calls, "copy1"), occurrences(calls, "free1"));
        owner_clear_next(last);
    }
}

TEST(a_clone_copies_unless_it_resets_and_equality_ignores_them) {
    Owner *owner = plain_owner();
    owner_take_second(owner, resource_new(2));
    owner_take_unique(owner, resource_new(3));
    owner_take_scratch(owner, resource_new(4));
    Owner *copy = owner_clone(owner);
    assert_notes("copy1 copy2");
    assert_ptr_not_equal(owner_get_second(copy), owner_get_second(owner));
    assert_false(owner_has_unique(copy) || owner_has_scratch(copy));
    assert_alike(owner, sub_owner_create(RESOURCE(5), "name"));
}

TEST(free_may_edit_the_field_that_is_dropping_it) {
    Owner *owner = plain_owner();
    for (int way = 0; way < 3; way++) {
        owner_take_second(owner, resource_new(2));
        edited_by_free = owner;
        if (way == 0) {
            owner_set_second(owner, RESOURCE(3));
        } else if (way == 1) {
            owner_take_second(owner, resource_new(3));
        } else {
            owner_clear_second(owner);
        }
        assert_int_equal(owner_get_second(owner)->number, 9);
    }
}

TEST(one_with_copy_alone_is_never_freed) {
    Owner *owner = plain_owner();
    char label[] = "known";
    assert_true(owner_set_label(owner, label));
    assert_ptr_not_equal(owner_get_label(owner), label);
    assert_fails(owner_set_label(owner, "other"), REF_ERROR_HOOK);
    assert_string_equal(owner_get_label(owner_clone(owner)), "known");
    owner_clear_label(owner);
    assert_false(owner_has_label(owner));
}

TEST(one_with_free_alone_lives_in_a_type_that_is_not_clonable) {
    Device *device = device_new();
    device_take_handle(device, resource_new(1));
    ref_release(device);
    assert_notes("free1");
}

TEST(plain_ones_are_copied_bit_for_bit) {
    Bits *bits = bits_create(NULL, -5, (Wide){0.1L, 'x'});
    assert_false(bits_has_spare_wide(bits) || bits_get_spare_wide(bits).tail);
    bits_set_spare_wide(bits, (Wide){2, 'y'});
    bits_set_spare_pointer(bits, bits);
    Bits *copy = bits_clone(bits);
    assert_true(bits_get_wide(copy).real == 0.1L && bits_get_offset(copy) == -5);
    assert_true(bits_has_spare_wide(copy) && bits_get_spare_wide(copy).tail == 'y');
    assert_ptr_equal(bits_get_spare_pointer(copy), bits);
    bits_set_spare_pointer(copy, NULL);
    bits_clear_spare_wide(copy);
    assert_false(bits_has_spare_pointer(copy) || bits_get_spare_wide(copy).tail);
    assert_alike(bits, bits_create(bits, 1, (Wide){0}));
}

TEST(null_clears_a_pointer_behind_a_typedef_but_zero_is_a_value) {
    Bits *bits = bits_create(NULL, 0, (Wide){0});
    bits_set_callback(bits, resource_free);
    assert_true(bits_has_callback(bits) && bits_get_callback(bits) == resource_free);
    bits_set_callback(bits, NULL);
    assert_false(bits_has_callback(bits));
    bits_set_spare_offset(bits, 0);
    bits_set_spare_wide(bits, (Wide){0});
    bits_set_spare_letter(bits, 0);
    assert_true(bits_has_spare_offset(bits) && bits_has_spare_wide(bits));
    assert_true(bits_has_spare_letter(bits));
}

TEST(objects_are_aligned_for_their_fields) {
    for (int i = 0; i < 2000; i++) {
        ref_integer_create(i);
        assert_int_equal((uintptr_t)bits_create(NULL, 0, (Wide){0}) % _Alignof(Wide), 0);
        assert_int_equal((uintptr_t)nesting_bits_create(NULL, 0, (Wide){0}) % _Alignof(Wide), 0);
    }
}
