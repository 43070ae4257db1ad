#include "oracle/emu/doubt.h"

#include "oracle/emu/conversion.h"
#include "oracle/emu/image.h"
#include "oracle/emu/matrix.h"
#include "oracle/emu/spaces.h"

struct Doubt {
    uint64_t lanes[REG_COUNT]; // of each register; all or none of a scalar one
};

bool only_writes_registers(const Inst *inst) {
    Family family = inst->is.family;
    bool is_read = (family == FAMILY_IMAGE || family == FAMILY_BUFFER) && inst_has(inst, IS_LOAD) &&
                   inst->is.form != INST_BVH;
    return (family == FAMILY_VALU || family == FAMILY_LDSDIR || is_read) && inst->dst_count &&
           !inst_has(inst, WRITES_EXEC | IS_INDEXED);
}

static uint64_t everywhere(uint64_t lanes) {
    return lanes ? UINT64_MAX : 0;
}

static void give_up_if(Machine *machine, bool steers) {
    if (steers)
        machine_stop(machine, RUN_UNSUPPORTED, machine->run->lacked);
}

static uint64_t in_registers(const Machine *machine, unsigned reg, unsigned count) {
    uint64_t lanes = 0;
    for (unsigned i = 0; i < count && reg + i < REG_COUNT; i++)
        lanes |= machine->doubt->lanes[reg + i];
    return lanes;
}

// The `written` lanes get the doubt of `lanes`; the others keep theirs.
static void write_registers(Machine *machine, unsigned reg, unsigned count, uint64_t written,
                            uint64_t lanes) {
    for (unsigned at = reg; at < reg + count && at < REG_COUNT; at++) {
        uint64_t *doubt = &machine->doubt->lanes[at];
        *doubt = at >= REG_VGPR ? (*doubt & ~written) | lanes : everywhere(lanes);
        give_up_if(machine, lanes && (at == REG_M0 || (at & ~1U) == REG_EXEC));
    }
}

static uint64_t in_source(const Machine *machine, const Source *source) {
    if (source->kind == READ_CONSTANT)
        return 0;
    if (source->reg == REG_VCCZ)
        return in_registers(machine, REG_VCC, machine->lanes / 32);
    return in_registers(machine, source->reg, source->type >= AS_U64 ? 2 : 1);
}

static uint64_t in_sources(const Machine *machine, const Operation *operation) {
    uint64_t lanes = in_source(machine, &operation->flag_in);
    for (unsigned i = 0; i < MAX_SOURCES; i++)
        lanes |= in_source(machine, &operation->sources[i]);
    return lanes;
}

static void write_destination(Machine *machine, const Destination *destination, uint64_t written,
                              uint64_t lanes) {
    if (destination->type != AS_NO)
        write_registers(machine, destination->reg, destination->type >= AS_U64 ? 2 : 1, written, lanes);
}

// It may ignore EXEC.
void doubt_pass_over(Machine *machine, const EmuStep *step) {
    if (!machine->doubt) {
        machine->doubt = ARENA_NEW(machine->arena, Doubt);
        machine->run->lacked = step->problem;
    }
    give_up_if(machine, machine->indexing);
    for (const Inst *inst = step->inst; inst; inst = inst->dual)
        for (const Operand *operand = inst->operands; operand < inst->operands + inst->dst_count; operand++)
            if (operand->kind == OPERAND_REG && operand->reg != REG_NULL)
                write_registers(machine, operand->reg, operand->count, 0, UINT64_MAX);
}

static void follow_scalar(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    uint64_t lanes = in_sources(machine, operation);
    lanes |= operation->properties & READS_FLAG ? machine->doubt->lanes[REG_SCC] : 0;
    give_up_if(machine, lanes && operation->properties & (SAVES_EXEC | UPDATES_EXEC));
    write_destination(machine, &operation->destination, UINT64_MAX, lanes);
    if (operation->properties & (WRITES_FLAG | TESTS_RESULT))
        write_registers(machine, REG_SCC, 1, UINT64_MAX, lanes);
}

static void follow_vector(Machine *machine, const EmuStep *step) {
    uint64_t on = read_exec(machine), lanes[2] = {0};
    for (unsigned part = 0; part < step->operation_count; part++) {
        const Operation *operation = &step->operations[part];
        uint64_t read = in_sources(machine, operation);
        lanes[part] = (step->dpp ? everywhere(read) : read) & on;
        give_up_if(machine, machine->indexing || operation->destination.indexed ||
                                operation->sources[0].indexed || (operation->sets_exec && lanes[part]));
    }
    bool halves = step->operation_count == 2 && step->operations->properties & IS_PACKED;
    for (unsigned part = 0; part < step->operation_count; part++) {
        const Operation *operation = &step->operations[part];
        const Destination *destination = &operation->destination;
        bool keeps_some =
            step->dpp || (destination->width && destination->rest == REST_KEPT && (part || !halves));
        write_destination(machine, destination, keeps_some ? 0 : on, lanes[part]);
        if (operation->properties & WRITES_FLAG)
            write_registers(machine, operation->flag_out, machine->lanes / 32, UINT64_MAX, lanes[part]);
    }
}

