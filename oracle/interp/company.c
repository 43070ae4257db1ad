#include "oracle/interp/company.h"

#include "oracle/interp/races.h"

#include <string.h>

// What a run may have around an instruction. Whatever any run has had, a compared one must have had too.
typedef enum {
    IN_LAUNCH,
    IN_SEVERAL_WAVES,
    IN_SEVERAL_GROUPS,
    BY_SEVERAL_ITEMS,
    BY_SEVERAL_WAVES,
    CIRCUMSTANCE_COUNT
} Circumstance;

static const char *const circumstance_names[CIRCUMSTANCE_COUNT] = {
    [IN_LAUNCH] = "in a launch of whole work-groups",
    [IN_SEVERAL_WAVES] = "in a work-group of several waves",
    [IN_SEVERAL_GROUPS] = "in a launch of several work-groups",
    [BY_SEVERAL_ITEMS] = "with several work-items running it",
    [BY_SEVERAL_WAVES] = "with several waves running it"};

typedef struct {
    const IrValue *inst;
    bool communicates;
    unsigned wanted, compared; // a bit for each Circumstance
    const char *why[CIRCUMSTANCE_COUNT];
    unsigned widest; // the sum of its extent, in a run without a race
} Record;

struct Company {
    Arena *arena;
    Intent intent;
    VEC(Record *) records;
    Map by_inst;
    Record launch; // for runs that stopped before they communicated, too
    RaceLog *races;
    bool shares; // it has a barrier, or uses LDS
    CompanyReport report;
};

Company *company_new(Arena *arena, Intent intent) {
    return arena_copy(arena, &(Company){arena, intent, .races = race_log_new(arena)}, sizeof(Company));
}

static Record *record_of(Company *company, const IrValue *inst) {
    Record *record = map_get(&company->by_inst, (uintptr_t)inst);
    if (!record) {
        record = arena_copy(company->arena, &(Record){inst, .wanted = 1 << IN_LAUNCH}, sizeof *record);
        map_put(company->arena, &company->by_inst, (uintptr_t)inst, record);
        VEC_PUSH(company->arena, &company->records, record);
    }
    return record;
}

// Returns whether it is the first compared run to have one of these circumstances.
static bool take_evidence(Company *company, Record *record, unsigned circumstances,
                          const char *not_compared) {
    unsigned fresh = circumstances & ~record->compared;
    record->wanted |= circumstances;
    record->compared |= not_compared ? 0 : circumstances;
    EACH_LANE (circumstance, not_compared ? fresh : 0)
        if (!string_equal(record->why[circumstance], not_compared))
            record->why[circumstance] = arena_strdup(company->arena, not_compared);
    return fresh && !not_compared;
}

bool has_outgrown_a_variable(const Expectation *run) {
    const char *reason = run->seen.end == RUN_UNDEFINED ? run->seen.reason : "";
    return string_equal(reason, ACCESS_OUTSIDE) || strstr(reason, POINTER_OUTSIDE);
}

static bool has_harmful_race(const Expectation *run) {
    VEC_EACH (race, &run->races.list)
        if ((*race)->description)
            return true;
    return false;
}

static bool take_attendance(Company *company, const Attendance *attendance, unsigned of_launch,
                            const char *not_compared, bool is_sound) {
    Record *record = record_of(company, attendance->inst);
    Extent extent = attendance->extent;
    bool shares_lds = attendance->in_lds && company->intent.several_items;
    record->communicates |= attendance->synchronises || shares_lds;
    company->shares |= shares_lds || (attendance->synchronises && !attendance->inst->ordering);
    if (!of_launch)
        return false;
    unsigned width = is_sound ? extent.turns + extent.items + extent.waves + extent.groups : 0;
    bool gained = width > record->widest;
    record->widest = GREATER(record->widest, width);
    unsigned circumstances =
        of_launch | (extent.items > 1) << BY_SEVERAL_ITEMS | (extent.waves > 1) << BY_SEVERAL_WAVES;
    if (!not_compared && attendance->always_open && !attendance->synchronises)
        not_compared = "a load whose value is open";
    return (record->communicates && take_evidence(company, record, circumstances, not_compared)) || gained;
}

static void count_launch(CompanyReport *report, const Grid *grid) {
    LaunchShape shape = {.lds = grid->dynamic_lds};
    memcpy(shape.block, grid->block, sizeof shape.block);
    memcpy(shape.groups, grid->groups, sizeof shape.groups);
    if (!report->launches++ ||
        shape_group_items(&shape) * shape_group_count(&shape) >
            shape_group_items(&report->greatest) * shape_group_count(&report->greatest))
        report->greatest = shape;
}

bool company_add(Company *company, Arena *scratch, const Grid *grid, const Expectation *run,
                 const char *not_compared) {
    not_compared = not_compared ? not_compared : run->unobservable;
    bool several_groups = grid->wave_count > grid->group_waves;
    if (grid->whole && !not_compared)
        count_launch(&company->report, grid);
    if (several_groups && !company->intent.several_groups && (not_compared || has_harmful_race(run)))
        return false;
    Census census = census_take(grid->whole ? company->arena : scratch, scratch, run, grid->group_waves);
    unsigned of_launch = !grid->whole || has_outgrown_a_variable(run)
                             ? 0
                             : 1 << IN_LAUNCH | (grid->group_waves > 1) << IN_SEVERAL_WAVES |
                                   several_groups << IN_SEVERAL_GROUPS;
    bool gained = take_evidence(company, &company->launch, of_launch, not_compared);
    bool is_sound = !not_compared && !has_harmful_race(run);
    VEC_EACH (attendance, &census.list)
        gained |= take_attendance(company, *attendance, of_launch, not_compared, is_sound);
    if (of_launch)
        race_log_add(company->races, grid, run, &census);
    return gained;
}

static void note_lack(CompanyReport *report, const Record *record, const IrValue *inst) {
    unsigned lacked = record->wanted & ~record->compared;
    if (lacked && !report->lacked) {
        report->lacked = circumstance_names[first_lane(lacked)];
        report->why = record->why[first_lane(lacked)];
        report->inst = inst;
    }
}

CompanyReport company_report(Company *company) {
    CompanyReport report = company->report;
    bool communicates = false;
    VEC_EACH (record, &company->records) {
        if ((*record)->communicates) {
            communicates = true;
            note_lack(&report, &company->launch, (*record)->inst);
            note_lack(&report, *record, (*record)->inst);
        }
    }
    if (company->intent.several_items || communicates) {
        RaceVerdict verdict = race_log_verdict(company->races, !company->shares);
        report.race = verdict.description;
        report.race_is_certain = verdict.is_certain;
        report.race_is_tolerated = verdict.is_between_stores && !company->shares;
    }
    return report;
}
