// Makes the descriptors of buffers fit their use, whether they are arguments or are loaded from memory.
//
// It follows each word of a descriptor back to where it comes from. For a load it works out the address, and
// gives the word that lies there. A pointer that is itself loaded is given in the same way.
#include "core/case/memory.h"
#include "core/ir/signature.h"
#include "core/isa/buffer_format.h"
#include "gen/estimate.h"
#include "gen/inputs/chooser.h"
#include "gen/numbers.h"

#include <stdlib.h>

enum { DEPTH = 16, GUESSES = 8, LOADED_REGIONS = 256, MOST_GIVEN = 4096 };

// The words of a descriptor.

static uint32_t plain_records(const Chip *chip) {
    return CHIP_HAS(chip, NUM_RECORDS_45) ? INT32_MAX >> 7 : INT32_MAX;
}

static uint32_t plain_flags(const Chip *chip) {
    if (CHIP_HAS(chip, NUM_RECORDS_45))
        return 0;
    return chip->generation >= GFX11 ? 0x30016fac : chip->generation >= GFX10_1 ? 0x31016fac : 0x00027fac;
}

uint32_t raw_descriptor_word(const Chip *chip, Role role) {
    return role == ROLE_RECORDS ? plain_records(chip) : plain_flags(chip);
}

// One that has all the components of the access, and that fits a record.
static unsigned draw_format(const Chip *chip, const DescriptorUse *use, uint64_t key) {
    Rng rng = rng_new(key);
    for (;;) {
        unsigned code = rng_below(&rng, BUFFER_FORMAT_CODES);
        BufferFormat format = buffer_format(chip, code);
        bool is_scaled = format.numeric == NUMERIC_USCALED || format.numeric == NUMERIC_SSCALED;
        if (format.count == (use->stores ? use->components : MOST_COMPONENTS) &&
            !(use->stores && is_scaled) && (format.bits[0] == 32 || rng_percent(&rng, use->stores ? 10 : 30)))
            return code;
    }
}

static uint32_t stride_of(const DescriptorUse *use, uint64_t key) {
    enum { LONGEST = 16 * 1023 };
    if (use->is_swizzled || !use->is_indexed)
        return use->is_swizzled ? LONGEST : 0;
    return use->components ? 16 * (1 + (uint32_t)key % 4) : 64U << key % 2;
}

static uint32_t flags_for(const Chip *chip, const DescriptorUse *use, uint64_t key) {
    enum { INDEX_STRIDE = 21, ELEMENT_SIZE = 19, ADD_LANE = 1 << 23, RANGE_CHECK = 28 };
    if (CHIP_HAS(chip, NUM_RECORDS_45))
        return stride_of(use, key) << 12 | (uint32_t)use->is_swizzled << 28;
    uint32_t flags = plain_flags(chip), format_field = descriptor_format_bits(chip, BUFFER_FORMAT_CODES - 1);
    bool adds_lane = use->is_swizzled && !use->is_indexed;
    if (use->components)
        flags = (flags & ~format_field) | descriptor_format_bits(chip, draw_format(chip, use, key));
    else if (adds_lane && (chip->generation == GFX8 || chip->generation == GFX9))
        flags &= ~format_field; // it would extend the stride
    if (use->is_indexed && chip->generation >= GFX10_1)
        flags &= ~(2U << RANGE_CHECK); // only the index is checked
    if (use->is_swizzled)
        flags |= (uint32_t)(key >> 8 & 3) << INDEX_STRIDE | (adds_lane ? ADD_LANE : 0) |
                 (chip->generation < GFX9 ? (use->is_wide ? 3U : 1U) << ELEMENT_SIZE : 0);
    return flags;
}

// `base` is that of the buffer, and `key` chooses what the use leaves free.
static uint32_t word_for(const Chip *chip, const DescriptorUse *use, unsigned word, uint64_t base,
                         uint64_t key) {
    if (word != 1)
        return word == 0 ? (uint32_t)base : word == 2 ? plain_records(chip) : flags_for(chip, use, key);
    uint32_t high = (uint32_t)(base >> 32) & 0xffff, swizzle = chip->generation < GFX11 ? 2
                                                               : use->is_wide           ? 3
                                                                                        : 1;
    if (CHIP_HAS(chip, NUM_RECORDS_45))
        return high;
    return high | (use->is_edited ? 0 : stride_of(use, key) << 16) | (use->is_swizzled ? swizzle << 30 : 0);
}

