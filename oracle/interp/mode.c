// The MODE register: what reads and writes it, and what it does to constrained operations.
#include "core/case/caller_mode.h"
#include "core/ir/denormals.h"
#include "oracle/interp/operation.h"

#include <string.h>

enum {
    HW_REG_MODE = 1,
    ROUNDING_BITS = 0xf,   // two for floats, then two for halves and doubles
    DENORMAL_BITS = 0xf0,  // likewise; both are set where denormals are kept
    FPMODE_BITS = 0x7f3ff, // with the clamp, IEEE and exception bits
    IEEE_AND_CLAMP_BITS = 0x300,
    FP16_OVERFLOW_BIT = 1 << 23,
    FPENV_BITS = (1 << 23) - 1,
    FIRST_MIXED_ROUNDING = 8, // of the values of llvm.get.rounding
};

typedef struct {
    uint32_t bits; // in place
    unsigned shift;
} Field;

static Field hardware_field(uint64_t encoded) {
    unsigned shift = encoded >> 6 & 31, width = (encoded >> 11 & 31) + 1;
    return (Field){(encoded & 63) == HW_REG_MODE ? (uint32_t)(wave_mask(width) << shift) : 0, shift};
}

// The denormal bits that a function is known to start with, which are all set.
static uint32_t kept_denormals(const Routine *routine) {
    return (routine->flushes_f32 ? 0 : 0x30) | (routine->flushes_f16_f64 ? 0 : 0xc0);
}

// Whether it writes to each bit what the function is known to have there already.
static bool restates_mode(const Chip *chip, const Routine *routine, const IrValue *inst) {
    if (inst->op != IR_S_SETREG || inst->operands.items[1]->op != IR_CONST)
        return false;
    Field field = hardware_field((uint64_t)inst->operands.items[0]->bits);
    uint32_t kept = kept_denormals(routine), written = (uint32_t)inst->operands.items[1]->bits << field.shift;
    uint32_t unknown = (DENORMAL_BITS & ~kept) | (chip_has_ieee_mode(chip) ? IEEE_AND_CLAMP_BITS : 0);
    return !(field.bits & (unknown | (written ^ kept)));
}

bool writes_mode(const Chip *chip, const Routine *routine, const IrValue *inst) {
    return ir_op_in(inst->op, IR_FAMILY_SET_MODE) && !restates_mode(chip, routine, inst);
}

static bool ends_rounding_to_nearest(const IrBlock *block) {
    enum { TO_NEAREST = 1 };
    const IrValue *rounding = NULL;
    IR_EACH_INST (inst, block)
        rounding = inst->op == IR_SET_ROUNDING ? inst->operands.items[0] : rounding;
    return rounding && rounding->op == IR_CONST && rounding->bits == TO_NEAREST;
}

// No other function's arithmetic can come to stand between its changes, and it returns in the default mode.
bool keeps_mode_to_itself(const IrFunction *function) {
    VEC_EACH (block, &function->blocks) {
        IR_EACH_INST (inst, *block)
            if (inst->op == IR_CALL ||
                (ir_op_in(inst->op, IR_FAMILY_SET_MODE) && inst->op != IR_SET_ROUNDING) ||
                (inst->op == IR_RET && !ends_rounding_to_nearest(*block)))
                return false;
    }
    return ir_attribute(function, "noinline") != NULL;
}

bool mode_may_change(const Wave *wave) {
    return wave->interpreter->writes_mode || wave->routine->writes_mode;
}

void inherit_mode(Wave *wave) {
    if (inherits_rounding(wave->interpreter->entry->function))
        wave->out->mode = (ModeState){caller_mode(wave->input) & ROUNDING_BITS, ROUNDING_BITS, 0};
}

