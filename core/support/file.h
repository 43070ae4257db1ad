// Files and folders. Every error names the path and the cause.
#pragma once

#include "core/support/error.h"
#include "core/support/text.h"

#include <stdint.h>

#define FILE_SIZE_LIMIT ((size_t)2 << 30)

// "-" is standard input.
bool file_read(Arena *arena, const char *path, Text *contents, Error *error);
bool file_read_up_to(Arena *arena, const char *path, size_t limit, Text *contents, Error *error);
// Turns what file_read gave into plain text: UTF-16 becomes UTF-8, a byte-order mark goes, and lines end
// in "\n". Fails on binary data.
bool file_decode_text(const char *path, Text *contents, Error *error);
bool file_read_text(Arena *arena, const char *path, Text *contents, Error *error);
// Writes by atomic rename: readers see the old contents or the new, never a part.
bool file_write(const char *path, const void *bytes, size_t size, Error *error);
bool file_write_string(const char *path, const char *string, Error *error);

bool file_exists(const char *path);
uint64_t file_stamp(const char *path);        // of its size and time, so it changes when the file does
bool file_same(const char *a, const char *b); // two names of one existing file
bool file_is_special(const char *path); // such as a device or a pipe, which is written to and not replaced
bool folder_exists(const char *path);
bool folder_make(const char *path, Error *error); // with its parents
// The sorted names that do not start with a dot.
bool folder_list(Arena *arena, const char *path, StringList *names, Error *error);
bool folder_list_all(Arena *arena, const char *path, StringList *names, Error *error); // but for drafts
// Waits until no other process holds the folder's lock, and takes it. Where the file system has no locks, it
// goes on without.
int folder_lock(const char *path);
void folder_unlock(int lock);
// A new, empty folder under $TMPDIR, or NULL.
const char *folder_make_temporary(Arena *arena, Error *error);
void folder_remove(const char *path); // with its contents; symbolic links are not followed
// The same in one step, so that no half of it is ever seen.
void folder_discard(const char *path);

const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
const char *path_resolve(Arena *arena, const char *path);   // absolute, without links; NULL if absent
bool path_same(Arena *arena, const char *a, const char *b); // as file_same, but the file need not exist yet
// Whether `path`, which need not exist, lies anywhere below `folder`.
bool path_within(Arena *arena, const char *path, const char *folder);
const char *path_find_program(Arena *arena, const char *name); // on $PATH; NULL if absent
const char *path_of_self(Arena *arena);
// A hidden name beside `path` that only this process uses, for building what will replace it.
const char *path_draft(Arena *arena, const char *path);
// Removes the drafts that killed processes left in the folder. Other machines may be writing to it, and their
// processes cannot be seen, so their drafts go only when they are a day old.
void folder_remove_dead_drafts(const char *path);
