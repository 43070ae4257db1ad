#include "core/case/case_inputs.h"

#include "core/case/grid.h"
#include "core/case/memory.h"
#include "core/ir/printer.h"
#include "core/ir/spelling.h"
#include "core/support/hash.h"
#include "core/support/map.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_LEAF_WORDS = 5, LINE_WIDTH = 100, SHORTEST_RAMP = 4, SMALL_NUMBER = 4096 };

static const char *const fill_names[FILL_KIND_COUNT] = {[FILL_MIXED] = "mixed",
                                                        [FILL_I32] = "i32",
                                                        [FILL_I64] = "i64",
                                                        [FILL_F16] = "f16",
                                                        [FILL_F32] = "f32",
                                                        [FILL_F64] = "f64",
                                                        [FILL_PTR] = "ptr",
                                                        [FILL_BF16] = "bf16",
                                                        [FILL_WHOLE_F16] = "whole-f16",
                                                        [FILL_WHOLE_BF16] = "whole-bf16",
                                                        [FILL_WHOLE_F32] = "whole-f32",
                                                        [FILL_WHOLE_F64] = "whole-f64",
                                                        [FILL_WHOLE_FP8] = "whole-fp8",
                                                        [FILL_SCALES] = "scales",
                                                        [FILL_SPARSITY] = "sparsity",
                                                        [FILL_DISTINCT_I32] = "distinct-i32",
                                                        [FILL_DISTINCT_I64] = "distinct-i64"};

// One scalar of one argument, in all lanes: what one line gives.
typedef struct {
    const char *label; // "%a", or "%v[2]"
    IrType type;
    unsigned arg, first_word;
    bool uniform;
} Slot;

typedef VEC(Slot) SlotList;

typedef struct {
    uint32_t words[WIDEST_LEAF_WORDS];
} Scalar;

static SlotList list_slots(Arena *arena, const Case *test) {
    const IrFunction *entry = test->entry;
    const char *const *printed_names = test->source ? NULL : ir_argument_names(arena, entry);
    SlotList slots = {0};
    for (unsigned i = 0; i < entry->args.count; i++) {
        const IrValue *arg = entry->args.items[i];
        const char *name = printed_names ? printed_names[i] : arg->name;
        Text spelled = text_new(arena);
        if (name[strspn(name, "0123456789")])
            spell_name(&spelled, "", name);
        else
            text_add(&spelled, name);
        unsigned leaves = ir_type_leaf_count(arg->type), word = 0;
        for (unsigned leaf = 0; leaf < leaves; leaf++) {
            const char *label = leaves > 1 ? arena_printf(arena, "%%%s[%u]", spelled.data, leaf)
                                           : arena_printf(arena, "%%%s", spelled.data);
            Slot slot = {label, ir_type_leaf(arg->type, leaf), i, word,
                         (arg->flags & IR_INREG) || entry->stage == STAGE_KERNEL};
            VEC_PUSH(arena, &slots, slot);
            word += lane_value_word_count(slot.type);
        }
    }
    return slots;
}

static uint64_t low_half(Scalar scalar) {
    return scalar.words[0] | (uint64_t)scalar.words[1] << 32;
}

static Scalar scalar_from(uint64_t number, IrType type) {
    number &= (uint64_t)ir_bit_mask(type.bits);
    return (Scalar){{(uint32_t)number, (uint32_t)(number >> 32)}};
}

// A line's values go on from wave to wave.
static Scalar scalar_get(const InputSet *input, const Slot *slot, unsigned item, unsigned wave_size) {
    Scalar scalar = {0};
    LaneValue value = lane_value_of_wave(input->args[slot->arg], item / wave_size);
    for (unsigned i = 0; i < lane_value_word_count(slot->type); i++)
        scalar.words[i] = value.words[slot->first_word + i].lane[item % wave_size];
    return scalar;
}

static Scalar scalar_step(Scalar scalar, uint64_t step, IrType type) {
    return step ? scalar_from(low_half(scalar) + step, type) : scalar;
}

