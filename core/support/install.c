#include "core/support/install.h"

#include "core/support/file.h"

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
