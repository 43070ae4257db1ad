#include "oracle/emu/recorder.h"

#include "oracle/emu/matrix.h"

enum { MOST_MOMENTS = 1 << 16 };

struct Recorder {
    Machine *machine;
    Recording *recording;
    Written *last[REG_COUNT]; // NULL for a register that does not exist
    Moment *now;
    uint8_t part;
};

static const uint32_t *copy_register(const Machine *machine, unsigned reg) {
    return reg >= REG_VGPR ? arena_copy(machine->arena, vector_at(machine, reg), sizeof(LaneWord))
                           : arena_copy(machine->arena, &machine->scalars[reg], sizeof(uint32_t));
}

static bool exists(const Emulator *emulator, unsigned reg) {
    return reg <= REG_SCC || (reg >= REG_VGPR && reg < REG_VGPR + emulator->vgpr_count) ||
           (reg >= REG_AGPR && reg < REG_AGPR + emulator->agpr_count);
}

static void put_initial(Recorder *recorder, unsigned reg, int32_t moment, uint32_t bits) {
    Written *value = ARENA_NEW(recorder->machine->arena, Written);
    *value = (Written){moment,
                       reg,
                       .bits = bits,
                       .lanes = UINT64_MAX,
                       .words = copy_register(recorder->machine, reg),
                       .previous = recorder->last[reg]};
    recorder->last[reg] = value;
}

Recorder *recorder_new(Machine *machine) {
    if (!machine->options->record || machine->number != machine->options->followed_wave)
        return NULL;
    Recorder *recorder = ARENA_NEW(machine->arena, Recorder);
    recorder->machine = machine;
    machine->run->recording = recorder->recording = ARENA_NEW(machine->arena, Recording);
    for (unsigned reg = 0; reg < REG_COUNT; reg++)
        if (exists(machine->emulator, reg))
            put_initial(recorder, reg, NEVER_SET, UINT32_MAX);
    return recorder;
}

// The launch has set the halves that no longer hold their junk.
void recorder_note_launch(Recorder *recorder) {
    const Machine *machine = recorder->machine;
    for (unsigned reg = 0; reg < REG_COUNT; reg++) {
        if (!recorder->last[reg])
            continue;
        const uint32_t *words = reg >= REG_VGPR ? vector_at(machine, reg) : &machine->scalars[reg];
        uint32_t changed = 0;
        for (unsigned lane = 0; lane < (reg >= REG_VGPR ? machine->lanes : 1); lane++)
            changed |= words[lane] ^ recorder->last[reg]->words[lane];
        if (changed)
            put_initial(recorder, reg, SET_AT_LAUNCH,
                        (changed & 0xffff ? 0xffff : 0) | (changed >> 16 ? 0xffff0000 : 0));
    }
}

// One operand: `count` registers from `reg` on, or a field of one.
typedef struct {
    unsigned reg, count;
    OperandType type;
    uint32_t bits; // 0 for all
} Span;

static void add_input(Recorder *recorder, Span span, Use use) {
    for (unsigned word = 0; word < span.count && span.reg + word < REG_COUNT; word++) {
        Written *value = recorder->last[span.reg + word];
        if (!value)
            continue;
        value->was_read |= use != USE_KEPT;
        VEC_PUSH(recorder->machine->arena, &recorder->now->inputs,
                 (Reading){value, use, span.type, recorder->part, word, span.bits ? span.bits : UINT32_MAX});
    }
}

static void add_output(Recorder *recorder, Span span, uint64_t lanes) {
    for (unsigned word = 0; word < span.count && span.reg + word < REG_COUNT; word++) {
        if (!recorder->last[span.reg + word])
            continue;
        Written *value = ARENA_NEW(recorder->machine->arena, Written);
        *value = (Written){(int32_t)recorder->recording->moments.count - 1,
                           span.reg + word,
                           span.type,
                           recorder->part,
                           word,
                           .bits = span.bits ? span.bits : UINT32_MAX,
                           .lanes = span.reg >= REG_VGPR ? lanes : UINT64_MAX};
        VEC_PUSH(recorder->machine->arena, &recorder->now->outputs, value);
    }
}

static Span mask_at(const Recorder *recorder, unsigned reg) {
    return (Span){reg, reg == REG_SCC ? 1 : recorder->machine->lanes / 32};
}

static Span span_of_source(const Recorder *recorder, const Source *source) {
    if (source->kind == READ_CONSTANT)
        return (Span){0};
    if (source->reg == REG_VCCZ || source->reg == REG_EXECZ)
        return mask_at(recorder, source->reg == REG_VCCZ ? REG_VCC : REG_EXEC);
    OperandType type = source->widens ? AS_F16 : source->type;
    unsigned width = source->width ? source->width : type < AS_U32 ? 16 : 32;
    return (Span){source->reg, type >= AS_U64 ? 2 : 1, type, (uint32_t)low_bits(width) << source->shift};
}

