// No one experiment is proof. A switch may lie on the way to two faults, and two bugs may share a pass and
// their operations. So each piece of evidence has a weight, and it takes several: docs/causes.md has the
// table.
#include "fuzz/triage/kinship.h"

#include "fuzz/triage/identity.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/order_traits.h"
#include "fuzz/triage/switches.h"

// A Cure is its own weight, in each of the two directions.
enum { SAME_OPERATIONS = 2, SAME_PASS = 1, SAME_INSTRUCTION = 1, ENOUGH_TO_DOUBT = 3, ENOUGH = 5 };

static const double KINDRED = 0.5;

static Cure cures(Backend *backend, const Specimen *doctor, const Specimen *patient) {
    return switches_cure(backend, patient->test, &patient->finding.defect, doctor->finding.cause.switches);
}

static bool have_same_core(const char *a, const char *b) {
    Arena *scratch = arena_new();
    bool same = string_equal(operations_core(scratch, a), operations_core(scratch, b));
    arena_free(scratch);
    return same;
}

bool kinship_by_operations(const Finding *a, const Finding *b) {
    return a->defect.kind == b->defect.kind && have_same_core(a->operations, b->operations);
}

static bool has_kindred_operations(const Finding *finding, const char *operations) {
    return finding->defect.kind == DEFECT_PROPERTY ||
           operations_likeness(finding->operations, operations) >= KINDRED;
}

bool kinship_is_conceivable(const Finding *own, const char *operations) {
    return identity_tells_bug(&own->defect) || have_same_core(own->operations, operations) ||
           (own->cause.sought && (own->cause.switches.count || has_kindred_operations(own, operations)));
}

static bool are_both_sure(const Onset *a, const Onset *b) {
    return a->instruction && b->instruction && a->operations && b->operations && !a->guess && !b->guess;
}

// What a pass and an instruction are to a wrong result, the running pass and the message are to a crash.
static unsigned weigh_onsets(const Finding *a, const Finding *b) {
    if (!defect_needs_run(&a->defect))
        return SAME_PASS * string_equal(a->defect.pass, b->defect.pass) +
               SAME_INSTRUCTION * string_equal(a->defect.signature, b->defect.signature);
    const Onset *first = &a->cause.onset, *second = &b->cause.onset;
    return SAME_PASS * string_equal(first->pass, second->pass) +
           SAME_INSTRUCTION *
               (are_both_sure(first, second) && string_equal(first->instruction, second->instruction));
}

// Whether or not the instructions are guesses.
static bool onsets_agree(const Onset *a, const Onset *b) {
    return a->instruction && a->operations && b->operations && string_equal(a->pass, b->pass) &&
           string_equal(a->instruction, b->instruction) &&
           (operations_within(a->operations, b->operations) ||
            operations_within(b->operations, a->operations));
}

bool kinship_by_onset(const Finding *a, const Finding *b) {
    if (a->defect.kind != b->defect.kind)
        return false;
    if (a->defect.kind == DEFECT_MISCOMPILE && are_both_sure(&a->cause.onset, &b->cause.onset))
        return onsets_agree(&a->cause.onset, &b->cause.onset);
    return string_equal(a->identity, b->identity) &&
           (defect_needs_run(&a->defect) || kinship_by_operations(a, b));
}

static bool lack_switches(const Finding *a, const Finding *b) {
    return !a->cause.switches.count && b->cause.sought && !b->cause.switches.count;
}

static bool are_alike_without_switches(const Finding *a, const Finding *b) {
    return lack_switches(a, b) && kinship_by_onset(a, b);
}

// The other's cause is dear to find, so that is done only if there is some evidence already.
static Kinship by_experiment(Backend *backend, const Specimen *own, Specimen *other) {
    const Finding *a = &own->finding, *b = &other->finding;
    unsigned weight = cures(backend, own, other) + SAME_OPERATIONS * kinship_by_operations(a, b);
    bool kindred =
        a->defect.kind == b->defect.kind && (b->cause.sought || has_kindred_operations(a, b->operations));
    if (!weight && (a->cause.switches.count || !kindred))
        return KINSHIP_DIFFERENT;
    specimen_identify(other, backend);
    weight += weigh_onsets(a, b);
    if (weight < ENOUGH && (b->cause.sought || weight + CURE_NARROW >= ENOUGH ||
                            (!a->cause.switches.count && string_equal(a->identity, b->identity)))) {
        specimen_seek_cause(other, backend);
        weight += cures(backend, other, own);
    }
    if (weight >= ENOUGH || are_alike_without_switches(a, b))
        return KINSHIP_SAME;
    return weight >= ENOUGH_TO_DOUBT ||
                   (lack_switches(a, b) && onsets_agree(&a->cause.onset, &b->cause.onset))
               ? KINSHIP_UNKNOWN
               : KINSHIP_DIFFERENT;
}

// Before the finding's own search. The other's switches alone cannot make up for different operations.
static Kinship by_evidence_at_hand(Backend *backend, const Specimen *own, Specimen *other) {
    const Finding *a = &own->finding, *b = &other->finding;
    if (are_alike_without_switches(a, b))
        return KINSHIP_SAME;
    Cure cure = kinship_by_operations(a, b) ? cures(backend, other, own) : CURE_NONE;
    if (!cure)
        return KINSHIP_DIFFERENT;
    specimen_identify(other, backend);
    return cure + SAME_OPERATIONS + weigh_onsets(a, b) >= ENOUGH ? KINSHIP_SAME : KINSHIP_UNKNOWN;
}

