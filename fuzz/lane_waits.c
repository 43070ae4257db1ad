#include "fuzz/lane_waits.h"

#include "core/support/hash.h"
#include "fuzz/search.h"
#include "gen/gen.h"

#define RELEASE_RULE "dealloc-vgprs-scratch"

enum { INPUT_SETS = 16 };

struct LaneWaits {
    Arena *arena;
    const Hearing *hearing;
    const IrFunction *source; // that the runs are of
    VEC(const Recording *) runs;
    uint8_t *ways; // what the runs did at each instruction
    Map judged;    // the stretches of code that were found to wait enough, by their hash
};

LaneWaits *lane_waits_new(const Hearing *hearing) {
    Arena *arena = arena_new();
    return arena_copy(arena, &(LaneWaits){arena, hearing}, sizeof(LaneWaits));
}

void lane_waits_free(LaneWaits *waits) {
    arena_free(waits->arena);
}

static void record_runs(LaneWaits *waits, const IrFunction *source) {
    Arena *arena = waits->arena;
    const Hearing *hearing = waits->hearing;
    Case given = *hearing->test;
    if (given.entry != source || !given.inputs.count) {
        given.entry = ir_find_function(given.module, source->name);
        given.inputs = gen_inputs(arena, given.entry, &given.target, 1, INPUT_SETS);
    }
    const Case *test = with_fitting_launches(arena, &given, hearing->compiler);
    Replayer *replayer = replayer_new(arena, test, hearing->trial->compiled.program, hearing->compiler, 0);
    Interpreter *interpreter = interp_new(arena, test->entry, &test->target, hearing->compiler);
    waits->source = source;
    waits->runs.count = 0;
    for (size_t i = 0; i < test->inputs.count && i < INPUT_SETS; i++) {
        Expectation expected;
        Replay replay;
        interp_run(arena, interpreter, &test->inputs.items[i], &(InterpOptions){0}, &expected);
        if (replay_run(replayer, &test->inputs.items[i], &expected, &replay) && replay.run.recording)
            VEC_PUSH(arena, &waits->runs, replay.run.recording);
    }
}

static uint64_t lanes_of(const Moment *moment) {
    uint64_t high = moment->function->wave_size == 64 ? written_word(moment->exec[1], 0) : 0;
    return high << 32 | written_word(moment->exec[0], 0);
}

// A select reads a source only where it chooses that one. So ACO starts a reduction, with all lanes on.
static uint64_t lanes_that_read(const Moment *moment, const Reading *source) {
    const Inst *inst = moment->inst;
    if (inst->is.opcode != OPC_V_CNDMASK_B32 || source->part)
        return lanes_of(moment);
    uint64_t set = 0, clear = 0, chosen = 0;
    VEC_EACH (mask, &moment->inputs) {
        if (mask->use != USE_FLAG)
            continue;
        set |= (uint64_t)written_word(mask->value, 0) << 32 * mask->word;
        clear |= (uint64_t)~written_word(mask->value, 0) << 32 * mask->word;
    }
    for (unsigned i = 1; i <= 2; i++)
        if (inst->operands[i].kind == OPERAND_REG && inst->operands[i].reg == source->value->reg)
            chosen |= ~(i == 1 ? set : clear);
    return lanes_of(moment) & chosen;
}

static bool uses_result(const Moment *moment, const Moment *load) {
    bool scalar = load->inst->is.family == FAMILY_SMEM;
    VEC_EACH (result, &load->outputs) {
        VEC_EACH (input, &moment->inputs)
            if (input->use != USE_KEPT && input->value->reg == (*result)->reg &&
                (scalar || lanes_that_read(moment, input) & lanes_of(load)))
                return true;
        VEC_EACH (output, &moment->outputs)
            if ((*output)->reg == (*result)->reg && (scalar || lanes_of(moment) & lanes_of(load)))
                return true;
    }
    return false;
}