// Finding where they come from.

static bool is_index(const IrValue *value, unsigned index) {
    return value->op == IR_CONST && value->bits == index;
}

// The value that one leaf of `value` is a copy of, or NULL.
static const IrValue *copied_from(const IrValue *value, unsigned *leaf) {
    IrValue *const *in = value->operands.items;
    switch (value->op) {
    case IR_AGGREGATE: {
        const IrValue *member = ir_type_is_vector(value->type) ? in[*leaf] : NULL;
        *leaf = 0;
        return member;
    }
    case IR_EXTRACTELEMENT:
        *leaf = (unsigned)in[1]->bits;
        return in[1]->op == IR_CONST && *leaf < in[0]->type.length ? in[0] : NULL;
    case IR_INSERTELEMENT: {
        bool inserted = is_index(in[2], *leaf);
        *leaf = inserted ? 0 : *leaf;
        return in[inserted];
    }
    case IR_SHUFFLEVECTOR: {
        unsigned from = in[2]->op == IR_AGGREGATE ? (unsigned)in[2]->operands.items[*leaf]->bits : 0;
        *leaf = from % in[0]->type.length;
        return in[from >= in[0]->type.length];
    }
    case IR_BITCAST:
        return in[0]->type.bits == value->type.bits ? in[0] : NULL;
    case IR_ASM:
        return value->operands.count == 1 && ir_type_equal(in[0]->type, value->type) ? in[0] : NULL;
    default:
        return value->op == IR_FREEZE || ir_op_in(value->op, IR_FAMILY_READLANE) ? in[0] : NULL;
    }
}

static void note_source(Arena *arena, Survey *survey, DescriptorSource source) {
    VEC_EACH (known, &survey->descriptors) {
        if (known->value != source.value || known->leaf != source.leaf || known->word != source.word)
            continue;
        DescriptorUse *use = &known->use;
        use->components = GREATER(use->components, source.use.components);
        use->is_indexed |= source.use.is_indexed;
        use->is_swizzled |= source.use.is_swizzled;
        use->is_wide |= source.use.is_wide;
        use->is_edited |= source.use.is_edited;
        use->stores |= source.use.stores;
        return;
    }
    VEC_PUSH(arena, &survey->descriptors, source);
}

// A leaf of 128 bits is a whole descriptor.
static void find_source(Arena *arena, Survey *survey, DescriptorSource at, unsigned depth) {
    const IrValue *value = at.value;
    IrValue *const *in = value->operands.items;
    unsigned leaf = at.leaf;
    if (!depth || ir_type_is_aggregate(value->type) || (value->type.bits != 32 && value->type.bits != 128))
        return;
    if (value->op == IR_ARG || value->op == IR_LOAD) {
        note_source(arena, survey, at);
    } else if (value->op == IR_SELECT || value->op == IR_PHI) {
        for (size_t i = value->op == IR_SELECT; i < value->operands.count && i < 3; i++)
            find_source(arena, survey, (DescriptorSource){in[i], leaf, at.word, at.use}, depth / 2);
    } else if (value->op == IR_OR || value->op == IR_AND) {
        at.use.is_edited = true;
        find_source(arena, survey, (DescriptorSource){in[ir_is_constant(in[0])], leaf, at.word, at.use},
                    depth - 1);
    } else if (value->type.bits == 128 && ir_op_info(value->op)->form == FORM_CAST) {
        leaf = in[0]->type.bits == 32 ? at.word : 0;
        find_source(arena, survey, (DescriptorSource){in[0], leaf, at.word, at.use}, depth - 1);
    } else if ((value = copied_from(value, &leaf))) {
        find_source(arena, survey, (DescriptorSource){value, leaf, at.word, at.use}, depth - 1);
    }
}

