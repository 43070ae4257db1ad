#include "backend/llvm/locate.h"

#include "backend/identity.h"
#include "core/isa/triple.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/process.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OLDEST_RELEASE = 5,
    LAST_RELEASE_SOUGHT = 60,
    QUERY_SECONDS = 20,
};

static bool is_program(const char *path) {
    return access(path, X_OK) == 0 && !folder_exists(path);
}

static bool is_llvm_library(const char *path) {
    const char *name = path_name(path);
    return (starts_with(name, "libLLVM.") || starts_with(name, "libLLVM-")) && strstr(name, ".so");
}

static int release_in(const char *text) {
    return (int)strtol(text + strcspn(text, "0123456789"), NULL, 10);
}

static const char *llc_in_folder(Arena *arena, const char *folder) {
    static const char *const places[] = {"bin/llc", "llc", "llvm/bin/llc", "lib/llvm/bin/llc",
                                         "build/bin/llc"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *path = path_join(arena, folder, places[i]);
        if (is_program(path))
            return path;
    }
    return NULL;
}

const char *llvm_find_rocm(Arena *arena) {
    const char *root = getenv("ROCM_PATH");
    return llc_in_folder(arena, root ? root : "/opt/rocm");
}

// What llc prints on standard output, or NULL if it fails.
static const char *ask(Arena *arena, const char *llc, const char *setting, size_t memory_limit) {
    Command command = {.cpu_limit = QUERY_SECONDS, .memory_limit = memory_limit};
    VEC_PUSH(arena, &command.argv, llc);
    VEC_PUSH(arena, &command.argv, "--version");
    if (setting)
        VEC_PUSH(arena, &command.environment, setting);
    ProcessResult result;
    return process_run(arena, &command, &result, NULL) && process_succeeded(&result) ? result.out.data : NULL;
}

static const char *version_in(Arena *arena, const char *banner) {
    static const char label[] = "LLVM version ";
    const char *found = banner ? strstr(banner, label) : NULL;
    return found ? arena_strndup(arena, found + strlen(label), strcspn(found + strlen(label), " \n")) : NULL;
}

static bool names_chips_in_triples(const char *banner) {
    return strstr(banner, " amdgpu ");
}

static bool has_our_target(const char *banner) {
    return names_chips_in_triples(banner) || strstr(banner, "amdgcn");
}

// Only the dynamic loader knows which files llc really gets, so it is asked, as ldd does. It prints
// "NAME => PATH (ADDRESS)" or "PATH (ADDRESS)".
static StringList loaded_files(Arena *arena, const char *llc) {
    const char *listing = ask(arena, llc, "LD_TRACE_LOADED_OBJECTS=1", 0);
    StringList lines = split(arena, listing ? listing : "", "\n"), files = {0};
    VEC_EACH (line, &lines) {
        const char *arrow = strstr(*line, " => "), *end = strrchr(*line, '(');
        const char *start = arrow ? arrow + strlen(" => ") : *line + strspn(*line, " \t");
        if (end && end > start + 1 && strchr(start, '/'))
            VEC_PUSH(arena, &files, arena_strndup(arena, start, (size_t)(end - start - 1)));
    }
    return files;
}

static StringList llvm_libraries_among(Arena *arena, const StringList *files) {
    StringList libraries = {0};
    VEC_EACH (file, files) {
        const char *path = starts_with(path_name(*file), "libLLVM") ? path_resolve(arena, *file) : NULL;
        if (path)
            VEC_PUSH(arena, &libraries, path);
    }
    return libraries;
}

// A libLLVM that was built for another C library loads only into a program that has that one.
static StringList launcher_for(Arena *arena, const StringList *files) {
    Dl_info ours = {0};
    dladdr((const void *)getauxval(AT_BASE), &ours);
    StringList folders = {0}, words = {0};
    VEC_EACH (file, files) {
        strings_add_once(arena, &folders, path_folder(arena, *file));
        if (starts_with(path_name(*file), "ld-linux") && ours.dli_fname && !file_same(*file, ours.dli_fname))
            VEC_PUSH(arena, &words, *file);
    }
    if (!words.count)
        return words;
    words.count = 1;
    VEC_PUSH(arena, &words, "--library-path");
    VEC_PUSH(arena, &words, join(arena, &folders, ":"));
    return words;
}

