// Runs ALU instructions. Sources are prepared as arrays of lanes, the meaning from the instruction table
// computes all lanes whether they are on or not, and the result is merged into the lanes that are.
#include "oracle/emu/machine.h"

#include <fenv.h>

enum { ALLOW_IN_SOURCES = 1, ALLOW_IN_RESULTS = 2 };

// The low and the high word of one operand in each lane.
typedef struct {
    uint32_t low[MAX_LANES], high[MAX_LANES];
} Words;

typedef struct {
    Words words;
    uint32_t flags[MAX_LANES];
} Result;

static bool flushes(const Machine *machine, const Operation *operation, OperandType type, unsigned where) {
    if (!operation->has_floats || (type != AS_F16 && type != AS_F32 && type != AS_F64))
        return false;
    if (operation->ignores_denormal_mode)
        return false;
    if (operation->properties & FLUSHES && (type == operation->sources[0].type || where == ALLOW_IN_RESULTS))
        return true;
    if ((operation->properties & IS_MIN_MAX && machine->emulator->chip->generation < GFX9) ||
        (operation->properties & KEEPS_DENORMALS && where == ALLOW_IN_SOURCES))
        return false;
    return !(machine->mode >> (type == AS_F32 ? 4 : 6) & where);
}

static bool flushes_source(const Machine *machine, const Operation *operation, const Source *source) {
    return flushes(machine, operation, source->widens == AS_F16 ? AS_F16 : source->type, ALLOW_IN_SOURCES);
}

static void flush_denormals(Words *words, size_t count, OperandType type) {
    uint32_t sign = type == AS_F16 ? 0x8000 : 0x80000000;
    uint32_t exponent = type == AS_F16 ? 0x7c00 : type == AS_F32 ? 0x7f800000 : 0x7ff00000;
    uint32_t *top = type == AS_F64 ? words->high : words->low;
    for (size_t lane = 0; type == AS_F64 && lane < count; lane++)
        words->low[lane] &= top[lane] & exponent ? UINT32_MAX : 0;
    for (size_t lane = 0; lane < count; lane++)
        top[lane] &= top[lane] & exponent ? UINT32_MAX : sign;
}

static bool has_modifiers(const Source *source) {
    return source->width || source->clear || source->flip || source->widens;
}

static void apply_modifiers(const Source *source, Words *words, size_t count, bool flush) {
    unsigned up = 32 - source->shift - source->width, down = 32 - source->width;
    uint32_t sign = source->width && source->sign_extends ? 1U << (source->width - 1) : 0;
    for (size_t lane = 0; down < 32 && lane < count; lane++)
        words->low[lane] = ((words->low[lane] << up >> down) ^ sign) - sign;
    uint32_t *top = source->type >= AS_U64 ? words->high : words->low;
    uint32_t clear = source->clear, flip = source->flip;
    for (size_t lane = 0; clear | flip && lane < count; lane++)
        top[lane] = (top[lane] & ~clear) ^ flip;
    for (size_t lane = 0; source->widens == AS_BF16 && lane < count; lane++)
        words->low[lane] <<= 16;
    if (flush)
        flush_denormals(words, count, source->widens == AS_F16 ? AS_F16 : source->type);
    for (size_t lane = 0; source->widens == AS_F16 && lane < count; lane++)
        words->low[lane] = bits_of_float((float)half_of(words->low[lane]));
}

static void prepare_scalar(const Machine *machine, const Operation *operation, const Source *source,
                           Words *words) {
    uint64_t value = read_scalar(machine, source);
    words->low[0] = (uint32_t)value;
    words->high[0] = (uint32_t)(value >> 32);
    if (operation->has_floats || has_modifiers(source))
        apply_modifiers(source, words, 1, flushes_source(machine, operation, source));
}

// Applies omod, clamp and the denormal mode to a float result.
static void finish_float(const Machine *machine, const Operation *operation, Words *words, size_t count,
                         Rounding rounding) {
    static const double factors[] = {1, 2, 4, 0.5};
    OperandType type = operation->destination.type;
    bool flush = flushes(machine, operation, type, ALLOW_IN_RESULTS);
    bool scales = operation->omod && flush && !(machine->mode & MODE_IEEE); // or else omod is ignored
    bool clamps = operation->clamp && operand_type_is_float(type);
    bool clamps_nan = machine->mode & MODE_DX10_CLAMP || !chip_has_ieee_mode(machine->emulator->chip);
    for (size_t lane = 0; (scales || clamps) && lane < count; lane++) {
        double value = real_of(join_words(words->low[lane], type == AS_F64 ? words->high[lane] : 0), type);
        if (scales)
            value = value == 0 ? 0 : value * factors[operation->omod & 3];
        if (clamps)
            value = isnan(value) ? (clamps_nan ? 0 : value) : value > 1 ? 1 : value > 0 ? value : 0;
        uint64_t bits = rounded_real_bits(value, type, rounding);
        words->low[lane] = (uint32_t)bits;
        words->high[lane] = (uint32_t)(bits >> 32);
    }
    if (flush)
        flush_denormals(words, count, type);
}

