// Turns instructions into steps. The row gives the first traits; the operands' positions give their
// roles; and the registers that an instruction uses without naming them are added here.
#include "oracle/verify/step.h"

#include "core/isa/jumps.h"
#include "core/support/text.h"

#include <string.h>

enum {
    ACCESSES_PER_CHUNK = 1024,
    ACCESS_LIMIT = UINT8_MAX,
    DST_SEL_DWORD = 6,
    DST_UNUSED_PRESERVE = 2,
    MESSAGE_DONE = 3, // GS_DONE up to gfx10, DEALLOC_VGPRS from gfx11
    TRAP_ABORT = 2,
};

// clang-format off
static const Traits family_traits[] = {
    [FAMILY_UNKNOWN] = IS_UNKNOWN, [FAMILY_INVALID] = IS_UNKNOWN, [FAMILY_SALU]    = IS_SALU,
    [FAMILY_SMEM]    = IS_SMEM,    [FAMILY_VALU]    = IS_VALU,    [FAMILY_DS]      = IS_LDS,
    [FAMILY_LDSDIR]  = IS_LDSDIR,  [FAMILY_BUFFER]  = IS_BUFFER,  [FAMILY_IMAGE]   = IS_IMAGE,
    [FAMILY_FLAT]    = IS_FLAT,    [FAMILY_GLOBAL]  = IS_GLOBAL,  [FAMILY_SCRATCH] = IS_SCRATCH,
    [FAMILY_EXP]     = IS_EXP,
};

static const struct {
    Traits trait;
    Role role;
    unsigned reg;
} hidden_registers[] = {
    {READS_M0,                              ROLE_HIDDEN_SOURCE, REG_M0},
    {WRITES_M0,                             ROLE_HIDDEN_RESULT, REG_M0},
    {READS_EXEC | IS_VMEM | IS_DS | IS_EXP, ROLE_HIDDEN_SOURCE, REG_EXEC},
    {WRITES_EXEC,                           ROLE_HIDDEN_RESULT, REG_EXEC},
};
// clang-format on

typedef struct {
    Arena *arena;
    Generation generation;
    bool may_return;
    unsigned mask_width;     // registers in a lane mask
    unsigned vcc_alias;      // the SGPR pair that holds VCC, or REG_NONE
    RegisterUse *free, *end; // room for accesses
    Step *step;              // being described
} Describer;

static void add(Describer *d, unsigned roles, unsigned reg, unsigned count, Half half) {
    if (reg == REG_NULL || d->step->access_count == ACCESS_LIMIT)
        return;
    *d->free++ = (RegisterUse){reg, roles, count, half};
    d->step->access_count++;
}

static void add_hidden(Describer *d, unsigned roles, unsigned reg) {
    add(d, roles, reg, reg == REG_VCC || reg == REG_EXEC ? d->mask_width : 1, HALF_BOTH);
}

static void add_operand(Describer *d, unsigned roles, const Operand *operand) {
    if (operand->kind != OPERAND_REG)
        return;
    Half half = operand->flags & OPERAND_LOW_HALF    ? HALF_LOW
                : operand->flags & OPERAND_HIGH_HALF ? HALF_HIGH
                                                     : HALF_BOTH;
    add(d, roles, operand->reg, operand->count, half);
    if (operand->reg == REG_VCCZ || operand->reg == REG_EXECZ)
        add_hidden(d, ROLE_ZERO_FLAG, operand->reg == REG_VCCZ ? REG_VCC : REG_EXEC);
    else if (operand->reg == REG_LDS_DIRECT)
        d->step->traits |= READS_M0;
    else if ((operand->reg & ~1U) == d->vcc_alias && (roles & (ROLE_RESULT | ROLE_SOURCE)))
        add(d, roles & ROLE_RESULT ? ROLE_ALIAS_RESULT : ROLE_ALIAS_SOURCE, REG_VCC + (operand->reg & 1),
            operand->count, HALF_BOTH);
}

// Destinations, then sources, with nothing special about either.
static void add_plain_operands(Describer *d, const Inst *inst) {
    unsigned result = ROLE_RESULT | (inst_has(inst, ACCUMULATES) ? ROLE_OLD_VALUE : 0);
    for (unsigned i = 0; i < inst->operand_count; i++)
        add_operand(d, i < inst->dst_count ? result : ROLE_SOURCE, &inst->operands[i]);
}

// ---- Scalar instructions

