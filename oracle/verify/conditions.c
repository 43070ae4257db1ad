#include "oracle/verify/conditions.h"

#include <string.h>

enum { MOST_KNOWN = 4, MOST_COPIES = 8 };

typedef Uint128 Sgprs;

// An SGPR stands in one of these orders to a constant.
typedef struct {
    uint32_t constant;
    uint8_t reg, orders; // OperandOrder; 0 if there is no such condition
    uint16_t is_signed;
} Condition;

typedef struct {
    Condition items[MOST_KNOWN]; // the newest first
} Known;

typedef struct {
    Condition taken; // when its branch is
    Sgprs written, tested_later;
    VEC(int32_t) copies;
} Summary;

typedef struct {
    int32_t original;
    Known known;
} Copy;

typedef struct {
    Arena *arena;
    const Block *originals;
    Summary *summaries;
    VEC(Copy) copies;
    VEC(Block) blocks; // one for each copy
} Splitter;

static Sgprs sgprs_written(const Step *step) {
    if (step_has_form(step, FORM(CALL) | FORM(MOVREL)))
        return ~(Sgprs)0;
    Sgprs written = 0;
    for (const RegisterUse *use = step->accesses; use < step->accesses + step->access_count; use++)
        if (use->roles & ROLE_WRITE && use->reg < REG_VCC)
            written |= (((Sgprs)1 << use->count) - 1) << use->reg;
    return written;
}

static Condition opposite(Condition condition) {
    condition.orders ^= condition.orders ? IS_LESS | IS_EQUAL | IS_GREATER : 0;
    return condition;
}

static Condition condition_of(const Inst *compare) {
    Opcode opcode = compare->is.opcode;
    bool is_short = opcode == OPC_S_CMPK_I32 || opcode == OPC_S_CMPK_U32;
    if (!is_short && opcode != OPC_S_CMP_I32 && opcode != OPC_S_CMP_U32)
        return (Condition){0};
    const Operand *left = &compare->operands[0], *right = &compare->operands[1];
    if (left->kind != OPERAND_REG || left->reg >= REG_VCC || right->kind != OPERAND_INT)
        return (Condition){0};
    bool is_signed = compare->is.row->sources[0] == AS_I32;
    int64_t constant = !is_short ? right->value : is_signed ? (int16_t)right->value : (uint16_t)right->value;
    return (Condition){(uint32_t)constant, (uint8_t)left->reg, compare->is.condition & ~IS_UNORDERED,
                       is_signed};
}

// SCC is also a bit of a hardware register.
static bool may_write_scc(const Step *step) {
    return step_has_form(step, FORM(CALL) | FORM(SETREG)) ||
           (step->traits & (IS_SALU | IS_SOPP) && step->traits & (WRITES_FLAG | TESTS_RESULT));
}

static Summary summarise(const Step *steps, const Block *block) {
    Summary summary = {0};
    const Step *last = &steps[block->end - 1];
    bool seeks_compare = last->traits & IS_BRANCH && last->traits & READS_FLAG;
    for (const Step *step = last; step >= steps + block->first; step--) {
        if (seeks_compare && may_write_scc(step)) {
            Condition condition = condition_of(step->inst);
            if (!(summary.written >> condition.reg & 1))
                summary.taken = last->inst->is.opcode == OPC_S_CBRANCH_SCC1 ? condition : opposite(condition);
            seeks_compare = false;
        }
        summary.written |= sgprs_written(step);
        if (step == steps)
            break;
    }
    return summary;
}

// What is known of any other SGPR at a block's entry is forgotten, so that copies merge again.
static void find_later_tests(Splitter *splitter, int32_t count) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t i = count - 1; i >= 0; i--) {
            Summary *summary = &splitter->summaries[i];
            const int32_t successors[] = {splitter->originals[i].next, splitter->originals[i].taken};
            Sgprs tested = (Sgprs)(summary->taken.orders != 0) << summary->taken.reg;
            for (size_t k = 0; k < COUNT_OF(successors); k++)
                tested |= successors[k] == NO_BLOCK ? 0 : splitter->summaries[successors[k]].tested_later;
            changed |= (tested & ~summary->written) != summary->tested_later;
            summary->tested_later = tested & ~summary->written;
        }
    }
}