static Span span_of_destination(const Destination *destination) {
    bool keeps = destination->width && destination->rest == REST_KEPT;
    return (Span){destination->reg, destination->type == AS_NO ? 0 : 1U + (destination->type >= AS_U64),
                  destination->type,
                  keeps ? (uint32_t)low_bits(destination->width) << destination->shift : 0};
}

static void note_scalar(Recorder *recorder, const EmuStep *step) {
    const Operation *operation = step->operations;
    for (unsigned i = 0; i < MAX_SOURCES; i++)
        add_input(recorder, span_of_source(recorder, &operation->sources[i]), USE_DATA);
    if (operation->properties & READS_FLAG)
        add_input(recorder, mask_at(recorder, REG_SCC), USE_FLAG);
    Span result = span_of_destination(&operation->destination);
    add_output(recorder, result, UINT64_MAX);
    if (operation->properties & (SAVES_EXEC | UPDATES_EXEC))
        add_output(recorder, (Span){REG_EXEC, result.count}, UINT64_MAX);
    if (operation->properties & (WRITES_FLAG | TESTS_RESULT))
        add_output(recorder, mask_at(recorder, REG_SCC), UINT64_MAX);
}

static Span indexed_span(Recorder *recorder, Span span, bool by_m0, unsigned operand) {
    if (span.reg < REG_VGPR || !(by_m0 || recorder->machine->indexing))
        return span;
    add_input(recorder, (Span){REG_M0, 1, AS_U32}, USE_ADDRESS);
    span.reg = indexed_register(recorder->machine, span.reg, by_m0, operand);
    return span.reg ? span : (Span){0};
}

static void note_operation(Recorder *recorder, const Operation *operation, const Dpp *dpp) {
    for (unsigned i = 0; i < operation->source_count; i++) {
        const Source *source = &operation->sources[i];
        add_input(recorder, indexed_span(recorder, span_of_source(recorder, source), source->indexed, i),
                  dpp && i == dpp->source ? USE_OTHER_LANE : USE_DATA);
    }
    if (operation->properties & READS_FLAG && operation->flag_in.kind != READ_CONSTANT)
        add_input(recorder, mask_at(recorder, operation->flag_in.reg), USE_FLAG);
    Span result = indexed_span(recorder, span_of_destination(&operation->destination),
                               operation->destination.indexed, INDEX_DESTINATION);
    if (dpp)
        add_input(recorder, result, USE_KEPT);
    add_output(recorder, result, read_exec(recorder->machine));
    if (operation->properties & WRITES_FLAG)
        add_output(recorder, mask_at(recorder, operation->flag_out), UINT64_MAX);
    if (operation->sets_exec)
        add_output(recorder, mask_at(recorder, REG_EXEC), UINT64_MAX);
}

static void note_vector(Recorder *recorder, const EmuStep *step) {
    recorder->now->source_lane = step->dpp ? step->dpp->source_lane : NULL;
    for (; recorder->part < step->operation_count; recorder->part++)
        note_operation(recorder, &step->operations[recorder->part], step->dpp);
}

static void note_one_lane(Recorder *recorder, const EmuStep *step) {
    const Operation *operation = step->operations;
    unsigned lane = lane_of_step(recorder->machine, step);
    int16_t *source_lane = ARENA_ARRAY(recorder->machine->arena, int16_t, MAX_LANES);
    for (unsigned i = 0; i < MAX_LANES; i++)
        source_lane[i] = (int16_t)lane;
    recorder->now->source_lane = source_lane;
    add_input(recorder, span_of_source(recorder, &operation->sources[0]),
              step->run == run_read_lane ? USE_OTHER_LANE : USE_DATA);
    add_input(recorder, span_of_source(recorder, &operation->sources[1]), USE_ADDRESS);
    add_output(recorder, span_of_destination(&operation->destination), UINT64_C(1) << lane);
}

static void note_permutation(Recorder *recorder, const EmuStep *step) {
    const Operation *operation = step->operations;
    unsigned data = step->run == run_pull_lanes || step->run == run_push_lanes;
    Span result = span_of_destination(&operation->destination);
    for (unsigned i = 0; i < MAX_SOURCES; i++)
        add_input(recorder, span_of_source(recorder, &operation->sources[i]),
                  i == data ? USE_OTHER_LANE : USE_ADDRESS);
    if (step->run == run_permute_rows)
        add_input(recorder, result, USE_KEPT);
    add_output(recorder, result, read_exec(recorder->machine));
}