static void describe_hardware_register(Describer *d, const Inst *inst) {
    bool writes = d->step->form == INST_SETREG;
    if (inst->operand_count != 2)
        return;
    unsigned bits = inst->operands[writes ? 0 : 1].value;
    unsigned reg = REG_HARDWARE + (bits & 63), first = bits >> 6 & 31, last = first + (bits >> 11 & 31);
    add_hidden(d, writes ? ROLE_HIDDEN_RESULT : ROLE_HIDDEN_SOURCE, reg);
    if (writes && reg == REG_MODE && first <= 28 && last >= 28)
        add_hidden(d, ROLE_HIDDEN_RESULT, REG_VSKIP);
    if (!writes && d->generation >= GFX12_5 && (reg & ~1U) == REG_SCRATCH_BASE)
        add_hidden(d, ROLE_HIDDEN_SOURCE, REG_FLAT_SCRATCH_BASE + (reg & 1));
}

// Some forms depend on an operand.
static InstForm scalar_form(const Describer *d, const Step *step) {
    const Inst *inst = step->inst;
    unsigned number = inst_immediate(step->inst);
    switch (step->form) {
    case INST_MESSAGE:
        if (d->generation >= GFX11)
            return (number & 0xff) == MESSAGE_DONE ? INST_DEALLOC : INST_MESSAGE;
        return (number & 0xf) == MESSAGE_DONE ? INST_GS_DONE : INST_MESSAGE;
    case INST_PRIORITY_HIGH:
        return (number & 3) < 2 ? INST_PRIORITY_LOW : INST_PRIORITY_HIGH;
    case INST_TRAP:
        return number == TRAP_ABORT ? INST_END : INST_TRAP;
    case INST_SETPC:
        if (inst->target != NO_INST)
            return INST_JUMP;
        return d->may_return && inst->operands[0].reg == REG_RETURN_ADDRESS ? INST_RETURN : INST_SETPC;
    default:
        return step->form;
    }
}

static void describe_scalar(Describer *d, const Inst *inst) {
    Step *step = d->step;
    step->form = scalar_form(d, step);
    add_plain_operands(d, inst);
    switch (step->form) {
    case INST_NOP:
        step->wait_states += inst_immediate(inst) & generation_row(d->generation)->longest_nop;
        break;
    case INST_MESSAGE:
    case INST_GS_DONE:
        step->traits |= READS_M0;
        break;
    case INST_SETREG:
    case INST_GETREG:
        describe_hardware_register(d, inst);
        break;
    default:
        break;
    }
    if (step->traits & READS_VCC)
        add_hidden(d, ROLE_HIDDEN_SOURCE, REG_VCC);
    if (step->traits & IS_SAVEEXEC)
        add(d, ROLE_SOURCE | ROLE_HIDDEN_RESULT, REG_EXEC, operand_type_bits(inst->is.row->result) / 32,
            HALF_BOTH);
    // No rule concerns SCC before gfx12.
    if (d->generation >= GFX12 && (step->traits & READS_FLAG))
        add_hidden(d, ROLE_HIDDEN_SOURCE, REG_SCC);
    if (d->generation >= GFX12 && (step->traits & (WRITES_FLAG | TESTS_RESULT)))
        add_hidden(d, ROLE_HIDDEN_RESULT, REG_SCC);
}

// ---- Vector ALU instructions

static Traits encoding_traits(const Inst *inst) {
    if (inst->encoding == ENCODING_DPP || inst->encoding == ENCODING_E64_DPP)
        return IS_DPP;
    return inst->encoding == ENCODING_SDWA ? IS_SDWA : 0;
}

static bool writes_part(const Inst *inst) {
    if (inst->encoding == ENCODING_SDWA)
        return inst_modifier(inst, MOD_DST_SEL, DST_SEL_DWORD) != DST_SEL_DWORD;
    if (inst->is.form == INST_ROUND_TO_FP4) // even into the lowest byte
        return true;
    unsigned op_sel = inst_modifier(inst, MOD_OP_SEL, 0), sources = inst->operand_count - inst->dst_count;
    if (inst_has(inst, IS_VOP3P) || inst->is.form == INST_PERMLANE || inst->is.form == INST_DOT)
        return false;
    // The entries after those of the sources select the destination.
    return op_sel >> (inst_has(inst, PICKS_BYTE) ? 2 : sources < 3 ? sources : 3) != 0;
}