typedef struct {
    const char *llc; // a name on $PATH, or a path
    int release;
} Candidate;

typedef VEC(Candidate) CandidateList;

static const char *numbered_llc(Arena *arena, int release) {
    const char *name = arena_printf(arena, "llc-%d", release);
    if (path_find_program(arena, name))
        return name;
    static const char *const prefixes[] = {"/usr/lib/llvm-", "/usr/lib64/llvm", "/usr/lib/llvm",
                                           "/usr/lib/llvm/"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *path = arena_printf(arena, "%s%d/bin/llc", prefixes[i], release);
        if (is_program(path))
            return path;
    }
    return NULL;
}

static const char *program_path(Arena *arena, const char *program) {
    return strchr(program, '/') ? program : path_find_program(arena, program);
}

// An llc whose name does not tell its release must be run, unless it is another name for a numbered one.
static void add_unnumbered(Arena *arena, const char *llc, Candidate *by_release) {
    const char *path = llc ? program_path(arena, llc) : NULL;
    if (!path)
        return;
    for (int release = OLDEST_RELEASE; release <= LAST_RELEASE_SOUGHT; release++)
        if (by_release[release].llc && file_same(path, program_path(arena, by_release[release].llc)))
            return;
    const char *banner = ask(arena, path, NULL, 0), *version = version_in(arena, banner);
    int release = version && has_our_target(banner) ? release_in(version) : 0;
    if (release >= OLDEST_RELEASE && release <= LAST_RELEASE_SOUGHT && !by_release[release].llc)
        by_release[release] = (Candidate){llc, release};
}

// Newest first.
static CandidateList candidates(Arena *arena) {
    Candidate by_release[LAST_RELEASE_SOUGHT + 1] = {{0}};
    for (int release = OLDEST_RELEASE; release <= LAST_RELEASE_SOUGHT; release++)
        by_release[release] = (Candidate){numbered_llc(arena, release), release};
    add_unnumbered(arena, "llc", by_release);
    add_unnumbered(arena, llvm_find_rocm(arena), by_release);
    CandidateList found = {0};
    for (int release = LAST_RELEASE_SOUGHT; release >= OLDEST_RELEASE; release--)
        if (by_release[release].llc)
            VEC_PUSH(arena, &found, by_release[release]);
    return found;
}

StringList llvm_installed_releases(Arena *arena) {
    CandidateList found = candidates(arena);
    StringList names = {0};
    for (size_t i = found.count; i-- > 0;)
        VEC_PUSH(arena, &names, arena_printf(arena, "llvm-%d", found.items[i].release));
    return names;
}

static const char *tool_beside(Arena *arena, const char *llc, const char *tool) {
    const char *path = program_path(arena, llc), *real = path ? path_resolve(arena, path) : NULL;
    if (!real)
        return NULL;
    const char *suffix = after_prefix(path_name(path), "llc");
    const char *twin = arena_printf(arena, "%s/%s%s", path_folder(arena, path), tool, suffix ? suffix : "");
    const char *sibling = path_join(arena, path_folder(arena, real), tool);
    if (is_program(sibling))
        return file_same(twin, sibling) ? twin : sibling;
    return suffix && *suffix && is_program(twin) ? twin : NULL;
}

LlvmTool llvm_newer_tool(Arena *arena, int release, const char *tool) {
    CandidateList found = candidates(arena);
    VEC_EACH (candidate, &found) {
        const char *path = candidate->release > release ? tool_beside(arena, candidate->llc, tool) : NULL;
        if (path)
            return (LlvmTool){path, candidate->release};
    }
    return (LlvmTool){0};
}

const char *llvm_find_tool(Arena *arena, const char *llc, const char *tool) {
    if (llc)
        return tool_beside(arena, llc, tool);
    const char *newest = llvm_newer_tool(arena, 0, tool).path;
    return newest ? newest : path_find_program(arena, tool);
}

uint64_t llvm_install_stamp(const LlvmInstall *install) {
    uint64_t stamp = 0;
    VEC_EACH (file, &install->files)
        stamp = hash_pair(stamp, file_stamp(*file));
    return stamp;
}

static void identify(Arena *arena, LlvmInstall *install) {
    uint64_t identity = 0;
    VEC_EACH (file, &install->files)
        identity = hash_pair(identity, file_identity(*file));
    install->build_id = hash_name(arena, identity);
    install->release = install->dialect = release_in(install->version);
}