static void note_row_swap(Recorder *recorder, const EmuStep *step) {
    const Span both[] = {span_of_destination(&step->operations->destination),
                         span_of_source(recorder, &step->operations->sources[0])};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        add_input(recorder, both[i], USE_OTHER_LANE);
    for (size_t i = 0; i < COUNT_OF(both); i++)
        add_output(recorder, both[i], read_exec(recorder->machine));
}

// Only the addend comes from the result's own lane.
static void note_matrix(Recorder *recorder, const EmuStep *step) {
    const MatrixTerm *c = &step->matrix->terms[MATRIX_C], *d = &step->matrix->terms[MATRIX_D];
    for (unsigned i = 0; i < MATRIX_SOURCES; i++) {
        const MatrixRegisters *at = matrix_source(step->matrix, i);
        if (at->source.kind != READ_CONSTANT)
            add_input(recorder,
                      (Span){at->source.reg, at->words, AS_U32, at == &c->at ? matrix_written_bits(c) : 0},
                      at == &c->at ? USE_DATA : USE_OTHER_LANE);
    }
    add_output(recorder,
               (Span){d->at.source.reg, matrix_words(&d->layout), d->element == ELEMENT_F32 ? AS_F32 : AS_U32,
                      matrix_written_bits(d)},
               recorder->machine->all_lanes);
}

static void note_indexed_move(Recorder *recorder, const EmuStep *step) {
    Span from = span_of_source(recorder, step->operations->sources);
    Span to = span_of_destination(&step->operations->destination);
    bool reads = step->inst->is.opcode == OPC_S_MOVRELS_B32 || step->inst->is.opcode == OPC_S_MOVRELS_B64;
    Span *indexed = reads ? &from : &to;
    indexed->reg += recorder->machine->scalars[REG_M0];
    indexed->count = indexed->reg < REG_VCC ? indexed->count : 0;
    add_input(recorder, from, USE_DATA);
    add_input(recorder, (Span){REG_M0, 1, AS_U32}, USE_ADDRESS);
    add_output(recorder, to, UINT64_MAX);
}

static void note_touch(Machine *machine, MAYBE_UNUSED const MemoryAccess *access, const AccessedWord *word) {
    Recording *recording = machine->run->recording;
    VEC_PUSH(machine->arena, &recording->moments.items[recording->moments.count - 1].touches,
             (Touch){word->first, word->last, word->reg, word->lane});
}

static void note_address(Recorder *recorder, const EmuStep *step) {
    const MemoryAccess *access = step->access;
    add_input(recorder, span_of_source(recorder, &access->vector_address), USE_ADDRESS);
    add_input(recorder, span_of_source(recorder, &access->scalar_address), USE_ADDRESS);
    add_input(recorder, (Span){access->descriptor, descriptor_words(step), AS_U32}, USE_ADDRESS);
    if (access->in_gds ||
        (step->inst->is.family == FAMILY_DS && recorder->machine->emulator->chip->generation < GFX9))
        add_input(recorder, (Span){REG_M0, 1, AS_U32}, USE_ADDRESS);
}

static void note_access(Recorder *recorder, const EmuStep *step) {
    const MemoryAccess *access = step->access;
    unsigned words = (access->size + 3U) / 4, shift = access->properties & HIGH_HALF ? 16 : 0;
    note_address(recorder, step);
    recorder->now->stores = !(access->properties & IS_LOAD);
    Span data = {access->data[0], words, AS_U32, (uint32_t)low_bits(8U * access->size) << shift};
    if (recorder->now->stores)
        add_input(recorder, data, USE_DATA);
    data.reg = access->data[1];
    if (recorder->now->stores && access->data[1] != access->data[0])
        add_input(recorder, data, USE_DATA);
    if (access->returns)
        add_output(recorder,
                   (Span){access->destination, access->properties & TWO_ADDRESSES ? 2 * words : words, AS_U32,
                          access->type < AS_U32 ? 0xffffU << shift : 0},
                   read_exec(recorder->machine));
    if (step->run == run_vector_access)
        visit_accessed_words(recorder->machine, step, note_touch);
}

static void note_branch(Recorder *recorder, const EmuStep *step) {
    static const uint16_t conditions[OPC_COUNT] = {
        [OPC_S_CBRANCH_SCC0] = REG_SCC,  [OPC_S_CBRANCH_SCC1] = REG_SCC,   [OPC_S_CBRANCH_VCCZ] = REG_VCC,
        [OPC_S_CBRANCH_VCCNZ] = REG_VCC, [OPC_S_CBRANCH_EXECZ] = REG_EXEC, [OPC_S_CBRANCH_EXECNZ] = REG_EXEC,
    };
    recorder->now->is_branch = conditions[step->inst->is.opcode];
    if (recorder->now->is_branch)
        add_input(recorder, mask_at(recorder, conditions[step->inst->is.opcode]), USE_FLAG);
}