static bool holds(Condition condition, uint32_t value) {
    bool less =
        condition.is_signed ? (int32_t)value < (int32_t)condition.constant : value < condition.constant;
    return condition.orders & (value == condition.constant ? IS_EQUAL : less ? IS_LESS : IS_GREATER);
}

static bool all_hold(const Known *known, Condition condition, uint32_t value) {
    for (const Condition *other = known->items; other < known->items + MOST_KNOWN; other++)
        if (other->orders && other->reg == condition.reg && !holds(*other, value))
            return false;
    return holds(condition, value);
}

// If any value meets all the conditions, then one does that is next to a constant or to a place where numbers
// wrap.
static bool is_possible(const Known *known, Condition condition) {
    uint32_t edges[MOST_KNOWN + 3] = {0, 1U << 31, condition.constant};
    for (size_t i = 0; i < MOST_KNOWN; i++)
        edges[3 + i] = known->items[i].constant;
    for (size_t i = 0; i < 3 * COUNT_OF(edges); i++)
        if (all_hold(known, condition, edges[i / 3] + (uint32_t)i % 3 - 1))
            return true;
    return false;
}

// `news` may be no condition.
static Known updated(const Known *old, Condition news, Sgprs kept) {
    Known known = {0};
    size_t count = 0;
    for (size_t i = 0; i <= MOST_KNOWN && count < MOST_KNOWN; i++) {
        Condition condition = i ? old->items[i - 1] : news;
        if (condition.orders && kept >> condition.reg & 1)
            known.items[count++] = condition;
    }
    return known;
}

static int32_t copy_of(Splitter *splitter, int32_t original, Known known) {
    Summary *summary = &splitter->summaries[original];
    VEC_EACH (copy, &summary->copies)
        if (memcmp(&splitter->copies.items[*copy].known, &known, sizeof known) == 0)
            return *copy;
    if (summary->copies.count >= MOST_COPIES && known.items[0].orders)
        return copy_of(splitter, original, (Known){0});
    int32_t copy = (int32_t)splitter->copies.count;
    VEC_PUSH(splitter->arena, &summary->copies, copy);
    VEC_PUSH(splitter->arena, &splitter->copies, (Copy){original, known});
    VEC_PUSH(splitter->arena, &splitter->blocks, splitter->originals[original]);
    return copy;
}

// The copy that an edge leads to, if it is taken when `condition` holds; NO_BLOCK if that cannot be.
static int32_t follow(Splitter *splitter, const Known *known, int32_t successor, Condition condition) {
    if (successor == NO_BLOCK || (condition.orders && !is_possible(known, condition)))
        return NO_BLOCK;
    bool is_news = condition.orders && is_possible(known, opposite(condition));
    return copy_of(
        splitter, successor,
        updated(known, is_news ? condition : (Condition){0}, splitter->summaries[successor].tested_later));
}

static void link_copy(Splitter *splitter, size_t index) {
    Copy copy = splitter->copies.items[index];
    const Summary *summary = &splitter->summaries[copy.original];
    const Block *original = &splitter->originals[copy.original];
    Known known = updated(&copy.known, (Condition){0}, ~summary->written);
    int32_t next = follow(splitter, &known, original->next, opposite(summary->taken));
    int32_t taken = follow(splitter, &known, original->taken, summary->taken);
    splitter->blocks.items[index].next = next;
    splitter->blocks.items[index].taken = taken;
}

Block *split_by_conditions(Arena *arena, const Step *steps, const Block *blocks, int32_t *count) {
    Splitter splitter = {arena, blocks, ARENA_ARRAY(arena, Summary, *count)};
    for (int32_t i = 0; i < *count; i++)
        splitter.summaries[i] = summarise(steps, &blocks[i]);
    find_later_tests(&splitter, *count);
    size_t linked = 0;
    for (int32_t root = 0; root < *count; root++) { // what nothing reaches is checked too
        if (!splitter.summaries[root].copies.count)
            copy_of(&splitter, root, (Known){0});
        while (linked < splitter.copies.count)
            link_copy(&splitter, linked++);
    }
    *count = (int32_t)splitter.blocks.count;
    return splitter.blocks.items;
}