static unsigned source_roles(const Inst *inst, unsigned position) {
    if (position == 1 && (inst->is.form == INST_READLANE || inst->is.form == INST_WRITELANE))
        return ROLE_LANE_SELECT;
    if (position == 2 && inst_reads_mask(inst))
        return ROLE_MASK;
    return ROLE_SOURCE | (position == 0 ? ROLE_FIRST_SOURCE : position == 2 ? ROLE_THIRD_SOURCE : 0);
}

// One instruction, or one half of a dual one.
static void describe_vector(Describer *d, const Inst *inst) {
    InstForm form = inst->is.form;
    Traits traits = inst->is.properties | encoding_traits(inst);
    d->step->traits |= traits | (writes_part(inst) ? WRITES_PART : 0);
    bool keeps_old = (traits & (ACCUMULATES | IS_DPP)) || form == INST_WRITELANE ||
                     inst_modifier(inst, MOD_DST_UNUSED, 0) == DST_UNUSED_PRESERVE;
    for (unsigned i = 0; i < inst->operand_count; i++) {
        const Operand *operand = &inst->operands[i];
        if (traits & SWAPS) {
            add_operand(d, ROLE_RESULT | ROLE_SOURCE, operand);
        } else if (i >= inst->dst_count) {
            add_operand(d, source_roles(inst, i - inst->dst_count), operand);
        } else if ((traits & IS_MIXED) && (traits & (KEEPS_HALF | HIGH_HALF))) {
            add(d, ROLE_RESULT | (keeps_old ? ROLE_OLD_VALUE : 0), operand->reg, operand->count,
                traits & HIGH_HALF ? HALF_HIGH : HALF_LOW);
        } else if (operand_is_vector(operand)) {
            add_operand(d, ROLE_RESULT | (keeps_old ? ROLE_OLD_VALUE : 0), operand);
        } else {
            add_operand(d, ROLE_RESULT, operand);
            d->step->traits |= VALU_WRITES_SCALAR;
        }
    }
    if (traits & WRITES_EXEC)
        d->step->traits |= VALU_WRITES_SCALAR;
    if ((traits & READS_VCC) || (inst_reads_mask(inst) && inst->operand_count - inst->dst_count < 3))
        add_hidden(d, ROLE_MASK, REG_VCC);
    if (d->generation < GFX11 && (form == INST_INTERP || form == INST_INTERP_F16))
        d->step->traits |= READS_M0;
}

// ---- Memory instructions

// The half of its data register that a load or a store of that type touches.
static Half half_accessed(const Step *step, OperandType type, const Operand *data) {
    if ((type != AS_U16 && type != AS_I16) || data->count != 1)
        return HALF_BOTH;
    return step->traits & HIGH_HALF ? HALF_HIGH : HALF_LOW;
}

static void add_loaded(Describer *d, const Operand *result, unsigned count) {
    if (result->kind != OPERAND_REG)
        return;
    d->step->traits |= LOADS_RESULT;
    add(d, ROLE_RESULT | (d->step->traits & IS_D16 ? ROLE_OLD_VALUE : 0), result->reg, count,
        half_accessed(d->step, d->step->inst->is.row->result, result));
}

static void add_stored(Describer *d, unsigned roles, const Operand *data) {
    Half half = half_accessed(d->step, d->step->inst->is.row->sources[0], data);
    if (half != HALF_BOTH)
        add(d, roles, data->reg, data->count, half);
    else
        add_operand(d, roles, data);
}

static void describe_ds(Describer *d, const Inst *inst) {
    Step *step = d->step;
    if ((step->traits & IS_GDS) || inst_has_modifier(inst, MOD_GDS))
        step->traits = (step->traits & ~IS_LDS) | IS_GDS;
    if (step->form != INST_NO_ADDRESS && ((step->traits & IS_GDS) || d->generation <= GFX8))
        step->traits |= READS_M0;
    for (unsigned i = 0; i < inst->operand_count; i++) {
        const Operand *operand = &inst->operands[i];
        if (step->form == INST_BVH_STACK && i == 1)
            add_operand(d, ROLE_RESULT | ROLE_SOURCE, operand);
        else if (i < inst->dst_count)
            add_loaded(d, operand, operand->count);
        else if (i == 1 && !inst->dst_count)
            add_stored(d, ROLE_SOURCE, operand);
        else
            add_operand(d, ROLE_SOURCE, operand);
    }
}

