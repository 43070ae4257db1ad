#include "fuzz/campaign/backlog.h"

#include "core/support/file.h"
#include "core/support/hash.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/kinship.h"
#include "fuzz/triage/triage.h"

#include <math.h>
#include <string.h>

static const double REDUCTION_CREDIT = 10; // granted at the start, so that short runs reduce too
static const double NOVEL_SHARE = 2;       // how far past their share promising findings may go

// New bugs come fastest at first. After that, a list whose findings are merged and labelled is worth more, so
// causes may go past the share too.
static const double RICH_SECONDS = 1800;

// A cost is about the log2 of the time that such a turn takes for each new bug that it brings.
static const double turn_costs[] = {[TURN_GLANCE] = 0, [TURN_REDUCE] = 1.5, [TURN_SEARCH] = 4};
static const double LARGE_COST = 0.7; // for a second turn: its first ran out of time
static const double RELEASED_COST = 2, MINOR_COST = 6;
static const double PROMISING_COST = 2;    // a cheaper one may go past the share
static const double EXPLAINING_COST = 2.5; // a dearer one waits until all findings have their causes

// A search for switches lists no new bug, and takes as long as twenty glances.
enum { TURNS_FOR_A_SEARCH = 100 };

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

static bool may_wait_for(const Waiting *waiting, const Finding *filed) {
    const Finding *own = &waiting->finding;
    return own->turn != TURN_GLANCE &&
           (kinship_by_operations(own, filed) || string_equal(own->identity, filed->identity));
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
    waiting.released = waiting.finding.turn == TURN_SEARCH; // an earlier run may have found that cause
    VEC_EACH (filed, &backlog->filed) {
        compare_with(&waiting, filed);
        waiting.released = waiting.released && !(triage_lacks_cause(filed) && may_wait_for(&waiting, filed));
    }
    VEC_PUSH(backlog->arena, &backlog->waiting, waiting);
    return &backlog->waiting.items[backlog->waiting.count - 1].finding;
}

const Finding *backlog_add_filed(Backlog *backlog, const char *path) {
    Finding finding;
    if (!finding_load(backlog->arena, path, &finding, NULL) || finding.stale)
        return NULL;
    VEC_EACH (waiting, &backlog->waiting)
        waiting->released |= finding.cause.sought && may_wait_for(waiting, &finding);
    VEC_EACH (filed, &backlog->filed)
        if (string_equal(filed->id, finding.id))
            return NULL;
    if (triage_lacks_cause(&finding))
        backlog_add_pending(backlog, path);
    finding.hits = !finding.cause.switches.count;
    VEC_EACH (waiting, &backlog->waiting)
        compare_with(waiting, &finding);
    VEC_PUSH(backlog->arena, &backlog->filed, finding);
    return &backlog->filed.items[backlog->filed.count - 1];
}

const Finding *backlog_add(Backlog *backlog, const CampaignFolder *folder, const char *path) {
    if (strstr(path + strlen(folder->path), "findings/"))
        return backlog_add_filed(backlog, path);
    backlog_add_pending(backlog, path);
    return NULL;
}

void backlog_count_repeat(Backlog *backlog, const char *id) {
    VEC_EACH (filed, &backlog->filed) {
        if (!string_equal(filed->id, id))
            continue;
        filed->hits++;
        VEC_EACH (waiting, &backlog->waiting) {
            compare_with(waiting, filed);
            waiting->finding.hits += waiting->finding.reduced && string_equal(waiting->finding.id, id);
        }
    }
}

// These are slow to reduce and tell little.
static bool is_minor(const Finding *finding) {
    return finding_is_missing_feature(finding) || finding->defect.kind == DEFECT_HANG;
}

// The fresh go first, and of those the small. A bug of common operations makes nearly every whole shader look
// stale, so staleness counts for more where its failure was foreseen as well. Symptoms take turns, so that a
// wrong message does not wait behind a hundred wrong stores.
static double cost(const Waiting *waiting) {
    const Finding *finding = &waiting->finding;
    double stale = log2(1 + waiting->staleness);
    double familiarity = finding->turn == TURN_GLANCE
                             ? stale * (0.1 + 4 * finding->foreseen) + 4 * finding->foreseen
                             : stale / 2 + LARGE_COST * (finding->instructions > TELLING_SIZE);
    double own = waiting->released ? RELEASED_COST : turn_costs[finding->turn] + familiarity;
    return (is_minor(finding) ? MINOR_COST : own) + 0.05 * log2(1 + *waiting->turns) -
           1 / (2.0 + finding->instructions);
}

static Waiting *cheapest_pending(Backlog *backlog) {
    Waiting *found = NULL;
    double least = INFINITY;
    VEC_EACH (waiting, &backlog->waiting) {
        double own = waiting->finding.reduced ? INFINITY : cost(waiting);
        found = own < least ? waiting : found;
        least = fmin(own, least);
    }
    return found;
}

// Its switch will spare the most reductions.
static Waiting *most_repeated_without_cause(Backlog *backlog) {
    Waiting *found = NULL;
    VEC_EACH (waiting, &backlog->waiting)
        if (waiting->finding.reduced && (!found || waiting->finding.hits > found->finding.hits))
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
    Waiting *best = cheapest_pending(backlog), *unexplained = most_repeated_without_cause(backlog);
    bool promising = best && cost(best) < PROMISING_COST;
    double allowed = promising     ? NOVEL_SHARE * share
                     : unexplained ? share + backlog->percent / 100.0 * fmax(total - RICH_SECONDS, 0)
                                   : share;
    if (spent >= allowed && backlog->waiting.count <= BACKLOG_LIMIT)
        return NULL;
    if (unexplained && (!best || cost(best) >= EXPLAINING_COST || backlog->reductions >= TURNS_FOR_A_SEARCH))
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
