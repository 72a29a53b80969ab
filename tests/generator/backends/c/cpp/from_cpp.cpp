// Generated code and the runtime's macros, used from C++17.
// compile_flags.txt keeps the linter out of the headers, as C++ reserves names such as `ref__type`.
#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "defaults.h"
#include "holders.h"
#include "ref_values.h"
#include "wrappers.h"

#define ASSERT_TYPE(expression, Type) static_assert(std::is_same_v<decltype(expression), Type>)

static void macros_keep_the_type() {
    SubHolder *object = sub_holder_create();
    const SubHolder *constant = object;
    SubHolder *const &reference = object;
    SubHolder *none = nullptr;
    ASSERT_TYPE(as_holder(reference), Holder *);
    ASSERT_TYPE(as_holder(constant), const Holder *);
    ASSERT_TYPE(REF(constant), const Ref *);
    ASSERT_TYPE(ref_retain(reference), SubHolder *);
    ASSERT_TYPE(ref_clone(constant), SubHolder *);
    ASSERT_TYPE(ref_autorelease(REF(object)), Ref *);
    assert(!ref_retain(none) && !as_holder(none) && !holder_cast(none));

    std::vector<SubHolder *> objects{object, none};
    auto next = objects.begin();
    ref_autorelease(ref_retain(*next++));
    assert(next == objects.begin() + 1 && ref_count(object) == 2);
    assert(sub_holder_cast(REF(object)) == object && !box_cast(object));
    assert(ref_equal(ref_clone(constant), object) && ref_is_a(object, holder_class()));
}

template <class Type> class Handle {
  public:
    explicit Handle(Type *object) : object_(ref_retain(object)) {}
    Handle(const Handle &other) : Handle(other.object_) {}
    Handle &operator=(const Handle &) = delete;
    ~Handle() {
        ref_release(object_);
    }
    Type *get() const {
        return object_;
    }

  private:
    Type *object_;
};

static void an_exception_pops_a_scope() {
    RefWeak weak = {};
    try {
        REF_POOL_SCOPE("scope");
        Handle<Row> row(row_create());
        bool set = ref_weak_set(&weak, Handle<Row>(row).get());
        assert(set);
        throw std::runtime_error("leaving");
    } catch (const std::runtime_error &) {
        assert(!ref_weak_get(&weak));
    }
    ref_weak_clear(&weak);
    assert(std::string(ref_pool_name(ref_pool_current())) == "default");
}

static void lambdas_are_callbacks() {
    Row *row = row_create();
    for (int number : {2, 3, 1}) {
        row_append(row, number);
    }
    row_sort(
        row, [](int32_t a, int32_t b, void *) { return a - b; }, nullptr);
    assert(row_count(row) == 3 && std::is_sorted(row_items(row), row_items(row) + 3));

    size_t seen = 0;
    WrappersVisitor visitor = {};
    visitor.visit_row = [](Row *found, void *total) {
        *static_cast<size_t *>(total) += row_count(found);
    };
    wrappers_accept(REF(row), &visitor, &seen);
    ref_each_child(
        box_create(REF(row)), [](Ref *, void *total) { ++*static_cast<size_t *>(total); }, &seen);
    assert(seen == 4);
}

static void structs_and_enums_are_laid_out_as_in_c() {
    Reset *object = reset_create();
    assert(reset_get_pivot(object).y == -1 && reset_get_style(object).corners[1].y == 2);
    assert(reset_path_at(object, 1).y == 2 && reset_path_at(object, 9).y == 0);
    assert(reset_get_data(object).size == 0 && reset_words_count(object) == 2);
    Mode mode = MODE_POINTS;
    bool parsed = mode_parse("lowest", &mode);
    assert(parsed && mode == MODE_LOWEST);
    assert(std::string(ref_string_get_value(ref_string_create_format("%d", 7))) == "7");
}

int main() {
    macros_keep_the_type();
    an_exception_pops_a_scope();
    lambdas_are_callbacks();
    structs_and_enums_are_laid_out_as_in_c();
    ref_shutdown();
    return ref_use_allocator(nullptr, nullptr) ? 0 : 1;
}
