#include "backend/native/abi.h"

#include <stdlib.h>

enum {
    SGPRS = 88, // what every chip has, after VCC and the other special registers
    VGPRS = 256,
    VCC_SIZE = 2,
    MAX_WORDS = 64,
    PS_INPUTS = 16,
    LEGACY_KERNARG_OFFSET = 36,
    MERGED_SCRATCH_OFFSET_SGPR = 5,
    MERGED_TABLE_SGPR = 8,

    // A plain function keeps to the registers that its caller saves.
    CALLABLE_FIRST_SGPR = 4,
    CALLABLE_FIRST_ARGUMENT_SGPR = 16,
    CALLABLE_SGPRS = 30,
    CALLABLE_STACK_SGPR = 32,
    CALLABLE_WORKITEM_VGPR = 31,
    CALLABLE_VGPRS = 40,
};

static unsigned numeric_attribute(const MirFunction *mir, const char *key) {
    const char *value = ir_attribute(mir->source, key);
    return value ? (unsigned)strtoul(value, NULL, 0) : 0;
}

static bool is_callable(const MirFunction *mir) {
    return mir->source->stage == STAGE_CALLABLE;
}

static bool is_merged_shader(const MirFunction *mir) {
    return mir->generation >= GFX9 && (mir->source->stage == STAGE_GS || mir->source->stage == STAGE_HS);
}

// Such a kernel gets its scratch descriptor in s[0:3], and has its arguments at offset 0.
static bool has_hsa_entry(const MirFunction *mir) {
    Triple triple = mir->target->triple;
    return mir->source->stage == STAGE_KERNEL && (triple == TRIPLE_HSA || triple == TRIPLE_MESA);
}

RegisterRange abi_registers(const MirFunction *mir, bool vector) {
    unsigned base = vector ? REG_VGPR : 0, first = 0, count = vector ? VGPRS : SGPRS;
    if (is_callable(mir)) {
        first = vector ? 0 : CALLABLE_FIRST_SGPR;
        count = vector ? CALLABLE_VGPRS : CALLABLE_SGPRS;
    }
    unsigned wanted = numeric_attribute(mir, vector ? "amdgpu-num-vgpr" : "amdgpu-num-sgpr");
    unsigned reserved = vector ? 0 : VCC_SIZE;
    unsigned limit = wanted > first + reserved && wanted - reserved < count ? wanted - reserved : count;
    return (RegisterRange){base + first, base + limit, base + count};
}

static unsigned leaf_words(IrType leaf) {
    if (leaf.kind == TYPE_PTR && leaf.space != SPACE_GLOBAL && leaf.space != SPACE_CONSTANT &&
        leaf.space != SPACE_LDS)
        return 0;
    return leaf.bits == 32 || leaf.bits == 64 ? leaf.bits / 32 : 0;
}

unsigned abi_word_count(IrType type) {
    if (!ir_type_is_aggregate(type) && !type.length)
        return type.kind == TYPE_INT && type.bits == 1 ? 1 : leaf_words(type);
    unsigned leaves = ir_type_leaf_count(type), words = 0;
    for (unsigned i = 0; i < leaves && words <= MAX_WORDS; i++) {
        unsigned size = leaf_words(ir_type_leaf(type, i));
        if (size == 0)
            return 0;
        words += size;
    }
    return words <= MAX_WORDS ? words : 0;
}

unsigned abi_kernarg_sgpr(const MirFunction *mir) {
    return has_hsa_entry(mir) ? 8 : 4;
}

unsigned abi_workitem_vgpr(const MirFunction *mir) {
    return REG_VGPR + (is_callable(mir) ? CALLABLE_WORKITEM_VGPR : 0);
}

static void place_kernel_arguments(MirFunction *mir, unsigned *places) {
    unsigned offset = 0, base = mir->target->triple == TRIPLE_BARE ? LEGACY_KERNARG_OFFSET : 0;
    for (size_t i = 0; i < mir->source->args.count; i++) {
        IrType type = mir->source->args.items[i]->type;
        unsigned alignment = ir_type_alignment(type);
        offset = (offset + alignment - 1) / alignment * alignment;
        places[i] = base + offset;
        offset += ir_type_alloc_size(type);
    }
    mir->kernarg_size = base + offset;
    mir->scratch_offset_sgpr = has_hsa_entry(mir) ? 17 : 11;
}

// The inputs that the hardware is to set up, a bit each. It needs one of those that interpolate.
static unsigned choose_ps_inputs(const MirFunction *mir, const unsigned *uses, bool *padded) {
    unsigned inputs = numeric_attribute(mir, "InitialPSInputAddr"), input = 0;
    VEC_EACH (arg, &mir->source->args)
        if (!((*arg)->flags & IR_INREG) && input < PS_INPUTS)
            inputs |= (unsigned)(uses[(*arg)->id] != 0) << input++;
    *padded = !(inputs & 0x7f) || (!(inputs & 0xf) && inputs & 1 << 11);
    return inputs;
}

// Mesa gives a shader the address of its scratch memory in s[0:1].
static unsigned first_argument_sgpr(const MirFunction *mir) {
    if (is_callable(mir))
        return CALLABLE_FIRST_ARGUMENT_SGPR;
    return mir->target->triple == TRIPLE_MESA ? 2 : 0;
}

