// ref.hpp, and implicit upcasts in C++. It is also built with no exceptions and no RTTI.
#include <cassert>
#include <memory>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "ref.hpp"

// A class may hold objects of a type that is only declared.
struct Crate;
struct Shelf {
    refgen::Ptr<Crate> top;
    refgen::Ptr<const Crate> shown;
    refgen::Weak<Crate> last;
};

static Shelf restocked(Shelf shelf, Crate *crate) {
    refgen::Ptr<Crate> next = crate;
    swap(shelf.top, next);
    shelf.shown = shelf.top;
    shelf.last = next;
    return shelf.last.lock() == crate ? Shelf() : shelf;
}

#include "crates.h"
#include "ref_values.h"

#define CHECK assert
#include "upcast_uses.h"

using refgen::adopt;
using refgen::Ptr;
using refgen::Weak;

static_assert(sizeof(Ptr<Crate>) == sizeof(void *) && sizeof(Weak<Crate>) == sizeof(void *));
static_assert(std::is_nothrow_move_constructible_v<Ptr<Crate>>);

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
static void a_ptr_counts() {
    Ptr<Chest> first = adopt(chest_new());
    assert(ref_count(first) == 1);
    Ptr<Chest> copy = first;
    Ptr<Crate> base = first;
    Ptr<Lockable> role = first.get();
    Ptr<const Ref> any = role;
    assert(ref_count(first) == 5);
    Ptr<Crate> moved = std::move(copy);
    assert(!copy && copy == nullptr && moved && ref_count(first) == 5);
    Ptr<Crate> &same = base;
    base = same;
    base = std::move(same);
    assert(base == first && ref_count(first) == 5);
    base = nullptr;
    role.reset();
    ref_release(moved.detach());
    assert(!moved && ref_count(first) == 2);
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)

static void a_declared_type_is_counted_like_any_other() {
    Ptr<Crate> first = adopt(crate_new());
    Shelf shelf = restocked({first, nullptr, nullptr}, adopt(crate_new()));
    assert(ref_count(first) == 1 && ref_count(shelf.top) == 2 && shelf.shown == shelf.top);
    Weak<Crate> other;
    other.swap(shelf.last);
    assert(other.lock() == first && !shelf.last.lock());
    other.reset();
    assert(!other.lock());
}

static void a_variable_is_cleared_or_handed_on() {
    Ptr<Chest> chest = adopt(chest_new());
    Chest *kept;
    {
        REF_AUTO Chest *first = ref_retain(chest);
        REF_AUTO Chest *second = ref_retain(chest);
        kept = ref_steal(&first);
    }
    assert(ref_count(chest) == 2);
    ref_clear(&kept);
    assert(!kept && ref_count(chest) == 1);
}

static void a_ptr_takes_a_part_of_what_it_held() {
    Ptr<Crate> crate = adopt(crate_new());
    crate_set_lid(crate, adopt(chest_new()));
    crate = crate_get_lid(crate);
    assert(ref_count(crate) == 1 && refgen::cast<Chest>(crate));
}

static void a_ptr_is_a_key_by_identity() {
    Ptr<Chest> chest = chest_create();
    Ptr<Crate> twin = crate_clone(chest);
    assert(ref_equal(chest, twin) && chest != twin && ref_hash(chest) == ref_hash(twin));
    assert(chest == as_lockable(chest) && REF(chest) == chest && twin != chest.get());
    assert((std::unordered_set<Ptr<Crate>>{chest, twin, chest}.size() == 2));
    assert((std::set<Ptr<Crate>>{chest, twin, chest}.size() == 2));
    assert((chest < twin) == (twin > chest) && (chest <= twin) != (chest >= twin) && twin <= twin);
    assert((std::set<Ptr<Crate>, std::less<>>{chest, twin}.count(chest.get()) == 1));
}

static void functions_and_macros_take_a_ptr() {
    Ptr<Chest> chest = chest_of(2);
    Ptr<RefArray> array = ref_array_create();
    assert(ref_array_append(array, chest) && ref_array_count(array) == 1);
    assert(ref_is_a(chest, lockable_class()) && chest_cast(chest) == chest);
    static_assert(std::is_same_v<decltype(ref_clone(chest)), Chest *>);
    crate_set_span(chest, {5, 6});
    int total = crate_get_span(chest).to;
    REF_EACH(crate, crate_contents, chest) {
        total += crate_get_span(crate).to;
    }
    REF_EACH(crate, crate_contents, adopt(crate_new_clone(chest))) {
        total += crate_get_span(crate).to;
    }
    assert(total == 12 && ref_count(chest) == 3);
}

