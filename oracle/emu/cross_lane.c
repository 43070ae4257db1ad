// Instructions that move values between lanes. DPP, which modifies an ALU instruction, is in alu.c.
#include "oracle/emu/machine.h"

enum { FETCH_INACTIVE = 1, ZERO_IF_INACTIVE = 2 }; // op_sel of v_permlane16
enum { SWIZZLE_QUAD = 0x8000, SWIZZLE_ROTATE = 0xc000 };

static uint32_t read_in_lane(const Machine *machine, const Source *source, unsigned lane) {
    return source->kind == READ_VECTOR ? vector_at(machine, source->reg)[lane]
                                       : (uint32_t)read_scalar(machine, source);
}

unsigned lane_of_step(const Machine *machine, const EmuStep *step) {
    if (step->inst->is.opcode != OPC_V_READFIRSTLANE_B32)
        return read_in_lane(machine, &step->operations->sources[1], 0) % machine->lanes;
    uint64_t exec = read_exec(machine);
    return exec ? lowest_one(exec) : 0;
}

void run_read_lane(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    write_scalar(machine, &operation->destination,
                 read_in_lane(machine, &operation->sources[0], lane_of_step(machine, step)));
    if (step->inst->is.opcode == OPC_V_READFIRSTLANE_B32 && !read_exec(machine) &&
        operation->destination.reg < REG_NULL)
        machine->stale |= (Uint128)1 << operation->destination.reg;
}

void run_write_lane(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    unsigned lane = lane_of_step(machine, step);
    vector_at(machine, operation->destination.reg)[lane] =
        read_in_lane(machine, &operation->sources[0], lane);
}

// Each lane of `on` takes `data` from the lane that `from` names, or 0 if that is not `readable`.
static void gather(Machine *machine, const EmuStep *step, const Source *data, const uint8_t *from,
                   uint64_t readable, uint64_t on) {
    uint32_t result[MAX_LANES] = {0};
    EACH_LANE (lane, on)
        if (readable >> from[lane] & 1)
            result[lane] = read_in_lane(machine, data, from[lane]);
    copy_lanes(machine, vector_at(machine, step->operations->destination.reg), result, on);
}

void run_permute_rows(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    Opcode opcode = step->inst->is.opcode;
    bool crosses = opcode == OPC_V_PERMLANEX16_B32 || opcode == OPC_V_PERMLANEX16_VAR_B32;
    bool per_lane = opcode == OPC_V_PERMLANE16_VAR_B32 || opcode == OPC_V_PERMLANEX16_VAR_B32;
    uint64_t exec = read_exec(machine), on = exec;
    uint64_t readable = operation->control & FETCH_INACTIVE ? machine->all_lanes : exec;
    uint8_t from[MAX_LANES];
    EACH_LANE (lane, exec) {
        uint32_t selectors = read_in_lane(machine, &operation->sources[!per_lane && lane & 8 ? 2 : 1], lane);
        from[lane] = ((lane & ~15U) ^ (crosses ? 16 : 0)) | (selectors >> (per_lane ? 0 : lane % 8 * 4) & 15);
        if (!(readable >> from[lane] & 1) && !(operation->control & ZERO_IF_INACTIVE))
            on &= ~(UINT64_C(1) << lane);
    }
    gather(machine, step, &operation->sources[0], from, readable, on);
}

void run_swap_halves(Machine *machine, const EmuStep *step) {
    uint8_t from[MAX_LANES];
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        from[lane] = lane ^ 32;
    if (machine->lanes == 64)
        gather(machine, step, &step->operations->sources[0], from, machine->all_lanes, read_exec(machine));
}

// The odd rows of the first register change places with the even rows of the second.
void run_swap_rows(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    unsigned row = step->inst->is.opcode == OPC_V_PERMLANE16_SWAP_B32 ? 16 : 32;
    uint32_t *first = vector_at(machine, operation->destination.reg),
             *second = vector_at(machine, operation->sources[0].reg);
    uint64_t exec = read_exec(machine),
             readable = operation->control & FETCH_INACTIVE ? machine->all_lanes : exec;
    uint32_t given[MAX_LANES] = {0};
    EACH_LANE (lane, readable)
        given[lane] = (lane & row ? first : second)[lane];
    EACH_LANE (lane, exec)
        if (readable >> (lane ^ row) & 1 || operation->control & ZERO_IF_INACTIVE)
            (lane & row ? first : second)[lane] = given[lane ^ row];
}

// The last operand cuts the wave into groups of that many lanes.
void run_permute_groups(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    Opcode opcode = step->inst->is.opcode;
    uint64_t by = read_in_lane(machine, &operation->sources[1], 0),
             width = read_in_lane(machine, &operation->sources[2], 0);
    uint64_t exec = read_exec(machine);
    uint8_t from[MAX_LANES];
    EACH_LANE (lane, exec) {
        uint64_t place = lane & (width - 1);
        uint64_t source = opcode == OPC_V_PERMLANE_BCAST_B32  ? by
                          : opcode == OPC_V_PERMLANE_UP_B32   ? place - by
                          : opcode == OPC_V_PERMLANE_DOWN_B32 ? place + by
                                                              : place ^ by;
        if (count_ones(width) != 1 || width > machine->lanes || source >= width) {
            machine_stop(machine, RUN_UNSUPPORTED,
                         "the emulator lacks a permutation that leaves its group of lanes");
            return;
        }
        from[lane] = (uint8_t)(lane - place + source);
    }
    gather(machine, step, &operation->sources[0], from, machine->all_lanes, exec);
}

void run_swizzle(Machine *machine, const EmuStep *step) {
    uint32_t pattern = step->operations->control;
    if (pattern >= SWIZZLE_ROTATE) {
        machine_stop(machine, RUN_UNSUPPORTED,
                     "the emulator lacks ds_swizzle_b32 with a rotate or FFT pattern");
        return;
    }
    uint8_t from[MAX_LANES];
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        from[lane] = pattern & SWIZZLE_QUAD
                         ? (lane & ~3U) | (pattern >> lane % 4 * 2 & 3)
                         : (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
    gather(machine, step, &step->operations->sources[0], from, read_exec(machine), read_exec(machine));
}

// gfx10 and gfx11 run a wave of 64 as two of 32, which cannot reach each other.
static unsigned addressed_lane(const Machine *machine, const Operation *operation, unsigned lane) {
    Generation generation = machine->emulator->chip->generation;
    unsigned reach = generation >= GFX10_1 && generation < GFX12 ? 32 : machine->lanes;
    uint32_t address = read_in_lane(machine, &operation->sources[0], lane) + operation->control;
    return lane - lane % reach + address / 4 % reach;
}

void run_pull_lanes(Machine *machine, const EmuStep *step) {
    uint64_t exec = read_exec(machine);
    uint8_t from[MAX_LANES];
    EACH_LANE (lane, exec)
        from[lane] = addressed_lane(machine, step->operations, lane);
    uint64_t readable = step->inst->is.opcode == OPC_DS_BPERMUTE_FI_B32 ? machine->all_lanes : exec;
    gather(machine, step, &step->operations->sources[1], from, readable, exec);
}

void run_push_lanes(Machine *machine, const EmuStep *step) {
    const Operation *operation = step->operations;
    uint32_t result[MAX_LANES] = {0};
    EACH_LANE (lane, read_exec(machine))
        result[addressed_lane(machine, operation, lane)] =
            read_in_lane(machine, &operation->sources[1], lane);
    copy_lanes(machine, vector_at(machine, operation->destination.reg), result, read_exec(machine));
}