void survey_descriptor(Arena *arena, Survey *survey, const IrValue *access) {
    enum { SWIZZLE_BITS = 8 | 64 }; // before gfx12, and from it on
    IrParts parts = ir_parts(access);
    bool stores = access->type.kind == TYPE_VOID;
    IrType type = stores ? access->operands.items[0]->type : access->type;
    bool takes_format = ir_op_in(access->op, IR_FAMILY_FORMATTED) && !ir_has_part(&parts, PART_FORMAT);
    unsigned cache = ir_part_constant(&parts, PART_CACHE) & SWIZZLE_BITS;
    DescriptorUse use = {takes_format ? LESSER(ir_type_leaf_count(type), MOST_COMPONENTS) : 0,
                         ir_has_part(&parts, PART_INDEX), cache & (survey->generation >= GFX12 ? 64 : 8),
                         ir_type_store_size(type) > 4, .stores = stores && takes_format};
    const IrValue *descriptor = access->operands.items[parts.operands[PART_DESCRIPTOR]];
    for (unsigned word = 0; word < 4; word++)
        find_source(arena, survey,
                    (DescriptorSource){descriptor, descriptor->type.length ? word : 0, word, use}, DEPTH);
}

// Working out addresses.

typedef struct {
    Arena *arena;
    Chooser *chooser;
    Map given; // each word's place in the list, by its address
    unsigned lane, guess;
    bool is_divergent, has_guessed;
} Tracker;

static GivenWord *given_at(Tracker *tracker, uint64_t address) {
    return map_get(&tracker->given, memory_alias(address));
}

static void give(Tracker *tracker, uint64_t address, uint32_t value) {
    GivenWord *word = given_at(tracker, address), fresh = {memory_alias(address), value};
    if (word) {
        word->value = value;
    } else if (fresh.address < GLOBAL_LIMIT && address % 4 == 0 &&
               tracker->chooser->input.given.count < MOST_GIVEN) {
        map_put(tracker->arena, &tracker->given, fresh.address,
                arena_copy(tracker->arena, &fresh, sizeof fresh));
        VEC_PUSH(tracker->arena, &tracker->chooser->input.given, fresh);
    }
}

static uint64_t key_for(const Tracker *tracker, uint64_t place) {
    return scramble(place + scramble(tracker->chooser->input.memory_seed));
}

static uint64_t fresh_base(uint64_t key) {
    return region_start(FIRST_LOADED_REGION + key % LOADED_REGIONS) | (key >> 32 & 0x3fffffc0);
}

static uint64_t value_of(Tracker *tracker, const IrValue *value, unsigned leaf, unsigned depth);

static uint64_t address_of(Tracker *tracker, const IrValue *pointer, unsigned depth) {
    uint64_t address = value_of(tracker, pointer, 0, depth);
    if (pointer->type.space != SPACE_CONSTANT_32)
        return address;
    const char *high = ir_attribute(tracker->chooser->survey->function, "amdgpu-32bit-address-high-bits");
    return (high ? strtoull(high, NULL, 0) << 32 : 0) | address;
}

static bool loads_from_tables(const IrValue *load) {
    AddressSpace space = load->operands.items[0]->type.space;
    return space != SPACE_LDS && space != SPACE_SCRATCH && space < SPACE_BUFFER_FAT;
}

static uint64_t guessed(Tracker *tracker) {
    tracker->has_guessed = true;
    return tracker->guess;
}

// What is loaded on the way to a descriptor is a pointer to another table, or else an index.
static uint64_t loaded(Tracker *tracker, const IrValue *load, unsigned leaf, unsigned depth) {
    unsigned bits = load->type.bits;
    if (!loads_from_tables(load) || (bits != 32 && bits != 64))
        return guessed(tracker);
    uint64_t address = address_of(tracker, load->operands.items[0], depth) + (uint64_t)leaf * bits / 8,
             key = key_for(tracker, address);
    uint64_t value = bits == 64                    ? fresh_base(key)
                     : load->type.kind == TYPE_PTR ? table_low_word(key % LOADED_REGIONS)
                                                   : key % GUESSES;
    for (unsigned at = 0; at < bits / 8; at += 4)
        if (!given_at(tracker, address + at))
            give(tracker, address + at, (uint32_t)(value >> 8 * at));
    const GivenWord *low = given_at(tracker, address),
                    *high = bits == 64 ? given_at(tracker, address + 4) : NULL;
    return (low ? low->value : 0) | (high ? (uint64_t)high->value << 32 : 0);
}