// Its bits are 0 for another register.
static Field field_of(const Wave *wave, const Step *step) {
    IrOp op = step->inst->op;
    if (op == IR_GET_ROUNDING || op == IR_SET_ROUNDING)
        return (Field){ROUNDING_BITS};
    if (op == IR_GET_FPENV || op == IR_SET_FPENV)
        return (Field){FPENV_BITS};
    if (op == IR_GET_FPMODE)
        return (Field){FPMODE_BITS |
                       (wave->interpreter->target.chip->generation >= GFX9 ? FP16_OVERFLOW_BIT : 0)};
    return hardware_field(immediate(step, 0));
}

// As FLT_ROUNDS has them, and by the table in AMDGPUUsage where floats and doubles differ.
static unsigned rounding_number(uint32_t mode) {
    unsigned floats = mode & 3, others = mode >> 2 & 3;
    return floats == others ? (floats + 1) % 4
                            : FIRST_MIXED_ROUNDING + 3 * floats + others - (others > floats);
}

// A function starts by rounding to nearest, unless it inherits a mode. We know its other bits only where it
// keeps denormals.
static ModeState known_mode(const Wave *wave) {
    uint32_t kept = kept_denormals(wave->interpreter->entry);
    ModeState mode = wave->out->mode;
    mode.value = (mode.value & mode.written) | (kept & ~mode.written);
    mode.open |= ~(ROUNDING_BITS | kept | mode.written);
    return mode;
}

static bool is_mode(Wave *wave, const Step *step, Field field) {
    if (!field.bits)
        wave_unsupported(wave, step, "a hardware register other than MODE");
    return field.bits;
}

void step_get_mode(Wave *wave, Step *step) {
    Field field = field_of(wave, step);
    if (!is_mode(wave, step, field))
        return;
    ModeState mode = known_mode(wave);
    uint32_t bits = (mode.value & field.bits) >> field.shift;
    step->mode_seen = wave->out->mode;
    leaf_fill(step->result.leaves,
              (mode.open & field.bits) || step->inst->op == IR_GET_FPENV
                  ? scalar_open("bits of the mode that the caller or the launch chooses")
                  : scalar_exact(step->inst->op == IR_GET_ROUNDING ? rounding_number(bits) : bits));
}

// The step that read what this one writes back, or NULL.
static const Step *saving_step(const Wave *wave, const Step *step, Field field) {
    const IrValue *operand = step->inst->operands.items[step->inst->operands.count - 1];
    const Step *source = ir_op_in(operand->op, IR_FAMILY_GET_MODE) ? wave->routine->steps[operand->id] : NULL;
    bool alike = source && field_of(wave, source).bits == field.bits &&
                 (operand->op == IR_GET_ROUNDING) == (step->inst->op == IR_SET_ROUNDING);
    return alike ? source : NULL;
}

static ModeState mode_to_write(const Wave *wave, const Step *step, Field field) {
    const Step *saver = saving_step(wave, step, field);
    if (saver)
        return saver->mode_seen;
    Scalar value = leaf_uniform(step->operands[step->inst->operands.count - 1].leaves, wave->active, NULL);
    if (value.certainty == VALUE_EXACT && step->inst->op != IR_SET_ROUNDING)
        return (ModeState){(uint32_t)(value.bits << field.shift), UINT32_MAX, 0};
    for (uint32_t bits = 0; value.certainty == VALUE_EXACT && bits <= ROUNDING_BITS; bits++)
        if (rounding_number(bits) == value.bits)
            return (ModeState){bits, UINT32_MAX, 0};
    return (ModeState){0, UINT32_MAX, UINT32_MAX};
}

// The wave has one mode, and the two sides of a branch may run in either order.
void step_set_mode(Wave *wave, Step *step) {
    Field field = field_of(wave, step);
    if (!is_mode(wave, step, field))
        return;
    if (!wave->clear || wave->active != wave->live)
        wave_undefined(wave, step, "a change of the mode in divergent code");
    ModeState *mode = &wave->out->mode, next = mode_to_write(wave, step, field);
    mode->value ^= (mode->value ^ next.value) & field.bits;
    mode->written ^= (mode->written ^ next.written) & field.bits;
    mode->open ^= (mode->open ^ next.open) & field.bits;
}

