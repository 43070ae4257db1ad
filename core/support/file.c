#include "core/support/file.h"

#include "core/support/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <iconv.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define DRAFT_PREFIX ".draft-"

enum { DRAFT_LIFETIME = 24 * 60 * 60 }; // seconds

// A stream has no size to go by, and an arena would keep every outgrown copy. So it is gathered on the heap.
static bool read_all(int fd, const char *path, size_t limit, Text *contents, Error *error) {
    enum { STEP = 1 << 16 };
    struct stat status = {0};
    fstat(fd, &status);
    char *bytes = NULL;
    size_t size = 0, capacity = 0;
    bool fits = (size_t)status.st_size <= limit;
    ssize_t got = 1;
    while (fits && (got > 0 || (got < 0 && errno == EINTR))) {
        char *grown = size + STEP <= capacity ? bytes : realloc(bytes, capacity += STEP + capacity / 4);
        bytes = grown ? grown : bytes;
        got = grown ? read(fd, bytes + size, STEP) : -1;
        size += got > 0 ? (size_t)got : 0;
        fits = size <= limit;
    }
    bool ok = (fits || fail(error, "%s is larger than the limit of %zu MiB", path, limit >> 20)) &&
              (got == 0 || fail_errno(error, "read", path));
    if (ok)
        text_add_bytes(contents, bytes, size);
    free(bytes);
    return ok;
}

bool file_read_up_to(Arena *arena, const char *path, size_t limit, Text *contents, Error *error) {
    *contents = text_new(arena);
    if (string_equal(path, "-"))
        return read_all(STDIN_FILENO, "standard input", limit, contents, error);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail_errno(error, "read", path);
    bool ok = read_all(fd, path, limit, contents, error);
    close(fd);
    return ok;
}

bool file_read(Arena *arena, const char *path, Text *contents, Error *error) {
    return file_read_up_to(arena, path, FILE_SIZE_LIMIT, contents, error);
}

// Leaves the contents alone if they are not valid UTF-16.
static void convert_from_utf16(Text *contents) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    size_t capacity = 2 * contents->size + 1, in_left = contents->size, out_left = capacity - 1;
    char *converted = arena_alloc(contents->arena, capacity), *in = contents->data, *out = converted;
    if (iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1)
        *contents = (Text){contents->arena, converted, (size_t)(out - converted), capacity};
    iconv_close(converter);
}

bool file_decode_text(const char *path, Text *contents, Error *error) {
    if (starts_with(contents->data, "\xff\xfe") || starts_with(contents->data, "\xfe\xff"))
        convert_from_utf16(contents);
    char *data = contents->data;
    size_t size = 0, line_start = 0;
    unsigned line = 1;
    for (size_t i = starts_with(data, "\xef\xbb\xbf") ? 3 : 0; i < contents->size; i++) {
        if (data[i] == '\0')
            return fail_at(error, path, line, (unsigned)(size - line_start + 1),
                           "binary data in a text file");
        if (data[i] == '\r' && data[i + 1] == '\n')
            continue;
        data[size] = (char)(data[i] == '\r' ? '\n' : data[i]);
        if (data[size++] == '\n') {
            line++;
            line_start = size;
        }
    }
    data[size] = '\0';
    contents->size = size;
    return true;
}

bool file_read_text(Arena *arena, const char *path, Text *contents, Error *error) {
    return file_read(arena, path, contents, error) && file_decode_text(path, contents, error);
}

static bool write_and_close(FILE *file, const void *bytes, size_t size) {
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error) {
    if (file_is_special(path))
        return write_and_close(fopen(path, "we"), bytes, size) || fail_errno(error, "write", path);

    Arena *arena = arena_new();
    const char *draft = path_draft(arena, path);
    bool ok = write_and_close(fopen(draft, "we"), bytes, size) && rename(draft, path) == 0;
    if (!ok) {
        fail_errno(error, "write", path);
        unlink(draft);
    }
    arena_free(arena);
    return ok;
}