// The verifier judges the instructions that ran, in a straight line. Of those between, only accesses and
// waits count.
static bool waits_enough(LaneWaits *waits, const Moment *load, const Moment *use) {
    Arena *scratch = arena_new();
    MachineFunction line = {load->function->name, FUNCTION_SHADER, load->function->wave_size};
    uint64_t key = 0;
    for (const Moment *moment = load; moment <= use; moment++) {
        const Inst *inst = moment->inst;
        bool is_alu = inst->is.family == FAMILY_VALU || inst->is.family == FAMILY_SALU;
        if (moment == use || inst->is.form == INST_WAIT || !(is_alu || inst_has(inst, IS_BRANCH))) {
            VEC_PUSH(scratch, &line.insts, *inst);
            key = hash_pair(key, inst->address);
        }
    }
    bool enough = true;
    if (!map_get(&waits->judged, key)) {
        Verification result = {0};
        verify_function(scratch, waits->hearing->trial->compiled.program, &line, &(VerifyOptions){0},
                        &result);
        VEC_EACH (defect, &result.defects)
            enough &= (size_t)defect->inst + 1 != line.insts.count ||
                      !(string_equal(defect->rule, RELEASE_RULE) ||
                        (defect->kind == DEFECT_WAITCNT && defect->producer == 0));
    }
    if (enough)
        map_put(waits->arena, &waits->judged, key, waits);
    arena_free(scratch);
    return enough;
}

// The verifier reports only the first use on a path, which may be in other lanes. So this looks at whichever
// comes first in the load's own. What must wait for a store to scratch is the `release` of scratch.
static bool lacks_wait(LaneWaits *waits, const Recording *run, const Inst *producer, const Inst *release) {
    const Moment *end = run->moments.items + run->moments.count;
    VEC_EACH (load, &run->moments) {
        if (load->inst != producer)
            continue;
        const Moment *use = load + 1;
        while (use < end && use->inst != release && !uses_result(use, load))
            use++;
        if (use < end && !waits_enough(waits, load, use))
            return true;
    }
    return false;
}

enum { FELL_THROUGH = 1, JUMPED = 2, HAD_LANES = 4 };

static void note_ways(const Recording *run, const MachineFunction *code, uint8_t *ways) {
    VEC_EACH (moment, &run->moments) {
        if (moment->function != code)
            continue;
        bool is_last = moment + 1 == run->moments.items + run->moments.count;
        ways[moment->inst - code->insts.items] |=
            (is_last || moment[1].inst == moment->inst + 1 ? FELL_THROUGH : JUMPED) |
            (lanes_of(moment) ? HAD_LANES : 0);
    }
}

// Whether the runs met both ends, and took each branch between them both ways. One on EXEC skips only code
// that no lane is in, which matters to a scalar load alone.
static bool is_tried(const LaneWaits *waits, const MachineFunction *code, const Defect *defect) {
    const uint8_t *ways = waits->ways;
    bool scalar = code->insts.items[defect->producer].is.family == FAMILY_SMEM;
    for (int32_t i = LESSER(defect->producer, defect->inst); i < GREATER(defect->producer, defect->inst);
         i++) {
        const Inst *inst = &code->insts.items[i];
        bool chooses = inst->is.form == INST_BRANCH_VCCZ || (scalar && inst->is.form == INST_BRANCH_EXECZ) ||
                       (inst_has(inst, IS_BRANCH) && inst_has(inst, READS_FLAG));
        if (chooses && ways[i] && (~ways[i] & (FELL_THROUGH | JUMPED)))
            return false;
    }
    return (scalar ? ways[defect->producer] : ways[defect->producer] & HAD_LANES) && ways[defect->inst];
}

LaneVerdict lane_waits_judge(LaneWaits *waits, const IrFunction *source, const MachineFunction *code,
                             const Defect *defect) {
    if (!is_listed(defect->rule, "wait-vm-* wait-smem-* wait-lds-raw wait-lds-waw wait-flat " RELEASE_RULE) ||
        defect->producer == NO_INST)
        return LANES_MEET;
    if (waits->source != source) {
        record_runs(waits, source);
        waits->ways = ARENA_ARRAY(waits->arena, uint8_t, code->insts.count + 1);
        VEC_EACH (run, &waits->runs)
            note_ways(*run, code, waits->ways);
    }
    const Inst *release = string_equal(defect->rule, RELEASE_RULE) ? &code->insts.items[defect->inst] : NULL;
    VEC_EACH (run, &waits->runs)
        if (lacks_wait(waits, *run, &code->insts.items[defect->producer], release))
            return LANES_MEET;
    return is_tried(waits, code, defect) ? LANES_WAIT : LANES_UNTRIED;
}