static bool print_plain_float(Text *out, uint64_t bits, unsigned width) {
    float single;
    double value;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&value, &bits, sizeof value);
    value = width == 32 ? single : value;
    bool plain = width > 16 && fabs(value) < 1e6 && value * 16 == floor(value * 16);
    if (plain)
        text_printf(out, value == floor(value) ? "%.1f" : "%.10g", value);
    return plain;
}

static void print_scalar(Text *out, Scalar scalar, IrType type) {
    unsigned top = WIDEST_LEAF_WORDS - 1;
    while (top && !scalar.words[top])
        top--;
    uint64_t negated = low_half(scalar_from(-low_half(scalar), type));
    if (type.kind == TYPE_FLOAT && print_plain_float(out, low_half(scalar), type.bits))
        return;
    if (type.kind == TYPE_INT && !top && scalar.words[0] < SMALL_NUMBER) {
        spell_unsigned(out, scalar.words[0]);
    } else if (type.kind == TYPE_INT && type.bits <= 64 && negated < SMALL_NUMBER) {
        text_printf(out, "-%" PRIu64, negated);
    } else {
        text_printf(out, "0x%" PRIx32, scalar.words[top]);
        while (top--)
            text_printf(out, "%08" PRIx32, scalar.words[top]);
    }
}

static unsigned run_length(const Scalar *values, unsigned count, uint64_t step, IrType type) {
    unsigned length = 1;
    for (; length < count; length++) {
        Scalar next = scalar_step(values[length - 1], step, type);
        if (memcmp(&next, &values[length], sizeof next) != 0)
            break;
    }
    return length;
}

// Prints the longest run at the start of `values`, and returns its length.
static unsigned print_run(Text *out, const Scalar *values, unsigned count, IrType type) {
    print_scalar(out, values[0], type);
    unsigned length = run_length(values, count, 0, type);
    if (length > 1 && length < count)
        text_printf(out, "*%u", length);
    if (length > 1 || count == 1 || type.kind == TYPE_FLOAT || type.bits > 64)
        return length;
    uint64_t step = low_half(scalar_from(low_half(values[1]) - low_half(values[0]), type));
    length = run_length(values, count, step, type);
    if (length < SHORTEST_RAMP)
        return 1;
    text_printf(out, "+%" PRIu64 "*%u", step, length);
    return length;
}

// How many waves have arguments of their own.
static unsigned waves_with_arguments(const Case *test, const InputSet *input) {
    return test->entry->stage == STAGE_KERNEL ? 1 : grid_of(NULL, &test->target, input).group_waves;
}

static void print_slot(Text *out, const Case *test, const InputSet *input, const Slot *slot) {
    unsigned wave_size = test->target.wave_size, waves = waves_with_arguments(test, input);
    unsigned lanes = (waves - 1) * wave_size + (slot->uniform ? 1 : wave_size);
    Scalar values[MOST_GROUP_ITEMS];
    for (unsigned lane = 0; lane < lanes; lane++)
        values[lane] = scalar_get(input, slot, lane, wave_size);
    size_t line_start = out->size;
    text_printf(out, ";   %s = ", slot->label);
    for (unsigned lane = 0; lane < lanes;) {
        if (lane && out->size - line_start > LINE_WIDTH) {
            text_add(out, ",\n");
            line_start = out->size;
            text_add(out, ";     ");
        } else if (lane) {
            text_add(out, ", ");
        }
        lane += print_run(out, values + lane, lanes - lane, slot->type);
    }
    text_add_char(out, '\n');
}

static void print_given(Text *out, const GivenWordList *words) {
    enum { WORDS_PER_LINE = 8 };
    for (size_t i = 0; i < words->count;) {
        const GivenWord *first = &words->items[i++];
        text_printf(out, ";   global[0x%" PRIx64 "] = 0x%" PRIx32, first->address, first->value);
        for (uint64_t n = 1;
             n < WORDS_PER_LINE && i < words->count && words->items[i].address == first->address + 4 * n; n++)
            text_printf(out, ", 0x%" PRIx32, words->items[i++].value);
        text_add_char(out, '\n');
    }
}