static void describe_addresses(Step *step, const Inst *inst) {
    if (step->traits & IS_BUFFER) {
        if (inst_modifier(inst, MOD_OFFSET, 0) & 6)
            step->traits |= HAS_ODD_OFFSET;
        const Operand *offset = inst->operand_count ? &inst->operands[inst->operand_count - 1] : NULL;
        if (offset && operand_is_scalar(offset) && offset->count == 1)
            step->traits |= HAS_SGPR_OFFSET;
    } else if (step->traits & IS_IMAGE) {
        unsigned addresses = 0;
        for (unsigned i = 1; i < inst->operand_count; i++)
            addresses += operand_is_vector(&inst->operands[i]);
        // The first address is in the 8-byte encoding, and each further dword holds four.
        step->traits |= (addresses > 1 ? IS_NSA : 0) | (addresses > 5 ? IS_LONG_NSA : 0);
    }
}

static unsigned store_data_roles(const Step *step, const Operand *data) {
    const Inst *inst = step->inst;
    bool full_image_descriptor =
        (step->traits & IS_IMAGE) && inst->operands[inst->operand_count - 1].count == 8;
    return ROLE_SOURCE | ROLE_STORE_DATA | (data->count > 2 && !full_image_descriptor ? ROLE_WIDE_DATA : 0);
}

// VMEM and SMEM.
static void describe_memory(Describer *d, const Inst *inst) {
    Step *step = d->step;
    if (inst_has_modifier(inst, MOD_LDS))
        step->traits |= IS_LDS_DMA;
    if (step->traits & IS_LDS_DMA)
        step->traits |= READS_M0 | (step->traits & IS_STORE ? 0 : LOADS_RESULT);
    describe_addresses(step, inst);

    bool data_first = step->traits & (IS_BUFFER | IS_IMAGE | IS_SMEM) || step->form == INST_ADDTID;
    bool has_data =
        (step->traits & (IS_STORE | IS_ATOMIC)) && !(step->traits & IS_LDS_DMA) && step->form != INST_ASYNC;
    unsigned data = data_first ? 0 : inst->dst_count + 1U;
    for (unsigned i = 0; i < inst->operand_count; i++) {
        const Operand *operand = &inst->operands[i];
        if (has_data && i == data) {
            add_stored(d, store_data_roles(step, operand), operand);
            // Such an atomic returns its result over its data; a compare-and-swap, over half of it.
            if (data_first && (step->traits & IS_ATOMIC) && inst_has_modifier(inst, MOD_GLC))
                add_loaded(d, operand,
                           inst->is.row->sources[2] != AS_NO ? (operand->count + 1) / 2 : operand->count);
        } else if (step->traits & IS_LDS_DMA) {
            // Old compilers print a destination that is not written.
            if (i > 0 || inst->operand_count < (step->traits & IS_BUFFER ? 4 : 3))
                add_operand(d, ROLE_SOURCE, operand);
        } else if (i < inst->dst_count) {
            add_loaded(d, operand, operand->count);
        } else {
            add_operand(d, ROLE_SOURCE | (i == inst->dst_count ? ROLE_FIRST_SOURCE : 0), operand);
        }
    }
}

// ---- All instructions

static void add_register_traits(Step *step) {
    const RegisterUse *vcc = step_access(step, ROLE_WRITE, REG_VCC, 2);
    if (vcc)
        step->traits |= vcc->count >= 2 ? WRITES_ALL_VCC : WRITES_HALF_VCC;
    if ((step->traits & IS_VALU) && step_access(step, ROLE_READ, 0, REG_M0))
        step->traits |= READS_SGPR;
    if ((step->traits & (IS_SALU | IS_SOPP)) && step_access(step, ROLE_READ, REG_VCC, 2))
        step->traits |= SALU_READS_VCC;
}

