// Interpolation of a pixel's attributes: P0 + i * P10 + j * P20, in two steps that each round once.
#include "core/case/textures.h"
#include "core/ir/signature.h"
#include "oracle/interp/operation.h"

typedef struct {
    bool second;       // it adds j * P20 to the result of the first step
    bool in_registers; // its operands hold the parameters, in the first three lanes of each quad
    bool of_halves, truncates;
} Form;

static const Form forms[IR_OP_COUNT] = {
    [IR_INTERP_P1] = {false},
    [IR_INTERP_P2] = {true},
    [IR_INTERP_P1_F16] = {false, false, true},
    [IR_INTERP_P2_F16] = {true, false, true, true}, // the compiler sets the rounding mode for it
    [IR_INTERP_P10] = {false, true},
    [IR_INTERP_P20] = {true, true},
    [IR_INTERP_P10_F16] = {false, true, true},
    [IR_INTERP_P20_F16] = {true, true, true},
    [IR_INTERP_P10_RTZ_F16] = {false, true, true, true},
    [IR_INTERP_P20_RTZ_F16] = {true, true, true, true},
};

// The channel and the attribute are the operands from `first` on, and M0 is the last.
static Scalar parameter_of(Wave *wave, const Step *step, unsigned first, Parameter parameter, unsigned lane) {
    const Leaf *leaf = step->operands[step->inst->operands.count - 1].leaves;
    Scalar m0 = wave_uniform(wave, step, leaf, wave->active, "interpolation with a divergent M0");
    unsigned channel = (unsigned)(4 * immediate(step, first + 1) + immediate(step, first));
    if (!ir_constants_have_meaning(step->inst))
        return scalar_poison("a constant operand that has no meaning");
    return m0.certainty ? m0
                        : scalar_exact(attribute_word(wave->global->seed, (uint32_t)m0.bits, channel,
                                                      parameter, lane));
}

// lds.param.load fills whole quads, whichever of their lanes are on.
void step_parameter(Wave *wave, Step *step) {
    static const Parameter in_quad[] = {PARAMETER_P0, PARAMETER_P10, PARAMETER_P20};
    EACH_LANE (lane, whole_quads(wave->computing))
        leaf_set(step->result.leaves, lane,
                 step->inst->op == IR_INTERP_MOV ? parameter_of(wave, step, 1, immediate(step, 0) & 3, lane)
                 : lane % 4 < 3                  ? parameter_of(wave, step, 0, in_quad[lane % 4], lane)
                                                 : scalar_open("the fourth lane of lds.param.load"));
}

static Scalar from_quad(const Wave *wave, const Step *step, unsigned operand, unsigned lane) {
    const IrValue *source = step->inst->operands.items[operand];
    bool fills_quads = source->op == IR_LDS_PARAM_LOAD && !wave->routine->steps[source->id]->outlives_loop;
    return fills_quads || (wave->clear && has_lane(lanes_with_value(wave, step, operand), lane))
               ? leaf_get(step->operands[operand].leaves, lane)
               : scalar_poison("an inactive lane's value");
}

static Scalar half_in(Scalar word, bool high) {
    if (word.certainty)
        return scalar_open(word.why);
    uint64_t half = (uint16_t)(word.bits >> (high ? 16 : 0));
    return fp_is_denormal(half, FP_FORMAT(HALF))
               ? scalar_open(may_be_flushed)
               : scalar_exact(fp_from_double(fp_to_double(half, FP_FORMAT(HALF)), FP_FORMAT(FLOAT)));
}

// The slope, the weight and what their product is added to, as floats.
static void find_terms(Wave *wave, const Step *step, unsigned lane, Scalar terms[MAX_OPERANDS]) {
    const Form *form = &forms[step->inst->op];
    unsigned quad = lane - lane % 4, first = 1 + form->second;
    if (form->in_registers) {
        terms[0] = from_quad(wave, step, 0, quad + 1 + form->second);
        terms[1] = leaf_get(step->operands[1].leaves, lane);
        terms[2] = form->second ? leaf_get(step->operands[2].leaves, lane) : from_quad(wave, step, 2, quad);
    } else {
        terms[0] = parameter_of(wave, step, first, form->second ? PARAMETER_P20 : PARAMETER_P10, lane);
        terms[1] = leaf_get(step->operands[form->second].leaves, lane);
        terms[2] = form->second ? leaf_get(step->operands[0].leaves, lane)
                                : parameter_of(wave, step, first, PARAMETER_P0, lane);
    }
    for (unsigned i = 0; form->of_halves && i < (form->second ? 1 : MAX_OPERANDS); i += 2)
        terms[i] = half_in(terms[i], immediate(step, form->in_registers ? 3 : first + 2));
}

void step_interpolate(Wave *wave, Step *step) {
    const Form *form = &forms[step->inst->op];
    Leaf *result = step->result.leaves;
    const FloatFormat *single = FP_FORMAT(FLOAT);
    bool flushes = wave->routine->flushes_f32, narrows = result->format != single;
    Operation sum = {IR_FMA,
                     .format = single,
                     .result_format = single,
                     .result_width = 32,
                     .float_operands = 3,
                     .flushes_operands = flushes,
                     .flushes_result = flushes,
                     .compiler = wave->interpreter->compiler};
    Operation narrowing = {IR_FPTRUNC,
                           .format = single,
                           .result_format = result->format,
                           .result_width = 16,
                           .float_operands = 1,
                           .flushes_result = wave->routine->flushes_f16_f64,
                           .compiler = sum.compiler};
    if (form->truncates)
        (narrows ? &narrowing : &sum)->direction = ROUND_TOWARD_ZERO;
    EACH_LANE (lane, wave->computing) {
        Scalar terms[MAX_OPERANDS];
        find_terms(wave, step, lane, terms);
        terms[0] = float_evaluate(&sum, terms);
        leaf_set(result, lane, narrows ? float_evaluate(&narrowing, terms) : terms[0]);
    }
    apply_fast_math(result, step->fast_math, wave->computing);
    if (mode_may_change(wave))
        leaf_fill(result, scalar_poison("arithmetic that is not constrained, in code that changes the mode"));
}
