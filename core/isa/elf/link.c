// Puts back the symbols that assembly text would show: those of relocations, and those of the addresses
// that the assembler or the linker has already worked out.
#include "core/isa/elf/contents.h"

#include "core/isa/jumps.h"
#include "core/isa/pc_relative.h"
#include "core/support/text.h"

#include <elf.h>

static const char *const suffixes[] = {
    [RELOC_ABS_LO] = "@abs32@lo", [RELOC_ABS_HI] = "@abs32@hi",      [RELOC_REL_LO] = "@rel32@lo",
    [RELOC_REL_HI] = "@rel32@hi", [RELOC_GOT_LO] = "@gotpcrel32@lo", [RELOC_GOT_HI] = "@gotpcrel32@hi",
};

// By R_AMDGPU_ number.
static const Relocation relocations[] = {
    [1] = RELOC_ABS_LO, [2] = RELOC_ABS_HI,  [3] = RELOC_ABS_LO,  [4] = RELOC_REL_LO,
    [5] = RELOC_REL_LO, [6] = RELOC_ABS_LO,  [7] = RELOC_GOT_LO,  [8] = RELOC_GOT_LO,
    [9] = RELOC_GOT_HI, [10] = RELOC_REL_LO, [11] = RELOC_REL_HI,
};

// The farthest that a literal lies from the address that s_getpc_b64 gave, which its addend makes up for.
enum { LARGEST_BIAS = 32 };

static void set_symbol(Contents *contents, Inst *inst, const char *name, Relocation relocation,
                       int64_t addend) {
    for (unsigned i = inst->dst_count; i < inst->operand_count; i++) {
        Operand *operand = &inst->operands[i];
        if (!(operand->flags & OPERAND_LITERAL))
            continue;
        operand->kind = OPERAND_SYMBOL;
        operand->symbol = name;
        operand->relocation = (uint8_t)relocation;
        operand->value = addend;
        const char *offset = addend ? arena_printf(contents->scratch, "%+lld", (long long)addend) : "";
        inst_respell_operand(contents->arena, inst, i,
                             arena_printf(contents->scratch, "%s%s%s", name, suffixes[relocation], offset));
    }
}

// A local variable is known only as a place in its section, and code may point just outside it. So the whole
// section becomes one symbol.
static const char *section_as_data(Contents *contents, const ImageSection *section) {
    uint64_t index = (uint64_t)(section - contents->image.sections.items);
    char *name = map_get(&contents->data_sections, index);
    if (name)
        return name;
    name = arena_strdup(contents->arena, section->name);
    map_put(contents->scratch, &contents->data_sections, index, name);
    DataSymbol data = {.name = name, .size = section->size};
    if (section->bytes)
        data.bytes = arena_copy(contents->arena, section->bytes, section->size);
    if (!section->holds_addresses)
        VEC_PUSH(contents->arena, &contents->program->data, data);
    return name;
}

// How far the literal of insts[index] lies from the end of the s_getpc_b64 before it; 0 if there is none.
static uint64_t pc_bias(const MachineFunction *function, size_t index) {
    const Inst *insts = function->insts.items;
    uint64_t literal = inst_literal_address(&insts[index]);
    while (index-- && literal - insts[index].address <= LARGEST_BIAS)
        if (insts[index].is.opcode == OPC_S_GETPC_B64)
            return literal - (insts[index].address + insts[index].size);
    return 0;
}

// The function that a relocation against a section of code means. Releases up to 11 bias both halves by 4.
static const MachineFunction *find_callee(const Contents *contents, uint64_t address, uint64_t *bias) {
    const MachineFunction *callee = map_get(&contents->functions, address - *bias);
    if (callee || !*bias)
        return callee;
    return map_get(&contents->functions, address - (*bias = 4));
}

static void apply(Contents *contents, MachineFunction *function, size_t index, const ImageRelocation *entry) {
    if (!entry->type || entry->type >= COUNT_OF(relocations))
        return;
    Inst *inst = &function->insts.items[index];
    const ImageSymbol *symbol = entry->symbol;
    Relocation relocation = relocations[entry->type];
    if (symbol->type != STT_SECTION || !symbol->section) {
        set_symbol(contents, inst, arena_strdup(contents->arena, symbol->name), relocation, entry->addend);
        return;
    }
    uint64_t bias = relocation <= RELOC_ABS_HI ? 0 : pc_bias(function, index);
    const MachineFunction *callee =
        find_callee(contents, symbol->section->address + (uint64_t)entry->addend, &bias);
    if (callee && symbol->section->is_code)
        set_symbol(contents, inst, callee->name, relocation, (int64_t)bias);
    else
        set_symbol(contents, inst, section_as_data(contents, symbol->section), relocation, entry->addend);
}

static void apply_relocations(Contents *contents, MachineFunction *function, size_t *next) {
    const ImageRelocation *entries = contents->image.relocations.items;
    for (size_t i = 0; i < function->insts.count && *next < contents->image.relocations.count; i++) {
        const Inst *inst = &function->insts.items[i];
        for (;
             *next < contents->image.relocations.count && entries[*next].address < inst->address + inst->size;
             ++*next)
            if (entries[*next].address == inst_literal_address(inst))
                apply(contents, function, i, &entries[*next]);
    }
}

// `base` is the address of the symbol.
static void name_sum(Contents *contents, Inst *insts, const PcRelative *sum, const char *name,
                     uint64_t base) {
    for (int half = 0; half <= (sum->high != sum->low); half++) {
        Inst *inst = &insts[half ? sum->high : sum->low];
        uint64_t literal = inst_literal_address(inst);
        set_symbol(contents, inst, name, half ? RELOC_REL_HI : RELOC_REL_LO,
                   (int64_t)(sum->address - base + literal - sum->pc));
    }
}

static const ImageSection *section_at(const Contents *contents, uint64_t address) {
    VEC_EACH (section, &contents->image.sections)
        if (section->is_loaded && address - section->address < section->size)
            return section;
    return NULL;
}

static void name_addresses(Contents *contents, const CodeSpan *span) {
    Inst *insts = span->function->insts.items;
    for (size_t i = 0, count = span->function->insts.count; i < count; i++) {
        PcRelative sum;
        if (!find_pc_relative(insts, count, i, &sum) || !sum.is_plain)
            continue;
        const MachineFunction *callee = map_get(&contents->functions, sum.address);
        const ImageSection *section =
            callee || sum.jump != NO_INST ? NULL : section_at(contents, sum.address);
        if (callee)
            name_sum(contents, insts, &sum, callee->name, sum.address);
        else if (section && sum.address - span->address >= span->size)
            name_sum(contents, insts, &sum, section_as_data(contents, section), section->address);
    }
}

void contents_link(Contents *contents) {
    size_t next_relocation = 0;
    for (size_t i = 0; i < contents->program->functions.count; i++) {
        MachineFunction *function = contents->spans[i].function;
        apply_relocations(contents, function, &next_relocation);
        name_addresses(contents, &contents->spans[i]);
        link_branches(function->insts.items, function->insts.count);
        if (contents->spans[i].size_is_guessed)
            drop_padding(function);
        if (function->kind != FUNCTION_KERNEL && looks_callable(function))
            function->kind = FUNCTION_CALLABLE;
    }
}
