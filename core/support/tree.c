#include "core/support/tree.h"

#include "core/support/file.h"
#include "core/support/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

StringList tree_foreign_names(Arena *arena, const char *folder, const StringList *own) {
    StringList names, foreign = {0};
    folder_list_all(arena, folder, &names, NULL);
    VEC_EACH (name, &names)
        if (!strings_contain(own, *name))
            VEC_PUSH(arena, &foreign, *name);
    return foreign;
}

// Each file is still replaced whole.
static bool replace_each(Arena *arena, const char *draft, const char *path, const StringList *own,
                         Error *error) {
    VEC_EACH (name, own) {
        const char *from = path_join(arena, draft, *name), *to = path_join(arena, path, *name);
        if (!file_exists(from))
            unlink(to);
        else if (rename(from, to) != 0)
            return fail_errno(error, "write", to);
    }
    return true;
}

bool tree_replace(Arena *arena, const char *draft, const char *path, const StringList *own, Error *error) {
    if (rename(draft, path) == 0)
        return true;
    if (errno != ENOTEMPTY && errno != EEXIST)
        return fail_errno(error, "write", path);
    bool swapped = !tree_foreign_names(arena, path, own).count &&
                   renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_EXCHANGE) == 0; // NFS cannot
    return swapped || replace_each(arena, draft, path, own, error);
}

typedef struct {
    mode_t mode;   // 0 if there is nothing
    Text contents; // of a file, or where a link points
} Entry;

static bool read_entry(Arena *arena, const char *path, Entry *entry, Error *error) {
    struct stat status;
    *entry = (Entry){lstat(path, &status) == 0 ? status.st_mode : 0, text_new(arena)};
    char target[PATH_MAX] = "";
    if (S_ISLNK(entry->mode) && readlink(path, target, sizeof target - 1) > 0)
        text_add(&entry->contents, target);
    return !S_ISREG(entry->mode) || file_read(arena, path, &entry->contents, error);
}

static bool is_free_for(Arena *arena, const char *path, const Entry *entry) {
    Entry there;
    return read_entry(arena, path, &there, NULL) &&
           (!there.mode ||
            ((there.mode & S_IFMT) == (entry->mode & S_IFMT) && there.contents.size == entry->contents.size &&
             memcmp(there.contents.data, entry->contents.data, entry->contents.size) == 0));
}

static bool add_folder(Arena *arena, const char *from, const char *to, Error *error) {
    StringList names;
    bool ok = folder_list_all(arena, from, &names, error) && folder_make(to, error);
    VEC_EACH (name, &names)
        ok = ok && tree_add(arena, path_join(arena, from, *name), path_join(arena, to, *name), error);
    return ok;
}

bool tree_add(Arena *arena, const char *from, const char *to, Error *error) {
    Entry entry;
    if (!read_entry(arena, from, &entry, error))
        return false;
    const Text *contents = &entry.contents;
    while (!is_free_for(arena, to, &entry))
        to = arena_printf(arena, "%s.%s", to, hash_name(arena, hash_bytes(contents->data, contents->size)));
    if (S_ISDIR(entry.mode))
        return add_folder(arena, from, to, error);
    if (S_ISLNK(entry.mode))
        return symlink(contents->data, to) == 0 || errno == EEXIST || fail_errno(error, "write", to);
    if (!S_ISREG(entry.mode) || file_exists(to)) // a pipe or a socket holds nothing
        return true;
    return file_write(to, contents->data, contents->size, error) &&
           (chmod(to, entry.mode & ACCESSPERMS) == 0 || fail_errno(error, "write", to));
}