static void print_launch(Text *out, const InputSet *input) {
    if (input->shape.block[0])
        text_printf(out, " %s", shape_describe(out->arena, &input->shape));
    else if (input->shape.lds)
        text_printf(out, " exec=0x%" PRIx64 " lds=%u", input->exec, input->shape.lds);
    else
        text_printf(out, " exec=0x%" PRIx64, input->exec);
}

void case_inputs_print(Text *out, const Case *test) {
    SlotList slots = list_slots(out->arena, test);
    VEC_EACH (input, &test->inputs) {
        text_add(out, "; input:");
        print_launch(out, input);
        text_printf(out, " memory=0x%" PRIx64, input->memory_seed);
        for (size_t i = 0; input->memory_seed && i < input->fills.count; i++)
            text_printf(out, " fill=%s@0x%" PRIx64, fill_names[input->fills.items[i].kind],
                        input->fills.items[i].start);
        const uint16_t *group = input->place.group;
        if (group[0] || group[1] || group[2])
            text_printf(out, " group=%u,%u,%u", group[0], group[1], group[2]);
        if (input->place.row)
            text_printf(out, " row=%u", input->place.row);
        if (input->place.wave)
            text_printf(out, " wave=%u", input->place.wave);
        text_add_char(out, '\n');
        VEC_EACH (slot, &slots)
            print_slot(out, test, input, slot);
        print_given(out, &input->given);
    }
}

typedef struct {
    Arena *arena;
    const Case *test;
    Map slots; // by label
    const char *at, *line_start;
    unsigned line;
    size_t given_words; // in all sets
    Error *error;
} Cursor;

static bool complain(const Cursor *cursor, const char *cause) {
    return fail_at(cursor->error, cursor->test->path, cursor->line,
                   (unsigned)(cursor->at - cursor->line_start) + 1, "%s", cause);
}

static bool take(Cursor *cursor, const char *word) {
    cursor->at += strspn(cursor->at, " \t");
    const char *rest = after_prefix(cursor->at, word);
    cursor->at = rest ? rest + strspn(rest, " \t") : cursor->at;
    return rest != NULL;
}

static bool take_line_end(Cursor *cursor) {
    cursor->at += strspn(cursor->at, " \t");
    if (*cursor->at != '\n')
        return !*cursor->at;
    cursor->line++;
    cursor->line_start = ++cursor->at;
    return true;
}

static bool parse_unsigned(Cursor *cursor, Scalar *scalar) {
    static const char digits[] = "0123456789abcdef";
    unsigned base = take(cursor, "0x") || take(cursor, "0X") ? 16 : 10;
    const char *start = cursor->at, *digit;
    *scalar = (Scalar){0};
    for (; (digit = memchr(digits, tolower((unsigned char)*cursor->at), base)); cursor->at++) {
        uint64_t carry = (uint64_t)(digit - digits);
        for (unsigned i = 0; i < WIDEST_LEAF_WORDS; i++, carry >>= 32) {
            carry += (uint64_t)scalar->words[i] * base;
            scalar->words[i] = (uint32_t)carry;
        }
        if (carry)
            return complain(cursor, "this number is too large");
    }
    return cursor->at > start || complain(cursor, "expected a number");
}

static bool fits(Scalar scalar, unsigned bits) {
    for (unsigned i = bits / 32; i < WIDEST_LEAF_WORDS; i++)
        if (scalar.words[i] >> (i == bits / 32 ? bits % 32 : 0))
            return false;
    return true;
}

static bool parse_number(Cursor *cursor, uint64_t *number) {
    Scalar scalar;
    if (!parse_unsigned(cursor, &scalar))
        return false;
    *number = low_half(scalar);
    return fits(scalar, 64) || complain(cursor, "this number needs more than 64 bits");
}

static bool parse_decimal_float(Cursor *cursor, IrType type, Scalar *scalar) {
    char *end;
    if (type.bits == 16)
        return complain(cursor, "a half or a bfloat is given by its bits, as in 0x3c00");
    *scalar = (Scalar){0};
    if (type.bits == 32)
        memcpy(scalar->words, &(float){strtof(cursor->at, &end)}, sizeof(float));
    else
        memcpy(scalar->words, &(double){strtod(cursor->at, &end)}, sizeof(double));
    if (end == cursor->at || isspace((unsigned char)*cursor->at))
        return complain(cursor, "expected a number");
    cursor->at = end;
    return true;
}

