// Works out the entry state of shaders and callable functions from their IR, as LLVM's calling conventions
// do.
#include "core/ir/edit.h"
#include "oracle/emu/machine.h"

#include <stdlib.h>

enum { PS_INPUTS = 16, ALL_PS_INPUTS = 0xffff, ARGUMENT_VGPRS = 32 };
enum {
    REG_RETURN_ADDRESS = 30,
    REG_STACK_POINTER = 32,
    REG_GROUP_X = REG_TTMP + 9,
    REG_GROUP_YZ = REG_TTMP + 7
};

void preset(Planner *planner, unsigned reg, uint32_t value) {
    VEC_PUSH(planner->arena, &planner->launch->presets, (Preset){reg, value});
}

void preset_pair(Planner *planner, unsigned reg, uint64_t value) {
    preset(planner, reg, (uint32_t)value);
    preset(planner, reg + 1, (uint32_t)(value >> 32));
}

void scratch_descriptor(Generation generation, unsigned lanes, uint32_t words[4]) {
    words[0] = (uint32_t)SCRATCH_BASE;
    words[1] = SCRATCH_DESCRIPTOR_WORD_1;
    words[2] = UINT32_MAX;
    words[3] = 1U << 23 | (lanes == 64 ? 3U : 2U) << 21 | (generation < GFX9 ? 1U << 19 : 0);
}

void preset_scratch_descriptor(Planner *planner, unsigned reg) {
    uint32_t words[4];
    scratch_descriptor(planner->target->chip->generation, planner->function->wave_size, words);
    for (unsigned i = 0; i < 4; i++)
        preset(planner, reg + i, words[i]);
}

// The next free register of each file.
typedef struct {
    unsigned scalar, vector;
    unsigned gap; // a free SGPR below `scalar`, or 0
} Cursor;

typedef enum { IN_SGPRS, IN_VGPRS, BY_TYPE } Placement;

static void place_scalar(const Planner *planner, SlotList *slots, IrType type, unsigned *next) {
    // Before gfx8, SelectionDAG passes a half as a float, and GlobalISel as its bits.
    const Target *target = planner->target;
    bool as_float =
        type.kind == TYPE_FLOAT && type.bits == 16 && target->chip->generation < GFX8 && !target->global_isel;
    for (unsigned done = 0; done < type.bits; done += 32)
        VEC_PUSH(planner->arena, slots, (Slot){(*next)++, 0, LESSER(type.bits - done, 32), as_float});
}

// Old releases widened or split some types in ways of their own.
static bool has_settled_place(const Planner *planner, IrType type, Placement placement) {
    if (placement == BY_TYPE && type.kind != TYPE_VOID)
        return planner->release >= 10 || type.bits >= 32 || (type.bits == 16 && !type.length);
    bool odd_vector = type.length && (type.bits < 32 || count_ones(type.length) > 1);
    return planner->release >= 7 || planner->source->stage != STAGE_CALLABLE || !odd_vector;
}

// Up to LLVM 9, a pointer takes an aligned pair of SGPRs, and the next word fills the gap that this leaves.
static void place_in_old_sgprs(const Planner *planner, SlotList *slots, IrType type, Cursor *cursor) {
    if (type.kind == TYPE_PTR && type.bits == 64 && cursor->scalar % 2)
        cursor->gap = cursor->scalar++;
    bool fills_gap = cursor->gap && type.bits <= 32;
    place_scalar(planner, slots, type, fills_gap ? &cursor->gap : &cursor->scalar);
    if (fills_gap)
        cursor->gap = 0;
}

static void place(const Planner *planner, SlotList *slots, IrType type, Placement placement, Cursor *cursor) {
    if (ir_type_is_aggregate(type)) {
        for (unsigned i = 0; i < type.length; i++)
            place(planner, slots, ir_type_member(type, i), placement, cursor);
        return;
    }
    if (!has_settled_place(planner, type, placement))
        planner->launch->problem =
            "the emulator lacks this release's way of passing narrow values and vectors";
    // A shader returns a double as two integers.
    bool vector =
        placement == IN_VGPRS || (placement == BY_TYPE && type.kind == TYPE_FLOAT && type.bits <= 32);
    unsigned *next = vector ? &cursor->vector : &cursor->scalar;
    bool in_pairs = type.length > 1 && type.bits == 16 && planner->target->chip->generation >= GFX8;
    for (unsigned i = 0; i < GREATER(type.length, 1); i++) {
        if (in_pairs && i % 2)
            VEC_PUSH(planner->arena, slots, (Slot){slots->items[slots->count - 1].reg, 16, 16});
        else if (placement == IN_SGPRS && planner->release <= 9)
            place_in_old_sgprs(planner, slots, type, cursor);
        else
            place_scalar(planner, slots, type, next);
    }
}