bool abi_place_arguments(MirFunction *mir, const unsigned *uses, unsigned *places, Error *error) {
    const IrFunction *function = mir->source;
    if (function->stage == STAGE_KERNEL) {
        place_kernel_arguments(mir, places);
        return true;
    }
    bool padded = false;
    unsigned inputs = function->stage == STAGE_PS ? choose_ps_inputs(mir, uses, &padded) : ~0U;
    unsigned sgpr = first_argument_sgpr(mir), vgpr = padded ? 2 : 0, input = 0;
    for (size_t i = 0; i < function->args.count; i++) {
        const IrValue *arg = function->args.items[i];
        unsigned words = abi_word_count(arg->type);
        if (words == 0)
            return fail(error, "an argument of type %s", ir_type_name(mir->arena, arg->type));
        places[i] = arg->flags & IR_INREG ? sgpr : REG_VGPR + vgpr;
        if (arg->flags & IR_INREG)
            sgpr += words;
        else if (input++ >= PS_INPUTS || inputs >> (input - 1) & 1)
            vgpr += words;
    }
    mir->ps_input_addr = inputs | padded;
    mir->scratch_offset_sgpr = is_merged_shader(mir) ? MERGED_SCRATCH_OFFSET_SGPR : sgpr;
    if (is_callable(mir) ? sgpr > CALLABLE_SGPRS || vgpr > CALLABLE_WORKITEM_VGPR : sgpr > 44 || vgpr > 136)
        return fail(error, "more arguments than fit in registers");
    return true;
}

bool abi_place_results(const MirFunction *mir, unsigned *registers, Error *error) {
    IrType type = mir->source->return_type;
    unsigned sgpr = 0, vgpr = 0;
    for (unsigned i = 0; i < ir_type_leaf_count(type); i++) {
        IrType leaf = ir_type_leaf(type, i);
        if (!is_callable(mir) && leaf.kind == TYPE_FLOAT && leaf.bits != 32)
            return fail(error, "a shader that returns %s", ir_type_name(mir->arena, leaf));
        for (unsigned word = 0; word < abi_word_count(leaf); word++)
            *registers++ = is_callable(mir) || leaf.kind == TYPE_FLOAT ? REG_VGPR + vgpr++ : sgpr++;
    }
    if (sgpr > 44 || (is_callable(mir) && vgpr > 32))
        return fail(error, "more results than fit in registers");
    return true;
}

// Swizzled by dword, across the lanes of one wave.
static uint32_t scratch_descriptor_flags(const MirFunction *mir) {
    if (mir->generation >= GFX10_1)
        return mir->target->wave_size == 32 ? 0x31c16000 : 0x31e16000;
    return mir->generation == GFX9 ? 0xe00000 : mir->generation == GFX8 ? 0xe80000 : 0xe8f000;
}

// PAL keeps it in a table, at an address made of the program counter's high half and an SGPR.
static void load_pal_descriptor(MirFunction *mir, MirInst *at, Ref descriptor) {
    Ref table = ref_part(descriptor, 0, 2), flags = ref_part(descriptor, 3, 1);
    MIR_INSERT(mir, at, M_S_GETPC, .dst = {table});
    mir_move(mir, at, ref_part(table, 0, 1),
             mir_live_in(mir, is_merged_shader(mir) ? MERGED_TABLE_SGPR : 0, 1));
    unsigned offset = mir->source->stage != STAGE_CS ? 0 : mir->generation <= GFX7 ? 4 : 16;
    MIR_INSERT(mir, at, M_S_LOAD, .dst = {descriptor}, .src = {[2] = table}, .imm = offset);
    if (mir->target->wave_size == 32)
        MIR_INSERT(mir, at, M_S_ANDN2, .dst = {flags}, .src = {flags, ref_constant(1 << 21)});
}

static void find_scratch_base(MirFunction *mir, MirInst *at, Ref base) {
    if (mir->target->triple != TRIPLE_MESA) {
        mir_move(mir, at, ref_part(base, 0, 1), ref_symbol("SCRATCH_RSRC_DWORD0"));
        mir_move(mir, at, ref_part(base, 1, 1), ref_symbol("SCRATCH_RSRC_DWORD1"));
    } else if (mir->source->stage == STAGE_CS) {
        mir_move(mir, at, base, mir_live_in(mir, 0, 2));
    } else {
        MIR_INSERT(mir, at, M_S_LOAD, .dst = {base}, .src = {[2] = mir_live_in(mir, 0, 2)});
    }
}

void abi_set_up_scratch(MirFunction *mir, Ref *descriptor, Ref *offset) {
    if (is_callable(mir)) {
        *descriptor = ref_physical(0, 4);
        *offset = ref_physical(CALLABLE_STACK_SGPR, 1);
        return;
    }
    *offset = ref_constant(0);
    *descriptor = mir_virtual(mir, false, 4);
    mir_virtual_of(mir, *descriptor)->live_out = mir_virtual_of(mir, *descriptor)->unspillable = true;
    Ref low = ref_part(*descriptor, 0, 1), high = ref_part(*descriptor, 1, 1);
    MirInst *at = mir->first;
    if (has_hsa_entry(mir)) {
        for (unsigned part = 0; part < 4; part += 2)
            mir_move(mir, at, ref_part(*descriptor, part, 2), mir_live_in(mir, part, 2));
    } else if (mir->target->triple == TRIPLE_PAL) {
        load_pal_descriptor(mir, at, *descriptor);
    } else {
        find_scratch_base(mir, at, ref_part(*descriptor, 0, 2));
        mir_move(mir, at, ref_part(*descriptor, 2, 1), ref_constant(UINT32_MAX));
        mir_move(mir, at, ref_part(*descriptor, 3, 1), ref_constant(scratch_descriptor_flags(mir)));
    }
    MIR_INSERT(mir, at, M_S_ADD, .dst = {low}, .src = {low, mir_live_in(mir, mir->scratch_offset_sgpr, 1)});
    MIR_INSERT(mir, at, M_S_ADDC, .dst = {high}, .src = {high, ref_constant(0)});
}