static void note_event(Recorder *recorder, const EmuStep *step) {
    if (step->inst->is.opcode == OPC_S_SENDMSG || step->inst->is.opcode == OPC_S_SENDMSGHALT)
        add_input(recorder, (Span){REG_M0, 1, AS_U32}, USE_DATA);
}

static void note_set_indexing(Recorder *recorder, const EmuStep *step) {
    add_input(recorder, span_of_source(recorder, step->operations->sources), USE_DATA);
    if (step->inst->is.opcode != OPC_S_SET_GPR_IDX_OFF)
        add_output(recorder, (Span){REG_M0, 1, AS_U32}, UINT64_MAX);
}

// For the rest, the printed operands say it all.
static void note_operands(Recorder *recorder, const EmuStep *step) {
    for (unsigned i = 0; i < step->inst->operand_count; i++) {
        const Operand *operand = &step->inst->operands[i];
        Span span = {operand->reg, operand->kind == OPERAND_REG ? operand->count : 0, AS_U32};
        if (i < step->inst->dst_count)
            add_output(recorder, span, read_exec(recorder->machine));
        else
            add_input(recorder, span, USE_DATA);
    }
}

static void note_step(Recorder *recorder, const EmuStep *step) {
    static const struct {
        Handler *run;
        void (*note)(Recorder *recorder, const EmuStep *step);
    } notes[] = {
        {run_vector, note_vector},
        {run_scalar, note_scalar},
        {run_vector_access, note_access},
        {run_scalar_load, note_access},
        {run_branch, note_branch},
        {run_event, note_event},
        {run_read_lane, note_one_lane},
        {run_write_lane, note_one_lane},
        {run_swizzle, note_permutation},
        {run_permute_rows, note_permutation},
        {run_pull_lanes, note_permutation},
        {run_push_lanes, note_permutation},
        {run_swap_halves, note_permutation},
        {run_swap_rows, note_row_swap},
        {run_permute_groups, note_permutation},
        {run_matrix, note_matrix},
        {run_indexed_move, note_indexed_move},
        {run_set_indexing, note_set_indexing},
    };
    size_t i = 0;
    while (i < COUNT_OF(notes) && notes[i].run != step->run)
        i++;
    (i < COUNT_OF(notes) ? notes[i].note : note_operands)(recorder, step);
}

void recorder_run_step(Recorder *recorder, const EmuStep *step) {
    Machine *machine = recorder->machine;
    Recording *recording = recorder->recording;
    recording->truncated = recording->moments.count == MOST_MOMENTS;
    if (recording->truncated) {
        step->run(machine, step);
        return;
    }
    VEC_PUSH(machine->arena, &recording->moments,
             (Moment){machine->function, step->inst, step->uses_exec,
                      .events_before = machine->run->seen.events.count,
                      .exec = {recorder->last[REG_EXEC], recorder->last[REG_EXEC + 1]}});
    recorder->now = &recording->moments.items[recording->moments.count - 1];
    recorder->part = 0;
    note_step(recorder, step);
    step->run(machine, step);
    VEC_EACH (output, &recorder->now->outputs) {
        Written *value = *output;
        value->words = copy_register(machine, value->reg);
        value->previous = recorder->last[value->reg];
        recorder->last[value->reg] = value;
    }
}

// The register that was last stored to a row of the argument block; or EXEC, if none was.
static const Written *stored_to_row(const Recorder *recorder, uint64_t row) {
    const Written *stored = recorder->last[REG_EXEC];
    VEC_EACH (moment, &recorder->recording->moments)
        VEC_EACH (input, &moment->inputs)
            if (moment->stores && moment->touches.count && moment->touches.items[0].first - row < BLOCK_ROW &&
                input->value->reg == moment->touches.items[0].reg)
                stored = input->value;
    return stored;
}

void recorder_finish(Recorder *recorder) {
    Recording *recording = recorder->recording;
    const Machine *machine = recorder->machine;
    for (unsigned word = 0; machine->emulator->launch.has_block && word < machine->run->seen.returned.count;
         word++)
        VEC_PUSH(machine->arena, &recording->returned,
                 (Reading){stored_to_row(recorder, block_result_row(machine, word)), USE_DATA, AS_U32,
                           .bits = UINT32_MAX});
    recording->last = (const Written *const *)recorder->last;
    VEC_EACH (slot, &recorder->machine->emulator->launch.results) {
        recorder->last[slot->reg]->was_read = true;
        VEC_PUSH(
            recorder->machine->arena, &recording->returned,
            (Reading){recorder->last[slot->reg], USE_DATA, AS_U32,
                      .bits = slot->as_float ? UINT32_MAX : (uint32_t)low_bits(slot->bits) << slot->shift});
    }
}
