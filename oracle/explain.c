#include "oracle/explain.h"

#include "core/case/grid.h"
#include "core/ir/float_format.h"
#include "oracle/interp/shadow.h"

#include <inttypes.h>

enum { MAX_WORDS_SHOWN = 16 };

// Returns how many words it took.
static unsigned explain_leaf(Text *text, IrType leaf, const LaneWord *words, unsigned lane) {
    unsigned count = (leaf.bits + 31U) / 32;
    uint64_t low = 0;
    text_add(text, "0x");
    for (unsigned word = count; word--;) {
        text_printf(text, "%0*x", leaf.bits < 32 ? (leaf.bits + 3) / 4 : 8, words[word].lane[lane]);
        low = low << 32 | words[word].lane[lane];
    }
    if (leaf.kind == TYPE_FLOAT)
        text_printf(text, " (%.9g)", fp_to_double(low, ir_format(leaf)));
    else if (leaf.kind == TYPE_INT && leaf.bits > 1 && leaf.bits <= 64)
        text_printf(text, " (%" PRId64 ")", (int64_t)as_signed(low, leaf.bits));
    return count;
}

static void explain_argument(Text *text, const IrValue *arg, const LaneValue *value, unsigned lane) {
    if (arg->name)
        text_printf(text, "  %%%s = ", arg->name);
    else
        text_printf(text, "  argument %u = ", arg->id + 1);
    for (unsigned i = 0, word = 0, count = ir_type_leaf_count(arg->type); i < count; i++) {
        text_add(text, i ? ", " : "");
        word += explain_leaf(text, ir_type_leaf(arg->type, i), value->words + word, lane);
    }
    text_add(text, arg->flags & IR_INREG ? " in all lanes\n" : "\n");
}

static void explain_loads(Text *text, const Memory *memory, const char *name, unsigned wave, unsigned lane) {
    unsigned found = 0;
    VEC_EACH (entry, &memory->lines) {
        const MemoryLine *line = *entry;
        for (unsigned offset = 0; offset < MEMORY_LINE; offset += 4) {
            bool loaded = false;
            for (unsigned byte = offset; byte < offset + 4; byte++)
                loaded |= shadow_may_have_read(line, byte, wave, lane);
            if (!loaded || ++found > MAX_WORDS_SHOWN)
                continue;
            if (found == 1)
                text_printf(text, "%s that it may load, as at launch:\n", name);
            text_printf(text, "  [%#" PRIx64 "] = 0x%08x\n", line->address + offset,
                        memory_initial_word(memory, line->address + offset));
        }
    }
    if (found > MAX_WORDS_SHOWN)
        text_printf(text, "  and %u more words\n", found - MAX_WORDS_SHOWN);
}

static void explain_lone_wave(Text *text, const Grid *grid) {
    const GridPlace *place = &grid->place;
    if (place->wave)
        text_printf(text, "The wave starts at workitem.id.x = %u\n", place->wave * grid->wave_size);
    text_printf(text, "Launch mask (EXEC): %#" PRIx64 "\n", grid->exec);
    if (place->group[0] || place->group[1] || place->group[2] || place->row)
        text_printf(text, "Work-group (%u, %u, %u), the last of its grid; workitem.id.y = %u, its last row\n",
                    place->group[0], place->group[1], place->group[2], place->row);
}

static void explain_whole_launch(Text *text, const Grid *grid, unsigned number, unsigned lane) {
    GridWave wave = grid_wave(grid, number);
    text_printf(text, "Launch: --block %u,%u,%u --grid %u,%u,%u", grid->block[0], grid->block[1],
                grid->block[2], grid->groups[0], grid->groups[1], grid->groups[2]);
    if (grid->dynamic_lds)
        text_printf(text, ", with %u bytes of dynamic LDS", grid->dynamic_lds);
    text_printf(text, "\nLane %u of wave %u is work-item (%u, %u, %u) of work-group (%u, %u, %u)\n", lane,
                number, grid_item_id(grid, &wave, lane, 0), grid_item_id(grid, &wave, lane, 1),
                grid_item_id(grid, &wave, lane, 2), wave.group[0], wave.group[1], wave.group[2]);
}

void explain_input(Text *text, const Case *test, const InputSet *input, const Expectation *expected,
                   unsigned wave, int lane) {
    const IrFunction *function = test->entry;
    unsigned shown = lane >= 0 ? (unsigned)lane : first_lane(input->exec);
    Grid grid = grid_of(function, &test->target, input);
    if (grid.whole)
        explain_whole_launch(text, &grid, wave, shown);
    else
        explain_lone_wave(text, &grid);
    if (function->args.count)
        text_printf(text, "Arguments of lane %u:\n", shown);
    for (size_t i = 0; i < function->args.count; i++) {
        LaneValue value = lane_value_of_wave(input->args[i], wave);
        explain_argument(text, function->args.items[i], &value, shown);
    }
    explain_loads(text, &expected->seen.global, "Global memory", wave, shown);
    for (unsigned before = wave - wave % grid.group_waves; before && expected->next_wave; before--)
        expected = expected->next_wave;
    explain_loads(text, &expected->seen.lds, "LDS", wave, shown);
}
