#include "oracle/emu/caches.h"

#include "core/isa/entry_abi.h"

#include "core/isa/descriptor.h"

// Code that synchronises groups only at system scope must also work if they run on different devices.
static bool may_span_devices(const IrFunction *source) {
    if (!source || source->stage != STAGE_KERNEL)
        return false;
    VEC_EACH (function, &source->parent->functions)
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                if (inst->scope && (starts_with(inst->scope, "agent") || starts_with(inst->scope, "cluster")))
                    return false;
    return true;
}

// Only a kernel descriptor or an entry ABI says that a group may be spread over compute units.
CacheModel cache_model(const MachineFunction *function, const IrFunction *source, const Target *target) {
    const Chip *chip = target->chip;
    Generation generation = chip->generation;
    bool spread = function->kernel_descriptor ? descriptor_spreads_group(function->kernel_descriptor, chip)
                                              : entry_spreads_group(&function->entry, chip);
    bool has_system_cache = CHIP_HAS(chip, 90A) || generation == GFX12 || generation == GFX12_5;
    bool devices = has_system_cache && may_span_devices(source);
    bool dirty = devices || CHIP_HAS(chip, 94X) || generation == GFX12_5;
    return (CacheModel){chip,
                        .shares_near = !spread,
                        .keeps_order = !spread && generation != GFX12_5,
                        .cumulative = !spread && generation <= GFX9,
                        .is_split = spread && CHIP_HAS(chip, 90A),
                        .has_far = dirty || (generation >= GFX10_1 && generation < GFX12),
                        .far_is_dirty = dirty,
                        .far_scope = devices ? SCOPE_SYS : SCOPE_DEV};
}

static Scope scope_of(const Chip *chip, const Inst *inst) {
    bool glc = inst_has_modifier(inst, MOD_GLC), dlc = inst_has_modifier(inst, MOD_DLC);
    if (chip->generation >= GFX12)
        return inst_modifier(inst, MOD_SCOPE, SCOPE_CU);
    if (CHIP_HAS(chip, 94X) && inst->is.family != FAMILY_SMEM)
        return glc + 2 * dlc;
    bool needs_dlc = chip->generation == GFX10_1 || chip->generation == GFX10_3;
    return !glc ? SCOPE_CU : needs_dlc && !dlc ? SCOPE_SE : SCOPE_SYS;
}

static Passing passing_at(const CacheModel *model, Scope scope) {
    if (scope >= model->far_scope)
        return PASSES_ALL;
    bool may_hit =
        scope == SCOPE_CU || (scope == SCOPE_SE && CHIP_HAS(model->chip, 94X) && model->shares_near);
    return may_hit ? PASSES_NONE : PASSES_NEAR;
}

Passing cache_passing(const CacheModel *model, const Inst *inst) {
    return inst_has(inst, IS_ATOMIC) ? PASSES_ALL : passing_at(model, scope_of(model->chip, inst));
}

// Before gfx12 an atomic has no bits for a scope within the device. The intrinsics for buffers and images
// state no scope, and are used between groups all the same.
Passing cache_passing_to_others(const CacheModel *model, const Inst *inst) {
    Scope scope = scope_of(model->chip, inst);
    bool is_narrow = model->chip->generation >= GFX12 && scope < SCOPE_DEV &&
                     (inst->is.family == FAMILY_GLOBAL || inst->is.family == FAMILY_FLAT);
    return is_narrow ? passing_at(model, scope) : cache_passing(model, inst);
}

unsigned cache_actions(const CacheModel *model, const Inst *inst) {
    static const uint8_t actions[OPC_COUNT] = {
        [OPC_S_DCACHE_INV] = INVALIDATES_SCALAR,
        [OPC_INVALIDATE] = INVALIDATES_NEAR,
        [OPC_INVALIDATE_GL1] = INVALIDATES_FAR,
        [OPC_BUFFER_INVL2] = INVALIDATES_FAR,
        [OPC_BUFFER_INV] = INVALIDATES_NEAR | INVALIDATES_FAR,
        [OPC_GLOBAL_INV] = INVALIDATES_NEAR | INVALIDATES_FAR,
        [OPC_WRITE_BACK] = WRITES_BACK,
        [OPC_GLOBAL_WBINV] = INVALIDATES_NEAR | INVALIDATES_FAR | WRITES_BACK,
    };
    unsigned all = actions[inst->is.opcode];
    bool has_scope = model->chip->generation >= GFX12 || CHIP_HAS(model->chip, 94X);
    if (!all || !has_scope || all == INVALIDATES_SCALAR)
        return all;
    Scope scope = scope_of(model->chip, inst);
    return scope >= model->far_scope ? all : scope > SCOPE_CU ? all & INVALIDATES_NEAR : 0;
}

bool cache_acts_late(const CacheModel *model, const Inst *inst) {
    return inst->is.form == INST_WRITE_BACK ||
           (model->chip->generation == GFX12_5 && inst->is.form == INST_GLOBAL_INV &&
            scope_of(model->chip, inst) >= SCOPE_DEV);
}

const char *cache_remedy(const CacheModel *model, Lack lack, bool within_group) {
    // clang-format off
    static const struct {
        ChipSet chips;
        const char *for_group, *near, *far, *system, *write_back, *system_write_back;
    } rows[] = {
        {CHIP(94X), "buffer_inv sc0", "buffer_inv sc1", "buffer_inv sc1", "buffer_inv sc0 sc1", "buffer_wbl2 sc1", "buffer_wbl2 sc0 sc1"},
        {GENERATIONS(GFX6, GFX6), "buffer_wbinvl1", "buffer_wbinvl1"},
        {GENERATIONS(GFX7, GFX9), "buffer_wbinvl1_vol", "buffer_wbinvl1_vol", NULL, "buffer_invl2", NULL, "buffer_wbl2"},
        {GENERATIONS(GFX10_1, GFX11_7), "buffer_gl0_inv", "buffer_gl0_inv", "buffer_gl1_inv"},
        {GENERATIONS(GFX12, GFX13), "global_inv scope:SCOPE_SE", "global_inv scope:SCOPE_DEV", "global_inv scope:SCOPE_DEV",
         "global_inv scope:SCOPE_SYS", "global_wb scope:SCOPE_DEV", "global_wb scope:SCOPE_SYS"},
    };
    // clang-format on
    size_t row = 0;
    while (!chip_is_in(model->chip, rows[row].chips))
        row++;
    bool system = model->far_scope == SCOPE_SYS;
    if (lack == LACKS_SCALAR_INVALIDATE)
        return "s_dcache_inv";
    if (lack == LACKS_WRITE_BACK)
        return system ? rows[row].system_write_back : rows[row].write_back;
    if (lack == LACKS_FAR_INVALIDATE)
        return system ? rows[row].system : rows[row].far;
    return within_group ? rows[row].for_group : rows[row].near;
}