static void a_weak_survives_copies_and_its_target() {
    Ptr<Chest> chest = adopt(chest_new());
    std::vector<Weak<Crate>> all;
    for (Weak<Chest> weak = chest; all.size() < 40;) {
        all.emplace_back(weak);
    }
    all.erase(all.begin());
    assert(ref_count(chest) == 1 && all.back().lock() == chest && !Weak<Crate>().lock());
    assert(ref_share(chest) && all.front().lock() == chest);
    chest.reset();
    std::vector<Weak<Crate>> copies = all;
    assert(!all.back().lock() && !copies.back().lock());
}

static void a_pool_is_a_scope() {
    Weak<Crate> weak;
    {
        refgen::Pool pool("scope");
        weak = crate_create();
        assert(ref_pool_count(pool) == 1 && std::string(ref_pool_name(pool)) == "scope");
    }
    assert(!weak.lock() && std::string(ref_pool_name(ref_pool_current())) == "default");
}

static void a_cast_checks_and_keeps_const() {
    const Crate *chest = as_crate(chest_create());
    static_assert(std::is_same_v<decltype(refgen::cast<Chest>(chest)), const Chest *>);
    assert(refgen::cast<Lockable>(chest) == static_cast<const void *>(chest));
    assert(!refgen::cast<Chest>(crate_create()) && !refgen::cast<Chest>(Ptr<Crate>()));
    assert(!refgen::cast<RefString>(chest) && refgen::cast<Ref>(chest) == REF(chest));
}

static double weigh_plainly(Span span, const char *unit) {
    return span.to + unit[0];
}

static void a_lambda_is_a_callback() {
    auto calls = std::make_shared<int>();
    Ptr<Crate> crate = adopt(crate_new());
    Ptr<Crate> copy;
    {
        refgen::Pool pool("set-up");
        auto count = [calls, step = std::make_unique<int>(1)]() mutable { *calls += (*step)++; };
        crate_set_on_shut(crate, refgen::callback<OnShut>(std::move(count)));
        crate_opened_connect(crate, refgen::callback<OnOpen>([&, calls](const Ptr<Crate> &opened) {
                                 *calls += 100;
                                 crate.reset();
                                 return crate_contents_count(opened);
                             }));
        copy = crate_clone(crate);
    }
    on_shut_call(crate_get_on_shut(crate));
    on_shut_call(crate_get_on_shut(copy));
    crate_opened_emit(crate, crate);
    assert(*calls == 103 && !crate && calls.use_count() == 2);
    copy.reset();
    assert(calls.use_count() == 1);
    assert(weigh_call(refgen::callback<Weigh>(weigh_plainly), {1, 2}, "\1") == 3);
}

static void a_lambda_may_return_a_subclass_or_the_last_ptr() {
    refgen::Pool pool("results");
    assert(!make_call(refgen::callback<Make>([] { return nullptr; })));
    assert(chest_cast(make_call(refgen::callback<Make>([] { return chest_create(); }))));
    Crate *made = make_call(refgen::callback<Make>([] { return adopt(chest_new()); }));
    assert(ref_pool_contains(pool, made) && ref_count(made) == 1);
}

struct Handle {
    Ptr<Chest> held;
    Chest *operator->() const {
        return held;
    }
    operator Chest *() const {
        return held;
    }
};

static void a_lambda_may_return_any_smart_pointer() {
    refgen::Pool pool("results");
    Crate *made = make_call(refgen::callback<Make>([] { return Handle{adopt(chest_new())}; }));
    assert(ref_pool_contains(pool, made) && ref_count(made) == 1);
}

static void *refuse(void *, void *, size_t, size_t) {
    return nullptr;
}

static void a_lambda_is_destroyed_if_its_callback_cannot_be_made() {
    auto captured = std::make_shared<int>();
    ref_shutdown();
    assert(ref_use_allocator(refuse, nullptr));
    assert(!refgen::callback<OnShut>([captured] {}));
    assert(ref_last_error() == REF_ERROR_MEMORY && captured.use_count() == 1);
}

int main() {
    use_upcasts_and_loops();
    a_ptr_counts();
    a_declared_type_is_counted_like_any_other();
    a_variable_is_cleared_or_handed_on();
    a_ptr_takes_a_part_of_what_it_held();
    a_ptr_is_a_key_by_identity();
    functions_and_macros_take_a_ptr();
    a_weak_survives_copies_and_its_target();
    a_pool_is_a_scope();
    a_cast_checks_and_keeps_const();
    a_lambda_is_a_callback();
    a_lambda_may_return_a_subclass_or_the_last_ptr();
    a_lambda_may_return_any_smart_pointer();
    a_lambda_is_destroyed_if_its_callback_cannot_be_made();
    return ref_use_allocator(nullptr, nullptr) ? 0 : 1;
}
