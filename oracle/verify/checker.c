#include "oracle/verify/checker.h"

#include "core/support/rng.h"
#include "core/support/text.h"

#include <inttypes.h>

enum { PATH_LIMIT = 12 }; // instructions shown between a producer and its consumer

static Severity severity_of(const Checker *checker, RuleId rule, bool advisory) {
    return !advisory && chip_is_in(checker->chip, rule_at(rule)->errors) ? SEVERITY_ERROR : SEVERITY_ADVISORY;
}

bool checker_wants(const Checker *checker, RuleId rule, bool advisory) {
    return checker->wanted[rule][severity_of(checker, rule, advisory)];
}

// Compilers go wrong where a hazard spans blocks, and most of all round a loop.
static unsigned path_shape(const Fact *fact) {
    enum { STRAIGHT, FORWARDS, BACKWARDS };
    for (const Jump *jump = fact->path; jump; jump = jump->earlier)
        if (jump->to <= jump->from)
            return BACKWARDS;
    return fact->path ? FORWARDS : STRAIGHT;
}

void checker_note_near_miss(Checker *checker, RuleId rule, int32_t at, const Fact *fact, unsigned variant) {
    uint64_t situation = scramble((uint64_t)rule << 16 | checker->generation << 8 | checker->steps[at].form);
    if (fact && fact->producer != NO_INST)
        situation += checker->steps[fact->producer].form << 8 | path_shape(fact);
    VEC_PUSH(checker->arena, &checker->near_misses, (uint32_t)scramble(scramble(situation) + variant));
}

Facts checker_begin_pass(Checker *checker) {
    arena_reset(checker->pass);
    return (Facts){.arena = checker->pass};
}

const char *verify_place(Arena *arena, const Inst *inst) {
    return inst->line ? arena_printf(arena, "%" PRIu32, inst->line)
                      : arena_printf(arena, "0x%" PRIx64, inst->address);
}

static void add_path_line(Text *text, const Checker *checker, int32_t index, const char *remark) {
    const Inst *inst = checker->steps[index].inst;
    if (inst->is.form != INST_CHOICE)
        text_printf(text, "%8s | %s%s\n", verify_place(checker->pass, inst), inst->text, remark);
}

// Lists the path from the fact's producer to `at`, found by walking back from `at`.
static void add_path(Text *text, const Checker *checker, const Fact *fact, int32_t at) {
    struct {
        int32_t index;
        bool taken;
    } between[PATH_LIMIT];
    size_t count = 0;
    const Jump *jump = fact->path;
    int32_t index = at;
    bool whole = false;
    for (;;) {
        bool taken = jump && jump->to == index;
        index = taken ? jump->from : index - 1;
        jump = taken ? jump->earlier : jump;
        whole = index < 0 || (!jump && index == fact->producer);
        if (whole || count == PATH_LIMIT)
            break;
        between[count].index = index;
        between[count++].taken = taken;
    }
    if (fact->producer == NO_INST)
        text_printf(text, "%8s | (the entry of %s)\n", "", checker->function->name);
    else
        add_path_line(text, checker, fact->producer, "");
    if (!whole)
        text_printf(text, "%8s |\n", "...");
    while (count--)
        add_path_line(text, checker, between[count].index, between[count].taken ? "  ; taken" : "");
    if (at < checker->count)
        add_path_line(text, checker, at, "");
    else
        text_printf(text, "%8s | (the end of %s)\n", "", checker->function->name);
}

static const char *mnemonic_at(const Checker *checker, int32_t index) {
    if (index == NO_INST || index == checker->count)
        return index == NO_INST ? "entry" : "end";
    const Inst *inst = checker->steps[index].inst;
    return inst->is.family == FAMILY_INVALID ? "bytes" : inst->mnemonic;
}

// The epilog is no instruction, so what is wrong there is shown at the one that leads to it.
static int32_t instruction_at_fault(const Checker *checker, const Violation *violation) {
    if (violation->at < checker->count)
        return violation->at;
    const Jump *jump = violation->fact ? violation->fact->path : NULL;
    return jump && jump->to == violation->at ? jump->from : violation->at - 1;
}

static Defect describe(const Checker *checker, const Violation *violation) {
    Arena *arena = checker->arena;
    const Rule *rule = rule_at(violation->rule);
    const Fact *fact = violation->fact;
    Defect defect = defect_new(rule->kind, rule->id, rule->summary);
    if (violation->specifics)
        defect.message = arena_printf(arena, "%s: %s", rule->summary, violation->specifics);
    defect.severity = severity_of(checker, violation->rule, violation->advisory);
    defect.function = checker->function->name;
    defect.inst = instruction_at_fault(checker, violation);
    defect.producer = fact ? fact->producer : NO_INST;
    defect.signature =
        arena_printf(arena, "%s %s%s%s", rule->id, fact ? mnemonic_at(checker, fact->producer) : "",
                     fact ? " " : "", mnemonic_at(checker, violation->at));
    Text detail = text_new(arena);
    if (fact)
        add_path(&detail, checker, fact, violation->at);
    else
        add_path_line(&detail, checker, violation->at, "");
    if (violation->remedy)
        text_printf(&detail, "to mend it: %s\n", violation->remedy);
    defect.detail = detail.data;
    return defect;
}

void checker_report(Checker *checker, Violation violation) {
    if (!checker_wants(checker, violation.rule, violation.advisory))
        return;
    Severity severity = severity_of(checker, violation.rule, violation.advisory);
    unsigned age = violation.fact ? violation.fact->age : 0;
    uint64_t place = (uint64_t)violation.at * RULE_COUNT + violation.rule;
    Report *report = map_get(&checker->report_by_place, place);
    if (!report) {
        report = ARENA_NEW(checker->arena, Report);
        map_put(checker->arena, &checker->report_by_place, place, report);
        VEC_PUSH(checker->arena, &checker->reports, report);
    } else if (severity == report->defect.severity ? age >= report->age : severity == SEVERITY_ADVISORY) {
        return;
    }
    *report = (Report){describe(checker, &violation), violation.rule, age};
}
