#include "core/isa/program.h"

#include "core/isa/syntax/scanner.h"
#include "core/support/text.h"

enum { NOTE_COLUMN = 56 };

void scratch_from_config(const Chip *chip, uint32_t reg, uint32_t value, ScratchRequest *request) {
    enum { COMPUTE_TMPRING_SIZE = 0xb860, SPI_TMPRING_SIZE = 0x286e8, WAVE_SIZE_SHIFT = 12 };
    if (reg == COMPUTE_TMPRING_SIZE || reg == SPI_TMPRING_SIZE)
        *request = (ScratchRequest){true, true,
                                    (value >> WAVE_SIZE_SHIFT) * (chip->generation >= GFX11 ? 256 : 1024)};
}

void program_take_pal_scratch(Program *program, ScratchRequest request) {
    if (request.stated && program->functions.count == 1)
        program->functions.items[0].scratch = request;
}

const MachineFunction *program_find(const Program *program, const char *name) {
    VEC_EACH (function, &program->functions)
        if (string_equal(function->name, name))
            return function;
    return NULL;
}

// Quoted if it would not read back otherwise.
static const char *spell_name(Arena *arena, const char *name) {
    bool plain = *name && !is_digit(*name);
    for (const char *at = name; *at; at++)
        plain &= is_name_char(*at);
    return plain ? name : arena_printf(arena, "\"%s\"", name);
}

// Labels carry the function's name, so that the listings of several functions can share a file.
static const char *spell_label(Arena *arena, const MachineFunction *function, unsigned number) {
    return spell_name(arena, arena_printf(arena, ".L%s_%u", function->name, number));
}

// For each instruction, and for the end, the number of its label or 0.
static unsigned *number_labels(Arena *arena, const MachineFunction *function) {
    unsigned *labels = ARENA_ARRAY(arena, unsigned, function->insts.count + 1), count = 0;
    VEC_EACH (inst, &function->insts)
        if (inst->target != NO_INST)
            labels[inst->target] = 1;
    for (size_t i = 0; i <= function->insts.count; i++)
        if (labels[i])
            labels[i] = ++count;
    return labels;
}

static const char **gather_notes(Arena *arena, size_t inst_count, const ListingMark *marks,
                                 size_t mark_count) {
    const char **notes = ARENA_ARRAY(arena, const char *, inst_count + 1);
    for (const ListingMark *mark = marks; mark_count--; mark++) {
        if (mark->inst < 0 || (size_t)mark->inst > inst_count)
            continue;
        const char **note = &notes[mark->inst];
        *note = *note ? arena_printf(arena, "%s; %s", *note, mark->note) : mark->note;
    }
    return notes;
}

static void add_line(Text *text, const char *code, const char *note) {
    text_printf(text, "  %-*s", note ? NOTE_COLUMN : 0, code);
    if (note)
        text_add(text, " ; ");
    for (; note && *note; note++)
        text_add_char(text, *note == '\n' ? ' ' : *note);
    text_add_char(text, '\n');
}

const char *program_listing(Arena *arena, const MachineFunction *function, const ListingMark *marks,
                            size_t mark_count) {
    size_t count = function->insts.count;
    const unsigned *labels = number_labels(arena, function);
    const char **notes = gather_notes(arena, count, marks, mark_count);
    Text text = text_new(arena);
    const char *name = spell_name(arena, function->name);
    text_printf(&text, "  .type %s,@function\n%s:\n", name, name);
    for (size_t i = 0; i <= count; i++) {
        if (labels[i])
            text_printf(&text, "%s:\n", spell_label(arena, function, labels[i]));
        if (i == count)
            break;
        Inst inst = function->insts.items[i];
        unsigned last = inst.operand_count - 1U;
        if (inst.target != NO_INST && inst.operands[last].kind == OPERAND_LABEL)
            inst_respell_operand(arena, &inst, last, spell_label(arena, function, labels[inst.target]));
        add_line(&text, inst.text, notes[i]);
    }
    if (notes[count])
        add_line(&text, "", notes[count]);
    return text.data;
}