static bool parse_scalar(Cursor *cursor, IrType type, Scalar *scalar) {
    if (type.kind == TYPE_FLOAT && !starts_with(cursor->at, "0x") && !starts_with(cursor->at, "0X"))
        return parse_decimal_float(cursor, type, scalar);
    bool negative = type.bits <= 64 && take(cursor, "-");
    if (!parse_unsigned(cursor, scalar))
        return false;
    if (!fits(*scalar, type.bits))
        return complain(cursor,
                        arena_printf(cursor->arena, "this number does not fit in %u bits", type.bits));
    *scalar = negative ? scalar_from(-low_half(*scalar), type) : *scalar;
    return true;
}

// VALUE, VALUE*COUNT or VALUE+STEP*COUNT.
static bool parse_run(Cursor *cursor, IrType type, Scalar *values, unsigned *filled, unsigned room) {
    Scalar value;
    uint64_t step = 0, count = 1;
    if (!parse_scalar(cursor, type, &value) ||
        (type.kind != TYPE_FLOAT && type.bits <= 64 && take(cursor, "+") && !parse_number(cursor, &step)))
        return false;
    if (take(cursor, "*") && !parse_number(cursor, &count))
        return false;
    if (!count || count > room - *filled)
        return complain(cursor, arena_printf(cursor->arena, "a line gives 1 to %u lanes", room));
    for (; count--; value = scalar_step(value, step, type))
        values[(*filled)++] = value;
    return true;
}

// A line that ends in a comma goes on in the next comment.
static bool parse_separator(Cursor *cursor, bool *more) {
    *more = take(cursor, ",");
    if (!*more)
        return take_line_end(cursor) || complain(cursor, "expected a comma or the end of the line");
    return !take_line_end(cursor) || take(cursor, ";") ||
           complain(cursor, "expected more values after the comma");
}

static bool differs_within_a_wave(const Scalar *values, unsigned count, unsigned wave_size) {
    for (unsigned i = 1; i < count; i++)
        if (i % wave_size && memcmp(&values[i], &values[i - 1], sizeof *values) != 0)
            return true;
    return false;
}

static bool parse_slot(Cursor *cursor, InputSet *input) {
    const char *start = cursor->at;
    size_t length = start[1] == '"' ? 2 + strcspn(start + 2, "\"\n") : 0;
    length += strcspn(start + length, " \t=\n");
    const Slot *slot = map_get(&cursor->slots, hash_bytes(start, length));
    if (!slot)
        return complain(cursor, arena_printf(cursor->arena, "@%s has no scalar argument %.*s",
                                             cursor->test->entry->name, (int)length, start));
    cursor->at += length;
    Scalar values[MOST_GROUP_ITEMS];
    LaneValue value = input->args[slot->arg];
    unsigned filled = 0, waves = value.later_waves + 1,
             wave_size = waves > 1 ? cursor->test->target.wave_size : MAX_LANES;
    if (!take(cursor, "="))
        return complain(cursor, "expected '='");
    for (bool more = true; more;) {
        if (!parse_run(cursor, slot->type, values, &filled, waves * wave_size))
            return false;
        if (slot->uniform && differs_within_a_wave(values, filled, wave_size))
            return complain(cursor,
                            arena_printf(cursor->arena, "%s is uniform, so it takes one value", slot->label));
        if (!parse_separator(cursor, &more))
            return false;
    }
    for (unsigned wave = 0; wave < waves; wave++)
        for (unsigned i = 0; i < lane_value_word_count(slot->type); i++)
            for (unsigned lane = 0; lane < MAX_LANES; lane++)
                lane_value_of_wave(value, wave).words[slot->first_word + i].lane[lane] =
                    values[LESSER(wave * wave_size + lane % wave_size, filled - 1)].words[i];
    return true;
}

