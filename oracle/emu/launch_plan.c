// Works out the entry state of shaders and callable functions from their IR, as LLVM's calling conventions
// do.
#include "core/case/abi.h"
#include "core/ir/edit.h"
#include "oracle/emu/machine.h"
#include "oracle/emu/mode.h"

#include <stdlib.h>

enum { PS_INPUTS = 16, ALL_PS_INPUTS = 0xffff, ARGUMENT_VGPRS = 32, FIRST_GRAPHICS_SGPR = 4 };

bool follows(const Planner *planner, Convention convention) {
    static const char *const subjects[CONVENTION_COUNT] = {
        [HALF_IS_BITS] = "passing a half",
        [SHORT_VECTORS_ARE_PACKED] = "passing a vector of 16-bit elements",
        [BFLOAT_IS_BITS] = "passing a bfloat",
        [BFLOAT_VECTORS_ARE_PACKED] = "passing a vector of bfloats",
        [BYTE_VECTORS_ARE_SPREAD] = "passing a vector of bytes",
        [BOOLEAN_TAKES_VGPR] = "passing an i1",
        [BIT_VECTORS_ARE_SPREAD] = "passing a vector of i1",
        [ODD_VECTORS_ARE_UNPADDED] = "passing a vector whose length is no power of two",
        [ODD_ELEMENTS_ARE_SPREAD] = "passing a vector of integers of an unusual width",
        [SHORT_RESULTS_ARE_PACKED] = "returning a vector of 16-bit elements",
        [SHORT_INTEGERS_ARE_PACKED] = "returning a vector of i16",
        [NARROW_RESULTS_TAKE_SGPRS] = "returning an integer of fewer than 16 bits",
        [DOUBLE_RESULTS_TAKE_VGPRS] = "returning a double from a shader",
        [SCALAR_POINTERS_ARE_DENSE] = "passing a pointer in SGPRs",
        [LANE_ID_IS_LAST] = "passing the work-item id",
        [STACK_IS_ABSOLUTE] = "passing the stack pointer",
        [COMPUTE_IS_NOT_IEEE] = "setting a compute shader's float mode",
        [FLUSHING_IS_HEEDED] = "asking for flushed denormals",
        [KERNEL_ARGUMENTS_LEAD] = "laying out a kernel's arguments",
        [MESA_SCRATCH_IS_IMPLICIT] = "passing a Mesa shader's scalar arguments",
    };
    ConventionWay way =
        convention_way(&planner->compiler->conventions, convention, planner->target, planner->source);
    if (way == WAY_UNKNOWN)
        planner->launch->problem =
            arena_printf(planner->arena, "the compiler's way of %s is not known", subjects[convention]);
    return way != WAY_OLDER;
}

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
    bool as_float = type.format == FMT_HALF && !follows(planner, HALF_IS_BITS);
    for (unsigned done = 0; done < type.bits; done += 32)
        VEC_PUSH(planner->arena, slots, (Slot){(*next)++, 0, LESSER(type.bits - done, 32), as_float});
}

// For these types only one way is known, so all that matters is that the compiler follows it.
static void confirm_usual_place(const Planner *planner, IrType type, Placement placement, bool is_result) {
    if (type.format == FMT_BFLOAT && follows(planner, BFLOAT_IS_BITS) && type.length)
        follows(planner, BFLOAT_VECTORS_ARE_PACKED);
    if (placement == BY_TYPE && type.kind == TYPE_INT && type.bits < 16)
        follows(planner, NARROW_RESULTS_TAKE_SGPRS);
    else if (type.bits == 1 && type.length)
        follows(planner, BIT_VECTORS_ARE_SPREAD);
    else if (type.bits == 1 && !is_result)
        follows(planner, BOOLEAN_TAKES_VGPR);
    else if (type.length && (type.bits < 8 || count_ones(type.bits) > 1))
        follows(planner, ODD_ELEMENTS_ARE_SPREAD);
    else if (type.length && type.bits == 8)
        follows(planner, BYTE_VECTORS_ARE_SPREAD);
    else if (count_ones(type.length) > 1)
        follows(planner, ODD_VECTORS_ARE_UNPADDED);
}