static bool are_comparable(const Finding *a, const Finding *b) {
    return defect_needs_run(&a->defect) == defect_needs_run(&b->defect) &&
           a->defect.severity == b->defect.severity;
}

static bool share_telling_identity(const Finding *a, const Finding *b) {
    return string_equal(a->identity, b->identity) && identity_tells_bug(&a->defect);
}

static bool are_identified_waits(const Finding *a, const Finding *b) {
    return a->defect.kind == DEFECT_WAITCNT && b->defect.kind == DEFECT_WAITCNT && a->cause.onset.instruction;
}

static bool lack_the_same(const Finding *a, const Finding *b) {
    return string_equal(a->defect.rule, RULE_MEMORY_ORDER) &&
           string_equal(b->defect.rule, RULE_MEMORY_ORDER) &&
           string_equal(a->defect.signature, b->defect.signature);
}

bool kinship_on_record(const Finding *a, const Finding *b) {
    if (!are_comparable(a, b))
        return false;
    if (share_telling_identity(a, b))
        return true;
    if (!a->cause.sought || !b->cause.sought || !string_equal(a->build_id, b->build_id))
        return false;
    if (are_identified_waits(a, b))
        return string_equal(a->cause.onset.instruction, b->cause.onset.instruction);
    if (!causes_share_switch(&a->cause, &b->cause, false))
        return are_alike_without_switches(a, b);
    Cure each_way = causes_share_switch(&a->cause, &b->cause, true) ? CURE_NARROW : CURE_BROAD;
    return 2 * each_way + SAME_OPERATIONS * kinship_by_operations(a, b) + weigh_onsets(a, b) >= ENOUGH;
}

Kinship kinship_of(Backend *backend, const Specimen *own, Specimen *other) {
    const Finding *a = &own->finding, *b = &other->finding;
    if (!are_comparable(a, b))
        return KINSHIP_DIFFERENT;
    if (share_telling_identity(a, b))
        return KINSHIP_SAME;
    if (are_identified_waits(a, b) && other->test) {
        specimen_identify(other, backend);
        if (string_equal(a->cause.onset.instruction, b->cause.onset.instruction))
            return KINSHIP_SAME;
    }
    if (defect_is_diagnosed(&a->defect) || defect_is_diagnosed(&b->defect))
        return lack_the_same(a, b) ? KINSHIP_UNKNOWN : KINSHIP_DIFFERENT;
    if (!defect_may_have_switch(&a->defect) || !defect_may_have_switch(&b->defect) || !other->test)
        return finding_shares_symptom(a, b) && a->defect.kind != DEFECT_CRASH &&
                       identity_tells_bug(&a->defect)
                   ? KINSHIP_UNKNOWN
                   : KINSHIP_DIFFERENT;
    return (a->cause.sought ? by_experiment : by_evidence_at_hand)(backend, own, other);
}

// Hazards and waits are guarded generation by generation, and a wrong result without a switch has little else
// to go by.
static bool holds_for_chip(Backend *backend, const Finding *finding, const Specimen *known) {
    Target target = known->test->target;
    if ((defect_may_have_switch(&finding->defect) && !defect_needs_run(&finding->defect)) ||
        finding->defect.kind == DEFECT_HANG || target.chip->generation == finding->target.chip->generation)
        return true;
    target.chip = finding->target.chip;
    target.wave_size = finding->target.wave_size;
    return specimen_fails_on(known, backend, target);
}

static bool has_operations_of(const Finding *finding, const Finding *known) {
    Arena *scratch = arena_new();
    bool has = operations_have_core_of(scratch, finding->operations, known->operations);
    arena_free(scratch);
    return has;
}

// The reducer leaves scopes as they are, so a finding may have traits that its bug does not need.
static bool has_order_traits_of(const Specimen *own, const Specimen *known) {
    Arena *scratch = arena_new();
    bool has = operations_within(order_traits(scratch, known->test), order_traits(scratch, own->test));
    arena_free(scratch);
    return has;
}

Kinship kinship_with_known(Backend *backend, const Specimen *own, Specimen *known) {
    const Finding *finding = &own->finding;
    // Unlike the finding's own switches, these are found once for each build.
    if (!finding->cause.sought && !share_telling_identity(finding, &known->finding) &&
        kinship_by_operations(finding, &known->finding))
        specimen_seek_cause(known, backend);
    Kinship kinship = kinship_of(backend, own, known);
    if (kinship == KINSHIP_UNKNOWN && lack_the_same(finding, &known->finding) &&
        has_order_traits_of(own, known))
        kinship = KINSHIP_SAME;
    bool by_identity = identity_tells_bug(&finding->defect);
    if (kinship != KINSHIP_SAME || (finding->cause.switches.count && !by_identity) ||
        string_equal(finding->defect.rule, RULE_HELPER_LANES))
        return kinship;
    if (!by_identity && !finding->cause.sought) // a lack of switches is evidence only once they were sought
        return known->finding.cause.switches.count ? KINSHIP_SAME : KINSHIP_UNKNOWN;
    // Where no experiment is possible, the reproducer may well fail because of the new bug.
    if ((by_identity || backend_info(backend)->takes_experiments) &&
        has_operations_of(finding, &known->finding) && holds_for_chip(backend, finding, known))
        return KINSHIP_SAME;
    return finding->cause.switches.count && by_experiment(backend, own, known) == KINSHIP_SAME
               ? KINSHIP_SAME
               : KINSHIP_UNKNOWN;
}
