/* Stands between generated code and the runtime, through the linker's --wrap, and does $FAULT. */
#include "stage.h"

#include "ref/inspect/inspect.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming) */
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name
WRAPPED(ref__copy_signal);
WRAPPED(ref__copy_callback);
WRAPPED(ref__copy_union);
WRAPPED(ref__callback_new);
WRAPPED(ref__emit_OnHit);

static bool fault_is(const char *name) {
    const char *chosen = getenv("FAULT");
    return chosen && strcmp(chosen, name) == 0;
}

static bool memory_is_left(void) {
    void *block = ref__allocate(1);
    if (block) {
        ref__free(block, 1);
    }
    return block != NULL;
}

void __wrap_ref__copy_signal(Ref__Clone *clone, Ref__Signal *target, const Ref__Signal *source,
                             Ref__Policy policy) {
    *target = (Ref__Signal){0};
    if (fault_is("signal-keeps-outsiders") && policy == REF__DEEP) {
        ref__copy_list(clone, &target->callbacks, &source->callbacks, &ref__object_type, policy);
    } else if (fault_is("signal-share-is-ignored")) {
        __real_ref__copy_signal(clone, target, source, REF__DEEP);
    } else if (!fault_is("signal-keeps-nothing") &&
               (!fault_is("signal-hides-a-failure") || memory_is_left())) {
        __real_ref__copy_signal(clone, target, source, policy);
    }
}

void __wrap_ref__copy_callback(Ref *target, const Ref *original, Ref__Clone *clone) {
    Ref__Callback *copy = (Ref__Callback *)target;
    Ref__Callback source = *(const Ref__Callback *)original;
    Ref *bound_to = ref_weak_get(&source.target);
    if (fault_is("target-stays") || fault_is("target-is-lost")) {
        source.target = (RefWeak){0};
    }
    if (fault_is("context-is-lost")) {
        source.context = NULL;
    }
    if (fault_is("context-is-not-kept")) {
        source.keeper = NULL;
    }
    __real_ref__copy_callback(target, &source.header, clone);
    if (fault_is("target-stays")) {
        ref__copy_check(clone, ref_weak_set(&copy->target, bound_to));
    }
}

Ref *__wrap_ref__callback_new(const RefClass *cls, Ref__Function function, void *context,
                              void (*free_context)(void *), bool pooled) {
    Ref *callback = __real_ref__callback_new(
        cls, function, context, fault_is("context-is-never-freed") ? NULL : free_context, pooled);
    if (fault_is(callback ? "context-is-freed-twice" : "failed-create-frees-the-context")) {
        free_context(context);
    }
    return callback;
}

void __wrap_ref__emit_OnHit(Ref *self, Ref__Signal *signal, int32_t damage, Spot at, Solid *by,
                            const char *words) {
    __real_ref__emit_OnHit(self, signal, damage, at, by, words);
    if (fault_is("emit-calls-twice")) {
        __real_ref__emit_OnHit(self, signal, damage, at, by, words);
    }
}

void __wrap_ref__copy_union(Ref *target, const Ref *original, Ref__Clone *clone) {
    __real_ref__copy_union(target, original, clone);
    Expression *copy = expression_cast(target);
    if (copy && expression_case(copy) == EXPRESSION_CASE_AT && fault_is("case-loses-a-flag")) {
        copy->m_at.sides &= SIDE_LEFT;
    }
    if (copy && expression_case(copy) == EXPRESSION_CASE_OP && fault_is("case-changes")) {
        expression_set_nothing(copy);
    }
    if (copy && expression_case(copy) == EXPRESSION_CASE_NOTHING && fault_is("empty-case-fills")) {
        expression_set_op(copy, OP_PLUS);
    }
    if (copy && expression_case(copy) == EXPRESSION_CASE_NEGATION && fault_is("case-is-shared")) {
        expression_set_negation(copy, ((const Expression *)original)->m_negation);
    }
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming) */
