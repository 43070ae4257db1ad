#include "oracle/emu/layout.h"

#include "core/support/text.h"

enum { DATA_ALIGNMENT = 4096, LDS_ALIGNMENT = 16, LITERAL_OFFSET = 4 };

static uint64_t take_space(uint64_t *end, uint64_t size, uint64_t alignment) {
    uint64_t start = *end;
    *end += (size + alignment - 1) / alignment * alignment;
    return start;
}

static uint64_t add_segment(Arena *arena, Layout *layout, const void *bytes, uint64_t size) {
    uint64_t address = take_space(&layout->end, size, DATA_ALIGNMENT);
    VEC_PUSH(arena, &layout->segments, (Segment){address, size, bytes});
    return address;
}

// A driver uploads a shader with its constants right behind it, and the code counts on that.
static uint64_t data_start(const Program *program) {
    const MachineFunction *function = program->functions.items;
    if (program->functions.count != 1 || !function->entry.stated || !function->insts.count)
        return DATA_BASE;
    const Inst *last = &function->insts.items[function->insts.count - 1];
    return CODE_BASE + last->address + last->size;
}

Layout layout_new(Arena *arena, const Program *program) {
    Layout layout = {program, ARENA_ARRAY(arena, uint64_t, program->data.count), .end = data_start(program)};
    uint64_t lds_end = 0;
    for (size_t i = 0; i < program->data.count; i++) {
        const DataSymbol *symbol = &program->data.items[i];
        layout.data_addresses[i] = symbol->lds ? take_space(&lds_end, symbol->size, LDS_ALIGNMENT)
                                               : add_segment(arena, &layout, symbol->bytes, symbol->size);
    }
    return layout;
}

static bool find_symbol(const Layout *layout, const char *name, uint64_t *value) {
    const Program *program = layout->program;
    if (string_equal(name, "SCRATCH_RSRC_DWORD0") || string_equal(name, "SCRATCH_RSRC_DWORD1")) {
        *value = ends_with(name, "0") ? (uint32_t)SCRATCH_BASE : SCRATCH_DESCRIPTOR_WORD_1;
        return true;
    }
    for (size_t i = 0; i < program->data.count; i++) {
        if (string_equal(program->data.items[i].name, name)) {
            *value = layout->data_addresses[i];
            return true;
        }
    }
    const MachineFunction *function = program_find(program, name);
    if (!function || !function->insts.count)
        return false;
    *value = CODE_BASE + function->insts.items[0].address;
    return true;
}

bool layout_relocate(Arena *arena, Layout *layout, const Inst *inst, const Operand *operand,
                     uint64_t *literal) {
    uint64_t value = 0;
    if (!find_symbol(layout, operand->symbol, &value))
        return false;
    // Some compilers ask for the high half of SCRATCH_RSRC_DWORD1, and drivers patch it by name.
    Relocation relocation =
        starts_with(operand->symbol, "SCRATCH_RSRC_") ? RELOC_ABS_LO : operand->relocation;
    if (relocation == RELOC_GOT_LO || relocation == RELOC_GOT_HI)
        value = add_segment(arena, layout, arena_copy(arena, &value, sizeof value), sizeof value);
    value += (uint64_t)operand->value;
    if (relocation != RELOC_ABS_LO && relocation != RELOC_ABS_HI)
        value -= CODE_BASE + inst->address + LITERAL_OFFSET;
    bool high = relocation == RELOC_ABS_HI || relocation == RELOC_REL_HI || relocation == RELOC_GOT_HI;
    *literal = operand->flags & OPERAND_WIDE ? value : (uint32_t)(high ? value >> 32 : value);
    return true;
}
