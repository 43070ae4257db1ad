#include "core/isa/syntax/parser.h"

#include "core/support/hash.h"
#include "core/support/text.h"

enum { MAX_OPERANDS = 24 };

typedef struct {
    const char *name;
    Description is;
    Encoding encoding;
} Mnemonic;

struct InstParser {
    Arena *arena;
    const Chip *chip;
    Map mnemonics; // by the hash of their spelling, suffix included
};

// An instruction while it is being read.
typedef struct {
    const Mnemonic *mnemonic;
    Operand operands[MAX_OPERANDS + 2]; // with room for an implied carry in and out
    unsigned count;
    uint32_t fields; // see inst_lay_out
    ModifierList modifiers;
    bool opaque;
} Draft;

static const struct {
    const char *suffix;
    Encoding encoding;
} suffixes[] = {
    {"_e64_dpp", ENCODING_E64_DPP}, {"_e32", ENCODING_E32}, {"_e64", ENCODING_E64},
    {"_sdwa", ENCODING_SDWA},       {"_dpp", ENCODING_DPP},
};

InstParser *inst_parser_new(Arena *arena, const Chip *chip) {
    InstParser *parser = ARENA_NEW(arena, InstParser);
    *parser = (InstParser){.arena = arena, .chip = chip};
    return parser;
}

static const Mnemonic *find_mnemonic(InstParser *parser, const char *spelling) {
    uint64_t key = hash_string(spelling);
    Mnemonic *mnemonic = map_get(&parser->mnemonics, key);
    if (mnemonic)
        return mnemonic;
    mnemonic = ARENA_NEW(parser->arena, Mnemonic);
    size_t length = strlen(spelling);
    for (size_t i = 0; i < COUNT_OF(suffixes) && !mnemonic->encoding; i++) {
        if (ends_with(spelling, suffixes[i].suffix)) {
            mnemonic->encoding = suffixes[i].encoding;
            length -= strlen(suffixes[i].suffix);
        }
    }
    mnemonic->name = arena_strndup(parser->arena, spelling, length);
    mnemonic->is = describe_mnemonic(mnemonic->name, parser->chip->generation);
    map_put(parser->arena, &parser->mnemonics, key, mnemonic);
    return mnemonic;
}

static bool add_operand(Scanner *scanner, Draft *draft, Operand operand) {
    if (draft->count == MAX_OPERANDS)
        return scan_fail(scanner, "too many operands");
    draft->operands[draft->count++] = operand;
    return true;
}

// "[v4, v9]". An image's scattered addresses become one operand each; other lists spell a range.
static bool scan_register_list(Scanner *scanner, Draft *draft) {
    unsigned first = draft->count;
    do {
        Operand next = {0};
        if (scan_register(scanner, &next) != SCAN_FOUND)
            return scan_fail(scanner, "expected a register");
        Operand *range = &draft->operands[first];
        if (draft->count == first || draft->mnemonic->is.family == FAMILY_IMAGE) {
            if (!add_operand(scanner, draft, next))
                return false;
        } else if (next.reg == range->reg + range->count && next.count == 1 && range->count < 32) {
            range->count++;
        } else {
            return scan_fail(scanner, "the registers of a list must be consecutive");
        }
    } while (scan_take(scanner, ','));
    return scan_expect(scanner, ']');
}

// A label may have any name, even a register's. "1f" and "1b" refer to the next and the last "1:".
static bool scan_label(Scanner *scanner, Draft *draft) {
    Operand label = {.kind = OPERAND_LABEL};
    const char *start = scanner->at, *name = scan_name(scanner);
    const char *after_digits = name ? name + strspn(name, "0123456789") : NULL;
    if (name && (after_digits == name || word_index("f b", after_digits) >= 0) && !scan_peek(scanner)) {
        label.symbol = name;
        return add_operand(scanner, draft, label);
    }
    scanner->at = start;
    if (!scan_integer_between(scanner, INT16_MIN, UINT16_MAX, &label.value))
        return false;
    label.value = (int16_t)label.value;
    return add_operand(scanner, draft, label);
}

// The cache policy `scc`, and `a16` after the operands of an image instruction.
static bool is_modifier_like_register(const Draft *draft, const Operand *operand) {
    Family family = draft->mnemonic->is.family;
    if (operand->reg == REG_SCC)
        return family > FAMILY_VALU;
    return operand->reg == REG_AGPR + 16 && family == FAMILY_IMAGE && draft->count;
}

