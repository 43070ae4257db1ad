// Finds LLVM installations.
#pragma once

#include "core/support/error.h"
#include "core/support/vec.h"

#include <stdint.h>

// "llvm-N" for each release whose llc is found, oldest first.
StringList llvm_installed_releases(Arena *arena);
// A tool such as "llvm-mc" or "llvm-reduce": the one beside `llc`, or with no `llc` the newest. NULL if
// absent.
const char *llvm_find_tool(Arena *arena, const char *llc, const char *tool);

typedef struct {
    const char *path; // NULL if there is none
    int dialect;
} LlvmTool;

// That of the newest release, if it is later than `release`.
LlvmTool llvm_newer_tool(Arena *arena, int release, const char *tool);

// One compiler, as a name or a path led to it.
typedef struct {
    const char *llc;     // as commands spell it: "llc-22", or a path. NULL for a library that no llc loads.
    const char *path;    // of llc, or NULL
    const char *library; // the libLLVM that this llc loads, or NULL
    // The words that start a program with the loader and the C library of this llc. Empty if they are ours.
    StringList launcher;
    StringList files; // all that a rebuild may replace
    const char *version;
    int release;
    int dialect; // the release, but for a snapshot from before its spelling changed
    const char *build_id;
    bool assertions;
    bool sanitized; // it cannot start under a limit on memory
} LlvmInstall;

#define LLVM_MEMORY_LIMIT ((size_t)2 << 30)

// "llvm", "llvm-N" and "rocm" name what is installed, and never a file in the current folder.
bool llvm_is_name(const char *compiler);
// `compiler` is such a name, or the path of an llc, a build or install folder or a libLLVM.
bool llvm_locate(Arena *arena, const char *compiler, LlvmInstall *install, Error *error);
// Changes when one of its files is replaced. Unlike the build id it is cheap, and local to this machine.
uint64_t llvm_install_stamp(const LlvmInstall *install);
// The llc of a ROCm installation, or NULL.
const char *llvm_find_rocm(Arena *arena);