static void follow_conversion(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    uint64_t on = read_exec(machine), read = 0;
    for (unsigned i = 0; i < operation->source_count; i++)
        if (operation->sources[i].kind != READ_CONSTANT)
            read |= in_registers(machine, operation->sources[i].reg,
                                 words_for(conversion_source_bits(step->conversion, i)));
    if (step->dpp || step->conversion->method & SCALED_BY_BLOCK)
        read = everywhere(read);
    write_registers(machine, operation->destination.reg, words_for(conversion_result_bits(step->conversion)),
                    step->dpp || operation->destination.width ? 0 : on, read & on);
}

// Unoptimised code keeps its lane masks in the lanes of one register, so these two must tell lanes apart.
static void follow_one_lane(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    uint64_t lane = UINT64_C(1) << lane_of_step(machine, step),
             read = in_source(machine, &operation->sources[0]);
    give_up_if(machine, in_source(machine, &operation->sources[1]));
    write_destination(machine, &operation->destination, lane, read & lane);
}

static void follow_permutation(Machine *machine, const EmuStep *step) {
    uint64_t exec = read_exec(machine);
    write_destination(machine, &step->operations->destination, step->run == run_permute_rows ? 0 : exec,
                      everywhere(in_sources(machine, step->operations)) & exec);
}

static void follow_row_swap(Machine *machine, const EmuStep *step) {
    unsigned first = step->operations->destination.reg, second = step->operations->sources[0].reg;
    uint64_t lanes =
        everywhere(machine->doubt->lanes[first] | machine->doubt->lanes[second]) & read_exec(machine);
    write_registers(machine, first, 1, 0, lanes);
    write_registers(machine, second, 1, 0, lanes);
}

static void follow_wide_distances(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    uint64_t on = read_exec(machine), read = in_sources(machine, operation) |
                                             in_registers(machine, operation->sources[2].reg, DISTANCE_WORDS);
    write_registers(machine, operation->destination.reg, DISTANCE_WORDS, on, read & on);
}

static void follow_matrix(Machine *machine, const EmuStep *step) {
    const MatrixTerm *d = &step->matrix->terms[MATRIX_D];
    uint64_t read = 0;
    for (unsigned i = 0; i < MATRIX_SOURCES; i++) {
        const MatrixRegisters *at = matrix_source(step->matrix, i);
        read |= at->source.kind == READ_CONSTANT ? 0 : in_registers(machine, at->source.reg, at->words);
    }
    write_registers(machine, d->at.source.reg, matrix_words(&d->layout),
                    matrix_written_bits(d) == UINT32_MAX ? UINT64_MAX : 0,
                    everywhere(read & machine->all_lanes));
}

bool emu_doubts_byte(const EmuRun *run, bool lds, uint64_t address) {
    const bool *flag = map_get(&run->doubtful_words, (address + (lds ? SHARED_APERTURE : 0)) / 4);
    return flag && *flag;
}

static bool is_doubtful_at(const Machine *machine, uint64_t address) {
    return emu_doubts_byte(machine->run, false, address);
}

static void set_doubt_at(Machine *machine, uint64_t address, bool doubtful) {
    bool *flag = map_get(&machine->run->doubtful_words, address / 4);
    if (!flag && doubtful)
        map_put(machine->arena, &machine->run->doubtful_words, address / 4,
                flag = ARENA_NEW(machine->arena, bool));
    if (flag)
        *flag = doubtful;
}

static void follow_word(Machine *machine, const MemoryAccess *access, const AccessedWord *word) {
    uint64_t lane = UINT64_C(1) << word->lane;
    bool in_memory = is_doubtful_at(machine, word->first) || is_doubtful_at(machine, word->last);
    if (access->returns) {
        write_registers(machine, word->reg, 1, access->type >= AS_U32 ? lane : 0, in_memory ? lane : 0);
        return;
    }
    bool stored = machine->doubt->lanes[word->reg] & lane;
    if (stored || (word->first % 4 == 0 && word->last == word->first + 3)) {
        set_doubt_at(machine, word->first, stored);
        set_doubt_at(machine, word->last, stored);
    }
}

static void follow_atomic_word(Machine *machine, const MemoryAccess *access, const AccessedWord *word) {
    unsigned words = access->size / 4U;
    give_up_if(machine, is_doubtful_at(machine, word->first) ||
                            in_registers(machine, access->data[0], words) ||
                            in_registers(machine, access->data[1], words));
    if (access->returns)
        write_registers(machine, word->reg, 1, UINT64_C(1) << word->lane, 0);
}