static bool scan_item(Scanner *scanner, Draft *draft) {
    Family family = draft->mnemonic->is.family;
    if (draft->mnemonic->is.properties & ENDS_IN_LABEL && draft->count == (family != FAMILY_SOPP))
        return scan_label(scanner, draft);
    if (scan_take(scanner, '['))
        return scan_register_list(scanner, draft);

    Operand operand = {0};
    const char *start = scanner->at;
    ScanResult result = scan_register(scanner, &operand);
    if (result == SCAN_FOUND && is_modifier_like_register(draft, &operand)) {
        scanner->at = start;
        result = SCAN_ABSENT;
    }
    if (result != SCAN_ABSENT)
        return result == SCAN_FOUND && add_operand(scanner, draft, operand);
    if (family != FAMILY_SOPP && family != FAMILY_SALU &&
        (result = scan_modifier(scanner, &draft->modifiers)) != SCAN_ABSENT)
        return result == SCAN_FOUND;
    if ((result = scan_symbolic(scanner, draft->mnemonic->name, &operand.value)) != SCAN_ABSENT) {
        operand.kind = OPERAND_INT;
        draft->fields |= 1U << draft->count;
        return result == SCAN_FOUND && add_operand(scanner, draft, operand);
    }
    operand.value = 0;
    if (!scan_operand(scanner, &operand, &draft->opaque))
        return false;
    bool may_be_symbol = family <= FAMILY_VALU;
    if (operand.kind == OPERAND_SYMBOL && !may_be_symbol) {
        scanner->at = start;
        return scan_fail(scanner, "'%.80s' is not a register, a modifier or a known constant",
                         operand.symbol);
    }
    return add_operand(scanner, draft, operand);
}

static bool at_second_half(Scanner *scanner) {
    return scan_peek(scanner) == ':' && scanner->at[1] == ':';
}

static bool scan_items(Scanner *scanner, Draft *draft) {
    if (draft->mnemonic->is.family == FAMILY_EXP) {
        int64_t target;
        if (!scan_export_target(scanner, &target))
            return false;
        modifier_set(&draft->modifiers, MOD_EXP_TARGET, target);
        scan_take(scanner, ',');
    }
    while (scan_peek(scanner) && !at_second_half(scanner)) {
        if (!scan_item(scanner, draft))
            return false;
        if (scan_take(scanner, ',') && !scan_peek(scanner))
            return scan_fail(scanner, "expected an operand after ','");
    }
    return true;
}

static void insert_vcc(Draft *draft, unsigned index) {
    Operand *slot = &draft->operands[index];
    memmove(slot + 1, slot, (draft->count++ - index) * sizeof *slot);
    *slot = (Operand){.kind = OPERAND_REG, .reg = REG_VCC};
}

// The assembler lets VCC go unsaid in the short encodings. Its count stays 0 until masks_fit sets it.
static void add_implied_masks(Draft *draft, const Chip *chip) {
    const Description *is = &draft->mnemonic->is;
    if (is->family != FAMILY_VALU || is->properties & (IS_DUAL | READS_VCC) ||
        row_printed_sources(is->row) != 2)
        return;
    unsigned results = is->row->result != AS_NO;
    if (draft->count != results + 2)
        return;
    if (is->properties & READS_FLAG)
        insert_vcc(draft, draft->count);
    if (is->properties & WRITES_FLAG && (chip->generation < GFX10_1 || !(is->properties & WRITES_EXEC)))
        insert_vcc(draft, results);
}

static unsigned count_destinations(const Inst *inst) {
    unsigned results = inst->is.row->result != AS_NO;
    if (inst_has(inst, IS_ATOMIC))
        return inst_has(inst, RETURNS_OLD) || inst_has_modifier(inst, MOD_GLC);
    if (inst_has(inst, IS_LOAD))
        return results && !inst_has_modifier(inst, MOD_LDS);
    if (inst->is.family == FAMILY_VALU && inst_has(inst, WRITES_FLAG)) // v_cmpx has no mask from gfx10 on
        return results ? 2 : inst->operand_count > 2;
    return inst_has(inst, SWAPS) || inst->is.form == INST_BVH_STACK ? 2 : results;
}

// A lower bound, so that a line that was cut short is not taken for an instruction that reads less.
static unsigned fewest_sources(const Inst *inst) {
    Family family = inst->is.family;
    if (family == FAMILY_SOPP || inst_has(inst, ENDS_IN_LABEL))
        return inst_has(inst, ENDS_IN_FIELD);
    if (family == FAMILY_EXP)
        return 4;
    if (family != FAMILY_SALU && family != FAMILY_VALU)
        return family != FAMILY_DS && family != FAMILY_SMEM && family != FAMILY_LDSDIR && inst->dst_count;
    return inst->is.opcode && !inst_has(inst, SWAPS) ? row_printed_sources(inst->is.row) : 0;
}

static Encoding implied_encoding(const Inst *inst) {
    if (inst_has_modifier(inst, MOD_DPP_CTRL) || inst_has_modifier(inst, MOD_DPP8)) {
        bool is_long = inst->encoding == ENCODING_E64 || inst->encoding == ENCODING_E64_DPP;
        return is_long || (!inst->encoding && inst_has(inst, IS_LONG)) ? ENCODING_E64_DPP : ENCODING_DPP;
    }
    for (ModifierKind kind = MOD_DST_SEL; kind <= MOD_SRC1_SEL; kind++)
        if (inst_has_modifier(inst, kind))
            return ENCODING_SDWA;
    return inst->encoding;
}

static bool has_indexed_resource(const Inst *inst) {
    for (unsigned i = 0; i < inst->operand_count; i++)
        if (inst->operands[i].flags & OPERAND_INDEX)
            return true;
    return false;
}

