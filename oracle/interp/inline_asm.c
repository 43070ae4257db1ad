// Inline assembly. We understand comments, a value that passes through a register, and one s_mov_b32
// that moves a value to or from M0.
#include "oracle/interp/wave.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *output; // its constraint, without the "="; or NULL
    StringList inputs;
    bool clobbers_m0;
} Constraints;

static const char unclear[] = "a cross-lane operation where the set of active lanes is unclear";

static bool is_scalar_register(const char *constraint) {
    return string_equal(constraint, "s") || string_equal(constraint, "{m0}");
}

static bool read_constraints(Arena *arena, const char *text, Constraints *constraints) {
    StringList words = split(arena, text, ",");
    VEC_EACH (word, &words) {
        if (**word == '~') {
            constraints->clobbers_m0 |= string_equal(*word, "~{m0}");
        } else if (**word != '=') {
            VEC_PUSH(arena, &constraints->inputs, *word);
        } else {
            if (constraints->output || !is_scalar_register(*word + 1))
                return false;
            constraints->output = *word + 1;
        }
    }
    return true;
}

// The words of the assembly, without its comments and what `.if 0` leaves out.
static StringList read_words(Arena *arena, const char *assembly) {
    StringList lines = split(arena, assembly, "\n"), words = {0};
    bool skipping = false;
    VEC_EACH (line, &lines) {
        StringList found = split(arena, arena_strndup(arena, *line, strcspn(*line, ";")), " \t,");
        const char *statement = join(arena, &found, " ");
        bool was_skipping = skipping;
        skipping = skipping ? !string_equal(statement, ".endif") && !starts_with(statement, ".else") &&
                                  !starts_with(statement, ".if")
                            : string_equal(statement, ".if 0");
        if (skipping || (was_skipping && string_equal(statement, ".endif")))
            continue;
        VEC_EACH (word, &found)
            VEC_PUSH(arena, &words, *word);
    }
    return words;
}

// Returns false for a source that we do not understand.
static bool read_source(Wave *wave, const Step *step, const Constraints *constraints, const char *word,
                        Scalar *value) {
    size_t first_input = constraints->output != NULL;
    for (size_t i = 0; i < constraints->inputs.count && i < step->inst->operands.count; i++) {
        const char *constraint = constraints->inputs.items[i];
        bool named = string_equal(word, arena_printf(wave->arena, "$%zu", first_input + i)) ||
                     (string_equal(word, "m0") && string_equal(constraint, "{m0}"));
        if (named) {
            const Leaf *input = step->operands[i].leaves;
            *value = leaf_uniform(input, wave->active, "a divergent operand that must be uniform");
            return is_scalar_register(constraint) && input->width == 32 && step->operands[i].count == 1;
        }
    }
    if (string_equal(word, "m0")) {
        *value = scalar_open("M0, read by inline assembly that does not ask for it");
        return true;
    }
    char *end;
    *value = scalar_exact((uint32_t)strtoll(word, &end, 0));
    return !*end;
}

static bool run_move(Wave *wave, Step *step, const Constraints *constraints, const StringList *words) {
    Scalar value;
    if (words->count != 3 || !string_equal(words->items[0], "s_mov_b32") ||
        !read_source(wave, step, constraints, words->items[2], &value))
        return false;
    bool to_m0 = string_equal(words->items[1], "m0");
    if (to_m0 && !constraints->output) {
        // M0 is reserved, and LLVM warns that it may not be preserved across a clobber.
        if (!constraints->clobbers_m0)
            wave_undefined(wave, step, "inline assembly that writes M0 without saying so");
        return true;
    }
    bool to_output = to_m0 ? string_equal(constraints->output, "{m0}")
                           : constraints->output && string_equal(words->items[1], "$0");
    if (!to_output || step->result.count != 1 || step->result.leaves->width != 32)
        return false;
    if (!wave->clear && step->inst->operands.count)
        value = scalar_poison(unclear);
    leaf_fill(step->result.leaves, value);
    return true;
}

// The constraint of the register that the one operand passes through, as in a compiler barrier; or 0.
static char passes_value_through(const IrValue *inst) {
    const char *text = inst->constraints;
    bool is_tied = text[0] == '=' && text[1] && strchr("vas", text[1]) &&
                   (string_equal(text + 2, ",0") || string_equal(text + 2, ",0,~{memory}"));
    return is_tied && inst->operands.count == 1 && ir_type_equal(inst->operands.items[0]->type, inst->type)
               ? text[1]
               : '\0';
}

void step_asm(Wave *wave, Step *step) {
    Constraints constraints = {0};
    StringList words = read_words(wave->arena, step->inst->assembly);
    bool understood = read_constraints(wave->arena, step->inst->constraints, &constraints);
    char file = passes_value_through(step->inst);
    if (!words.count && file) {
        step_copy(wave, step);
        for (Leaf *leaf = step->result.leaves; file == 's' && leaf < step->result.leaves + step->result.count;
             leaf++)
            leaf_fill(leaf, wave->clear
                                ? leaf_uniform(leaf, wave->active, "a divergent operand that must be uniform")
                                : scalar_poison(unclear));
    } else if (understood && !words.count) {
        for (unsigned i = 0; i < step->result.count; i++)
            leaf_fill(&step->result.leaves[i], scalar_open("an output that inline assembly does not write"));
    } else if (!understood || !run_move(wave, step, &constraints, &words)) {
        wave_unsupported(wave, step, "inline assembly other than a move to or from M0");
    }
}
