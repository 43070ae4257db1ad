// Code that no assembler would take must end a run in good order, and the same way each time. Under ASan this
// also shows that no operand reaches outside the register files.
#include "core/isa/assembly.h"
#include "core/support/rng.h"
#include "oracle/emu/emu.h"
#include "tests/isa/spellings.h"
#include "tests/testing.h"

#include <string.h>

static void add_mnemonic(Arena *arena, Text *text, Rng *rng) {
    StringList spellings = spellings_of(arena, rng_between(rng, 1, OPC_COUNT - 1));
    const char *name = spellings.items[rng_below(rng, spellings.count)];
    text_printf(text, "%.*s", (int)strcspn(name, "<>"), name);
}

static const char *draw_function(Arena *arena, Rng *rng) {
    static const char *const operands[] = {
        "v0",  "v1",  "v15",    "v255",   "v15.h", "v[14:15]",   "v[254:255]", "v[12:15]",
        "a0",  "s0",  "s[2:3]", "s[4:7]", "vcc",   "exec",       "m0",         "null",
        "scc", "off", "-1",     "1.0",    "-|v2|", "0x80000000",
    };
    static const char *const modifiers[] = {
        "clamp", "op_sel:[1,1,1]", "row_shr:1",       "wave_shl:1", "offen",
        "glc",   "offset:4095",    "src0_sel:BYTE_3",
    };
    Text text = text_new(arena);
    text_add(&text, "main:\n");
    add_mnemonic(arena, &text, rng);
    for (unsigned i = 0, count = rng_between(rng, 1, 4); i < count; i++)
        text_printf(&text, "%s %s", i ? "," : "", RNG_PICK(rng, operands));
    text_printf(&text, " %s\n", rng_percent(rng, 30) ? RNG_PICK(rng, modifiers) : "");
    return text.data;
}

static const char *run_to_text(Arena *arena, Emulator *emulator, EmuRun *run) {
    Text trace = text_new(arena);
    emu_run(arena, emulator, &(InputSet){.exec = 0x8000000180000001},
            &(EmuOptions){.fuel = 10, .trace = &trace}, run);
    return trace.data;
}

TEST(any_instruction_with_any_operands_runs_or_is_refused) {
    Rng rng = rng_new(test_seed());
    unsigned ran = 0;
    for (int round = 0; round < 5000; round++) {
        arena_reset(arena);
        Target target = target_default(chip_at(rng_below(&rng, chip_count())));
        Program *program =
            assembly_read(arena, "drawn", draw_function(arena, &rng), (CodeHints){target.chip}, NULL);
        if (!program || !program->functions.count)
            continue;
        Emulator *emulator = emu_new(arena, program, program->functions.items, NULL, &target, NULL);
        EmuRun run;
        const char *first = run_to_text(arena, emulator, &run);
        assert_string_equal(run_to_text(arena, emulator, &run), first);
        assert_int_equal(run.seen.reason != NULL, run.seen.end > RUN_ENDED);
        ran += run.seen.end == RUN_RETURNED;
    }
    assert_true(ran > 50);
}

RUN_TESTS(CASE(any_instruction_with_any_operands_runs_or_is_refused))
