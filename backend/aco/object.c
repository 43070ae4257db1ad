#include "backend/aco/object.h"

#include "core/isa/entry_abi.h"

#include <elf.h>
#include <string.h>

enum { NO_SECTION, TEXT, CONFIG, SYMBOLS, NAMES, SECTION_COUNT };
enum { OSABI_MESA = 66, LAST_OF_CONFIG = 8 };

static ConfigList config_of(Arena *arena, const ShaderRecord *record, const Chip *chip) {
    ConfigList config = entry_to_config(arena, chip, &record->entry, record->scratch_bytes);
    VEC_PUSH(arena, &config, (ConfigPair){LAST_OF_CONFIG});
    return config;
}

static Elf64_Word add_name(Text *names, const char *name) {
    Elf64_Word offset = (Elf64_Word)names->size;
    text_add_bytes(names, name, strlen(name) + 1);
    return offset;
}

static void add_contents(Text *file, Elf64_Shdr *section, const void *bytes, size_t size) {
    section->sh_offset = file->size;
    section->sh_size = size;
    text_add_bytes(file, bytes, size);
    while (file->size % 8)
        text_add_char(file, '\0');
}

Text record_as_object(Arena *arena, const ShaderRecord *record, const Chip *chip, const char *name) {
    Text names = text_new(arena), file = text_new(arena);
    add_name(&names, "");
    Elf64_Shdr sections[SECTION_COUNT] = {
        [TEXT] = {0, SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, .sh_addralign = 4},
        [CONFIG] = {0, SHT_PROGBITS},
        [SYMBOLS] = {0, SHT_SYMTAB, .sh_link = NAMES, .sh_info = 1, .sh_addralign = 8,
                     .sh_entsize = sizeof(Elf64_Sym)},
        [NAMES] = {0, SHT_STRTAB}};
    static const char *const section_names[] = {"", ".text", ".AMDGPU.config", ".symtab", ".strtab"};
    for (size_t i = TEXT; i < SECTION_COUNT; i++)
        sections[i].sh_name = add_name(&names, section_names[i]);
    Elf64_Sym symbols[3] = {
        {0}, {add_name(&names, name), ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), 0, TEXT, 0, record->code_size}};
    symbols[2] = (Elf64_Sym){
        add_name(&names, "constants"),   ELF64_ST_INFO(STB_GLOBAL, STT_OBJECT), 0, TEXT, record->code_size,
        record->size - record->code_size};
    Elf64_Ehdr header = {
        {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT, OSABI_MESA},
        ET_REL,
        EM_AMDGPU,
        EV_CURRENT,
        .e_flags = chip->elf_mach,
        .e_ehsize = sizeof header,
        .e_shentsize = sizeof *sections,
        .e_shnum = SECTION_COUNT,
        .e_shstrndx = NAMES};
    ConfigList config = config_of(arena, record, chip);
    text_add_bytes(&file, &header, sizeof header);
    add_contents(&file, &sections[TEXT], record->bytes, record->size);
    add_contents(&file, &sections[CONFIG], config.items, config.count * sizeof *config.items);
    add_contents(&file, &sections[SYMBOLS], symbols, sizeof symbols);
    add_contents(&file, &sections[NAMES], names.data, names.size);
    header.e_shoff = file.size;
    memcpy(file.data, &header, sizeof header);
    text_add_bytes(&file, sections, sizeof sections);
    return file;
}

static void add_data(Text *text, const DataSymbol *data) {
    if (data->size)
        text_printf(text, "\t.type %s,@object\n%s:\n", data->name, data->name);
    for (uint64_t at = 0; at < data->size; at++)
        text_printf(text, "%s%#x%s", at % 16 ? "" : "\t.byte ", data->bytes[at],
                    at % 16 == 15 || at + 1 == data->size ? "\n" : ", ");
}

const char *record_as_text(Arena *arena, const ShaderRecord *record, const Program *program) {
    const MachineFunction *function = program->functions.items;
    Text text = text_new(arena);
    ConfigList config = config_of(arena, record, program->chip);
    text_printf(&text, "\t.amdgcn_target \"amdgcn-amd-mesa3d--%s\"\n\t.section .AMDGPU.config\n",
                program->chip->name);
    VEC_EACH (pair, &config)
        text_printf(&text, "\t.long %#x, %#x\n", pair->reg, pair->value);
    text_printf(&text, "\t.text\n%s", program_listing(arena, function, NULL, 0));
    if (program->data.count)
        text_add(&text, "\t.section .rodata\n");
    VEC_EACH (data, &program->data)
        add_data(&text, data);
    return text.data;
}
