// A base class and a pool in the style of cocos2d-x. As there, the counts and the pool are compiled
// apart from the code that uses them.
#ifndef BENCH_BASELINE_REF_HPP
#define BENCH_BASELINE_REF_HPP

#include <vector>

namespace baseline {

class Ref {
  public:
    Ref();
    Ref(const Ref &) = delete;
    Ref &operator=(const Ref &) = delete;
    virtual ~Ref();

    void retain();
    void release();
    Ref *autorelease();

  private:
    unsigned count_ = 1;
};

class AutoreleasePool {
  public:
    static AutoreleasePool &current();

    void add(Ref *object);
    void clear();

  private:
    std::vector<Ref *> objects_;
};

} // namespace baseline

#endif
