// Any text is refused or read; and what is read keeps the promises of inst.h, and can be listed and verified.
#include "core/isa/assembly.h"
#include "core/isa/compare.h"
#include "oracle/verify/verify.h"
#include "tests/fuzz/fuzzer.h"

static void check_function(Arena *arena, const Chip *chip, const MachineFunction *function) {
    INVARIANT(function->name && (function->wave_size == 32 || function->wave_size == 64));
    VEC_EACH (inst, &function->insts) {
        INVARIANT(inst->mnemonic && inst->text && inst->operands && inst->size &&
                  inst->dst_count <= inst->operand_count);
        INVARIANT(inst->target >= NO_INST && inst->target <= (int32_t)function->insts.count);
        for (unsigned i = 0; i < inst->operand_count; i++) {
            const Operand *operand = &inst->operands[i];
            INVARIANT(operand->kind != OPERAND_REG ||
                      (operand->count && operand->reg + operand->count <= REG_COUNT));
        }
    }
    program_listing(arena, function, NULL, 0);
    Disagreement first;
    functions_agree(arena, chip, function, function, &first);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const char *text = arena_strndup(arena, (const char *)data, size);
    CodeHints hints = {assembly_chip(arena, "input", text, NULL)};
    if (!hints.chip)
        hints.chip = chip_at(size % chip_count());
    Error error;
    const Program *program = assembly_needs_expansion(text)
                                 ? assembly_read_expanded(arena, "input", text, hints, &error)
                                 : assembly_read(arena, "input", text, hints, &error);
    for (size_t i = 0; program && i < program->functions.count; i++)
        check_function(arena, program->chip, &program->functions.items[i]);
    if (program)
        verify_program(arena, program, &(VerifyOptions){.advisory = true});
    arena_free(arena);
    return 0;
}
