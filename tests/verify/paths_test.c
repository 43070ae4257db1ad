// On random control flow, the dataflow analysis must agree with a plain search of the paths.
#include "core/isa/assembly.h"
#include "core/support/rng.h"
#include "core/support/text.h"
#include "oracle/verify/verify.h"
#include "tests/testing.h"

#include <string.h>

enum { ROUNDS = 1500, LENGTH = 14, MAX_AGE = 8 };

typedef enum { PRODUCE, CONSUME, FILL, DELAY, BRANCH, JUMP, END } Kind;

typedef struct {
    Kind kind;
    unsigned number; // a branch's target, or what a DELAY says
} Line;

// One rule, as the text of each kind of line and as what that line does to the producer's age.
typedef struct {
    const char *produce, *consume, *fill, *delay;
    int (*cross)(const Line *line, int age); // returns -1 once the consumer is safe
} Scenario;

static int cross_hazard(const Line *line, int age) {
    age += line->kind == DELAY ? (int)line->number + 1 : 1;
    return age >= 5 ? -1 : age;
}

static int cross_load(const Line *line, int age) {
    if (line->kind == DELAY && age >= (int)line->number)
        return -1;
    return age + (age < MAX_AGE && (line->kind == FILL || line->kind == PRODUCE));
}

static const Scenario scenarios[] = {
    {"v_readfirstlane_b32 s4, v0", "buffer_store_dword v1, off, s[0:3], s4", "v_mov_b32 v2, 0", "s_nop %u",
     cross_hazard},
    {"global_load_dword v1, v[2:3], off", "v_mov_b32 v4, v1", "global_store_dword v[2:3], v5, off",
     "s_waitcnt vmcnt(%u)", cross_load},
};

// Marks the consumers that come first on some path from line `at`, while the producer is still unsafe.
static void search(const Scenario *scenario, const Line *lines, unsigned at, int age,
                   bool seen[][MAX_AGE + 1], bool *violated) {
    if (age < 0 || at == LENGTH || seen[at][age])
        return;
    seen[at][age] = true;
    const Line *line = &lines[at];
    violated[at] |= line->kind == CONSUME;
    if (line->kind == CONSUME || line->kind == END)
        return;
    if (line->kind != JUMP)
        search(scenario, lines, at + 1, scenario->cross(line, age), seen, violated);
    if (line->kind == JUMP || line->kind == BRANCH)
        search(scenario, lines, line->number, scenario->cross(line, age), seen, violated);
}

static const char *random_function(Arena *arena, Rng *rng, const Scenario *scenario, Line *lines) {
    static const unsigned weights[] = {
        [PRODUCE] = 3, [CONSUME] = 4, [FILL] = 4, [DELAY] = 4, [BRANCH] = 5, [JUMP] = 1, [END] = 1};
    const char *const formats[] = {scenario->produce,     scenario->consume, scenario->fill, scenario->delay,
                                   "s_cbranch_scc1 .L%u", "s_branch .L%u",   "s_endpgm"};
    Text text = text_new(arena);
    text_add(&text, "main:\n");
    for (unsigned i = 0; i < LENGTH; i++) {
        lines[i].kind = rng_weighted(rng, weights, COUNT_OF(weights));
        lines[i].number = rng_below(rng, lines[i].kind == DELAY ? 3 : LENGTH);
        text_printf(&text, ".L%u:\n", i);
        text_printf(&text, formats[lines[i].kind], lines[i].number);
        text_add_char(&text, '\n');
    }
    text_add(&text, "s_endpgm\n");
    return text.data;
}

TEST(agrees_with_a_search_of_the_paths) {
    Rng rng = rng_new(test_seed());
    size_t violations = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        arena_reset(arena);
        const Scenario *scenario = &scenarios[round % COUNT_OF(scenarios)];
        Line lines[LENGTH];
        const char *text = random_function(arena, &rng, scenario, lines);
        bool seen[LENGTH][MAX_AGE + 1] = {0}, expected[LENGTH] = {0}, found[LENGTH] = {0};
        for (unsigned i = 0; i < LENGTH; i++)
            if (lines[i].kind == PRODUCE)
                search(scenario, lines, i + 1, 0, seen, expected);

        const Program *program =
            assembly_read(arena, "random.s", text, (CodeHints){chip_find("gfx900", NULL)}, NULL);
        assert_non_null(program);
        Verification result = verify_program(arena, program, &(VerifyOptions){0});
        VEC_EACH (defect, &result.defects) {
            found[defect->inst] = true;
            assert_int_equal(lines[defect->producer].kind, PRODUCE);
        }
        violations += result.defects.count;
        if (memcmp(found, expected, sizeof found) != 0)
            FAIL("the verifier and the search disagree on:\n%s", text);
    }
    assert_true(violations > ROUNDS / 4);
}

RUN_TESTS(CASE(agrees_with_a_search_of_the_paths))
