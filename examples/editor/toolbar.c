/* The toolbar's commands. FOLLOWER and ROCKS are the paths of the other two programs. */
#define _POSIX_C_SOURCE 200809L

#include "window.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

extern char **environ;

/* Starts a program that reads from `input`. */
static void start(Editor *editor, char *const *arguments, int input) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    pid_t child;
    int error = posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error) {
        editor_set_message(editor, TEXT("%s: %s", arguments[0], strerror(error)));
    }
}

static void follow(Editor *editor) {
    int ends[2];
    if (pipe(ends)) {
        editor_set_message(editor, "Cannot make a pipe");
        return;
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC); /* or the follower would never see the pipe close */
    start(editor, (char *[]){FOLLOWER, NULL}, ends[0]);
    close(ends[0]);
    editor_add_follower(editor, ends[1]); /* with no reader, this only closes it */
}

static void play(Editor *editor) {
    if (editor_save(editor)) {
        start(editor, (char *[]){ROCKS, (char *)editor_get_path(editor), NULL}, STDIN_FILENO);
    }
}

static void save(Editor *editor) {
    editor_save(editor);
}

static bool can_undo(const Editor *editor) {
    return ref_history_undo_count(history_of(editor));
}

static bool can_redo(const Editor *editor) {
    return ref_history_redo_count(history_of(editor));
}

static bool has_selection(const Editor *editor) {
    return editor_selection_count(editor);
}

static bool has_group(const Editor *editor) {
    REF_EACH(node, editor_selection, editor) {
        if (!sprite_cast(node)) {
            return true;
        }
    }
    return false;
}

const Command COMMANDS[] = {
    {"Save", SDLK_s, true, save, NULL},
    {"Undo", SDLK_z, true, editor_undo, can_undo},
    {"Redo", SDLK_y, true, editor_redo, can_redo},
    {"Duplicate", SDLK_d, true, editor_duplicate, has_selection},
    {"Group", SDLK_g, true, editor_group, has_selection},
    {"Ungroup", SDLK_u, true, editor_ungroup, has_group},
    {"Delete", SDLK_DELETE, false, editor_delete, has_selection},
    {"Follow", SDLK_F2, false, follow, NULL},
    {"Play", SDLK_F5, false, play, NULL},
    {0},
};