static uint64_t element_address(Tracker *tracker, const IrValue *gep, unsigned depth) {
    uint64_t address = value_of(tracker, gep->operands.items[0], 0, depth);
    IrType type = gep->element_type;
    for (size_t i = 1; i < gep->operands.count; i++) {
        const IrValue *index = gep->operands.items[i];
        uint64_t count = value_of(tracker, index, 0, depth);
        count |=
            index->type.bits < 64 && count >> (index->type.bits - 1) ? UINT64_MAX << index->type.bits : 0;
        bool is_field = i > 1 && type.kind == TYPE_STRUCT;
        address += is_field ? ir_type_member_offset(type, (unsigned)count) : 0;
        type = i > 1 ? ir_type_member(type, is_field ? (unsigned)count : 0) : type;
        address += is_field ? 0 : count * ir_type_alloc_size(type);
    }
    return address;
}

static uint64_t computed(Tracker *tracker, const IrValue *inst, unsigned leaf, unsigned depth) {
    const IrValue *first = inst->operands.count ? inst->operands.items[0] : NULL;
    if (!first)
        return inst->op == IR_S_GETPC               ? CODE_WINDOW
               : inst->op == IR_IMPLICIT_BUFFER_PTR ? DRIVER_TABLE
                                                    : guessed(tracker);
    if (inst->op == IR_BITCAST && inst->type.bits == 64 && first->type.bits == 32)
        return value_of(tracker, first, 2 * leaf, depth) | value_of(tracker, first, 2 * leaf + 1, depth)
                                                               << 32;
    if (inst->op == IR_BITCAST && inst->type.bits == 32 && first->type.bits == 64)
        return value_of(tracker, first, leaf / 2, depth) >> 32 * (leaf % 2);
    if (inst->op == IR_INTTOPTR || inst->op == IR_PTRTOINT || inst->op == IR_ADDRSPACECAST)
        return inst->op == IR_ADDRSPACECAST ? address_of(tracker, first, depth)
                                            : value_of(tracker, first, leaf, depth);
    if (inst->op == IR_GEP || inst->op == IR_LOAD)
        return inst->op == IR_GEP ? element_address(tracker, inst, depth)
                                  : loaded(tracker, inst, leaf, depth);
    if (inst->op == IR_AND && inst->operands.items[1]->op == IR_CONST &&
        inst->operands.items[1]->bits < GUESSES)
        return guessed(tracker) & (uint64_t)inst->operands.items[1]->bits;
    const IrValueList *operands =
        inst->type.kind == TYPE_INT && !ir_op_has(inst->op, OP_WAVE) ? estimate_operands(inst) : NULL;
    Uint128 in[MAX_ESTIMATE_OPERANDS] = {0};
    for (size_t i = 0; operands && i < operands->count; i++)
        in[i] =
            value_of(tracker, operands->items[i], operands->items[i]->type.length ? leaf : 0, depth * 2 / 3);
    return operands ? (uint64_t)estimate(inst, in) : guessed(tracker);
}

// What cannot be worked out is taken for a small index.
static uint64_t value_of(Tracker *tracker, const IrValue *value, unsigned leaf, unsigned depth) {
    if (!depth || ir_type_is_aggregate(value->type) || value->type.bits > 64 ||
        leaf >= ir_type_leaf_count(value->type))
        return guessed(tracker);
    if (value->op == IR_CONST)
        return (uint64_t)value->bits;
    if (value->op == IR_ARG) {
        tracker->is_divergent |= !is_uniform_argument(tracker->chooser->survey->function, value);
        return (uint64_t)argument_get(&tracker->chooser->input, value, leaf, tracker->lane);
    }
    unsigned source_leaf = leaf;
    const IrValue *source = copied_from(value, &source_leaf);
    if (source)
        return value_of(tracker, source, source_leaf, depth - 1);
    return value->parent ? computed(tracker, value, leaf, depth - 1) & (uint64_t)low_bits(value->type.bits)
                         : 0;
}

// Putting them there.