static void follow_access(Machine *machine, const EmuStep *step) {
    const MemoryAccess *access = step->access;
    bool scalar = step->run == run_scalar_load;
    give_up_if(machine, access->components); // its words are not those of memory
    give_up_if(machine, in_source(machine, &access->vector_address) & read_exec(machine) ||
                            in_source(machine, &access->scalar_address) ||
                            in_registers(machine, access->descriptor, descriptor_words(step)));
    if (scalar)
        write_registers(machine, access->destination, (access->size + 3U) / 4, UINT64_MAX, 0);
    else
        visit_accessed_words(machine, step, access->atomic ? follow_atomic_word : follow_word);
}

static void follow_branch(Machine *machine, const EmuStep *step) {
    Opcode opcode = step->inst->is.opcode;
    if (opcode == OPC_S_CBRANCH_SCC0 || opcode == OPC_S_CBRANCH_SCC1)
        give_up_if(machine, machine->doubt->lanes[REG_SCC]);
    else if (opcode == OPC_S_CBRANCH_VCCZ || opcode == OPC_S_CBRANCH_VCCNZ)
        give_up_if(machine, in_registers(machine, REG_VCC, machine->lanes / 32));
}

static void follow_export(Machine *machine, const EmuStep *step) {
    EmuRun *run = machine->run;
    while (run->doubtful_exports.count < 4 * run->seen.exports.count)
        VEC_PUSH(machine->arena, &run->doubtful_exports, 0);
    for (unsigned i = 0; i < 4; i++) {
        const Operand *operand = i < step->inst->operand_count ? &step->inst->operands[i] : NULL;
        VEC_PUSH(machine->arena, &run->doubtful_exports,
                 operand && operand->kind == OPERAND_REG ? machine->doubt->lanes[operand->reg] : 0);
    }
}

static void follow_image(Machine *machine, const EmuStep *step) {
    const ImageAccess *image = step->image;
    uint64_t read = in_registers(machine, image->resource, 8) | in_registers(machine, image->sampler, 4);
    for (unsigned i = 0; i < MOST_ADDRESS_WORDS; i++)
        read |= in_registers(machine, image->addresses[i], 1);
    give_up_if(machine, read || (!inst_has(step->inst, IS_LOAD) && in_registers(machine, image->data, 4)));
}

static void follow_interpolation(Machine *machine, const EmuStep *step) {
    write_destination(machine, &step->operations->destination, 0,
                      whole_quads(in_sources(machine, step->operations)));
}

// A jump, a message or a change of mode.
static void follow_other(Machine *machine, const EmuStep *step) {
    give_up_if(machine, step->run == run_transfer);
    if (!step->operations)
        return;
    give_up_if(machine, step->run == run_indexed_move || in_sources(machine, step->operations));
    write_destination(machine, &step->operations->destination, UINT64_MAX, 0);
}

void doubt_follow(Machine *machine, const EmuStep *step) {
    static const struct {
        Handler *run, *follow;
    } followers[] = {
        {run_vector, follow_vector},
        {run_scalar, follow_scalar},
        {run_vector_access, follow_access},
        {run_scalar_load, follow_access},
        {run_branch, follow_branch},
        {run_export, follow_export},
        {run_read_lane, follow_one_lane},
        {run_write_lane, follow_one_lane},
        {run_swizzle, follow_permutation},
        {run_permute_rows, follow_permutation},
        {run_pull_lanes, follow_permutation},
        {run_push_lanes, follow_permutation},
        {run_swap_halves, follow_permutation},
        {run_unsupported, run_nothing},
        {run_conversion, follow_conversion},
        {run_matrix, follow_matrix},
        {run_image, follow_image},
        {run_interpolation, follow_interpolation},
        {run_parameter_load, run_nothing},
        {run_swap_rows, follow_row_swap},
        {run_permute_groups, follow_permutation},
        {run_wide_distances, follow_wide_distances},
    };
    Handler *follow = follow_other;
    for (size_t i = 0; i < COUNT_OF(followers); i++)
        follow = followers[i].run == step->run ? followers[i].follow : follow;
    follow(machine, step);
}

void doubt_collect_results(Machine *machine) {
    VEC_EACH (slot, &machine->emulator->launch.results)
        VEC_PUSH(machine->arena, &machine->run->doubtful_results, machine->doubt->lanes[slot->reg]);
    for (unsigned word = 0; machine->emulator->launch.has_block && word < machine->run->seen.returned.count;
         word++)
        VEC_PUSH(machine->arena, &machine->run->doubtful_results, machine->all_lanes);
}
