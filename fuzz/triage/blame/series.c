#include "fuzz/triage/blame/series.h"

#include "core/case/grid.h"
#include "core/support/hash.h"
#include "gen/gen.h"

// Further runs stop once this many machine instructions are recorded.
enum { STEP_BUDGET = 40000, FEW_STEPS = 1000, INPUTS_OF_A_KIND = MOST_RUNS / 3 };
enum { KEY_ACTIVE = 1 << 20, KEY_TRUE, KEY_FALSE }; // beside the words of a value

typedef struct {
    Observations *seen;
    const Case *test;
    Interpreter *interpreter;
    Replayer *wrong;
    bool disputed;
    VEC(Replayer *) right; // NULL where it has failed
    uint64_t launched;     // the lanes of the present run
    uint64_t steps;
    unsigned wave; // that shows the difference
} Gathering;

static void add_sample(Observations *seen, SeriesSet *set, uint64_t key, const Series *blank, Sample sample) {
    Series *series = map_get(&set->by_source, key);
    if (!series) {
        series = arena_copy(seen->arena, blank, sizeof *blank);
        map_put(seen->arena, &set->by_source, key, series);
        VEC_PUSH(seen->arena, &set->all, series);
    }
    VEC_PUSH(seen->arena, &series->runs[seen->runs], sample);
}

static void add_value(Observations *seen, const IrValue *value, const LaneValue *result, uint64_t lanes) {
    const LaneWord *words = arena_copy(seen->arena, result->words, result->count * sizeof(LaneWord));
    for (unsigned leaf = 0, word = 0, count = ir_type_leaf_count(value->type); leaf < count; leaf++) {
        IrType type = ir_type_leaf(value->type, leaf);
        unsigned end = word + lane_value_word_count(type),
                 width = type.bits && type.bits < 32 ? type.bits : 32;
        for (; word < end && word < result->count; word++)
            add_sample(seen, &seen->reference, hash_pair((uintptr_t)value, word),
                       &(Series){width == 1 ? SERIES_FLAG : SERIES_WORD, width, value},
                       (Sample){lanes, A_WORD_A_LANE, words[word].lane});
    }
}

static void add_active_lanes(Gathering *gathering, const IrValue *at, unsigned key, uint64_t lanes) {
    add_sample(gathering->seen, &gathering->seen->reference, hash_pair((uintptr_t)at, key),
               &(Series){SERIES_EXEC, 1}, (Sample){gathering->launched, A_BIT_A_LANE, .mask = lanes});
}

static void watch_value(void *context, const IrValue *inst, const LaneValue *value, uint64_t defined) {
    Gathering *gathering = context;
    add_value(gathering->seen, inst, value, defined);
    add_active_lanes(gathering, inst, KEY_ACTIVE, defined);
    if (inst->type.bits != 1 || value->count != 1)
        return;
    uint64_t taken = 0; // by a branch on it
    EACH_LANE (lane, defined)
        taken |= (uint64_t)(value->words->lane[lane] & 1) << lane;
    add_active_lanes(gathering, inst, KEY_TRUE, taken);
    add_active_lanes(gathering, inst, KEY_FALSE, defined & ~taken);
}

static uint64_t key_of_write(const Recording *recording, const Written *value, bool as_flag) {
    const Moment *moment = &recording->moments.items[value->moment];
    uint64_t place = 0; // and not the register, which M0 may choose
    while (moment->outputs.items[place] != value)
        place++;
    return hash_pair((uintptr_t)moment->inst, 2 * place + as_flag);
}

static void add_write(Gathering *gathering, SeriesSet *set, const Recording *recording,
                      const Written *value) {
    const Inst *inst = recording->moments.items[value->moment].inst;
    add_sample(gathering->seen, set, key_of_write(recording, value, false),
               &(Series){SERIES_WORD, 32, .inst = inst},
               (Sample){value->lanes & wave_mask(gathering->test->target.wave_size),
                        value->reg >= REG_VGPR ? A_WORD_A_LANE : ONE_WORD, value->words});
    if (value->reg >= REG_VGPR)
        return;
    bool is_exec = (value->reg & ~1) == REG_EXEC;
    unsigned shift = gathering->test->target.wave_size == 64 && value->reg & 1 ? 32 : 0;
    Sample flags = {gathering->launched & (uint64_t)UINT32_MAX << shift, A_BIT_A_LANE,
                    .mask = (uint64_t)value->words[0] << shift};
    add_sample(gathering->seen, set, key_of_write(recording, value, true),
               &(Series){is_exec ? SERIES_EXEC : SERIES_FLAG, 1, .inst = inst},
               value->reg == REG_SCC ? (Sample){gathering->launched, ONE_WORD, value->words} : flags);
}

static void add_writes(Gathering *gathering, SeriesSet *set, const Recording *recording) {
    gathering->steps += recording->moments.count;
    VEC_EACH (moment, &recording->moments)
        VEC_EACH (output, &moment->outputs)
            add_write(gathering, set, recording, *output);
}

