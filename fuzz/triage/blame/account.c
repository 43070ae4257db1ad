#include "fuzz/triage/blame/account.h"

#include "core/ir/float_format.h"
#include "core/ir/printer.h"

#include <inttypes.h>

// One operand: a register, or a pair that holds 64 bits.
typedef struct {
    const Written *low, *high;
    OperandType type;
    uint32_t bits;
} Shown;

static const char *name_of(Arena *arena, const Shown *operand) {
    unsigned reg = operand->low->reg;
    const char *name = emu_register_name(arena, reg);
    if (!operand->high)
        return name;
    if (reg == REG_VCC || reg == REG_EXEC)
        return reg == REG_VCC ? "vcc" : "exec";
    bool numbered = reg < REG_VCC || reg >= REG_VGPR;
    unsigned number = reg >= REG_VGPR ? vector_number(reg) : reg;
    return numbered ? arena_printf(arena, "%c[%u:%u]", *name, number, number + 1) : name;
}

static void add_number(Text *text, const Shown *operand, uint64_t value) {
    if (operand->low->reg == REG_SCC) {
        text_printf(text, "%" PRIu64, value);
        return;
    }
    text_printf(text, "0x%0*" PRIx64, operand->high ? 16 : 8, value);
    unsigned width = operand_type_bits(operand->type), shift = operand->bits & 0xffff ? 0 : 16;
    if (operand_type_is_float(operand->type) && (width == 64) == (operand->high != NULL))
        text_printf(text, " (%s%.*g)",
                    width > 16 ? ""
                    : shift    ? "high half "
                               : "low half ",
                    width == 64 ? 17 : 9,
                    fp_to_double(value >> shift & (uint64_t)ir_bit_mask(width), fp_of_width(width)));
}

static uint64_t value_of(const Shown *operand, unsigned lane) {
    return (operand->high ? (uint64_t)written_word(operand->high, lane) << 32 : 0) |
           written_word(operand->low, lane);
}

static void add_operand(Text *text, const char *verb, const Shown *operand, unsigned lane) {
    text_printf(text, "  %-6s %s = ", verb, name_of(text->arena, operand));
    add_number(text, operand, value_of(operand, lane));
}

static bool is_pair(OperandType type, const Written *low, unsigned word, const Written *high) {
    return (type >= AS_U64 || type == AS_NO) && word == 1 && high->reg == low->reg + 1;
}

static void add_inputs(Text *text, const Moment *moment, const Lead *lead) {
    StringList lines = {0};
    for (const Reading *input = moment->inputs.items, *end = input + moment->inputs.count; input != end;
         input++) {
        Shown operand = {input->value, NULL, input->type, input->bits};
        if (input + 1 < end && is_pair(input->type, input->value, input[1].word, input[1].value))
            operand.high = (++input)->value;
        int lane = (int)lead->piece.lane;
        if (input->use == USE_OTHER_LANE && moment->source_lane && moment->source_lane[lane] >= 0)
            lane = moment->source_lane[lane];
        Text line = text_new(text->arena);
        add_operand(&line, input->use == USE_KEPT ? "had" : "reads", &operand, lane);
        if (lane != (int)lead->piece.lane)
            text_printf(&line, " in lane %d", lane);
        if (lead->unset && (lead->unset->reg == operand.low->reg || lead->unset->reg == input->value->reg))
            text_printf(&line, ", but nothing has set %s", emu_register_name(text->arena, lead->unset->reg));
        strings_add_once(text->arena, &lines, line.data);
    }
    VEC_EACH (line, &lines)
        text_printf(text, "%s\n", *line);
}

static void add_touch(Text *text, const Moment *moment, unsigned lane) {
    VEC_EACH (touch, &moment->touches) {
        bool lds = touch->first - SHARED_APERTURE < MOST_LDS;
        if (touch->lane == lane && (lds || touch->first < GLOBAL_LIMIT)) {
            text_printf(text, "  %-6s %s at %#" PRIx64 "\n", moment->stores ? "writes" : "reads",
                        lds ? "LDS" : "memory", touch->first - (lds ? SHARED_APERTURE : 0));
            return;
        }
    }
}

