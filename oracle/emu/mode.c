#include "oracle/emu/mode.h"

#include "core/case/caller_mode.h"
#include "core/ir/denormals.h"
#include "oracle/emu/machine.h"

// Bits as in a field of MODE: the lower one is for sources, the upper one for results.
typedef struct {
    unsigned kept, dynamic;
} Denormals;

// From the function's attribute, or else from llc's flag of the same name. NULL if there is neither.
static const char *denormal_setting(const Planner *planner, const char *key) {
    const char *attribute = ir_attribute(planner->source, key), *flags = planner->target->flags;
    const char *flag = flags ? strstr(flags, arena_printf(planner->arena, "%s=", key)) : NULL;
    return attribute || !flag ? attribute : flag + strlen(key) + 1;
}

// "RESULTS,SOURCES", or one word for both.
static Denormals denormals_of(const char *results) {
    if (!results)
        return (Denormals){3};
    const char *end = results + strcspn(results, ", "), *sources = *end == ',' ? end + 1 : results;
    unsigned flushed = starts_with(sources, "preserve-sign") + 2 * starts_with(results, "preserve-sign");
    return (Denormals){3 & ~flushed, starts_with(sources, "dynamic") + 2 * starts_with(results, "dynamic")};
}

static Denormals f32_denormals(const Planner *planner) {
    const IrFunction *source = planner->source;
    if (source->f32_denormals == DENORMALS_FLUSHED)
        follows(planner, FLUSHING_IS_HEEDED);
    if (ir_flushes_f32_denormals(source, compiler_can(planner->compiler, CAN_KEEP_DENORMALS)))
        return (Denormals){0};
    if (source->f32_denormals == DENORMALS_KEPT)
        return (Denormals){3};
    const char *own = denormal_setting(planner, F32_DENORMALS_KEY);
    return denormals_of(own ? own : denormal_setting(planner, DENORMALS_KEY));
}

static uint32_t ieee_and_clamp(const Planner *planner) {
    const IrFunction *source = planner->source;
    const char *ieee = ir_attribute(source, "amdgpu-ieee"),
               *clamp = ir_attribute(source, "amdgpu-dx10-clamp");
    bool is_ieee = source->stage == STAGE_KERNEL || source->stage == STAGE_CALLABLE ||
                   (source->stage == STAGE_CS && chip_has_ieee_mode(planner->target->chip) &&
                    !follows(planner, COMPUTE_IS_NOT_IEEE));
    return ((ieee ? string_equal(ieee, "true") : is_ieee) ? MODE_IEEE : 0) |
           (clamp && string_equal(clamp, "false") ? 0 : MODE_DX10_CLAMP);
}

static uint32_t bits_that_ir_sets(const IrModule *module) {
    uint32_t bits = 0;
    VEC_EACH (function, &module->functions)
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                if (ir_op_in(inst->op, IR_FAMILY_SET_MODE))
                    bits |=
                        inst->op == IR_SET_ROUNDING ? MODE_F32_ROUNDING | MODE_OTHER_ROUNDING : UINT32_MAX;
    return bits;
}

void mode_plan(Planner *planner) {
    Launch *launch = planner->launch;
    Denormals floats = f32_denormals(planner),
              others = denormals_of(denormal_setting(planner, DENORMALS_KEY));
    launch->mode = floats.kept << 4 | others.kept << 6 | ieee_and_clamp(planner);
    launch->constant_mode_bits = ~bits_that_ir_sets(planner->source->parent);
    if (planner->source->stage == STAGE_CALLABLE)
        launch->callers_mode_bits = floats.dynamic << 4 | others.dynamic << 6;
    if (inherits_rounding(planner->source))
        launch->callers_mode_bits |= MODE_F32_ROUNDING | MODE_OTHER_ROUNDING;
}

uint32_t mode_at_start(const Launch *launch, const InputSet *input) {
    uint32_t chosen = launch->callers_mode_bits;
    return chosen ? (launch->mode & ~chosen) | (caller_mode(input) & chosen) : launch->mode;
}

void mode_check_handover(Machine *machine) {
    static const char signature[] = "a call starts or ends with a wrong MODE register";
    uint32_t wrong =
        (machine->mode ^ machine->run->seen.first_mode) & machine->emulator->launch.constant_mode_bits;
    if (wrong)
        machine_breach(machine, "mode", signature,
                       arena_printf(machine->arena, "%s: expected %#x, got %#x", signature,
                                    machine->mode ^ wrong, machine->mode));
}
