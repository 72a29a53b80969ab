/* The level's file, its autosave, and the pipes to followers. The last two are the same stream. */
#define _POSIX_C_SOURCE 200809L

#include "model.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* There is no buffer, so a line is safe from `kill -9` as soon as its step is made. */
static void write_line(const char *line, size_t size, void *context) {
    Stream *self = context;
    if (!stream_get_broken(self)) {
        stream_set_broken(self, write(stream_get_descriptor(self), line, size) != (ssize_t)size);
    }
}

bool stream_on_init(Stream *self) {
    return ref_history_stream(ref_history_cast(stream_get_history(self)), write_line, self);
}

void stream_on_destroy(Stream *self) {
    ref_history_unstream(ref_history_cast(stream_get_history(self)), write_line, self);
    close(stream_get_descriptor(self));
}

/* Takes over the descriptor, even if it fails. */
static Stream *stream_to(const Editor *self, int descriptor) {
    Stream *stream = stream_create(history_of(self), descriptor);
    if (!stream) {
        close(descriptor);
    }
    return stream && !stream_get_broken(stream) ? stream : NULL;
}

bool editor_add_follower_impl(Editor *self, int32_t descriptor) {
    REF_EACH(follower, editor_followers, self) {
        if (stream_get_broken(follower)) {
            editor_followers_remove(self, follower); /* its window was closed */
        }
    }
    return editor_followers_append(self, stream_to(self, descriptor));
}

static const char *autosave_path(const Editor *self) {
    return TEXT("%s.autosave", editor_get_path(self));
}

static bool fail(Editor *self, const char *path, const char *reason) {
    editor_set_message(self, TEXT("%s: %s", path, reason));
    return false;
}

/* The new autosave replaces the old one only once it has the whole graph. */
static bool restart_autosave(Editor *self) {
    const char *path = autosave_path(self), *draft = TEXT("%s.new", path);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    Stream *stream = descriptor < 0 ? NULL : stream_to(self, descriptor);
    if (!stream || rename(draft, path)) {
        return fail(self, path, strerror(errno));
    }
    return editor_set_autosave(self, stream);
}

static RefHistory *recover(Editor *self) {
    const char *path = autosave_path(self);
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail(self, path, strerror(errno));
        return NULL;
    }
    char *text = NULL;
    size_t capacity = 0;
    ssize_t size = getdelim(&text, &capacity, '\0', file); /* all of it, as JSON has no NUL */
    fclose(file);
    RefJsonError error;
    RefHistory *history = ref_history_load(game_class(), text, size < 0 ? 0 : (size_t)size, &error);
    free(text);
    if (!history) {
        fail(self, path, error.message);
    }
    return history;
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool editor_open_impl(Editor *self, Game *blank) {
    const char *path = editor_get_path(self);
    RefJsonError error;
    Game *saved = exists(path)
                      ? game_cast(ref_json_read_file(game_class(), path, REF_JSON_GRAPH, &error))
                      : blank;
    if (!saved) {
        return fail(self, path, error.message);
    }
    RefHistory *history = exists(autosave_path(self)) ? recover(self) : ref_history_create(saved);
    if (!history || !ref_history_observe(history, update_selection, self)) {
        return false;
    }
    editor_set_history(self, history);
    if (ref_equal(game_of(self), saved)) {
        editor_set_saved_version(self, ref_history_version(history));
    } else {
        editor_set_message(self, "Recovered the edits that were not saved");
    }
    return restart_autosave(self);
}

bool editor_save_impl(Editor *self) {
    RefJsonError error;
    const char *path = editor_get_path(self);
    if (!ref_json_write_file(game_of(self), path, REF_JSON_GRAPH | REF_JSON_PRETTY, &error)) {
        editor_set_message(self, error.message);
        return false;
    }
    editor_set_saved_version(self, ref_history_version(history_of(self)));
    editor_set_message(self, TEXT("Saved %s", path));
    return restart_autosave(self);
}

bool editor_is_modified_impl(const Editor *self) {
    return !editor_has_saved_version(self) ||
           editor_get_saved_version(self) != ref_history_version(history_of(self));
}

/* An autosave with unsaved edits stays, so the editor never has to ask before it closes. */
void editor_on_destroy(Editor *self) {
    if (editor_has_autosave(self) && !editor_is_modified(self)) {
        remove(autosave_path(self));
    }
    if (editor_has_history(self)) {
        ref_history_unobserve(history_of(self), update_selection, self);
    }
}