static void run_ir(Gathering *gathering, const InputSet *input, uint64_t most_steps, Expectation *expected) {
    Observations *seen = gathering->seen;
    const IrValueList *args = &gathering->test->entry->args;
    uint64_t all_lanes = wave_mask(gathering->test->target.wave_size);
    Grid grid = grid_of(gathering->test->entry, &gathering->test->target, input);
    gathering->launched = grid_wave(&grid, gathering->wave).exec;
    for (size_t i = 0; i < args->count; i++) {
        LaneValue value = lane_value_of_wave(input->args[i], gathering->wave);
        add_value(seen, args->items[i], &value, all_lanes);
    }
    interp_run(seen->arena, gathering->interpreter, input,
               &(InterpOptions){.disputed = gathering->disputed,
                                .most_steps = most_steps,
                                .watch = watch_value,
                                .context = gathering,
                                .watched_wave = gathering->wave},
               expected);
    add_active_lanes(gathering, NULL, KEY_ACTIVE, expected->seen.live);
    gathering->steps += expected->seen.steps;
}

static bool add_run(Gathering *gathering, const InputSet *input, Expectation *expected, Replay *replay) {
    Observations *seen = gathering->seen;
    // Other inputs may keep a loop going for millions of steps, and tell no more for it.
    uint64_t most_steps = seen->runs ? FEW_STEPS + 2 * seen->failing.run.seen.steps : 0;
    run_ir(gathering, input, most_steps ? most_steps + 2 * seen->expected.seen.steps : 0, expected);
    if (most_steps && expected->fuel > most_steps)
        expected->fuel = most_steps;
    if (!replay_run(gathering->wrong, input, expected, replay)) {
        VEC_EACH (series, &seen->reference.all)
            (*series)->runs[seen->runs].count = 0;
        return false;
    }
    add_writes(gathering, &seen->wrong, replay->run.recording);
    VEC_EACH (replayer, &gathering->right) {
        Replay right;
        bool passes = *replayer && replay_run(*replayer, input, expected, &right) && !right.differs;
        if (passes)
            add_writes(gathering, &seen->reference, right.run.recording);
        else if (!seen->runs)
            *replayer = NULL;
        seen->has_right_code |= passes;
    }
    seen->runs++;
    return true;
}

// Of three kinds in turn, so that a budget which ends early has seen each.
static void add_further_runs(Gathering *gathering, const InputSet *failing) {
    Arena *arena = gathering->seen->arena;
    const Case *test = gathering->test;
    InputGoals near = {.parents = {arena_copy(arena, failing, sizeof *failing), 1, 1}};
    const InputList kinds[] = {
        gen_inputs(arena, test->entry, &test->target, 1, INPUTS_OF_A_KIND),
        gen_modest_inputs(arena, test->entry, &test->target, 1, INPUTS_OF_A_KIND),
        gen_varied_inputs(arena, test->entry, &test->target, &near, 1, INPUTS_OF_A_KIND)};
    for (size_t i = 0; i < INPUTS_OF_A_KIND * COUNT_OF(kinds) && gathering->steps < STEP_BUDGET; i++) {
        const InputList *kind = &kinds[i % COUNT_OF(kinds)];
        if (i / COUNT_OF(kinds) < kind->count)
            add_run(gathering, &kind->items[i / COUNT_OF(kinds)], &(Expectation){0}, &(Replay){0});
    }
}

static void follow_failing_wave(Gathering *gathering, const InputSet *input) {
    Expectation expected;
    Replay replay;
    interp_run(gathering->seen->arena, gathering->interpreter, input,
               &(InterpOptions){.disputed = gathering->disputed}, &expected);
    if (!replay_run(gathering->wrong, input, &expected, &replay) || !replay.differs)
        return;
    gathering->wave = replay.difference.wave;
    replayer_follow(gathering->wrong, gathering->wave);
    VEC_EACH (replayer, &gathering->right)
        if (*replayer)
            replayer_follow(*replayer, gathering->wave);
}

bool observations_gather(Observations *seen, const Case *test, const InputSet *input, const Program *wrong,
                         const ProgramList *right, const Capabilities *compiler, bool disputed) {
    Arena *arena = seen->arena;
    Gathering gathering = {seen, test, interp_new(arena, test->entry, &test->target, compiler),
                           replayer_new(arena, test, wrong, compiler, 0), disputed};
    // Right code gets other junk, so that junk vouches for nothing.
    VEC_EACH (program, right)
        VEC_PUSH(arena, &gathering.right, replayer_new(arena, test, *program, compiler, UINT32_MAX));
    if (gathering.wrong && input->shape.block[0])
        follow_failing_wave(&gathering, input);
    if (!gathering.wrong || !add_run(&gathering, input, &seen->expected, &seen->failing) ||
        !seen->failing.differs)
        return false;
    seen->depends_on_junk = replay_depends_on_junk(gathering.wrong);
    add_further_runs(&gathering, input);
    return true;
}

const Series *series_of_write(const Observations *seen, const Written *value, bool as_flag, size_t *index) {
    const Recording *recording = seen->failing.run.recording;
    const Inst *inst = recording->moments.items[value->moment].inst;
    const Series *series = map_get(&seen->wrong.by_source, key_of_write(recording, value, as_flag));
    *index = 0;
    for (int32_t i = 0; i < value->moment && *index + 1 < series->runs[0].count; i++)
        *index += recording->moments.items[i].inst == inst;
    return series;
}
