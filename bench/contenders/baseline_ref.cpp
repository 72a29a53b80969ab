#include "baseline_ref.hpp"

namespace baseline {

namespace {
AutoreleasePool default_pool;
AutoreleasePool *current_pool = &default_pool;
} // namespace

Ref::Ref() = default;

Ref::~Ref() = default;

void Ref::retain() {
    ++count_;
}

void Ref::release() {
    if (--count_ == 0) {
        delete this;
    }
}

Ref *Ref::autorelease() {
    AutoreleasePool::current().add(this);
    return this;
}

AutoreleasePool &AutoreleasePool::current() {
    return *current_pool;
}

void AutoreleasePool::add(Ref *object) {
    objects_.push_back(object);
}

// The vector keeps its capacity, so a frame does not pay to grow it again.
void AutoreleasePool::clear() {
    for (Ref *object : objects_) {
        object->release();
    }
    objects_.clear();
}

} // namespace baseline
