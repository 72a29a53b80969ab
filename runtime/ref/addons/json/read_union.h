/*
 * Which case of a union a value is. Most are settled by their first token. Otherwise each candidate
 * is tried: read with no hooks, and thrown away. The winner is then read in earnest. What a
 * trial finds out about a union or a large value is kept as a *verdict*, so that the value is read
 * as each type only once, however many cases lead to it.
 */
#ifndef REF__JSON_READ_UNION_H
#define REF__JSON_READ_UNION_H

#include "read_object.h"

typedef struct JsonVerdict {
    size_t reach;   /* the offset of the value's end, or else of the furthest failure */
    size_t dropped; /* keys */
    JsonRule *rule;
    bool fits;
} JsonVerdict;

typedef struct JsonTrial {
    JsonFrame *frame;
    size_t rank;
    size_t dropped;  /* by the reader before it, */
    size_t words;    /* and how many it had */
    size_t contests; /* the reader's, with this one */
    bool is_costly;
    JsonVerdict best;
} JsonTrial;

static const Ref__Type verdict_type = PLAIN_TYPE(JsonVerdict);

static unsigned tokens_of(JsonCall *call, JsonRule *rule);

static unsigned tokens_of_plan(JsonCall *call, JsonPlan *plan) {
    unsigned tokens = 0;
    switch (plan->form) {
    case FORM_RECORD:
        return TOKEN_OBJECT;
    case FORM_TUPLE:
        return TOKEN_ARRAY;
    case FORM_NULL:
        return TOKEN_NULL;
    case FORM_ANY:
        return ANY_TOKEN;
    case FORM_WRAPPER:
    case FORM_UNION:
        for (JsonRule *rule = plan->rules; rule < plan->rules + plan->count; rule++) {
            bool is_null = plan->form == FORM_WRAPPER &&
                           (is_skipped(call, rule->field) || wraps_nothing_as_null(rule->field));
            tokens |= (is_null ? TOKEN_NULL : 0) |
                      (is_skipped(call, rule->field) ? 0 : tokens_of(call, rule));
        }
        break;
    }
    return tokens;
}

static unsigned tokens_of_item(JsonCall *call, JsonRule *rule) {
    switch (rule->type->kind) {
    case REF__BOOL:
        return TOKEN_BOOL;
    case REF__SIGNED:
    case REF__UNSIGNED:
        return TOKEN_NUMBER;
    case REF__REAL:
        return TOKEN_NUMBER | TOKEN_REAL;
    case REF__ENUM:
        return rule->type->json_number ? TOKEN_NUMBER : TOKEN_STRING;
    case REF__FLAGS:
        return rule->type->json_number ? TOKEN_NUMBER : TOKEN_ARRAY;
    case REF__STRING:
    case REF__BYTES:
        return TOKEN_STRING;
    case REF__STRUCT:
    case REF__OBJECT:
        return plan_of_item(call, rule) ? tokens_of_plan(call, rule->plan) : 0;
    case REF__NOTHING:
    case REF__WEAK:
    case REF__EXTERN:
        break;
    }
    return TOKEN_NULL;
}

/* What the field's value may start with. If memory runs out, the call's failure is fatal. */
static unsigned tokens_of(JsonCall *call, JsonRule *rule) {
    if (!rule->tokens) {
        rule->tokens = TOKEN_NULL; /* for a wrapper that wraps itself */
        rule->tokens = (uint8_t)(rule->is_single                    ? tokens_of_item(call, rule)
                                 : ref__has_named_keys(rule->field) ? TOKEN_OBJECT
                                                                    : TOKEN_ARRAY);
    }
    return rule->tokens;
}

/*
 * The first case from `*rank` on that may fit the token, or NULL. Ranks go through the cases twice,
 * as a number with a fraction or an exponent tries the floating ones first.
 */
static JsonRule *next_candidate(JsonCall *call, JsonPlan *plan, unsigned token, size_t *rank) {
    for (*rank = *rank || token & TOKEN_REAL ? *rank : plan->count; *rank < 2 * plan->count;
         ++*rank) {
        bool is_early = *rank < plan->count;
        JsonRule *rule = &plan->rules[is_early ? *rank : *rank - plan->count];
        unsigned shared = is_skipped(call, rule->field) ? 0 : tokens_of(call, rule) & token;
        if (shared && is_early == ((shared & TOKEN_REAL) != 0)) {
            return rule;
        }
    }
    return NULL;
}

static inline const char *enter_case(JsonFrame *frame, JsonReadStep *step, JsonRule *rule) {
    frame->step = step;
    frame->rule = rule;
    *(uint32_t *)(void *)(frame->base + sizeof(Ref)) = (uint32_t)(rule - frame->plan->rules);
    return frame->start;
}