// Whether an effect of the function depends on `argument`. Compilers drop the inputs on which none does.
static bool is_needed(Arena *arena, const IrFunction *function, const IrValue *argument) {
    bool *depends = ARENA_ARRAY(arena, bool, function->value_count);
    depends[argument->id] = true;
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (block, &function->blocks) {
            IR_EACH_INST (inst, *block) {
                VEC_EACH (operand, &inst->operands) {
                    bool numbered = (*operand)->op == IR_ARG || (*operand)->parent;
                    if (!numbered || !depends[(*operand)->id] || depends[inst->id])
                        continue;
                    if (ir_has_effect(inst) || ir_op_has(inst->op, OP_TERMINATOR))
                        return true;
                    changed = depends[inst->id] = true;
                }
            }
        }
    }
    return false;
}

// A bit for each of a pixel shader's first inputs that has registers. When none of the interpolation inputs
// is used, the compiler switches on the first all the same, and leaves v0 and v1 to it.
static uint32_t pixel_inputs(const Planner *planner, Cursor *cursor) {
    const char *attribute = ir_attribute(planner->source, "InitialPSInputAddr");
    uint32_t promised = attribute ? (uint32_t)strtoul(attribute, NULL, 0) : 0, needed = 0;
    if ((promised & ALL_PS_INPUTS) == ALL_PS_INPUTS)
        return ALL_PS_INPUTS;
    unsigned count = 0;
    VEC_EACH (argument, &planner->source->args)
        if (!((*argument)->flags & IR_INREG) && count < PS_INPUTS)
            needed |= (uint32_t)is_needed(planner->arena, planner->source, *argument) << count++;
    uint32_t inputs = promised | needed;
    if (planner->function->has_ps_input_addr) {
        uint32_t recorded = planner->function->ps_input_addr;
        bool first_may_be_forced = !(recorded & 0x7e) || (!(recorded & 0xe) && recorded & 1 << 11);
        inputs = first_may_be_forced ? (recorded & ~1U) | (recorded & inputs & 1) : recorded;
    }
    if (!(inputs & 0x7f) || (!(inputs & 0xf) && inputs & 1 << 11))
        cursor->vector += 2;
    return inputs;
}

static void place_arguments(const Planner *planner, uint32_t passed_inputs, Cursor *cursor) {
    SlotList *slots = &planner->launch->arguments;
    unsigned input = 0;
    VEC_EACH (argument, &planner->source->args) {
        bool scalar = (*argument)->flags & IR_INREG;
        if (scalar || input >= PS_INPUTS || passed_inputs >> input & 1)
            place(planner, slots, (*argument)->type, scalar ? IN_SGPRS : IN_VGPRS, cursor);
        else
            for (unsigned i = lane_value_word_count((*argument)->type); i > 0; i--)
                VEC_PUSH(planner->arena, slots, (Slot){0});
        IrType type = (*argument)->type;
        if (type.kind == TYPE_INT && !type.length && slots->items[slots->count - 1].bits)
            slots->items[slots->count - 1].extension = (*argument)->flags & (IR_ZEROEXT | IR_SIGNEXT);
        input += !scalar;
    }
}

// Says where the code finds its scratch, and returns how many SGPRs that takes ahead of the arguments.
static unsigned plan_scratch_base(Planner *planner, bool merged) {
    const Target *target = planner->target;
    Launch *launch = planner->launch;
    Generation generation = target->chip->generation;
    bool compute = planner->source->stage == STAGE_CS;
    if (target->triple == TRIPLE_PAL) {
        launch->has_table = true;
        launch->table_reg = merged ? 8 : 0;
        launch->table_offset = compute ? 16 : 0;
        return 0;
    }
    if (target->triple == TRIPLE_MESA) {
        launch->has_table = !compute;
        preset_pair(planner, 0,
                    compute ? join_words((uint32_t)SCRATCH_BASE, SCRATCH_DESCRIPTOR_WORD_1) : CODE_BASE);
    }
    bool sets_flat_scratch = target->mattr && strstr(target->mattr, "+enable-flat-scratch") &&
                             generation >= GFX9 && generation < GFX11 && !(target->chip->features & CHIP_94X);
    return 2 * (target->triple == TRIPLE_MESA) + 2 * sets_flat_scratch;
}

