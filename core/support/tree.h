// Copying and replacing folders in which a user may have put files of their own.
#pragma once

#include "core/support/error.h"
#include "core/support/text.h"

// The names in the folder, hidden ones too, but for those in `own`.
StringList tree_foreign_names(Arena *arena, const char *folder, const StringList *own);
// Moves the folder `draft`, which holds only names in `own`, to `path`. Of what was there, only the names in
// `own` go, and they may be left at `draft`. It takes one step if nothing has to stay.
bool tree_replace(Arena *arena, const char *draft, const char *path, const StringList *own, Error *error);
// Copies a file, a link or a whole folder, and replaces nothing: where `to` holds something else, the copy's
// name ends in a hash. Doing it again adds nothing.
bool tree_add(Arena *arena, const char *from, const char *to, Error *error);