// The host rounds as the instruction does, for just so long.
static void compute_floats(const Machine *machine, const Operation *operation, Lanes *lanes, Words *result) {
    static const int host_modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    uint32_t field = machine->mode & operation->rounding_field;
    Rounding rounding = {(field | field >> 2) & 3, machine->mode & MODE_FP16_OVERFLOW};
    lanes->rounding = rounding;
    lanes->ieee = machine->mode & MODE_IEEE;
    lanes->chip = machine->emulator->chip;
    if (field)
        fesetround(host_modes[rounding.mode]);
    operation->meaning(lanes);
    finish_float(machine, operation, result, lanes->count, rounding);
    if (field)
        fesetround(FE_TONEAREST);
}

static void compute(Machine *machine, const Operation *operation, Lanes *lanes, Result *result) {
    lanes->result_low = result->words.low;
    lanes->result_high = result->words.high;
    lanes->flags = result->flags;
    lanes->control = operation->control;
    lanes->saturate = operation->clamp;
    if (operation->has_floats)
        compute_floats(machine, operation, lanes, &result->words);
    else
        operation->meaning(lanes);
}

// A spill switches lanes on and then restores a copy of EXEC. That does not count as setting it.
static void follow_launch_exec(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    const Source *source = &operation->sources[0];
    LaunchExec *launch = &machine->launch_exec;
    bool moves = (step->inst->is.opcode == OPC_S_MOV_B32 || step->inst->is.opcode == OPC_S_MOV_B64) &&
                 source->kind == READ_SCALAR;
    bool saves = operation->properties & SAVES_EXEC;
    if (launch->current && (saves || (moves && source->reg == REG_EXEC))) {
        *launch = (LaunchExec){.current = !saves, .has_copy = true, .copy = operation->destination.reg};
        return;
    }
    if (saves || operation->properties & UPDATES_EXEC || (operation->destination.reg & ~1) == REG_EXEC) {
        launch->current = moves && launch->has_copy && source->reg == launch->copy;
        launch->has_copy &= !launch->current; // the next spill may save another EXEC there
    }
    if (operation->destination.type != AS_NO && operation->destination.reg == launch->copy)
        launch->has_copy = false;
}

void run_scalar(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    Words sources[MAX_SOURCES];
    Result result;
    Lanes lanes;
    lanes.count = 1;
    for (unsigned i = 0; i < operation->source_count; i++) {
        prepare_scalar(machine, operation, &operation->sources[i], &sources[i]);
        lanes.low[i] = sources[i].low;
        lanes.high[i] = sources[i].high;
    }
    result.flags[0] = machine->scalars[REG_SCC];
    result.words.low[0] = result.words.high[0] = 0;
    compute(machine, operation, &lanes, &result);
    uint64_t value = join_words(result.words.low[0], result.words.high[0]);
    machine->scalars[REG_SCC] = operation->properties & TESTS_RESULT ? value != 0 : result.flags[0];
    uint64_t old_exec = read_pair(machine, REG_EXEC);
    if (operation->properties & (SAVES_EXEC | UPDATES_EXEC))
        write_scalar(machine, &(Destination){operation->destination.type, .reg = REG_EXEC}, value);
    write_scalar(machine, &operation->destination, operation->properties & SAVES_EXEC ? old_exec : value);
    if (machine->launch_exec.current || machine->launch_exec.has_copy)
        follow_launch_exec(machine, step);
}

unsigned indexed_register(const Machine *machine, unsigned reg, bool by_m0, unsigned operand) {
    uint32_t m0 = machine->scalars[REG_M0];
    if (!by_m0 && !(machine->indexing && m0 >> (INDEX_MODE_SHIFT + operand) & 1))
        return reg;
    uint32_t number = vector_number(reg) + (by_m0 ? m0 : m0 & 255);
    unsigned file_size = reg >= REG_AGPR ? machine->emulator->agpr_count : machine->emulator->vgpr_count;
    return number < file_size - 1 ? reg - vector_number(reg) + number : 0;
}

// Returns the lanes that stay on.
static uint64_t permute(const Machine *machine, const Dpp *dpp, const uint32_t *from, uint32_t *to) {
    uint64_t readable = dpp->reads_inactive ? machine->all_lanes : read_exec(machine), found = 0;
    for (unsigned lane = 0; lane < machine->lanes; lane++) {
        int source = dpp->source_lane[lane];
        bool valid = source >= 0 && readable >> source & 1;
        to[lane] = valid ? from[source] : 0;
        found |= (uint64_t)valid << lane;
    }
    return dpp->enabled & (dpp->zero_fills ? UINT64_MAX : found);
}