COLD static const char *refuse_cases(JsonCall *call, const JsonPlan *plan, const char *at,
                                     const char *what) {
    JsonChoices choices = {0};
    for (size_t i = 0; i < plan->count; i++) {
        if (!is_skipped(call, plan->rules[i].field)) {
            choices_add(&choices, plan->rules[i].field->name);
        }
    }
    return refuse(call, at, "%s no case of %s, which has %s", what, plan->cls->name, choices.text);
}

/* Goes on with a trial as if the value had been read again. */
static const char *repeat_verdict(JsonReader *reader, JsonVerdict verdict) {
    reader->dropped += verdict.dropped;
    reader->call.failed_at = reader->call.text + verdict.reach;
    return verdict.fits ? reader->call.failed_at : NULL;
}

/* If none fits, the case that got furthest is read again for its message. */
static const char *apply_verdict(JsonReader *reader, JsonFrame *frame, JsonVerdict verdict) {
    JsonCall *call = &reader->call;
    const char *reach = call->text + verdict.reach;
    enter_case(frame, step_wrapper, verdict.rule);
    if (call->trials) {
        reader->top = frame->outer;
        return repeat_verdict(reader, verdict);
    }
    reader->only_explains |= !verdict.fits;
    return reach > frame->start ? frame->start
                                : refuse_cases(call, frame->plan, frame->start, "it fits");
}

/* A verdict is on the case that a union takes, or on whether a value fits its declared class. */
typedef enum JsonQuestion { WHICH_CASE, FITS, FITS_IN_REST } JsonQuestion;

static inline uint64_t verdict_key(const JsonCall *call, const JsonFrame *frame,
                                   JsonQuestion question) {
    return ((uint64_t)frame->plan->serial << 2 | (unsigned)question) << KEY_PLACE_BITS |
           offset_of(call, frame->start);
}

static inline uint64_t fit_key(const JsonCall *call, const JsonFrame *frame) {
    return verdict_key(call, frame, frame->is_in_rest ? FITS_IN_REST : FITS);
}

static bool keep_verdict(JsonReader *reader, uint64_t key, JsonVerdict verdict) {
    JsonVerdict *kept = lookup_or_add(&reader->verdicts, key, &verdict_type);
    if (kept) {
        *kept = verdict;
    }
    return kept || out_of_memory(&reader->call);
}

/* Ends a value that fits. It is kept if it is large, not counting what is kept already. */
static const char *step_tried(JsonReader *reader, JsonFrame *frame, const char *end) {
    JsonCall *call = &reader->call;
    size_t size = (size_t)(end - frame->start);
    size_t spared = reader->spared - frame->spared;
    bool is_large = size >= spared + LARGE_VALUE;
    reader->top = frame->outer;
    reader->spared = frame->spared + (is_large || spared > size ? size : spared);
    JsonVerdict verdict = {offset_of(call, end), reader->dropped - frame->dropped, NULL, true};
    return !is_large || keep_verdict(reader, fit_key(call, frame), verdict) ? end : NULL;
}

/* Keeps the failure of the values that are open above `bottom`, one in each large stretch. */
static void keep_misfits(JsonReader *reader, const JsonFrame *bottom) {
    JsonCall *call = &reader->call;
    const char *reach = call->failed_at;
    const char *kept = reach;
    for (const JsonFrame *frame = reader->top; reach && frame != bottom; frame = frame->outer) {
        if (frame->step == step_tried && kept - frame->start >= LARGE_VALUE) {
            kept = frame->start;
            keep_verdict(reader, fit_key(call, frame),
                         (JsonVerdict){.reach = offset_of(call, reach)});
        }
    }
}

/* Begins an object during a trial, unless there is a verdict on it. */
OUT_OF_LINE static const char *begin_tried(JsonReader *reader, JsonRule *rule, void *owner,
                                           void *slot, const char *at) {
    JsonCall *call = &reader->call;
    if ((peek(call, at) | 0x20) == '{') {
        JsonFrame *frame = push_frame(reader, step_tried, NULL, at, '\0');
        if (!frame) {
            return NULL;
        }
        frame->plan = rule->plan;
        frame->spared = reader->spared;
        frame->dropped = reader->dropped;
        frame->wrapping--; /* it is no wrapper */
        const JsonVerdict *kept = lookup(reader->verdicts, fit_key(call, frame));
        if (kept) {
            reader->top = frame->outer;
            reader->spared += kept->reach - offset_of(call, at);
            return repeat_verdict(reader, *kept);
        }
    }
    return begin_either(reader, rule, owner, slot, at);
}

static const char *step_trial(JsonReader *reader, JsonFrame *frame, const char *at);

