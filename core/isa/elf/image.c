#include "core/isa/elf/image.h"

#include "core/support/text.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>

enum { SHN_LDS = 0xff00, R_REL64 = 5, MACH_MASK = 0xff, XNACK_SHIFT = 8 };
enum { OSABI_HSA = 64, ABI_OF_VERSION_4 = 2 };

typedef struct {
    Arena *arena;
    Elf *elf;
    const uint8_t *bytes;
    size_t size;
    bool is_linked;
    Elf64_Shdr *headers;
    Image *image;
    Error *error;
} Loader;

bool image_is_elf(const void *bytes, size_t size) {
    return size >= SELFMAG && memcmp(bytes, ELFMAG, SELFMAG) == 0;
}

bool image_is_amdgpu(const void *bytes, size_t size) {
    Elf64_Ehdr header;
    if (size < sizeof header || !image_is_elf(bytes, size))
        return false;
    memcpy(&header, bytes, sizeof header);
    return header.e_machine == EM_AMDGPU && header.e_ident[EI_CLASS] == ELFCLASS64 &&
           header.e_ident[EI_DATA] == ELFDATA2LSB;
}

const ImageSection *image_section(const Image *image, const char *name) {
    VEC_EACH (section, &image->sections)
        if (string_equal(section->name, name))
            return section;
    return NULL;
}

static bool damaged(const Loader *loader, const char *what) {
    return fail(loader->error, "this ELF file is truncated or damaged: %s", what);
}

// A string of the table in section `index`, or NULL.
static const char *string_at(const Loader *loader, size_t index, uint64_t offset) {
    const ImageSection *table =
        index < loader->image->sections.count ? &loader->image->sections.items[index] : NULL;
    if (!table || !table->bytes || offset >= table->size || table->bytes[table->size - 1])
        return NULL;
    return (const char *)table->bytes + offset;
}

static bool load_sections(Loader *loader) {
    size_t count, names;
    if (elf_getshdrnum(loader->elf, &count) || elf_getshdrstrndx(loader->elf, &names) || !count)
        return damaged(loader, "it has no table of sections");
    loader->headers = ARENA_ARRAY(loader->arena, Elf64_Shdr, count);
    uint64_t next_address = 0;
    for (size_t i = 0; i < count; i++) {
        Elf64_Shdr *header = &loader->headers[i];
        if (!gelf_getshdr(elf_getscn(loader->elf, i), header))
            return damaged(loader, elf_errmsg(-1));
        bool has_bytes = header->sh_type != SHT_NOBITS && header->sh_type != SHT_NULL;
        if (has_bytes &&
            (header->sh_offset > loader->size || header->sh_size > loader->size - header->sh_offset))
            return damaged(loader, "a section lies beyond its end");
        ImageSection section = {.bytes = has_bytes ? loader->bytes + header->sh_offset : NULL,
                                .size = header->sh_size,
                                .address = loader->is_linked ? header->sh_addr : next_address,
                                .is_code = has_bytes && header->sh_flags & SHF_EXECINSTR,
                                .is_loaded = header->sh_flags & SHF_ALLOC};
        if (section.is_loaded)
            next_address += (section.size + 0x1ff) & ~(uint64_t)0xff;
        VEC_PUSH(loader->arena, &loader->image->sections, section);
    }
    for (size_t i = 0; i < count; i++)
        if (!(loader->image->sections.items[i].name = string_at(loader, names, loader->headers[i].sh_name)))
            return damaged(loader, "a section has no name");
    return true;
}

// The index of the first section of that type, or 0.
static size_t find_section(const Loader *loader, unsigned type) {
    for (size_t i = 1; i < loader->image->sections.count; i++)
        if (loader->headers[i].sh_type == type)
            return i;
    return 0;
}

static bool load_symbols(Loader *loader, size_t table) {
    Image *image = loader->image;
    const ImageSection *entries = &image->sections.items[table];
    for (size_t i = 0; table && i < entries->size / sizeof(Elf64_Sym); i++) {
        Elf64_Sym entry;
        memcpy(&entry, entries->bytes + i * sizeof entry, sizeof entry);
        ImageSymbol symbol = {.name = string_at(loader, loader->headers[table].sh_link, entry.st_name),
                              .type = ELF64_ST_TYPE(entry.st_info),
                              .size = entry.st_size,
                              .is_global = ELF64_ST_BIND(entry.st_info) != STB_LOCAL,
                              .is_lds = entry.st_shndx == SHN_LDS,
                              .is_common = entry.st_shndx == SHN_COMMON};
        if (!symbol.name)
            return damaged(loader, "a symbol has no name");
        if (entry.st_shndx && entry.st_shndx < SHN_LORESERVE && entry.st_shndx < image->sections.count) {
            const ImageSection *section = symbol.section = &image->sections.items[entry.st_shndx];
            symbol.offset = entry.st_value - (loader->is_linked ? section->address : 0);
            bool inside = symbol.offset <= section->size && symbol.size <= section->size - symbol.offset;
            if (!inside && symbol.type != STT_NOTYPE && section->is_code)
                return damaged(loader, "a function lies beyond the end of its section");
            if (!inside)
                symbol.section = NULL;
        }
        VEC_PUSH(loader->arena, &image->symbols, symbol);
    }
    return true;
}