// Memory has no types, so the spelling says what is a float.
static bool parse_words(Cursor *cursor, uint64_t *address, GivenWordList *words) {
    const char *digits = cursor->at + (*cursor->at == '-');
    char after = digits[strspn(digits, "0123456789")];
    bool is_float = after && strchr(".eEin", after);
    Scalar values[MAX_LANES];
    unsigned count = 0;
    if (!parse_run(cursor, is_float ? ir_float_type(FP_FORMAT(FLOAT)) : IR_I32, values, &count, MAX_LANES))
        return false;
    if ((cursor->given_words += count) > CASE_INPUT_LIMIT)
        return complain(cursor, arena_printf(cursor->arena, "a case may give at most %d words of memory",
                                             CASE_INPUT_LIMIT));
    if (*address > GLOBAL_LIMIT - 4 * (uint64_t)count)
        return complain(cursor, "these words lie past the end of global memory");
    for (unsigned i = 0; i < count; i++, *address += 4)
        VEC_PUSH(cursor->arena, words, (GivenWord){*address, values[i].words[0]});
    return true;
}

// What follows "global[".
static bool parse_given(Cursor *cursor, GivenWordList *words) {
    uint64_t address;
    if (!parse_number(cursor, &address))
        return false;
    if (address % 4 || (words->count && address <= words->items[words->count - 1].address))
        return complain(cursor, "an address must be a multiple of 4, and above the words before it");
    if (!take(cursor, "]") || !take(cursor, "="))
        return complain(cursor, "expected '] ='");
    for (bool more = true; more;)
        if (!parse_words(cursor, &address, words) || !parse_separator(cursor, &more))
            return false;
    return true;
}

static bool at_directive(const char *line, const char *word) {
    return *line == ';' && starts_with(line + 1 + strspn(line + 1, " \t"), word);
}

static bool at_values(const char *line) {
    return at_directive(line, "%") || at_directive(line, "global[");
}

static bool parse_fill(Cursor *cursor, FillList *fills) {
    Fill fill = {0};
    while (fill.kind < FILL_KIND_COUNT && !take(cursor, fill_names[fill.kind]))
        fill.kind++;
    if (fill.kind == FILL_KIND_COUNT)
        return complain(cursor, "expected mixed, i32, i64, f16, f32, f64 or ptr");
    if (take(cursor, "@") && !parse_number(cursor, &fill.start))
        return false;
    if (fills->count && fills->items[fills->count - 1].start >= fill.start)
        return complain(cursor, "each fill must start above the one before it");
    if (fills->count == MOST_FILLS)
        return complain(cursor,
                        arena_printf(cursor->arena, "an input set may have at most %d fills", MOST_FILLS));
    VEC_PUSH(cursor->arena, fills, fill);
    return true;
}

// Up to `count` of them, with commas between.
static bool parse_ids(Cursor *cursor, uint16_t *ids, unsigned count) {
    for (unsigned i = 0; i < count && (!i || take(cursor, ",")); i++) {
        uint64_t id;
        if (!parse_number(cursor, &id))
            return false;
        if (id >= UINT16_MAX)
            return complain(cursor, "an id must be below 65535");
        ids[i] = (uint16_t)id;
    }
    return true;
}

static bool parse_sizes(Cursor *cursor, uint32_t sizes[3]) {
    const char *end = shape_parse_sizes(cursor->at, sizes);
    cursor->at = end ? end : cursor->at;
    return end || complain(cursor, "expected one to three sizes, from 1 to 262144");
}

static bool parse_lds(Cursor *cursor, LaunchShape *shape) {
    uint64_t size = 0;
    if (!parse_number(cursor, &size))
        return false;
    shape->lds = (uint32_t)size;
    return size <= UINT32_MAX || complain(cursor, "this number is too large");
}

