#include "backend/native/compile.h"

#include "backend/native/abi.h"
#include "backend/native/flow.h"
#include "backend/native/passes.h"

static const struct {
    const char *name;
    void (*run)(MirFunction *mir);
    bool (*try)(MirFunction *mir, Error *error);
} passes[PASS_COUNT] = {
    [PASS_UNIFORMITY] = {"uniformity", .try = mir_find_uniformity},
    [PASS_SELECT] = {"select", .try = mir_select},
    [PASS_DEAD_CODE] = {"dead-code", mir_remove_dead_code},
    [PASS_EXEC_MASK] = {"exec-mask", mir_lower_to_exec_masks},
    [PASS_BRANCHES] = {"branches", mir_tidy_branches},
    [PASS_COALESCE] = {"coalesce", mir_coalesce},
    [PASS_LEGALISE] = {"legalise", mir_legalise},
    [PASS_M0] = {"m0", mir_set_up_m0},
    [PASS_ALLOCATE] = {"allocate", .try = mir_allocate},
    [PASS_WAITS] = {"waits", mir_insert_waits},
    [PASS_HAZARDS] = {"hazards", mir_pad_hazards},
};

bool native_supports(const Target *target, Error *error) {
    if (target->chip->generation > GFX10_3 || CHIP_HAS(target->chip, 90A))
        return fail(error,
                    "%s is unsupported: the native backend has gfx6 to gfx10, but for gfx90a and gfx94x",
                    target->chip->name);
    if (target->global_isel || target->optimise_ir)
        return fail(error, "%s is unsupported: the native backend has one pipeline",
                    target->global_isel ? "-global-isel" : "--opt");
    return true;
}

bool native_check_pass_name(const char *name, Error *error) {
    Arena *arena = arena_new();
    StringList names = {0};
    for (MirPass pass = 0; pass < PASS_COUNT; pass++)
        VEC_PUSH(arena, &names, passes[pass].name);
    VEC_PUSH(arena, &names, "all");
    bool known =
        strings_contain(&names, name) ||
        fail(error, "the native backend has no pass '%s'; it has %s", name, join(arena, &names, ", "));
    arena_free(arena);
    return known;
}

static void check(const MirFunction *mir, MirPass pass) {
    const MirInst *inst = NULL;
    const char *problem = mir_check(mir, pass, &inst);
    if (!problem)
        return;
    Text text = text_new(mir->arena);
    mir_print(&text, mir, 0);
    text_printf(&text, "after the %s pass, %s: ", passes[pass].name, problem);
    mir_print_inst(&text, mir, inst, 0);
    PANIC("in %s:\n%s", mir->source->name, text.data);
}

static void print_step(Text *text, const MirFunction *mir, MirPass pass, unsigned number) {
    text_printf(text, "; %s after %s\n", mir->source->name, passes[pass].name);
    if (pass == PASS_UNIFORMITY)
        flow_print(text, mir);
    else
        mir_print(text, mir, number);
    text_add_char(text, '\n');
}

static bool compile_function(Text *text, MirFunction *mir, const char *print_after, unsigned number,
                             Error *error) {
    if (mir->source->unsupported)
        return fail(error, "%s", mir->source->unsupported);
    IrStage stage = mir->source->stage;
    if (mir->target->triple == TRIPLE_HSA && stage != STAGE_KERNEL && stage != STAGE_CALLABLE)
        return fail(error, "%s on amdhsa", ir_stage_name(stage));
    for (MirPass pass = 0; pass < PASS_COUNT; pass++) {
        if (passes[pass].run)
            passes[pass].run(mir);
        else if (!passes[pass].try(mir, error))
            return false;
        mir_plant_faults(mir, pass);
        check(mir, pass);
        if (string_equal(print_after, passes[pass].name) || string_equal(print_after, "all"))
            print_step(text, mir, pass, number);
    }
    if (!print_after)
        mir_emit_function(text, mir, number);
    return true;
}

const char *native_compile(Arena *arena, const IrModule *module, const Target *target,
                           const NativeOptions *options, Error *error) {
    if (!native_supports(target, error))
        return NULL;
    Text text = text_new(arena);
    text_printf(&text, "; llvm-mc -triple=%s -mcpu=%s -mattr=+wavefrontsize%u\n",
                target_triple(text.arena, target, NATIVE_DIALECT), target->chip->name, target->wave_size);
    unsigned number = 0;
    VEC_EACH (function, &module->functions) {
        if ((*function)->blocks.count == 0 && !(*function)->unsupported)
            continue;
        MirFunction mir = {
            .arena = arena_new(), .source = *function, .target = target, .faults = options->faults};
        mir.generation = target->chip->generation;
        mir.mask_size = target->wave_size / 32;
        Error cause;
        bool compiled = compile_function(&text, &mir, options->print_after, number++, &cause);
        arena_free(mir.arena);
        if (!compiled) {
            fail(error, "unsupported by the native backend: %s, in @%s", cause.message, (*function)->name);
            return NULL;
        }
    }
    if (!options->print_after)
        mir_emit_variables(&text, module);
    return text.data;
}
