#include "fuzz/campaign/backlog.h"

#include "core/support/file.h"
#include "core/support/hash.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/triage.h"

#include <math.h>

static const double REDUCTION_CREDIT = 10; // granted at the start, so that short runs reduce too
static const double NOVEL_SHARE = 2;       // how far past their share findings unlike any other may go
static const double MINOR_COST = 3;        // as of a likely repeat of a frequent bug

// A search for switches takes about as long as eight reductions. It waits longer behind novel findings.
enum { REDUCTIONS_FOR_A_CAUSE = 8, NOVEL_REDUCTIONS_FOR_A_CAUSE = 32 };

Backlog backlog_new(Arena *arena, unsigned percent) {
    return (Backlog){arena, percent};
}

void backlog_free(Backlog *backlog) {
    VEC_EACH (waiting, &backlog->waiting)
        arena_free(waiting->arena);
}

static void compare_with(Waiting *waiting, const Finding *filed) {
    if (filed->hits > waiting->staleness && !waiting->finding.reduced &&
        !identity_tells_bug(&waiting->finding.defect) && finding_resembles(&waiting->finding, filed))
        waiting->staleness = filed->hits;
}

static double *turns_of(Backlog *backlog, const char *rule) {
    double *turns = map_get(&backlog->turns, hash_string(rule));
    if (!turns)
        map_put(backlog->arena, &backlog->turns, hash_string(rule),
                turns = ARENA_NEW(backlog->arena, double));
    return turns;
}

const Finding *backlog_add_pending(Backlog *backlog, const char *path) {
    Waiting waiting = {.arena = arena_new()};
    if (!finding_load(waiting.arena, path, &waiting.finding, NULL) || waiting.finding.stale ||
        waiting.finding.doubt) {
        arena_free(waiting.arena);
        return NULL;
    }
    waiting.turns = turns_of(backlog, waiting.finding.defect.rule);
    VEC_EACH (filed, &backlog->filed)
        compare_with(&waiting, filed);
    VEC_PUSH(backlog->arena, &backlog->waiting, waiting);
    return &backlog->waiting.items[backlog->waiting.count - 1].finding;
}

const Finding *backlog_add_filed(Backlog *backlog, const char *path) {
    Finding finding;
    if (!finding_load(backlog->arena, path, &finding, NULL) || finding.stale)
        return NULL;
    VEC_EACH (filed, &backlog->filed)
        if (string_equal(filed->id, finding.id)) // two jobs came upon it at once
            return NULL;
    if (triage_lacks_cause(&finding))
        backlog_add_pending(backlog, path);
    finding.hits = !finding.cause.switches.count;
    VEC_EACH (waiting, &backlog->waiting)
        compare_with(waiting, &finding);
    VEC_PUSH(backlog->arena, &backlog->filed, finding);
    return &backlog->filed.items[backlog->filed.count - 1];
}

void backlog_count_repeat(Backlog *backlog, const char *id) {
    VEC_EACH (filed, &backlog->filed) {
        if (!string_equal(filed->id, id))
            continue;
        filed->hits++;
        VEC_EACH (waiting, &backlog->waiting)
            compare_with(waiting, filed);
    }
}

// These are slow to reduce and tell little.
static bool is_minor(const Finding *finding) {
    return finding_is_missing_feature(finding) || finding->defect.kind == DEFECT_HANG;
}

// The fresh go first, and of those the small. A bug of common operations makes nearly every shader look
// stale, so staleness counts for more where the shader's failure was foreseen as well. Symptoms take turns,
// so that a wrong message does not wait behind a hundred wrong stores.
static double cost(const Waiting *waiting) {
    const Finding *finding = &waiting->finding;
    double familiarity = log2(1 + waiting->staleness) * (0.5 + 4 * finding->foreseen) + finding->foreseen;
    return (is_minor(finding) ? MINOR_COST : familiarity) + 0.25 * log2(1 + *waiting->turns) -
           1 / (2.0 + finding->instructions);
}

// Of those that await their cause, or else of those that await reduction.
static Waiting *cheapest(Backlog *backlog, bool reduced) {
    Waiting *found = NULL;
    VEC_EACH (waiting, &backlog->waiting)
        if (waiting->finding.reduced == reduced && (!found || cost(waiting) < cost(found)))
            found = waiting;
    return found;
}

static const char *take(Arena *arena, Backlog *backlog, Waiting *waiting) {
    const char *path = path_folder(arena, waiting->finding.path);
    arena_free(waiting->arena);
    *waiting = backlog->waiting.items[--backlog->waiting.count];
    return path;
}

const char *backlog_take_within(Arena *arena, Backlog *backlog, double spent, double total) {
    if (!backlog->percent)
        return NULL;
    double share = REDUCTION_CREDIT + backlog->percent / 100.0 * total;
    Waiting *best = cheapest(backlog, false), *unexplained = cheapest(backlog, true);
    bool novel = best && best->staleness == 0 && !is_minor(&best->finding);
    if (spent >= share * (novel ? NOVEL_SHARE : 1) && backlog->waiting.count <= BACKLOG_LIMIT)
        return NULL;
    bool cause_is_due =
        backlog->reductions >= (novel ? NOVEL_REDUCTIONS_FOR_A_CAUSE : REDUCTIONS_FOR_A_CAUSE);
    if (unexplained && (!best || is_minor(&best->finding) || cause_is_due))
        best = unexplained;
    if (!best)
        return NULL;
    backlog->reductions = best == unexplained ? 0 : backlog->reductions + 1;
    ++*best->turns;
    return take(arena, backlog, best);
}

static bool is_represented(const Backlog *backlog, const Finding *finding) {
    VEC_EACH (filed, &backlog->filed)
        if (finding_shares_symptom(finding, filed))
            return true;
    VEC_EACH (other, &backlog->waiting)
        if (&other->finding != finding && !other->finding.unconfirmed &&
            finding_shares_symptom(finding, &other->finding))
            return true;
    return false;
}

// The last to come, if a confirmed one with its symptom stays.
const char *backlog_take_surplus(Arena *arena, Backlog *backlog) {
    if (backlog->percent || backlog->waiting.count <= BACKLOG_LIMIT)
        return NULL;
    Waiting *last = &backlog->waiting.items[backlog->waiting.count - 1];
    const Finding *finding = &last->finding;
    return !finding->reduced && !identity_tells_bug(&finding->defect) && is_represented(backlog, finding)
               ? take(arena, backlog, last)
               : NULL;
}

const char *backlog_take_unconfirmed(Arena *arena, Backlog *backlog) {
    VEC_EACH (waiting, &backlog->waiting)
        if (waiting->finding.unconfirmed && !is_represented(backlog, &waiting->finding))
            return take(arena, backlog, waiting);
    return NULL;
}
