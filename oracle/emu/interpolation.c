// Decodes and runs interpolation. Up to gfx10 an instruction names an attribute, which M0 helps to find.
// Later chips load P0, P10 and P20 into the first three lanes of each quad, and read them from there.
#include "oracle/emu/image.h"
#include "oracle/emu/machine.h"

#include <fenv.h>

enum {
    FIRST_STEP = 1 << 0,  // P0 + i * P10
    SECOND_STEP = 1 << 1, // plus j * P20
    ONE_PARAMETER = 1 << 2,
    ALL_PARAMETERS = 1 << 3,
    OF_HALVES = 1 << 4,
    TRUNCATES = 1 << 5,
    CLEARS_HIGH_HALF = 1 << 6, // as all do on gfx8
};

static const uint8_t kinds[OPC_COUNT] = {
#define OPCODE_FILE "core/isa/opcodes/interpolation.def"
#define OP(id, spellings, result, a, b, c, properties, kind) [OPC_##id] = kind,
#include "core/isa/opcodes/all.def"
};

// The sources of its Operation. A constant one stands for a parameter, and `control` says of which channel.
enum { SLOPE, WEIGHT, BASE };

static Source register_operand(Decoding *decoding, unsigned index, bool is_half, bool high) {
    Source source = decode_source(decoding, operand_at(decoding, index), is_half ? AS_F16 : AS_F32);
    if (source.kind == READ_CONSTANT && index != 1)
        refuse(decoding, "a constant in place of a register");
    if (is_half && high)
        source.shift = source.width = 16;
    return source;
}

static void decode_from_attribute(Decoding *decoding, Operation *operation, unsigned kind) {
    bool halves = kind & OF_HALVES, high = halves && take_modifier(decoding, MOD_HIGH, 0);
    operation->control = (uint32_t)operand_at(decoding, kind & ALL_PARAMETERS ? 1 : 2)->value;
    Source parameter = {.type = halves ? AS_F16 : AS_F32, .shift = high ? 16 : 0};
    operation->sources[SLOPE] = operation->sources[BASE] = parameter;
    operation->sources[BASE].value = PARAMETER_P0;
    operation->sources[SLOPE].value = kind & ONE_PARAMETER ? operand_at(decoding, 1)->value
                                      : kind & FIRST_STEP  ? PARAMETER_P10
                                                           : PARAMETER_P20;
    if (!(kind & (FIRST_STEP | SECOND_STEP)))
        return;
    operation->sources[WEIGHT] = register_operand(decoding, 1, false, false);
    if (decoding->inst->operand_count > 3)
        operation->sources[BASE] = register_operand(decoding, 3, halves && kind & FIRST_STEP, high);
    else if (kind & SECOND_STEP)
        operation->sources[BASE] = register_operand(decoding, 0, false, false);
}

void decode_interpolation(Decoding *decoding, EmuStep *step) {
    Operation *operation = step->operations = ARENA_NEW(decoding->arena, Operation);
    unsigned kind = kinds[step->inst->is.opcode], op_sel = take_modifier(decoding, MOD_OP_SEL, 0);
    bool halves = kind & OF_HALVES;
    if (decoding->generation < GFX11 || kind & ALL_PARAMETERS) {
        decode_from_attribute(decoding, operation, kind);
    } else {
        operation->sources[SLOPE] = register_operand(decoding, 1, halves, op_sel & 1);
        operation->sources[WEIGHT] = register_operand(decoding, 2, false, false);
        operation->sources[BASE] = register_operand(decoding, 3, halves && kind & FIRST_STEP, op_sel & 4);
    }
    const Operand *result = operand_at(decoding, 0);
    Destination *destination = &operation->destination;
    *destination = (Destination){halves && kind & SECOND_STEP ? AS_F16 : AS_F32,
                                 .reg = decode_register(decoding, result, 1)};
    if (destination->type == AS_F16 && decoding->generation >= GFX9 && !(kind & CLEARS_HIGH_HALF))
        *destination = (Destination){AS_F16, op_sel & 8 || result->flags & OPERAND_HIGH_HALF ? 16 : 0, 16,
                                     REST_KEPT, .reg = destination->reg};
    if (destination->reg < REG_VGPR)
        refuse(decoding, "a destination in the wrong file");
    operation->has_floats = true;
    operation->clamp = take_modifier(decoding, MOD_CLAMP, 0);
    take_modifier(decoding, MOD_WAIT_EXP, 0);
    take_modifier(decoding, MOD_WAIT_VDST, 0);
    take_modifier(decoding, MOD_WAIT_VM_VSRC, 0);
    step->uses_exec = true;
    step->run = kind & (FIRST_STEP | SECOND_STEP) ? run_interpolation : run_parameter_load;
}