static const char *reference_name(Arena *arena, const Series *reference) {
    if (reference->inst)
        return arena_printf(arena, "as `%s` does in right code", reference->inst->text);
    return reference->value ? arena_printf(arena, "for `%s`", ir_print_inst(arena, reference->value))
                            : "by the lanes that are active in the IR";
}

static void add_expected(Text *text, const Shown *operand, const Lead *lead) {
    const Piece *piece = &lead->piece;
    Match final = {MATCH_WRONG, lead->match.kind == MATCH_WRONG ? lead->match.reference : NULL,
                   .has_expected = true, .expected = written_word(piece->value, piece->lane) ^ piece->bits,
                   .bits = UINT32_MAX};
    const Match *match = lead->knows_bits && !piece->is_flag ? &final : &lead->match;
    if (match->kind != MATCH_WRONG || !match->has_expected)
        return;
    unsigned shift = piece->value == operand->high ? 32 : 0;
    if (piece->is_flag && piece->value->reg != REG_SCC) {
        text_printf(text, "  should give %u in bit %u", match->expected, piece->lane);
    } else if (operand->high || match->bits != UINT32_MAX) {
        unsigned low = (unsigned)__builtin_ctz(match->bits),
                 high = 31U - (unsigned)__builtin_clz(match->bits);
        text_printf(text, "  should give %#x", match->expected >> low);
        if (!piece->is_flag)
            text_printf(text, " in bits %u:%u", high + shift, low + shift);
    } else {
        text_add(text, "  should give ");
        add_number(text, operand, match->expected);
    }
    text_printf(text, "%s%s\n", match->reference ? ", " : "",
                match->reference ? reference_name(text->arena, match->reference) : "");
}

static void add_outputs(Text *text, const Moment *moment, const Lead *lead) {
    for (size_t i = 0, count = moment->outputs.count; i < count; i++) {
        Written *const *output = &moment->outputs.items[i];
        Shown operand = {*output, NULL, (*output)->type, (*output)->bits};
        if (i + 1 < count && is_pair(operand.type, *output, output[1]->word, output[1]))
            operand.high = moment->outputs.items[++i];
        add_operand(text, lead->lane_is_off ? "leaves" : "gives", &operand, lead->piece.lane);
        text_add_char(text, '\n');
        if (lead->piece.value && (lead->piece.value == operand.low || lead->piece.value == operand.high))
            add_expected(text, &operand, lead);
    }
}

const char *account_of(Arena *arena, const Observations *seen, const Lead *lead) {
    const Moment *moments = seen->failing.run.recording->moments.items, *moment = &moments[lead->moment];
    unsigned lane = lead->piece.lane, times = 0;
    for (const Moment *earlier = moments; earlier < moment; earlier++)
        times += earlier->inst == moment->inst;
    Text text = text_new(arena);
    text_printf(&text, "In lane %u", lane);
    if (times)
        text_printf(&text, ", on trip %u", times + 1);
    if (moment->uses_exec && !(moment->exec[lane / 32]->words[0] >> lane % 32 & 1))
        text_add(&text, ", which is off in EXEC");
    text_printf(&text, ", `%s`\n", moment->inst->text);
    add_inputs(&text, moment, lead);
    add_touch(&text, moment, lane);
    add_outputs(&text, moment, lead);
    if (moment->is_branch && (size_t)lead->moment + 1 < seen->failing.run.recording->moments.count)
        text_add(&text, moment[1].inst == moment->inst + 1 ? "  falls through\n" : "  jumps\n");
    if (lead->clobbered)
        text_printf(&text, "  That replaces the result of `%s`, which nothing has read.\n",
                    moments[lead->clobbered->moment].inst->text);
    return text.data;
}
