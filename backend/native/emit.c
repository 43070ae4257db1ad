// The directives around the code: symbols, what the hardware must set up, and LDS variables.
#include "backend/native/abi.h"
#include "backend/native/passes.h"

#include <ctype.h>
#include <inttypes.h>

enum { SPI_PS_INPUT_ENA = 0x286cc, SPI_PS_INPUT_ADDR = 0x286d0 };

const char *mir_symbol_name(Arena *arena, const char *name) {
    bool plain = isalpha((unsigned char)name[0]) || name[0] == '_';
    for (const char *c = name; *c; c++)
        plain &= isalnum((unsigned char)*c) || *c == '_' || *c == '.';
    return plain ? name : arena_printf(arena, "\"%s\"", name);
}

static void emit_ps_inputs(Text *text, const MirFunction *mir) {
    text_printf(text, "\t.section .AMDGPU.config\n\t.long %d\n\t.long %u\n\t.long %d\n\t.long %u\n",
                SPI_PS_INPUT_ENA, mir->ps_input_addr, SPI_PS_INPUT_ADDR, mir->ps_input_addr);
}

// It asks for the same registers as LLVM does for a kernel without attributes.
static void emit_kernel_descriptor(Text *text, const MirFunction *mir, const char *name) {
    unsigned sgprs = mir->scratch_offset_sgpr + 1;
    const struct {
        const char *name;
        unsigned value;
    } fields[] = {
        {"private_segment_fixed_size", mir->scratch_size},
        {"kernarg_size", mir->kernarg_size},
        {"user_sgpr_private_segment_buffer", 1},
        {"user_sgpr_dispatch_ptr", 1},
        {"user_sgpr_queue_ptr", 1},
        {"user_sgpr_kernarg_segment_ptr", 1},
        {"user_sgpr_dispatch_id", 1},
        {"user_sgpr_flat_scratch_init", 1},
        {"system_sgpr_private_segment_wavefront_offset", mir->scratch_size != 0},
        {"system_sgpr_workgroup_id_x", 1},
        {"system_sgpr_workgroup_id_y", 1},
        {"system_sgpr_workgroup_id_z", 1},
        {"next_free_vgpr", mir->vgpr_count ? mir->vgpr_count : 1},
        {"next_free_sgpr", mir->sgpr_count > sgprs ? mir->sgpr_count : sgprs},
        {"float_denorm_mode_32", ir_flushes_f32_denormals(mir->source, true) ? 0 : 3},
    };
    text_printf(text, "\t.rodata\n\t.p2align 6\n\t.amdhsa_kernel %s\n", name);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        text_printf(text, "\t\t.amdhsa_%s %u\n", fields[i].name, fields[i].value);
    if (mir->generation >= GFX10_1)
        text_printf(text, "\t\t.amdhsa_wavefront_size32 %d\n", mir->target->wave_size == 32);
    text_add(text, "\t.end_amdhsa_kernel\n");
}

void mir_emit_function(Text *text, const MirFunction *mir, unsigned number) {
    IrStage stage = mir->source->stage;
    const char *name = mir_symbol_name(mir->arena, mir->source->name);
    if (stage == STAGE_PS)
        emit_ps_inputs(text, mir);
    text_printf(text, "\t.text\n\t.globl %s\n\t.p2align %d\n\t.type %s,@function\n%s:\n", name,
                stage == STAGE_CALLABLE ? 2 : 8, name, name);
    mir_print(text, mir, number);
    text_printf(text, ".Lfunc_end%u:\n\t.size %s, .Lfunc_end%u-%s\n", number, name, number, name);
    if (stage == STAGE_KERNEL && mir->target->triple == TRIPLE_HSA)
        emit_kernel_descriptor(text, mir, name);
    text_printf(text, "; NumSgprs: %u\n; NumVgprs: %u\n; ScratchSize: %u\n\n", mir->sgpr_count,
                mir->vgpr_count, mir->scratch_size);
}

void mir_emit_variables(Text *text, const IrModule *module) {
    VEC_EACH (entry, &module->globals) {
        const IrValue *variable = *entry;
        if (variable->type.space == SPACE_LDS)
            text_printf(text, "\t.amdgpu_lds %s, %" PRIu64 ", %u\n",
                        mir_symbol_name(text->arena, variable->name),
                        ir_type_alloc_size(variable->element_type),
                        variable->align ? variable->align : ir_type_alignment(variable->element_type));
    }
}
