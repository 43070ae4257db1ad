#include "core/support/install.h"

#include "core/support/file.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

// A build has it beside the program, and an installation in `installed`, seen from there.
static const char *find(Arena *arena, const char *installed, const char *name) {
    const char *home = path_folder(arena, path_of_self(arena));
    const char *built = path_resolve(arena, path_join(arena, home, name));
    return built ? built : path_resolve(arena, arena_printf(arena, "%s/%s/%s", home, installed, name));
}

const char *installed_program(Arena *arena, const char *name) {
    return find(arena, "../libexec/wavefuzz", name);
}

const char *shipped_corpus(Arena *arena, const char *name) {
    return find(arena, "../share/wavefuzz", path_join(arena, "corpus", name));
}

static const char *user_place(Arena *arena, const char *variable, const char *usual, const char *name) {
    const char *given = getenv(variable), *home = getenv("HOME");
    if (given && *given == '/')
        return path_join(arena, given, name);
    const struct passwd *user = home && *home ? NULL : getpwuid(getuid());
    home = user ? user->pw_dir : home;
    return home && *home ? arena_printf(arena, "%s/%s/%s", home, usual, name) : NULL;
}

const char *user_cache(Arena *arena, const char *name) {
    return user_place(arena, "XDG_CACHE_HOME", ".cache", name);
}

const char *user_state(Arena *arena, const char *name) {
    return user_place(arena, "XDG_STATE_HOME", ".local/state", name);
}
