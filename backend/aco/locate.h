// Finds builds of Mesa's Vulkan driver, RADV, which holds ACO.
#pragma once

#include "core/support/error.h"
#include "core/support/vec.h"

typedef struct {
    const char *library; // libvulkan_radeon.so
    const char *shim;    // the drm-shim that stands in for a GPU; or NULL, where RADV has a null device
    StringList launcher; // as in WorkerSetup
    const char *version;
    int release; // its year: 22 for 22.3.6
    const char *build_id;
} MesaInstall;

// "aco" and "aco-N" name what is installed, and never a file in the current folder.
bool mesa_is_name(const char *compiler);
// Whether it is such a name, or the path of RADV, or of a folder that Mesa was built or installed in.
bool mesa_is_meant(Arena *arena, const char *compiler);
bool mesa_locate(Arena *arena, const char *compiler, MesaInstall *install, Error *error);
// "aco-N" for each release that is found, oldest first.
StringList mesa_installed_releases(Arena *arena);