static void describe(Describer *d, const Inst *inst, Step *step) {
    if (d->end - d->free < ACCESS_LIMIT) {
        d->free = ARENA_ARRAY(d->arena, RegisterUse, ACCESSES_PER_CHUNK);
        d->end = d->free + ACCESSES_PER_CHUNK;
    }
    // What follows bytes that do not decode is likely the rest of them, whatever it looks like.
    bool adrift = d->step && d->step->inst->is.family == FAMILY_INVALID;
    *step = (Step){.traits = adrift ? IS_UNKNOWN : inst->is.properties | family_traits[inst->is.family],
                   .inst = inst,
                   .accesses = d->free,
                   .form = adrift ? INST_OTHER : inst->is.form,
                   .wait_states = 1};
    if (step->form == INST_CHOICE)
        step->wait_states = 0;
    // s_waitcnt_vscnt and its kin are encoded as SALU instructions, but do none of their work.
    if (step->form == INST_WAIT)
        step->traits = IS_SOPP;
    d->step = step;
    if (step->traits & IS_VALU) {
        describe_vector(d, inst);
        if (inst->dual)
            describe_vector(d, inst->dual);
    } else if (step->traits & (IS_SALU | IS_SOPP)) {
        describe_scalar(d, inst);
    } else if (step->traits & (IS_VMEM | IS_SMEM)) {
        describe_memory(d, inst);
    } else if (step->traits & IS_DS) {
        describe_ds(d, inst);
    } else if (step->traits & (IS_LDSDIR | IS_EXP)) {
        add_plain_operands(d, inst);
    }
    for (size_t i = 0; i < COUNT_OF(hidden_registers); i++)
        if (step->traits & hidden_registers[i].trait)
            add_hidden(d, hidden_registers[i].role, hidden_registers[i].reg);
    add_register_traits(step);
    step_decode_waits(step, d->generation);
}

// gfx9 keeps VCC in the last two SGPRs that a wave is given, which only an assembled kernel descriptor tells.
static unsigned vcc_alias(const Chip *chip, const MachineFunction *function) {
    enum { RSRC1_OFFSET = 48 };
    if (chip->generation != GFX9 || !function->kernel_descriptor || !function->insts.count ||
        function->insts.items[0].line)
        return REG_NONE;
    const uint8_t *rsrc1 = function->kernel_descriptor + RSRC1_OFFSET;
    unsigned granules = (rsrc1[0] >> 6 | rsrc1[1] << 2) & 15, allocated = (granules / 2 + 1) * 16;
    return allocated <= REG_VCC ? allocated - 2 : REG_NONE;
}

Step *steps_describe(Arena *arena, const Chip *chip, const MachineFunction *function) {
    Describer describer = {.arena = arena,
                           .generation = chip->generation,
                           .may_return = function->kind != FUNCTION_KERNEL && has_return_address(function),
                           .mask_width = function->wave_size == 32 ? 1 : 2,
                           .vcc_alias = vcc_alias(chip, function)};
    size_t count = function->insts.count;
    Step *steps = ARENA_ARRAY(arena, Step, count + 1);
    for (size_t i = 0; i < count; i++)
        describe(&describer, &function->insts.items[i], &steps[i]);
    steps[count].form = INST_EPILOG;
    memset(steps[count].waits, NO_WAIT, sizeof steps[count].waits);
    steps_mark_neighbours(steps, chip, function);
    return steps;
}

const char *register_name(Arena *arena, unsigned reg, unsigned count) {
    static const char *const pairs[] = {[REG_VCC] = "vcc",
                                        [REG_EXEC] = "exec",
                                        [REG_FLAT_SCRATCH] = "flat_scratch",
                                        [REG_XNACK_MASK] = "xnack_mask",
                                        [REG_TBA] = "tba",
                                        [REG_TMA] = "tma"};
    static const char *const sources[] = {"scc",
                                          "vccz",
                                          "execz",
                                          "lds_direct",
                                          "shared_base",
                                          "shared_limit",
                                          "private_base",
                                          "private_limit",
                                          "pops_exiting_wave_id",
                                          "flat_scratch_base_lo",
                                          "flat_scratch_base_hi"};
    unsigned even = reg & ~1U;
    if (even < COUNT_OF(pairs) && pairs[even])
        return arena_printf(arena, "%s%s", pairs[even], count > 1 ? "" : reg & 1 ? "_hi" : "_lo");
    if (reg == REG_M0 || reg == REG_NULL)
        return reg == REG_M0 ? "m0" : "null";
    if (reg >= REG_SCC && reg < REG_SCC + COUNT_OF(sources))
        return sources[reg - REG_SCC];
    if (reg >= REG_VSKIP && reg < REG_VGPR)
        return arena_printf(arena, "hwreg(%u)", (reg == REG_VSKIP ? REG_MODE : reg) - REG_HARDWARE);
    const char *file = reg >= REG_AGPR ? "a" : reg >= REG_VGPR ? "v" : reg >= REG_TTMP ? "ttmp" : "s";
    unsigned first = reg >= REG_VGPR ? vector_number(reg) : reg >= REG_TTMP ? reg - REG_TTMP : reg;
    return count > 1 ? arena_printf(arena, "%s[%u:%u]", file, first, first + count - 1)
                     : arena_printf(arena, "%s%u", file, first);
}