static void plan_shader(Planner *planner) {
    Launch *launch = planner->launch;
    IrStage stage = planner->source->stage;
    bool merged = planner->target->chip->generation >= GFX9 && (stage == STAGE_GS || stage == STAGE_HS);
    Cursor cursor = {plan_scratch_base(planner, merged), REG_VGPR};
    place_arguments(planner, stage == STAGE_PS ? pixel_inputs(planner, &cursor) : ALL_PS_INPUTS, &cursor);
    unsigned first_free = cursor.gap ? cursor.gap : LESSER(cursor.scalar, REG_VCC);
    preset(planner, merged ? 5 : first_free, 0); // the wave's offset in scratch
    Cursor results = {0, REG_VGPR};
    place(planner, &launch->results, planner->source->return_type, BY_TYPE, &results);
    if (GREATER(cursor.scalar, results.scalar) > REG_VCC || GREATER(cursor.vector, results.vector) > REG_AGPR)
        launch->problem = "the emulator lacks shaders with more arguments or results than registers";
}

static void plan_callable(Planner *planner) {
    Launch *launch = planner->launch;
    Cursor cursor = {0, REG_VGPR}, results = cursor;
    place_arguments(planner, ALL_PS_INPUTS, &cursor);
    place(planner, &launch->results, planner->source->return_type, IN_VGPRS, &results);
    if (cursor.scalar || cursor.vector >= REG_VGPR + ARGUMENT_VGPRS ||
        results.vector > REG_VGPR + ARGUMENT_VGPRS)
        launch->problem = "the emulator lacks callable entries with arguments in SGPRs or on the stack";
    preset_scratch_descriptor(planner, 0);
    preset_pair(planner, REG_RETURN_ADDRESS, RETURN_ADDRESS);
    preset(planner, REG_STACK_POINTER, 0);
    if (planner->release <=
        10) { // the wave's offset in scratch and the frame's, as those releases placed them
        preset_pair(planner, 4, 0);
        preset(planner, 33, 0);
    }
    // Older releases pass the work-item id in the first free VGPR, and only if it is used.
    launch->has_lane_id = !launch->problem;
    launch->lane_id_reg = planner->release >= 13 ? REG_VGPR + ARGUMENT_VGPRS - 1 : cursor.vector;
}

static bool attribute_is(const IrFunction *function, const char *key, const char *prefix) {
    const char *value = ir_attribute(function, key);
    return value && starts_with(value, prefix);
}

static uint32_t float_mode(const Planner *planner) {
    const IrFunction *source = planner->source;
    IrStage stage = source->stage;
    bool ieee =
        stage == STAGE_KERNEL || stage == STAGE_CALLABLE || (stage == STAGE_CS && planner->release <= 11);
    if (ir_attribute(source, "amdgpu-ieee"))
        ieee = attribute_is(source, "amdgpu-ieee", "true");
    return (ir_flushes_f32_denormals(source, planner->release) ? 0 : MODE_F32_DENORMALS) |
           (attribute_is(source, "denormal-fp-math", "preserve-sign") ? 0 : MODE_OTHER_DENORMALS) |
           (attribute_is(source, "amdgpu-dx10-clamp", "false") ? 0 : MODE_DX10_CLAMP) |
           (ieee ? MODE_IEEE : 0);
}

Launch launch_plan(Arena *arena, const MachineFunction *function, const IrFunction *source,
                   const Target *target, int release) {
    Launch launch = {source, .mode = MODE_F32_DENORMALS | MODE_OTHER_DENORMALS | MODE_DX10_CLAMP};
    Planner planner = {arena, function, source, target, release, &launch};
    if (!source) {
        for (unsigned reg = 0; reg < BARE_INPUTS; reg++)
            preset(&planner, reg, reg);
        preset_pair(&planner, REG_RETURN_ADDRESS, RETURN_ADDRESS);
        return launch;
    }
    launch.mode = float_mode(&planner);
    preset(&planner, REG_GROUP_X, 0);
    preset(&planner, REG_GROUP_YZ, 0);
    if (source->stage == STAGE_KERNEL)
        plan_kernel(&planner);
    else if (source->stage == STAGE_CALLABLE)
        plan_callable(&planner);
    else
        plan_shader(&planner);
    if (target->chip->generation >= GFX12)
        launch.mode &= ~(uint32_t)(MODE_IEEE | MODE_DX10_CLAMP);
    return launch;
}