bool file_write_string(const char *path, const char *string, Error *error) {
    return file_write(path, string, strlen(string), error);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

uint64_t file_stamp(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return hash_pair((uint64_t)status.st_size,
                     hash_pair((uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec));
}

int folder_lock(const char *path) {
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    return lock;
}

void folder_unlock(int lock) {
    flock(lock, LOCK_UN); // a child may have a copy of it
    close(lock);
}

bool file_same(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_is_special(const char *path) {
    struct stat status;
    bool is_stream = starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/"); // wherever it leads
    return is_stream || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_make(const char *path, Error *error) {
    char prefix[PATH_MAX];
    size_t length = strlen(path);
    if (length == 0 || length >= sizeof prefix)
        return fail(error, "cannot create folder '%s': the name is empty or too long", path);
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        snprintf(prefix, end + 1, "%s", path);
        if (!folder_exists(prefix) && mkdir(prefix, 0777) != 0 && errno != EEXIST)
            return fail_errno(error, "create folder", path);
    }
    return folder_exists(path) || fail(error, "cannot create folder %s: a file has that name", path);
}

// The whole name is matched, so that no file of the user's is taken for one.
static bool is_draft(const char *name) {
    return fnmatch(DRAFT_PREFIX "*-+([0-9a-f])-+([0-9])?(.json)", name, FNM_EXTMATCH) == 0;
}

static bool is_visible(const char *name) {
    return name[0] != '.';
}

static bool is_content(const char *name) {
    return !string_equal(name, ".") && !string_equal(name, "..") && !is_draft(name);
}

static bool list_names(Arena *arena, const char *path, bool (*is_wanted)(const char *), StringList *names,
                       Error *error) {
    *names = (StringList){0};
    DIR *folder = opendir(path);
    if (!folder)
        return fail_errno(error, "list", path);
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (is_wanted(entry->d_name))
            VEC_PUSH(arena, names, arena_strdup(arena, entry->d_name));
    closedir(folder);
    strings_sort(names);
    return true;
}

bool folder_list(Arena *arena, const char *path, StringList *names, Error *error) {
    return list_names(arena, path, is_visible, names, error);
}

bool folder_list_all(Arena *arena, const char *path, StringList *names, Error *error) {
    return list_names(arena, path, is_content, names, error);
}

const char *folder_make_temporary(Arena *arena, Error *error) {
    const char *root = getenv("TMPDIR");
    char *path = arena_printf(arena, "%s/wavefuzz-XXXXXX", root && *root ? root : "/tmp");
    if (mkdtemp(path))
        return path;
    fail_errno(error, "create folder", path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void folder_discard(const char *path) {
    Arena *arena = arena_new();
    const char *draft = path_draft(arena, path);
    folder_remove(draft);
    if (rename(path, draft) == 0)
        folder_remove(draft);
    arena_free(arena);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    return arena_printf(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    return length ? arena_strndup(arena, path, length > 1 ? length - 1 : 1) : ".";
}

const char *path_resolve(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return arena_strdup(arena, realpath(path, resolved));
}

bool path_same(Arena *arena, const char *a, const char *b) {
    return file_same(a, b) || (string_equal(path_name(a), path_name(b)) &&
                               file_same(path_folder(arena, a), path_folder(arena, b)));
}

bool path_within(Arena *arena, const char *path, const char *folder) {
    const char *above = path_resolve(arena, path_folder(arena, path));
    for (; above && !string_equal(above, "/"); above = path_folder(arena, above))
        if (file_same(above, folder))
            return true;
    return false;
}

const char *path_find_program(Arena *arena, const char *name) {
    const char *search_path = getenv("PATH");
    StringList folders = split(arena, search_path ? search_path : "", ":");
    VEC_EACH (folder, &folders) {
        const char *path = path_join(arena, *folder, name);
        if (access(path, X_OK) == 0 && !folder_exists(path))
            return path;
    }
    return NULL;
}

const char *path_of_self(Arena *arena) {
    static const char replaced[] = " (deleted)"; // Linux adds this once the program has been rebuilt
    char path[PATH_MAX] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 1) < 0)
        return program_invocation_name;
    return arena_strndup(arena, path, strlen(path) - (ends_with(path, replaced) ? strlen(replaced) : 0));
}

// Machines that share a folder may share a process id, and so may containers that share a host name.
static const char *own_draft_prefix(Arena *arena) {
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    struct stat processes = {0};
    stat("/proc/self/ns/pid", &processes);
    return arena_printf(arena, DRAFT_PREFIX "%s-%jx-", host, (uintmax_t)processes.st_ino);
}

const char *path_draft(Arena *arena, const char *path) {
    return arena_printf(arena, "%s/%s%d", path_folder(arena, path), own_draft_prefix(arena), getpid());
}

static bool is_dead_draft(Arena *arena, const char *path) {
    const char *writer = after_prefix(path_name(path), own_draft_prefix(arena));
    if (writer && kill((pid_t)strtol(writer, NULL, 10), 0) != 0 && errno == ESRCH)
        return true;
    struct stat status; // renaming a folder to a draft changes its ctime, but not its mtime
    return lstat(path, &status) == 0 && time(NULL) - status.st_ctime > DRAFT_LIFETIME;
}

void folder_remove_dead_drafts(const char *path) {
    Arena *arena = arena_new();
    StringList names;
    list_names(arena, path, is_draft, &names, NULL);
    VEC_EACH (name, &names)
        if (is_dead_draft(arena, path_join(arena, path, *name)))
            folder_remove(path_join(arena, path, *name));
    arena_free(arena);
}