static bool describe_llc(Arena *arena, const char *llc, LlvmInstall *install, Error *error) {
    const char *path = program_path(arena, llc);
    const char *banner = ask(arena, path, NULL, LLVM_MEMORY_LIMIT);
    *install = (LlvmInstall){.llc = llc, .path = path, .sanitized = !banner};
    banner = banner ? banner : ask(arena, path, NULL, 0);
    install->version = version_in(arena, banner);
    if (!install->version)
        return fail(error, "%s is not a working llc: --version does not name an LLVM version", llc);
    if (!has_our_target(banner))
        return fail(error, "%s was built without the AMDGPU target", llc);
    install->assertions = strstr(banner, "with assertions");
    StringList loaded = loaded_files(arena, path);
    install->launcher = launcher_for(arena, &loaded);
    install->files = llvm_libraries_among(arena, &loaded);
    if (install->files.count == 1 && is_llvm_library(install->files.items[0]))
        install->library = install->files.items[0];
    VEC_PUSH(arena, &install->files, path);
    identify(arena, install);
    if (install->release >= RELEASE_CHIP_IN_TRIPLE && !names_chips_in_triples(banner))
        install->dialect = RELEASE_CHIP_IN_TRIPLE - 1;
    return install->release >= OLDEST_RELEASE ||
           fail(error, "%s is LLVM %s; the oldest that works is %d", llc, install->version, OLDEST_RELEASE);
}

static bool describe_library(Arena *arena, const char *library, LlvmInstall *install, Error *error) {
    int release = release_in(path_name(library));
    const char *prefix = path_folder(arena, path_folder(arena, library));
    const char *owners[] = {
        llc_in_folder(arena, prefix),
        llc_in_folder(arena, arena_printf(arena, "%s/llvm-%d", prefix, release)), // Debian's
        numbered_llc(arena, release)};
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        if (owners[i] && describe_llc(arena, owners[i], install, NULL) &&
            string_equal(install->library, library))
            return true;
    if (release < OLDEST_RELEASE)
        return fail(error, "%s: no llc loads it, and its name does not tell its release", library);
    *install = (LlvmInstall){.library = library, .version = arena_printf(arena, "%d", release)};
    VEC_PUSH(arena, &install->files, library);
    identify(arena, install);
    return true;
}

static bool locate_release(Arena *arena, int release, LlvmInstall *install, Error *error) {
    CandidateList found = candidates(arena);
    VEC_EACH (candidate, &found)
        if (!release || candidate->release == release)
            return describe_llc(arena, candidate->llc, install, error);
    if (!found.count)
        return fail(error, "no llc was found: install LLVM, or give --backend the path of one");
    StringList names = llvm_installed_releases(arena);
    return fail(error, "llc-%d was not found; installed are: %s", release, join(arena, &names, ", "));
}

static bool locate_path(Arena *arena, const char *path, LlvmInstall *install, Error *error) {
    const char *real = path_resolve(arena, path);
    if (!real && !strchr(path, '/') && path_find_program(arena, path))
        return describe_llc(arena, path, install, error);
    if (!real)
        return fail(error, "backend '%s' is not native, llvm, llvm-N, rocm, aco, aco-N or a path that exists",
                    path);
    if (is_llvm_library(real))
        return describe_library(arena, real, install, error);
    const char *llc = folder_exists(real) ? llc_in_folder(arena, real) : path[0] == '/' ? path : real;
    return llc ? describe_llc(arena, llc, install, error) : fail(error, "%s holds no llc or bin/llc", path);
}

bool llvm_is_name(const char *compiler) {
    const char *number = after_prefix(compiler, "llvm-");
    return is_listed(compiler, "llvm rocm") ||
           (number && !number[strspn(number, "0123456789")] && release_in(number) > 0);
}

bool llvm_locate(Arena *arena, const char *compiler, LlvmInstall *install, Error *error) {
    if (!llvm_is_name(compiler))
        return locate_path(arena, arena_strdup(arena, compiler), install, error);
    if (!string_equal(compiler, "rocm"))
        return locate_release(arena, release_in(compiler), install, error);
    const char *llc = llvm_find_rocm(arena);
    return llc ? describe_llc(arena, llc, install, error)
               : fail(error, "no llc was found under $ROCM_PATH or /opt/rocm");
}