static void give_loaded_word(Tracker *tracker, const DescriptorSource *source) {
    const IrValue *load = source->value;
    unsigned offset = load->type.bits == 32 ? 4 * source->leaf : 16 * source->leaf + 4 * source->word;
    uint64_t address = address_of(tracker, load->operands.items[0], DEPTH) + offset;
    uint64_t key = key_for(tracker, address - 4 * (uint64_t)source->word);
    // Those of one use have one format, as lanes may choose different ones.
    uint64_t choices = key_for(tracker, source->use.components);
    give(tracker, address,
         word_for(tracker->chooser->target->chip, &source->use, source->word, fresh_base(key), choices));
}

static uint64_t part_of(Tracker *tracker, const IrParts *parts, IrPart part, unsigned leaf) {
    return ir_has_part(parts, part)
               ? value_of(tracker, parts->call->operands.items[parts->operands[part]], leaf, DEPTH)
               : 0;
}

// A buffer may hold floats, and beside them an index, or the count for a loop.
static void give_small_number(Tracker *tracker, const DescriptorSource *source) {
    IrParts parts = ir_parts(source->value);
    uint64_t high = part_of(tracker, &parts, PART_DESCRIPTOR, 1);
    uint64_t address =
        memory_widen_base(part_of(tracker, &parts, PART_DESCRIPTOR, 0) | (high & 0xffff) << 32) +
        part_of(tracker, &parts, PART_INDEX, 0) * (high >> 16 & 0x3fff) +
        part_of(tracker, &parts, PART_OFFSET, 0) + part_of(tracker, &parts, PART_SCALAR_OFFSET, 0) +
        4 * (uint64_t)source->leaf;
    if (!given_at(tracker, address))
        give(tracker, address, key_for(tracker, address) % GUESSES);
}

static void give_in_all_places(Tracker *tracker, const DescriptorSource *source,
                               void (*give_one)(Tracker *, const DescriptorSource *)) {
    tracker->is_divergent = tracker->has_guessed = false;
    unsigned lanes = tracker->chooser->target->wave_size;
    for (tracker->lane = 0; tracker->lane < (tracker->is_divergent ? lanes : 1); tracker->lane++)
        for (tracker->guess = 0; tracker->guess < (tracker->has_guessed ? GUESSES : 1); tracker->guess++)
            give_one(tracker, source);
}

// The argument has been filled as for a raw buffer, and keeps its base.
static void edit_argument(Tracker *tracker, const DescriptorSource *source) {
    const DescriptorUse *use = &source->use;
    if (source->word % 2 == 0 || !(use->components || use->is_indexed || use->is_swizzled))
        return;
    LaneWord *word =
        &tracker->chooser->input.args[source->value->id]
             .words[source->value->type.bits == 32 ? source->leaf : 4 * source->leaf + source->word];
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        word->lane[lane] = word_for(tracker->chooser->target->chip, use, source->word,
                                    (uint64_t)word->lane[lane] << 32, key_for(tracker, source->value->id));
}

static int by_address(const void *a, const void *b) {
    uint64_t first = ((const GivenWord *)a)->address, second = ((const GivenWord *)b)->address;
    return (first > second) - (first < second);
}

void suit_descriptors(Arena *arena, Chooser *chooser) {
    if (!chooser->survey->descriptors.count)
        return;
    Tracker tracker = {arena, chooser};
    GivenWordList *given = &chooser->input.given;
    *given = (GivenWordList){0};
    // Several loads may read one descriptor, and the use that asks the most of it has the last word.
    for (unsigned round = 0; round < 2; round++) {
        VEC_EACH (source, &chooser->survey->descriptors) {
            const DescriptorUse *use = &source->use;
            if (round != ((use->is_swizzled && use->is_wide) || use->stores))
                continue;
            if (source->value->op == IR_ARG)
                edit_argument(&tracker, source);
            else if (loads_from_tables(source->value))
                give_in_all_places(&tracker, source, give_loaded_word);
        }
    }
    for (size_t i = 0; chooser->modest && i < chooser->survey->loaded_counts.count; i++)
        give_in_all_places(&tracker, &chooser->survey->loaded_counts.items[i], give_small_number);
    VEC_EACH (word, given)
        word->value = given_at(&tracker, word->address)->value;
    if (given->count)
        qsort(given->items, given->count, sizeof *given->items, by_address);
}
