// One analysis for all rows of matrix_hazards.c. A fact is a tuple of registers that an instruction still
// holds. It dies with the longest distance that it could need, so only a few dozen are alive at once.
#include "oracle/verify/matrix_spacing.h"

#include "core/isa/matrix.h"

enum { ROW_LIMIT = 64, TUPLE_LIMIT = 16 };
enum { FACT_SUPERSEDED = 1 };
typedef uint64_t RowSet;

// What instructions that the table cannot tell apart have in common.
typedef struct {
    unsigned kinds, passes;
    const InstRow *operation; // of a matrix instruction or a dot product
    RowSet as_first[PART_COUNT], as_second[PART_COUNT];
    uint8_t lifetime[PART_COUNT];
} Issuer;

// In a Fact, `other_reg` is the index of the producer's Issuer, and `kind` the TuplePart.
typedef struct {
    Checker *checker;
    const Spacing *rows[ROW_LIMIT]; // those for this chip
    unsigned row_count;
    VEC(Issuer) issuers;
    uint16_t *issuer_of; // for each step
} Spacer;

typedef struct {
    uint16_t reg;
    uint8_t count, part;
} Tuple;

typedef struct {
    Tuple items[TUPLE_LIMIT];
    unsigned count;
} Tuples;

// ---- Instructions

static unsigned matrix_kinds(const Chip *chip, const MatrixRow *matrix) {
    MatrixElement factor = matrix->elements[MATRIX_A];
    if (factor == ELEMENT_F64)
        return BY_DGEMM;
    if (factor == ELEMENT_F32 && (CHIP_HAS(chip, 94X) || chip->generation > GFX9))
        return BY_SGEMM;
    return BY_XDL | (matrix->sparse ? BY_SPARSE : 0);
}

static unsigned own_kinds(const Chip *chip, const Step *step) {
    if (step->traits & IS_EXP) // no source has a rule for them on gfx908
        return CHIP_HAS(chip, 90A) ? BY_MEMORY : 0;
    if (!(step->traits & IS_VALU))
        return step->traits & (IS_VMEM | IS_DS) ? BY_MEMORY : 0;
    switch (step->form) {
    case INST_MATRIX:
        return matrix_kinds(chip, matrix_row(step->inst));
    case INST_MATRIX_SCALE:
        return step[1].form == INST_MATRIX ? BY_XDL : BY_PLAIN_VALU;
    case INST_DOT:
        return BY_DOT;
    case INST_AGPR_MOVE:
        return step_access(step, ROLE_RESULT, REG_AGPR, REG_COUNT - REG_AGPR) ? BY_AGPR_WRITE : BY_AGPR_READ;
    default:
        return BY_PLAIN_VALU | (step_access(step, ROLE_WRITE, REG_EXEC, 2) ? BY_EXEC_WRITER : 0) |
               (step->inst->is.opcode == OPC_V_FMA_F64 || step->inst->is.opcode == OPC_V_FMAC_F64 ? BY_FMA64
                                                                                                  : 0);
    }
}

// Some distances depend on the instruction that comes right after a VALU.
static unsigned kinds_from_next(const Chip *chip, unsigned kinds, unsigned next) {
    if (!(kinds & BY_VALU))
        return 0;
    if (next & (BY_AGPR_READ | BY_AGPR_WRITE))
        return kinds & BY_AGPR_WRITE ? 0 : BY_VALU_BEFORE_MOVE;
    return ((next & BY_DGEMM) && !CHIP_HAS(chip, 94X) ? BY_VALU_BEFORE_DGEMM : 0) |
           (next & BY_MATRIX ? BY_VALU_BEFORE_MATRIX : 0);
}

static void add_tuple(Tuples *tuples, Tuple tuple) {
    if (tuples->count < TUPLE_LIMIT)
        tuples->items[tuples->count++] = tuple;
}

// `ordinal` counts the sources that are registers, from 1.
static TuplePart source_part(const Issuer *issuer, const RegisterUse *use, unsigned ordinal) {
    if (use->roles & ROLE_THIRD_SOURCE)
        return issuer->kinds & BY_SPARSE ? PART_INDEX : PART_ADDEND;
    return (issuer->kinds & BY_MATRIX) && ordinal > MATRIX_B ? PART_SCALE : PART_FACTOR;
}