/* Takes the end of the value that the innermost trial has read, or NULL if it did not fit. */
static const char *end_trial(JsonReader *reader, const char *end) {
    JsonCall *call = &reader->call;
    JsonTrial *trial = ref__buffer_last(&reader->trials, sizeof *trial);
    if (!end) {
        keep_misfits(reader, trial->frame);
    }
    JsonFrame *frame = reader->top = trial->frame;
    void *slot = ref__field_address(frame->rule->field, frame->base);
    ref__item_drop(slot, frame->rule->type);
    memset(slot, 0, frame->rule->type->size);

    const char *reach = end ? end : call->failed_at ? call->failed_at : frame->start;
    JsonVerdict verdict = {offset_of(call, reach), reader->dropped - trial->dropped, frame->rule,
                           end != NULL};
    JsonVerdict best = trial->best;
    if (!best.rule || (end ? !best.fits || verdict.dropped < best.dropped
                           : !best.fits && verdict.reach > best.reach)) {
        best = trial->best = verdict;
    }
    reader->dropped = trial->dropped;
    reader->words.length = trial->words;
    trial->is_costly |= reach - frame->start > LARGE_VALUE;
    trial->rank++;
    JsonRule *next =
        best.fits && !best.dropped
            ? NULL
            : next_candidate(call, frame->plan, token_at(call, frame->start), &trial->rank);
    if (next || call->is_fatal) {
        return call->is_fatal ? NULL : enter_case(frame, step_trial, next);
    }

    /* A short value with no such union inside it is quick to judge again. */
    bool is_costly = trial->is_costly || reader->contests != trial->contests;
    reader->trials.length -= sizeof *trial;
    if (!--call->trials) {
        size_t until = best.fits ? best.reach : SIZE_MAX;
        reader->verdicts_until = until > reader->verdicts_until ? until : reader->verdicts_until;
    } else if (is_costly && !keep_verdict(reader, verdict_key(call, frame, WHICH_CASE), best)) {
        return NULL;
    }
    return apply_verdict(reader, frame, best);
}

static const char *step_trial(JsonReader *reader, JsonFrame *frame, const char *at) {
    return at == frame->start ? begin_wrapped(reader, frame->rule, frame->base, at)
                              : end_trial(reader, at);
}

/* An optional union reads `null` as its empty case, with no trial. Otherwise returns NULL. */
static inline JsonRule *case_for_null(const JsonRule *holder, JsonPlan *plan, unsigned token) {
    bool applies = token == TOKEN_NULL && holder->type->nullable;
    return applies && empty_case(plan->cls) < plan->count ? &plan->rules[empty_case(plan->cls)]
                                                          : NULL;
}

/* `rule` holds the union, and the frame's own is the case, if a graph has named one. */
static const char *begin_union(JsonReader *reader, const JsonRule *rule, JsonFrame *frame) {
    JsonCall *call = &reader->call;
    JsonPlan *plan = frame->plan;
    unsigned token = token_at(call, frame->start);
    frame->rule = frame->rule ? frame->rule : case_for_null(rule, plan, token);
    if (frame->rule) {
        return enter_case(frame, step_wrapper, frame->rule);
    }
    JsonTrial trial = {.frame = frame, .dropped = reader->dropped, .words = reader->words.length};
    JsonRule *first = next_candidate(call, plan, token, &trial.rank);
    bool has_rival = first && next_candidate(call, plan, token, &(size_t){trial.rank + 1});
    if (call->is_fatal || !first) {
        return call->is_fatal ? NULL : refuse_cases(call, plan, frame->start, "it fits");
    }
    if (!has_rival) {
        return enter_case(frame, step_wrapper, first);
    }
    if (!call->trials && offset_of(call, frame->start) >= reader->verdicts_until) {
        ref__table_clear(&reader->verdicts);
        forget_passed(call, &reader->ahead, frame->start);
    }
    trial.contests = ++reader->contests;
    const JsonVerdict *kept = lookup(reader->verdicts, verdict_key(call, frame, WHICH_CASE));
    if (kept) {
        return apply_verdict(reader, frame, *kept);
    }
    if (!ref__buffer_push(&reader->trials, &trial, sizeof trial)) {
        return out_of_memory(call);
    }
    call->trials++;
    return enter_case(frame, step_trial, first);
}

/* Runs the frames that a `begin_` function has pushed. A failure ends the innermost trial. */
static const char *read_on(JsonReader *reader, const char *at) {
    while (at ? reader->top != &reader->bottom : reader->trials.length && !reader->call.is_fatal) {
        at = at ? reader->top->step(reader, reader->top, at) : end_trial(reader, NULL);
    }
    return at;
}

#endif
