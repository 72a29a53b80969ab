/* What the model's files share, and the window uses too. */
#ifndef MODEL_H
#define MODEL_H

#include "editor.h"
#include "ref_history.h"

static inline RefHistory *history_of(const Editor *editor) {
    return ref_history_cast(editor_get_history(editor));
}

static inline Game *game_of(const Editor *editor) {
    return game_cast(ref_history_root(history_of(editor)));
}

static inline Node *stage_of(const Editor *editor) {
    return game_get_stage(game_of(editor));
}

/* Returns the text that printf() would write. It lasts until the pool is cleared. */
#define TEXT(...) text_of(ref_string_create_format(__VA_ARGS__))

static inline const char *text_of(const RefString *string) {
    return string ? ref_string_get_value(string) : "";
}

/* The history's observer, whose context is the Editor. */
void update_selection(RefChange change, Ref *object, const RefField *field, void *context);

#endif