static uint32_t parameter_in(const Machine *machine, const Operation *operation, Parameter parameter,
                             unsigned lane) {
    return attribute_word(machine->global->seed, machine->scalars[REG_M0], operation->control, parameter,
                          lane);
}

void run_parameter_load(Machine *machine, const EmuStep *step) {
    static const Parameter in_quad[] = {PARAMETER_P0, PARAMETER_P10, PARAMETER_P20};
    const Operation *operation = step->operations;
    bool all = kinds[step->inst->is.opcode] & ALL_PARAMETERS;
    uint32_t *words = vector_at(machine, operation->destination.reg);
    EACH_LANE (lane, all ? whole_quads(read_exec(machine)) : read_exec(machine))
        words[lane] = !all ? parameter_in(machine, operation, operation->sources[SLOPE].value & 3, lane)
                      : lane % 4 < 3 ? parameter_in(machine, operation, in_quad[lane % 4], lane)
                                     : 0;
}

// `place` is that of the lane in each quad which holds it, or -1 if each has its own.
static void fetch_term(const Machine *machine, const Operation *operation, unsigned index, int place,
                       float *terms) {
    const Source *source = &operation->sources[index];
    bool is_parameter =
        source->kind == READ_CONSTANT && index != WEIGHT && machine->emulator->chip->generation < GFX11;
    uint32_t words[MAX_LANES];
    fetch_word(machine, operation, index, NULL, words);
    EACH_LANE (lane, read_exec(machine)) {
        uint32_t word = is_parameter ? parameter_in(machine, operation, source->value, lane) >> source->shift
                                     : words[place < 0 ? lane : lane - lane % 4 + place];
        terms[lane] = source->type == AS_F16 ? (float)half_of(word & 0xffff) : float_of(word);
    }
}

void run_interpolation(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    unsigned kind = kinds[step->inst->is.opcode];
    bool in_registers = machine->emulator->chip->generation >= GFX11,
         to_half = operation->destination.type == AS_F16;
    float slopes[MAX_LANES], weights[MAX_LANES], bases[MAX_LANES];
    fetch_term(machine, operation, SLOPE, !in_registers ? -1 : kind & FIRST_STEP ? 1 : 2, slopes);
    fetch_term(machine, operation, WEIGHT, -1, weights);
    fetch_term(machine, operation, BASE, in_registers && kind & FIRST_STEP ? 0 : -1, bases);
    Rounding rounding = {kind & TRUNCATES ? TOWARD_ZERO : (machine->mode & MODE_OTHER_ROUNDING) >> 2};
    uint32_t words[MAX_LANES] = {0};
    if (kind & TRUNCATES && !to_half)
        fesetround(FE_TOWARDZERO);
    EACH_LANE (lane, read_exec(machine)) {
        float value = fmaf(slopes[lane], weights[lane], bases[lane]);
        if (operation->clamp)
            value = value > 1 ? 1 : value > 0 ? value : 0;
        words[lane] = to_half ? rounded_half_bits(value, rounding) : bits_of_float(value);
    }
    fesetround(FE_TONEAREST);
    store_vector_word(machine, &operation->destination, words, read_exec(machine));
}
