#include "fuzz/cli/trust.h"

#include "backend/backend.h"
#include "core/case/harmless.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/install.h"

#include <stdlib.h>
#include <unistd.h>

static bool are_harmless(Arena *arena, const StringList *flags) {
    VEC_EACH (flag, flags)
        if (!is_harmless_flag(arena, *flag) &&
            target_flags_parse(arena, &(TargetFlags){0}, *flag, &(Error){0}) != FLAG_TAKEN)
            return false;
    return true;
}

static bool is_harmless(Arena *arena, const char *spec) {
    BackendSpec parts = backend_spec_parse(arena, spec);
    return string_equal(parts.compiler, "native") ||
           (backend_is_name(parts.compiler) && are_harmless(arena, &parts.flags));
}

// A relative path is another program in another folder.
static const char *note_for(Arena *arena, const char *spec) {
    const char *compiler = backend_spec_parse(arena, spec).compiler;
    bool relative = *compiler != '/' && !backend_is_name(compiler) && file_exists(compiler);
    const char *here = relative ? path_resolve(arena, ".") : "";
    return here ? arena_printf(arena, "%s\n%s\n", spec, here) : NULL;
}

static const char *path_of_note(Arena *arena, const char *note) {
    const char *folder = user_state(arena, "wavefuzz/backends");
    return folder && note ? path_join(arena, folder, hash_name(arena, hash_string(note))) : NULL;
}

static bool is_remembered(Arena *arena, const char *spec) {
    const char *note = note_for(arena, spec), *path = path_of_note(arena, note);
    Text stored;
    return path && file_read(arena, path, &stored, NULL) && string_equal(stored.data, note);
}

bool trust_backend(Arena *arena, const char *spec) {
    return is_harmless(arena, spec) || is_remembered(arena, spec);
}

bool trust_flags_of(Arena *arena, const char *spec) {
    StringList flags = backend_spec_parse(arena, spec).flags;
    return are_harmless(arena, &flags) || is_remembered(arena, spec);
}

void trust_remember(Arena *arena, const char *spec) {
    const char *note = note_for(arena, spec), *path = path_of_note(arena, note);
    if (path && !trust_backend(arena, spec) && folder_make(path_folder(arena, path), NULL))
        file_write_string(path, note, NULL);
}