static Direction direction_of(IrRounding rounding) {
    static const Direction directions[] = {[IR_ROUND_NEAREST] = ROUND_NEAREST,
                                           [IR_ROUND_UP] = ROUND_UP,
                                           [IR_ROUND_DOWN] = ROUND_DOWN,
                                           [IR_ROUND_TOWARD_ZERO] = ROUND_TOWARD_ZERO};
    return directions[rounding];
}

// Which half of each field governs a bfloat, or a conversion, is the machine's business.
static bool governs(const Operation *operation, bool floats) {
    const FloatFormat *formats[] = {operation->format, operation->result_format};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i] && (floats ? formats[i]->exponent_bits == 8 : formats[i]->width != 32))
            return true;
    return false;
}

const char *apply_mode(const Wave *wave, const Step *step, Operation *operation) {
    const IrValue *inst = step->inst;
    if (!inst->exceptions) {
        operation->direction = inst->rounding ? direction_of(inst->rounding) : operation->direction;
        return mode_may_change(wave) ? "arithmetic that is not constrained, in code that changes the mode"
                                     : NULL;
    }
    ModeState mode = wave->out->mode;
    uint32_t value = mode.value & mode.written;
    unsigned halves = (governs(operation, true) ? 3 : 0) | (governs(operation, false) ? 12 : 0);
    if ((mode.open & halves) || (mode.written & ~(uint32_t)(ROUNDING_BITS | DENORMAL_BITS)) ||
        (halves == ROUNDING_BITS && (value & 3) != (value >> 2 & 3)))
        return "a mode whose effect is not known";
    operation->direction = (Direction)(value >> (halves & 3 ? 0 : 2) & 3);
    if (inst->rounding > IR_ROUND_DYNAMIC && direction_of(inst->rounding) != operation->direction)
        return "a constrained operation that assumes another rounding mode";
    if (mode.written & (mode.open | ~value) & halves << 4) {
        operation->flushes_operands = operation->format != NULL;
        operation->flushes_result = operation->result_format != NULL;
    }
    return NULL;
}

static bool mode_has(const char *mode, const char *word) {
    return mode && strstr(mode, word);
}

static const char *f32_mode_of(const IrFunction *function) {
    const char *own = ir_attribute(function, F32_DENORMALS_KEY);
    return own ? own : ir_attribute(function, DENORMALS_KEY);
}

static bool states_flush(const char *mode) {
    return !mode_has(mode, "dynamic") && (mode_has(mode, "preserve-sign") || mode_has(mode, "positive-zero"));
}

// Where floats are flushed, an exact division keeps denormals for a moment, and then sets the mode that its
// function states. Bfloats are divided as floats.
static bool sets_stated_mode(const IrFunction *function) {
    if (function->f32_denormals ? function->f32_denormals == DENORMALS_KEPT
                                : !states_flush(f32_mode_of(function)))
        return false;
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if ((inst->op == IR_FDIV || inst->op == IR_FREM) && !(inst->flags & IR_AFN) &&
                (inst->type.bits == 32 || ir_format(inst->type) == FP_FORMAT(BFLOAT)))
                return true;
    return false;
}

static bool may_keep_denormals(const Routine *routine) {
    return routine->function->f32_denormals != DENORMALS_FLUSHED &&
           (!routine->flushes_f32 || mode_has(f32_mode_of(routine->function), "dynamic"));
}

// From gfx10 on, one instruction sets the modes of all widths.
static bool differs_in_other_widths(const Interpreter *interpreter, const IrFunction *callee) {
    const char *mode = ir_attribute(interpreter->entry->function, DENORMALS_KEY);
    return interpreter->target.chip->generation >= GFX10_1 &&
           (mode_has(mode, "dynamic") ||
            states_flush(mode) != states_flush(ir_attribute(callee, DENORMALS_KEY)));
}

bool call_spoils_mode(const Wave *wave, const IrFunction *callee) {
    const Interpreter *interpreter = wave->interpreter;
    return (may_keep_denormals(interpreter->entry) || differs_in_other_widths(interpreter, callee)) &&
           sets_stated_mode(callee);
}