// Points `lanes` at a source's words, which are built in `words` unless a register holds them as they are.
// Returns the lanes that stay on.
static uint64_t prepare_source(const Machine *machine, const Operation *operation, unsigned index,
                               const Dpp *dpp, Lanes *lanes, Words *words) {
    const Source *source = &operation->sources[index];
    bool wide = source->type >= AS_U64;
    lanes->low[index] = words->low;
    lanes->high[index] = words->high;
    if (source->kind != READ_VECTOR) {
        prepare_scalar(machine, operation, source, words);
        broadcast(machine, words->low, words->low[0]);
        if (wide)
            broadcast(machine, words->high, words->high[0]);
        return UINT64_MAX;
    }
    unsigned reg = indexed_register(machine, source->reg, source->indexed, index);
    const uint32_t *low = vector_at(machine, reg ? reg : REG_VGPR), *high = low + (wide ? MAX_LANES : 0);
    bool flush = flushes_source(machine, operation, source);
    if (!dpp && !flush && !has_modifiers(source)) {
        lanes->low[index] = low;
        lanes->high[index] = high;
        return UINT64_MAX;
    }
    uint64_t on = UINT64_MAX;
    for (unsigned word = 0; word <= wide; word++) {
        if (dpp)
            on = permute(machine, dpp, word ? high : low, word ? words->high : words->low);
        else
            memcpy(word ? words->high : words->low, word ? high : low, sizeof words->low);
    }
    apply_modifiers(source, words, machine->lanes, flush);
    return on;
}

uint64_t fetch_word(const Machine *machine, const Operation *operation, unsigned index, const Dpp *dpp,
                    uint32_t *to) {
    Lanes lanes;
    Words words;
    uint64_t on = prepare_source(machine, operation, index, dpp, &lanes, &words);
    memcpy(to, lanes.low[index], machine->lanes * sizeof *to);
    return on;
}

static void place_in_field(const Destination *destination, uint32_t *restrict words, const uint32_t *old,
                           size_t count) {
    unsigned shift = destination->shift;
    uint32_t field = (uint32_t)low_bits(destination->width);
    uint32_t sign = destination->rest == REST_SIGN ? 1U << (destination->width - 1) : 0;
    uint32_t kept = destination->rest == REST_KEPT ? ~(field << shift) : 0;
    for (size_t lane = 0; lane < count; lane++)
        words[lane] = (((words[lane] & field) ^ sign) - sign) << shift | (old[lane] & kept);
}

void store_vector_word(Machine *machine, const Destination *destination, uint32_t *words, uint64_t on) {
    if (destination->width)
        place_in_field(destination, words, vector_at(machine, destination->reg), machine->lanes);
    copy_lanes(machine, vector_at(machine, destination->reg), words, on);
}

static void write_result(Machine *machine, const Operation *operation, Result *result, uint64_t on) {
    const Destination *destination = &operation->destination;
    unsigned reg = destination->type
                       ? indexed_register(machine, destination->reg, destination->indexed, INDEX_DESTINATION)
                       : 0;
    if (reg) {
        if (destination->width)
            place_in_field(destination, result->words.low, vector_at(machine, reg), machine->lanes);
        copy_lanes(machine, vector_at(machine, reg), result->words.low, on);
        if (destination->type >= AS_U64)
            copy_lanes(machine, vector_at(machine, reg + 1), result->words.high, on);
    }
    if (operation->properties & WRITES_FLAG) {
        uint64_t mask = flags_to_mask(machine, result->flags) & on;
        write_mask(machine, operation->flag_out, mask);
        if (operation->sets_exec)
            write_mask(machine, REG_EXEC, mask);
    }
}

void run_vector(Machine *machine, const EmuStep *step) {
    Result results[2];
    uint64_t on = read_exec(machine);
    for (unsigned part = 0; part < step->operation_count; part++) {
        const Operation *operation = &step->operations[part];
        Words sources[MAX_SOURCES];
        Lanes lanes;
        lanes.count = machine->lanes;
        for (unsigned i = 0; i < operation->source_count; i++)
            on &= prepare_source(machine, operation, i, dpp_of_source(step, i), &lanes, &sources[i]);
        if (operation->properties & READS_FLAG)
            mask_to_flags(machine, read_scalar(machine, &operation->flag_in), results[part].flags);
        compute(machine, operation, &lanes, &results[part]);
    }
    for (unsigned part = 0; part < step->operation_count; part++)
        write_result(machine, &step->operations[part], &results[part], on);
}

static uint64_t read_wide(const Machine *machine, const Source *source, unsigned lane) {
    if (source->kind != READ_VECTOR)
        return read_scalar(machine, source);
    uint32_t high = source->type >= AS_U64 ? vector_at(machine, source->reg + 1U)[lane] : 0;
    return join_words(vector_at(machine, source->reg)[lane], high);
}

void run_wide_distances(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    if (machine->indexing) {
        machine_stop(machine, RUN_UNSUPPORTED, "the emulator lacks v_mqsad_u32_u8 of indexed registers");
        return;
    }
    EACH_LANE (lane, read_exec(machine)) {
        uint64_t window = read_wide(machine, &operation->sources[0], lane);
        uint32_t reference = (uint32_t)read_wide(machine, &operation->sources[1], lane), sums[DISTANCE_WORDS];
        for (unsigned i = 0; i < DISTANCE_WORDS; i++)
            sums[i] = vector_at(machine, operation->sources[2].reg + i)[lane] +
                      sliding_distance(window, i, reference, nonzero_bytes(reference));
        for (unsigned i = 0; i < DISTANCE_WORDS; i++)
            vector_at(machine, operation->destination.reg + i)[lane] = sums[i];
    }
}
