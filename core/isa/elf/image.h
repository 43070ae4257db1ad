// What we need of an AMDGPU ELF file, with every offset checked. It points into the file's bytes.
#pragma once

#include "core/isa/program.h"
#include "core/support/vec.h"

typedef struct {
    const char *name;
    const uint8_t *bytes; // NULL if it holds only zeros
    uint64_t size;
    uint64_t address; // as linked; in a relocatable object we place the sections one after another
    bool is_code, is_loaded;
    bool holds_addresses; // it has relocations, so its bytes are not final
} ImageSection;

typedef struct {
    const char *name;
    unsigned type;               // STT_*
    const ImageSection *section; // NULL if it is not defined in one
    uint64_t offset, size;       // within the section
    bool is_global, is_lds, is_common;
    bool size_is_guessed;
} ImageSymbol;

typedef struct {
    uint64_t address;
    unsigned type; // R_AMDGPU_*
    const ImageSymbol *symbol;
    int64_t addend;
} ImageRelocation;

typedef struct {
    const Chip *chip; // NULL if it names none that we know
    unsigned elf_mach;
    Xnack xnack;
    VEC(ImageSection) sections;
    VEC(ImageSymbol) symbols;
    VEC(ImageRelocation) relocations; // those in code, by rising address
} Image;

enum { STT_KERNEL_WITH_HEADER = 10 }; // STT_AMDGPU_HSA_KERNEL

bool image_is_elf(const void *bytes, size_t size);
bool image_is_amdgpu(const void *bytes, size_t size);
// Errors do not name the file.
bool image_read(Arena *arena, const void *bytes, size_t size, Image *image, Error *error);
const ImageSection *image_section(const Image *image, const char *name); // NULL if absent