static bool parse_field(Cursor *cursor, InputSet *input) {
    if (take(cursor, "block="))
        return parse_sizes(cursor, input->shape.block);
    if (take(cursor, "grid="))
        return parse_sizes(cursor, input->shape.groups);
    if (take(cursor, "lds="))
        return parse_lds(cursor, &input->shape);
    if (take(cursor, "exec="))
        return parse_number(cursor, &input->exec) &&
               (input->exec || complain(cursor, "exec must have a lane on"));
    if (take(cursor, "memory="))
        return parse_number(cursor, &input->memory_seed);
    if (take(cursor, "fill="))
        return parse_fill(cursor, &input->fills);
    if (take(cursor, "group="))
        return parse_ids(cursor, input->place.group, COUNT_OF(input->place.group));
    if (take(cursor, "row="))
        return parse_ids(cursor, &input->place.row, 1);
    if (take(cursor, "wave="))
        return parse_ids(cursor, &input->place.wave, 1);
    return complain(cursor, "expected exec=, memory=, fill=, block=, grid=, lds=, group=, row= or wave=");
}

static bool settle_launch(Cursor *cursor, InputSet *input) {
    unsigned wave_size = cursor->test->target.wave_size;
    const char *problem = shape_problem(&input->shape);
    if (problem)
        return complain(cursor, problem);
    if (input->shape.block[0]) {
        if (input->exec != UINT64_MAX || memcmp(&input->place, &(GridPlace){0}, sizeof input->place) != 0)
            return complain(cursor,
                            "exec=, group=, row= and wave= are for a lone wave, and do not go with block=");
        input_set_shape(input, input->shape, wave_size);
    }
    // A set for the upper lanes of a wave64 moves down when the case is run as a wave32.
    uint64_t lanes = wave_mask(wave_size);
    input->exec = input->exec & lanes ? input->exec & lanes : input->exec >> 32;
    return true;
}

static bool at_line_end(Cursor *cursor) {
    cursor->at += strspn(cursor->at, " \t");
    return !*cursor->at || *cursor->at == '\n';
}

static bool parse_set(Cursor *cursor, InputSet *input) {
    const IrValueList *args = &cursor->test->entry->args;
    *input = (InputSet){.exec = UINT64_MAX,
                        .args = ARENA_ARRAY(cursor->arena, LaneValue, args->count),
                        .arg_count = (unsigned)args->count};
    while (!at_line_end(cursor))
        if (!parse_field(cursor, input))
            return false;
    if (!settle_launch(cursor, input))
        return false;
    take_line_end(cursor);
    unsigned waves = waves_with_arguments(cursor->test, input);
    for (size_t i = 0; i < args->count; i++) {
        unsigned words = lane_value_word_count(args->items[i]->type);
        input->args[i] =
            (LaneValue){ARENA_ARRAY(cursor->arena, LaneWord, (size_t)words * waves), words, waves - 1};
    }
    while (at_values(cursor->at) && take(cursor, ";"))
        if (!(take(cursor, "global[") ? parse_given(cursor, &input->given) : parse_slot(cursor, input)))
            return false;
    return true;
}

bool case_inputs_parse(Arena *arena, Case *test, const char *text, unsigned line, Error *error) {
    Cursor cursor = {
        .arena = arena, .test = test, .at = text, .line_start = text, .line = line, .error = error};
    SlotList slots = list_slots(arena, test);
    VEC_EACH (slot, &slots)
        map_put(arena, &cursor.slots, hash_string(slot->label), slot);
    while (at_directive(cursor.at, "input:")) {
        if ((test->inputs.count + 1) * (slots.count + 1) > CASE_INPUT_LIMIT)
            return complain(&cursor, arena_printf(arena, "the inputs of a case may have at most %d lines",
                                                  CASE_INPUT_LIMIT));
        take(&cursor, ";");
        take(&cursor, "input:");
        InputSet input;
        if (!parse_set(&cursor, &input))
            return false;
        VEC_PUSH(arena, &test->inputs, input);
    }
    return true;
}

const char *case_inputs_skip(const char *text) {
    if (!at_directive(text, "input:"))
        return text;
    for (bool continued = false; at_directive(text, "input:") || (continued ? *text == ';' : at_values(text));
         text += *text == '\n') {
        const char *end = text + strcspn(text, "\n"), *last = end - 1;
        while (*last == ' ' || *last == '\t')
            last--;
        continued = *last == ',';
        text = end;
    }
    return text;
}
