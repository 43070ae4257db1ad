#include "backend/aco/locate.h"

#include "backend/identity.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/install.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#define LIBRARY "libvulkan_radeon.so"
#define SHIM "libamdgpu_noop_drm_shim.so"

enum { OLDEST_RELEASE = 22 }; // the first with Vulkan 1.3

static const char *first_existing(Arena *arena, const char *folder, const char *places, const char *name) {
    StringList list = split(arena, places, " ");
    VEC_EACH (place, &list) {
        const char *path = path_resolve(arena, arena_printf(arena, "%s/%s/%s", folder, *place, name));
        if (path)
            return path;
    }
    return NULL;
}

static const char *library_in(Arena *arena, const char *folder) {
    return first_existing(
        arena, folder,
        ". src/amd/vulkan build/src/amd/vulkan lib/x86_64-linux-gnu lib64 lib usr/lib/x86_64-linux-gnu "
        "usr/lib64 usr/lib",
        LIBRARY);
}

// Where tools/install-mesa-releases puts them.
static const char *releases_folder(Arena *arena) {
    const char *given = getenv("MESA_RELEASES"), *cached = user_cache(arena, "mesa-releases");
    return given ? given : cached ? cached : "";
}

static const char *system_library(Arena *arena) {
    const char *local = library_in(arena, "/usr/local");
    return local ? local : library_in(arena, "/usr");
}

// The driver has "Mesa 26.2.6" among its strings, for VkPhysicalDeviceDriverProperties.
static const char *version_in(Arena *arena, const Text *file) {
    static const char label[] = "Mesa ";
    const char *end = file->data + file->size;
    for (const char *at = file->data; (at = memmem(at, (size_t)(end - at), label, strlen(label))); at++) {
        const char *version = at + strlen(label);
        if (isdigit((unsigned char)version[0]) && isdigit((unsigned char)version[1]) && version[2] == '.')
            return arena_strndup(arena, version, strcspn(version, " %\n"));
    }
    return NULL;
}

// A driver that was unpacked with a C library of its own loads only into a program that has that one.
static StringList launcher_for(Arena *arena, const char *folder) {
    Dl_info ours = {0};
    dladdr((const void *)getauxval(AT_BASE), &ours);
    const char *loader = ours.dli_fname ? path_join(arena, folder, path_name(ours.dli_fname)) : NULL;
    StringList words = {0};
    if (loader && file_exists(loader) && !file_same(loader, ours.dli_fname)) {
        VEC_PUSH(arena, &words, loader);
        VEC_PUSH(arena, &words, "--library-path");
        VEC_PUSH(arena, &words, folder);
    }
    return words;
}

// Without a stand-in, the driver would open whatever GPU the machine has.
static bool describe(Arena *arena, const char *library, MesaInstall *install, Error *error) {
    static const char null_device[] = "RADV_FORCE_FAMILY";
    const char *folder = path_folder(arena, library);
    Arena *scratch = arena_new();
    Text file;
    bool read = file_read(scratch, library, &file, error);
    *install = (MesaInstall){library, first_existing(arena, folder, ". ../drm-shim", SHIM),
                             launcher_for(arena, folder), read ? version_in(arena, &file) : NULL};
    bool has_null_device = read && memmem(file.data, file.size, null_device, sizeof null_device);
    arena_free(scratch);
    if (!install->version)
        return read && fail(error, "%s is not RADV: it names no version of Mesa", library);
    install->release = (int)strtol(install->version, NULL, 10);
    install->build_id = hash_name(arena, file_identity(library));
    if (install->release < OLDEST_RELEASE)
        return fail(error, "%s is Mesa %s; the oldest that works is %d", library, install->version,
                    OLDEST_RELEASE);
    return install->shim || has_null_device ||
           fail(error,
                "Mesa %s needs " SHIM
                " to work without a GPU, and %s has none beside it: install mesa-drm-shim, "
                "or configure Mesa with -Dtools=drm-shim",
                install->version, library);
}

static int release_of(Arena *arena, const char *library) {
    MesaInstall install = {0};
    if (library)
        describe(arena, library, &install, NULL);
    return install.release;
}

static const char *library_of_release(Arena *arena, const char *number) {
    const char *unpacked = library_in(arena, path_join(arena, releases_folder(arena), number)),
               *own = system_library(arena);
    return unpacked ? unpacked : release_of(arena, own) == strtol(number, NULL, 10) ? own : NULL;
}

StringList mesa_installed_releases(Arena *arena) {
    StringList folders = {0}, names = {0};
    int own = release_of(arena, system_library(arena));
    if (own)
        VEC_PUSH(arena, &names, arena_printf(arena, "aco-%d", own));
    folder_list(arena, releases_folder(arena), &folders, NULL);
    VEC_EACH (folder, &folders) {
        const char *name = arena_printf(arena, "aco-%s", *folder);
        if (mesa_is_name(name) && library_of_release(arena, *folder))
            strings_add_once(arena, &names, name);
    }
    strings_sort(&names);
    return names;
}

bool mesa_is_name(const char *compiler) {
    const char *number = after_prefix(compiler, "aco-");
    return string_equal(compiler, "aco") ||
           (number && *number > '0' && !number[strspn(number, "0123456789")]);
}

static const char *library_at(Arena *arena, const char *path) {
    return folder_exists(path)                     ? library_in(arena, path)
           : starts_with(path_name(path), LIBRARY) ? path_resolve(arena, path)
                                                   : NULL;
}

// A prefix such as /usr may hold both compilers, and has always meant LLVM.
bool mesa_is_meant(Arena *arena, const char *compiler) {
    return mesa_is_name(compiler) ||
           (library_at(arena, compiler) && !file_exists(path_join(arena, compiler, "bin/llc")));
}

bool mesa_locate(Arena *arena, const char *compiler, MesaInstall *install, Error *error) {
    if (!mesa_is_name(compiler)) {
        const char *library = library_at(arena, compiler);
        return library ? describe(arena, library, install, error)
                       : fail(error, "%s holds no " LIBRARY, compiler);
    }
    const char *number = after_prefix(compiler, "aco-");
    const char *library = number ? library_of_release(arena, number) : system_library(arena);
    if (library)
        return describe(arena, library, install, error);
    StringList names = mesa_installed_releases(arena);
    if (!names.count)
        return fail(error,
                    "no " LIBRARY
                    " was found: install mesa-vulkan-drivers, run tools/install-mesa-releases, or give "
                    "--backend the path of a Mesa build");
    return number ? fail(error, "Mesa %s was not found; installed are: %s", number, join(arena, &names, ", "))
                  : mesa_locate(arena, names.items[names.count - 1], install, error);
}