static void place_in_sgprs(const Planner *planner, SlotList *slots, IrType type, Cursor *cursor) {
    if (type.kind == TYPE_PTR && type.bits == 64 && cursor->scalar % 2 &&
        !follows(planner, SCALAR_POINTERS_ARE_DENSE))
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
    bool is_result = slots == &planner->launch->results;
    confirm_usual_place(planner, type, placement, is_result);
    bool vector = placement == IN_VGPRS || (placement == BY_TYPE && type.kind == TYPE_FLOAT &&
                                            (type.bits <= 32 || follows(planner, DOUBLE_RESULTS_TAKE_VGPRS)));
    unsigned *next = vector ? &cursor->vector : &cursor->scalar;
    Convention packing = !is_result ? SHORT_VECTORS_ARE_PACKED
                         : vector   ? SHORT_RESULTS_ARE_PACKED
                                    : SHORT_INTEGERS_ARE_PACKED;
    bool in_pairs = type.length > 1 && type.bits == 16 && follows(planner, packing);
    for (unsigned i = 0; i < GREATER(type.length, 1); i++) {
        if (in_pairs && i % 2)
            VEC_PUSH(planner->arena, slots, (Slot){slots->items[slots->count - 1].reg, 16, 16});
        else if (placement == IN_SGPRS)
            place_in_sgprs(planner, slots, type, cursor);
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

static bool has_scalar_argument(const IrFunction *function) {
    VEC_EACH (argument, &function->args)
        if ((*argument)->flags & IR_INREG)
            return true;
    return false;
}

static bool asks_for_driver_table(const IrFunction *function) {
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if (inst->op == IR_IMPLICIT_BUFFER_PTR)
                return true;
    return false;
}

// Says where the code finds its scratch, and returns how many SGPRs that takes ahead of the arguments.
static unsigned plan_scratch_base(Planner *planner) {
    const Target *target = planner->target;
    Launch *launch = planner->launch;
    bool compute = planner->source->stage == STAGE_CS;
    if (target->triple == TRIPLE_PAL) {
        launch->has_table = true;
        launch->table_reg = abi_table_sgpr(target, planner->source->stage);
        launch->table_offset = compute ? 16 : 0;
        return 0;
    }
    if (chip_has_architected_scratch(target->chip)) {
        bool matters = has_scalar_argument(planner->source) || asks_for_driver_table(planner->source);
        if (target->triple != TRIPLE_MESA || !matters || follows(planner, MESA_SCRATCH_IS_IMPLICIT))
            return 0;
        preset_pair(planner, 0, DRIVER_TABLE);
        return 2;
    }
    if (target->triple == TRIPLE_MESA) {
        launch->has_table = !compute;
        preset_pair(planner, 0,
                    compute ? join_words((uint32_t)SCRATCH_BASE, SCRATCH_DESCRIPTOR_WORD_1) : DRIVER_TABLE);
    }
    bool sets_flat_scratch =
        target->mattr && strstr(target->mattr, "+enable-flat-scratch") && target->chip->generation >= GFX9;
    return 2 * (target->triple == TRIPLE_MESA) + 2 * sets_flat_scratch;
}

static void plan_shader(Planner *planner) {
    Launch *launch = planner->launch;
    IrStage stage = planner->source->stage;
    launch->has_rings = abi_has_rings(planner->target, planner->source);
    Cursor cursor = {plan_scratch_base(planner), REG_VGPR};
    place_arguments(planner, stage == STAGE_PS ? pixel_inputs(planner, &cursor) : ALL_PS_INPUTS, &cursor);
    unsigned first_free = cursor.gap ? cursor.gap : LESSER(cursor.scalar, REG_VCC);
    launch->stack.offset_reg = abi_wave_offset_sgpr(planner->target, stage);
    preset(planner, launch->stack.offset_reg ? launch->stack.offset_reg : first_free, 0);
    Cursor results = {0, REG_VGPR};
    place(planner, &launch->results, planner->source->return_type, BY_TYPE, &results);
    if (GREATER(cursor.scalar, results.scalar) > REG_VCC ||
        GREATER(cursor.vector, results.vector) > REG_VGPR + 256)
        launch->problem = "the emulator lacks shaders with more arguments or results than registers";
}

static void plan_callable(Planner *planner) {
    Launch *launch = planner->launch;
    bool graphics = planner->source->for_graphics;
    Cursor cursor = {FIRST_GRAPHICS_SGPR, REG_VGPR}, results = cursor;
    place_arguments(planner, ALL_PS_INPUTS, &cursor);
    place(planner, &launch->results, planner->source->return_type, IN_VGPRS, &results);
    if (cursor.scalar > (graphics ? REG_RETURN_ADDRESS : FIRST_GRAPHICS_SGPR))
        launch->problem =
            "the emulator lacks callable entries with inreg arguments, but for 26 words in amdgpu_gfx";
    if (cursor.vector > REG_VGPR + 256 || results.vector > REG_VGPR + ARGUMENT_VGPRS)
        launch->problem =
            "the emulator lacks callable entries with over 256 words of arguments or 32 of results";
    if (cursor.vector >= REG_VGPR + ARGUMENT_VGPRS) {
        launch->first_stacked = REG_VGPR + ARGUMENT_VGPRS - !graphics; // the work-item id takes the last
        if (!follows(planner, LANE_ID_IS_LAST) || !follows(planner, STACK_IS_ABSOLUTE))
            launch->problem = "the emulator lacks this release's arguments on the stack";
    }
    preset_scratch_descriptor(planner, 0);
    preset_pair(planner, REG_RETURN_ADDRESS, RETURN_ADDRESS);
    if (!follows(planner, STACK_IS_ABSOLUTE)) { // the wave's offset in scratch, and the frame's
        preset_pair(planner, 4, 0);
        preset(planner, 33, 0);
    }
    launch->lane_id_reg = follows(planner, LANE_ID_IS_LAST) ? REG_VGPR + ARGUMENT_VGPRS - 1 : cursor.vector;
    launch->has_lane_id = !launch->problem && !(graphics && launch->first_stacked);
}

// Its stack starts at 0, whether the compiler takes that for granted or reads the stack pointer.
static void plan_chain_function(Planner *planner) {
    Cursor cursor = {0, REG_CHAIN_ARGUMENTS};
    preset_scratch_descriptor(planner, REG_CHAIN_SCRATCH);
    preset(planner, REG_STACK_POINTER, 0);
    place_arguments(planner, ALL_PS_INPUTS, &cursor);
    if (cursor.scalar > REG_STACK_POINTER || cursor.vector > REG_VGPR + 256)
        planner->launch->problem =
            "the emulator lacks chain functions with over 32 words in SGPRs, or 248 in VGPRs";
    if (planner->source->stage == STAGE_CHAIN_PRESERVE)
        planner->launch->saved.first_preserved = cursor.vector;
}

static void plan_chain_call(Planner *planner, const IrValue *call) {
    ChainPlan chain = {call};
    Cursor cursor = {0, REG_CHAIN_ARGUMENTS};
    place(planner, &chain.arguments, call->operands.items[2]->type, IN_SGPRS, &cursor);
    place(planner, &chain.arguments, call->operands.items[3]->type, IN_VGPRS, &cursor);
    if (cursor.scalar > REG_STACK_POINTER || cursor.vector > REG_VGPR + 256 ||
        call->operands.items[1]->type.length)
        planner->launch->problem = "the emulator lacks this form of llvm.amdgcn.cs.chain";
    VEC_PUSH(planner->arena, &planner->launch->chains, chain);
}

Launch launch_plan(Arena *arena, const MachineFunction *function, const Usage *usage,
                   const IrFunction *source, const Target *target, const Capabilities *compiler) {
    Launch launch = {source, .target = *target,
                     .mode = MODE_F32_DENORMALS | MODE_OTHER_DENORMALS | MODE_DX10_CLAMP};
    launch.target.wave_size = function->wave_size;
    Planner planner = {arena, function, source, target, compiler, usage, &launch};
    if (!source) {
        for (unsigned reg = 0; reg < BARE_INPUTS; reg++)
            preset(&planner, reg, reg);
        preset_pair(&planner, REG_RETURN_ADDRESS, RETURN_ADDRESS);
        return launch;
    }
    mode_plan(&planner);
    preset(&planner, REG_GROUP_X, 0);
    preset(&planner, REG_GROUP_YZ, 0);
    if (function->entry.stated)
        plan_block(&planner);
    else if (source->stage == STAGE_KERNEL)
        plan_kernel(&planner);
    else if (source->stage == STAGE_CALLABLE)
        plan_callable(&planner);
    else if (ir_is_chain_function(source))
        plan_chain_function(&planner);
    else
        plan_shader(&planner);
    VEC_EACH (block, &source->blocks)
        IR_EACH_INST (inst, *block)
            if (inst->op == IR_CS_CHAIN)
                plan_chain_call(&planner, inst);
    plan_stack(&planner);
    if (!chip_has_ieee_mode(target->chip))
        launch.mode &= ~(uint32_t)(MODE_IEEE | MODE_DX10_CLAMP);
    return launch;
}