static void find_tuples(const Step *step, const Issuer *issuer, Tuples *tuples) {
    tuples->count = 0;
    if (issuer->as_first[PART_ITSELF] | issuer->as_second[PART_ITSELF])
        add_tuple(tuples, (Tuple){REG_NONE, 1, PART_ITSELF});
    unsigned sources = 0;
    for (const RegisterUse *use = step->accesses; use < step->accesses + step->access_count; use++) {
        sources += (use->roles & ROLE_SOURCE) != 0;
        if (use->reg < REG_VGPR)
            continue;
        if (use->roles & ROLE_WRITE)
            add_tuple(tuples, (Tuple){use->reg, use->count, PART_RESULT});
        if (use->roles & ROLE_OLD_VALUE)
            add_tuple(tuples, (Tuple){use->reg, use->count, PART_ADDEND});
        if (use->roles & ROLE_SOURCE)
            add_tuple(tuples, (Tuple){use->reg, use->count, source_part(issuer, use, sources)});
    }
}

// ---- The table

static unsigned distance_needed(const Spacing *row, const Issuer *first) {
    int distance = (int)(first->passes * row->quarters / 4) + row->more;
    return distance > 0 ? distance : 0;
}

static bool end_fits(SpacingEnd end, const Issuer *issuer, TuplePart part) {
    return (end.kinds & issuer->kinds) && (end.parts >> part & 1);
}

static void find_rows(const Spacer *spacer, Issuer *issuer) {
    for (unsigned i = 0; i < spacer->row_count; i++) {
        const Spacing *row = spacer->rows[i];
        for (TuplePart part = 0; part < PART_COUNT; part++) {
            issuer->as_second[part] |= (RowSet)end_fits(row->second, issuer, part) << i;
            if (!end_fits(row->first, issuer, part) || (row->passes && row->passes != issuer->passes))
                continue;
            issuer->as_first[part] |= (RowSet)1 << i;
            if (distance_needed(row, issuer) > issuer->lifetime[part])
                issuer->lifetime[part] = distance_needed(row, issuer);
        }
    }
}

static unsigned intern_issuer(Spacer *spacer, const Step *step, unsigned kinds) {
    unsigned passes = step->form == INST_MATRIX ? matrix_passes(step->inst, spacer->checker->chip) : 0;
    const InstRow *operation = kinds & (BY_MATRIX | BY_DOT) ? step->inst->is.row : NULL;
    VEC_EACH (known, &spacer->issuers)
        if (known->kinds == kinds && known->passes == passes && known->operation == operation)
            return known - spacer->issuers.items;
    Issuer issuer = {kinds, passes, operation};
    find_rows(spacer, &issuer);
    VEC_PUSH(spacer->checker->pass, &spacer->issuers, issuer);
    return spacer->issuers.count - 1;
}

// The row for a tuple of a later instruction that overlaps the fact's, or NULL.
static const Spacing *row_between(const Spacer *spacer, const Fact *fact, const Issuer *second, Tuple tuple) {
    const Issuer *first = &spacer->issuers.items[fact->other_reg];
    bool same_operation = first->operation == second->operation && first->passes == second->passes;
    bool same_tuple = fact->reg == tuple.reg && fact->count == tuple.count;
    const bool holds[] = {[IF_OVERLAPPING] = true,
                          [IF_SAME_OPERATION] = same_operation,
                          [IF_SAME_TUPLE] = same_tuple,
                          [IF_PARTED] = fact->age > 0,
                          [IF_CHAINED] = same_operation && same_tuple};
    for (RowSet rows = first->as_first[fact->kind] & second->as_second[tuple.part]; rows; rows &= rows - 1) {
        const Spacing *row = spacer->rows[__builtin_ctzll(rows)];
        if (holds[row->condition])
            return row;
    }
    return NULL;
}

// ---- The analysis

static bool counts_valus(const Checker *checker) {
    return checker->generation > GFX9;
}

static const char *remedy_for(const Checker *checker, int32_t index, unsigned missing) {
    enum { LONGEST_NOP = 16 };
    const char *mnemonic = checker->steps[index].inst->mnemonic;
    if (counts_valus(checker))
        return arena_printf(checker->pass, "put %u more `v_nop` before %s", missing, mnemonic);
    if (missing <= LONGEST_NOP)
        return arena_printf(checker->pass, "put `s_nop %u` before %s", missing - 1, mnemonic);
    return arena_printf(checker->pass, "put `s_nop %u` and `s_nop %u` before %s", LONGEST_NOP - 1,
                        missing - LONGEST_NOP - 1, mnemonic);
}

static bool only_advises(const Spacing *row, const Fact *fact) {
    return row->advisory || (fact->flags & FACT_SUPERSEDED);
}

static bool overlaps(const Tuple *tuple, const Fact *fact) {
    return tuple->reg < fact->reg + fact->count && fact->reg < tuple->reg + tuple->count;
}

static void report(Checker *checker, const Spacing *row, const Fact *fact, int32_t index, unsigned needed) {
    const char *name =
        fact->kind == PART_ITSELF ? NULL : register_name(checker->pass, fact->reg, fact->count);
    const char *specifics =
        arena_printf(checker->pass, "%s%s%u of %u %s", name ? name : "", name ? " has " : "", fact->age,
                     needed, counts_valus(checker) ? "VALU instructions" : "wait states");
    checker_report(checker, (Violation){row->rule, only_advises(row, fact), index, fact, specifics,
                                        remedy_for(checker, index, needed - fact->age)});
}