static bool finish(InstParser *parser, Scanner *scanner, Draft *draft, Inst *inst) {
    add_implied_masks(draft, parser->chip);
    inst->operands = arena_copy(parser->arena, draft->operands, draft->count * sizeof(Operand));
    inst->operand_count = (uint8_t)draft->count;
    // Release 5 still gave gfx9's additions with a carry the names of older chips.
    if (inst->operand_count == 4 && inst_has(inst, SATURATES) && !inst_has(inst, WRITES_FLAG) &&
        row_printed_sources(inst->is.row) == 2)
        inst->is = describe_mnemonic(inst->mnemonic, GFX8);
    if ((inst->modifier_count = draft->modifiers.count)) {
        inst->modifiers =
            arena_copy(parser->arena, draft->modifiers.items, inst->modifier_count * sizeof(Modifier));
        inst->encoding = implied_encoding(inst);
    }
    if (inst->is.family == FAMILY_BUFFER && inst_has(inst, IS_LOAD) && inst->operand_count == 4 &&
        inst_has_modifier(inst, MOD_LDS)) { // older releases print a data register that is not used
        inst->operands++;
        inst->operand_count--;
    }
    if (draft->modifiers.unmodelled || has_indexed_resource(inst))
        inst->is.opcode = OPC_UNKNOWN;
    inst->dst_count = (uint8_t)count_destinations(inst);
    if (inst->operand_count < inst->dst_count + fewest_sources(inst))
        return scan_fail(scanner, "%s has too few operands", inst->mnemonic);
    for (unsigned i = 0; i < inst->dst_count; i++)
        if (inst->operands[i].kind == OPERAND_SYMBOL)
            return scan_fail(scanner, "'%.80s' is not a register", inst->operands[i].symbol);
    inst_lay_out(inst, parser->chip, draft->fields);
    return true;
}

static bool parse_half(InstParser *parser, Scanner *scanner, Inst *inst, bool *opaque) {
    scan_peek(scanner);
    const char *start = scanner->at;
    Word word;
    scan_word(scanner, &word);
    const Mnemonic *mnemonic = find_mnemonic(parser, word.text);
    *inst = (Inst){.is = mnemonic->is,
                   .encoding = mnemonic->encoding,
                   .mnemonic = mnemonic->name,
                   .size = 4,
                   .target = NO_INST};
    if (inst->is.family == FAMILY_UNKNOWN) {
        inst->operands = arena_alloc(parser->arena, 0);
        bool plausible = is_letter(word.text[0]) && strchr(word.text, '_');
        scanner->at = plausible ? start + strlen(start) : start;
        if (!word.text[0])
            return scan_fail(scanner, "expected an instruction, a label or a directive");
        return plausible || scan_fail(scanner, "'%s' is not an AMDGPU instruction", word.text);
    }
    Draft draft; // too large to clear for every instruction
    draft.mnemonic = mnemonic;
    draft.count = draft.fields = draft.modifiers.count = 0;
    draft.opaque = draft.modifiers.unmodelled = false;
    bool read = scan_items(scanner, &draft) && finish(parser, scanner, &draft, inst);
    *opaque |= draft.opaque;
    return read;
}

// A copy with single spaces.
static const char *tidy_text(Arena *arena, const char *start, const char *end) {
    char *copy = arena_strndup(arena, start, (size_t)(end - start)), *out = copy;
    for (const char *at = start; at < end; at++) {
        if (!is_blank(*at))
            *out++ = *at;
        else if (out > copy && at + 1 < end && !is_blank(at[1]) && at[1] != ',')
            *out++ = ' ';
    }
    *out = '\0';
    return copy;
}

static bool can_be_paired(const Inst *inst) {
    return inst->is.family == FAMILY_UNKNOWN || inst_has(inst, IS_DUAL);
}

static bool parse_dual(InstParser *parser, Scanner *scanner, Inst *inst, bool *opaque) {
    Inst *dual = ARENA_NEW(parser->arena, Inst);
    const char *start = scanner->at += strlen("::");
    if (!parse_half(parser, scanner, dual, opaque))
        return false;
    if (scan_peek(scanner))
        return scan_fail(scanner, "only two instructions can be paired");
    if (!can_be_paired(inst) || !can_be_paired(dual)) {
        scanner->at = start;
        return scan_fail(scanner, "only v_dual instructions can be paired");
    }
    dual->text = tidy_text(parser->arena, start, scanner->at);
    pair_lay_out(inst, dual, parser->chip);
    inst->dual = dual;
    if (dual->is.family == FAMILY_UNKNOWN) {
        inst->is = dual->is;
        inst->mnemonic = dual->mnemonic;
    }
    return true;
}

bool inst_parse(InstParser *parser, Scanner *scanner, Inst *inst, bool *opaque) {
    const char *start = scanner->at;
    if (!parse_half(parser, scanner, inst, opaque) ||
        (at_second_half(scanner) && !parse_dual(parser, scanner, inst, opaque)))
        return false;
    inst->text = tidy_text(parser->arena, start, scanner->at);
    return true;
}