// Releases before 6 keep the addend in the code.
static bool load_relocations(Loader *loader, size_t table) {
    Image *image = loader->image;
    const Elf64_Shdr *header = &loader->headers[table];
    if (header->sh_info >= image->sections.count)
        return damaged(loader, "relocations apply to a section that does not exist");
    ImageSection *target = &image->sections.items[header->sh_info];
    size_t size = header->sh_type == SHT_RELA ? sizeof(Elf64_Rela) : sizeof(Elf64_Rel);
    for (size_t i = 0; target->is_loaded && i < header->sh_size / size; i++) {
        Elf64_Rela entry = {0};
        memcpy(&entry, image->sections.items[table].bytes + i * size, size);
        if (!target->is_code) { // a kernel descriptor's offset to its code does not concern the code
            target->holds_addresses |= ELF64_R_TYPE(entry.r_info) != R_REL64;
            continue;
        }
        if (ELF64_R_SYM(entry.r_info) >= image->symbols.count || target->size < 4 ||
            entry.r_offset > target->size - 4)
            return damaged(loader, "a relocation is out of range");
        int32_t in_place;
        memcpy(&in_place, target->bytes + entry.r_offset, sizeof in_place);
        VEC_PUSH(loader->arena, &image->relocations,
                 (ImageRelocation){target->address + entry.r_offset, ELF64_R_TYPE(entry.r_info),
                                   &image->symbols.items[ELF64_R_SYM(entry.r_info)],
                                   header->sh_type == SHT_RELA ? entry.r_addend : in_place});
    }
    return true;
}

static int by_address(const void *a, const void *b) {
    uint64_t left = ((const ImageRelocation *)a)->address, right = ((const ImageRelocation *)b)->address;
    return (left > right) - (left < right);
}

// Before the header's flags named the chip, a note did.
static const Chip *chip_from_note(const Loader *loader) {
    const ImageSection *notes = image_section(loader->image, ".note");
    static const char isa_note[] = "\3\0\0\0AMD\0\4\0\7";
    const uint8_t *at =
        notes && notes->bytes ? memmem(notes->bytes, notes->size, isa_note, sizeof isa_note) : NULL;
    uint32_t version[3];
    if (!at || (size_t)(notes->bytes + notes->size - at) < sizeof isa_note + sizeof version)
        return NULL;
    memcpy(version, at + sizeof isa_note, sizeof version);
    return chip_find(arena_printf(loader->arena, "gfx%u%u%x", version[0], version[1], version[2]), NULL);
}

static bool load(Loader *loader) {
    Image *image = loader->image;
    Elf64_Ehdr header;
    if (!gelf_getehdr(loader->elf, &header))
        return damaged(loader, "its header is incomplete");
    loader->is_linked = header.e_type != ET_REL;
    if (!load_sections(loader))
        return false;
    if (!image_is_amdgpu(loader->bytes, loader->size))
        return true;
    image->elf_mach = header.e_flags & MACH_MASK;
    // Before HSA's version 4, a target that may have XNACK cannot be told from one that must.
    if (header.e_ident[EI_OSABI] == OSABI_HSA && header.e_ident[EI_ABIVERSION] >= ABI_OF_VERSION_4)
        image->xnack =
            (Xnack[]){XNACK_ANY, XNACK_ANY, XNACK_OFF, XNACK_ON}[header.e_flags >> XNACK_SHIFT & 3];
    image->chip =
        image->elf_mach >= chip_at(0)->elf_mach ? chip_from_elf(image->elf_mach) : chip_from_note(loader);
    size_t symbols = find_section(loader, SHT_SYMTAB);
    if (!load_symbols(loader, symbols ? symbols : find_section(loader, SHT_DYNSYM)))
        return false;
    for (size_t i = 1; !loader->is_linked && i < image->sections.count; i++)
        if ((loader->headers[i].sh_type == SHT_RELA || loader->headers[i].sh_type == SHT_REL) &&
            !load_relocations(loader, i))
            return false;
    if (image->relocations.count)
        qsort(image->relocations.items, image->relocations.count, sizeof(ImageRelocation), by_address);
    return true;
}

bool image_read(Arena *arena, const void *bytes, size_t size, Image *image, Error *error) {
    *image = (Image){0};
    if (!image_is_elf(bytes, size))
        return fail(error, "this is not an ELF file");
    if ((uintptr_t)bytes % sizeof(uint64_t)) // as an entry of a bundle may be
        bytes = arena_copy(arena, bytes, size);
    elf_version(EV_CURRENT);
    Loader loader = {arena, elf_memory((char *)bytes, size), bytes, size, .image = image, .error = error};
    bool loaded = loader.elf ? load(&loader) : damaged(&loader, "its header is incomplete");
    elf_end(loader.elf);
    return loaded;
}