// Returns how much distance is missing before the step, for errors.
static unsigned meet(const Spacer *spacer, const Fact *fact, const Tuples *tuples, int32_t index) {
    const Issuer *first = &spacer->issuers.items[fact->other_reg];
    const Issuer *second = &spacer->issuers.items[spacer->issuer_of[index]];
    unsigned missing = 0;
    for (const Tuple *tuple = tuples->items; tuple < tuples->items + tuples->count; tuple++) {
        if (!overlaps(tuple, fact))
            continue;
        const Spacing *row = row_between(spacer, fact, second, *tuple);
        unsigned needed = row ? distance_needed(row, first) : 0;
        if (!needed || fact->age > needed ||
            !checker_wants(spacer->checker, row->rule, only_advises(row, fact)))
            continue;
        if (fact->age == needed) {
            checker_note_near_miss(spacer->checker, row->rule, index, fact, first->passes);
            continue;
        }
        report(spacer->checker, row, fact, index, needed);
        if (!only_advises(row, fact) && needed - fact->age > missing)
            missing = needed - fact->age;
    }
    return missing;
}

// A fact outlives its need by one, to show near misses.
static void advance(const Spacer *spacer, Facts *facts, unsigned distance) {
    size_t kept = 0;
    VEC_EACH (fact, facts) {
        if (fact->age + distance > spacer->issuers.items[fact->other_reg].lifetime[fact->kind])
            continue;
        fact->age += distance;
        facts->items[kept++] = *fact;
    }
    facts->count = kept;
}

// On gfx908, LLVM looks back only to the last MFMA that has a register as its result, or as its addend.
static void supersede(Facts *facts, const Tuples *tuples) {
    VEC_EACH (fact, facts)
        for (const Tuple *tuple = tuples->items; tuple < tuples->items + tuples->count; tuple++)
            if (tuple->part == fact->kind && tuple->part != PART_ITSELF && overlaps(tuple, fact))
                fact->flags |= FACT_SUPERSEDED;
}

static void transfer(void *context, Facts *facts, int32_t index) {
    const Spacer *spacer = context;
    const Step *step = &spacer->checker->steps[index];
    const Issuer *issuer = &spacer->issuers.items[spacer->issuer_of[index]];
    Tuples tuples;
    find_tuples(step, issuer, &tuples);
    // One missing wait is one report, so what follows is checked as if the remedy were there.
    unsigned missing = 0;
    VEC_EACH (fact, facts) {
        unsigned more = meet(spacer, fact, &tuples, index);
        missing = more > missing ? more : missing;
    }
    advance(spacer, facts,
            missing + (counts_valus(spacer->checker) ? (step->traits & IS_VALU) != 0 : step->wait_states));
    if (step->form == INST_MATRIX && CHIP_HAS(spacer->checker->chip, 908))
        supersede(facts, &tuples);
    if (step->form == INST_CALL)
        facts->count = 0;
    for (const Tuple *tuple = tuples.items; tuple < tuples.items + tuples.count; tuple++)
        if (issuer->lifetime[tuple->part])
            facts_add(facts, (Fact){.reg = tuple->reg,
                                    .other_reg = spacer->issuer_of[index],
                                    .count = tuple->count,
                                    .kind = tuple->part,
                                    .producer = index});
}

void check_matrix_spacing(Checker *checker) {
    Forms concerned = FORM(MATRIX) | (CHIP_HAS(checker->chip, 90A) ? FORM(DOT) : FORM(AGPR_MOVE));
    if (!(checker->forms & concerned))
        return;
    Facts facts = checker_begin_pass(checker);
    Spacer spacer = {checker, .issuer_of = ARENA_ARRAY(checker->pass, uint16_t, checker->count + 1)};
    for (const Spacing *row = matrix_spacings; row->rule != RULE_COUNT; row++) {
        if (!chip_is_in(checker->chip, row->chips) || !chip_is_in(checker->chip, rule_at(row->rule)->errors))
            continue;
        INVARIANT(spacer.row_count < ROW_LIMIT);
        spacer.rows[spacer.row_count++] = row;
    }
    unsigned next = 0;
    for (int32_t i = checker->count; i >= 0; i--) {
        unsigned kinds = own_kinds(checker->chip, &checker->steps[i]);
        spacer.issuer_of[i] =
            intern_issuer(&spacer, &checker->steps[i], kinds | kinds_from_next(checker->chip, kinds, next));
        next = kinds;
    }
    flow_solve(checker->flow, &facts, transfer, &spacer);
}
