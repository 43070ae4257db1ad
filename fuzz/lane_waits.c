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
    Map judged; // the stretches of code that were found to wait enough, by their hash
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

static bool uses_result(const Moment *moment, const Moment *load) {
    VEC_EACH (result, &load->outputs) {
        VEC_EACH (input, &moment->inputs)
            if (input->use != USE_KEPT && input->value->reg == (*result)->reg)
                return true;
        VEC_EACH (output, &moment->outputs)
            if ((*output)->reg == (*result)->reg)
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
        bool scalar = producer->is.family == FAMILY_SMEM;
        const Moment *use = load + 1;
        while (use < end && use->inst != release &&
               !((scalar || lanes_of(use) & lanes_of(load)) && uses_result(use, load)))
            use++;
        if (use < end && !waits_enough(waits, load, use))
            return true;
    }
    return false;
}

static bool is_straight(const MachineFunction *code, const Defect *defect) {
    for (int32_t i = defect->producer; i < defect->inst; i++) {
        const Inst *inst = &code->insts.items[i];
        if (inst_has(inst, IS_BRANCH | WRITES_EXEC | SAVES_EXEC | UPDATES_EXEC) ||
            (inst->dst_count && (inst->operands[0].reg & ~1U) == REG_EXEC))
            return false;
    }
    return defect->producer < defect->inst;
}

bool lane_waits_clear(LaneWaits *waits, const IrFunction *source, const MachineFunction *code,
                      const Defect *defect) {
    if (!is_listed(defect->rule, "wait-vm-* wait-smem-* wait-lds-raw wait-lds-waw wait-flat " RELEASE_RULE) ||
        defect->producer == NO_INST || is_straight(code, defect))
        return false;
    if (waits->source != source)
        record_runs(waits, source);
    const Inst *release = string_equal(defect->rule, RELEASE_RULE) ? &code->insts.items[defect->inst] : NULL;
    VEC_EACH (run, &waits->runs)
        if (lacks_wait(waits, *run, &code->insts.items[defect->producer], release))
            return false;
    return true;
}
