#include "fuzz/campaign/results.h"

#include "fuzz/triage/identity.h"
#include "fuzz/triage/kinship.h"

#include <stdlib.h>
#include <string.h>

// Until it is reduced, most of what is known of a wrong result is its symptom. So one stands for all.
static void add_unreduced(Arena *arena, CampaignResults *results, const Finding *unreduced) {
    bool is_named = identity_tells_bug(&unreduced->defect);
    VEC_EACH (finding, &results->findings) {
        if (is_named ? string_equal(finding->identity, unreduced->identity)
                     : finding_shares_symptom(finding, unreduced)) {
            results->backlog += !is_named;
            return;
        }
    }
    if (unreduced->unconfirmed) {
        results->unconfirmed += unreduced->defect.severity == SEVERITY_ERROR;
        results->backlog++;
        return;
    }
    VEC_PUSH(arena, &results->findings, *unreduced);
    results->findings.items[results->findings.count - 1].hits = 0;
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int by_size(const void *a, const void *b) {
    const Finding *first = a, *second = b;
    int order = compare_numbers(first->instructions, second->instructions);
    return order ? order : strcmp(first->path, second->path);
}

static int by_interest(const void *a, const void *b) {
    const Finding *first = a, *second = b;
    const int orders[] = {
        compare_numbers(first->known != NULL, second->known != NULL),
        compare_numbers(first->may_be_known, second->may_be_known),
        compare_numbers(first->defect.severity, second->defect.severity),
        compare_numbers(first->defect.kind, second->defect.kind),
        compare_numbers(second->hits, first->hits),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return strcmp(first->id, second->id);
}

static void sort_findings(FindingList *findings, int (*compare)(const void *, const void *)) {
    if (findings->count)
        qsort(findings->items, findings->count, sizeof(Finding), compare);
}

static void count_hits(const Tally *tally, FindingList *findings) {
    VEC_EACH (finding, findings) {
        finding->hits += tally_get(tally, "hits", finding->id);
        finding->hits = finding->hits ? finding->hits : 1;
    }
}

// Campaigns that were merged have never compared their findings.
static bool are_one_bug(const Finding *a, const Finding *b) {
    return string_equal(a->same_as, b->id) || string_equal(b->same_as, a->id) ||
           (a->known && string_equal(a->known, b->known) && a->defect.kind == b->defect.kind) ||
           kinship_on_record(a, b);
}

// For each finding, the index of the first that is of its bug.
static size_t *first_forms(Arena *arena, const FindingList *findings) {
    size_t *first = ARENA_ARRAY(arena, size_t, findings->count);
    for (size_t i = 0; i < findings->count; i++) {
        first[i] = i;
        for (size_t j = 0; j < i; j++) {
            if (first[j] == first[i] || !are_one_bug(&findings->items[i], &findings->items[j]))
                continue;
            size_t low = first[i] < first[j] ? first[i] : first[j], high = first[i] + first[j] - low;
            for (size_t k = 0; k <= i; k++)
                first[k] = first[k] == high ? low : first[k];
        }
    }
    return first;
}

static void add_alike(Arena *arena, Finding *finding, const Finding *other) {
    if (finding == other)
        return;
    strings_add_once(arena, &finding->alike, other->id);
    finding->may_be_known |= other->known && !finding->known;
}

// A record names any form of another bug, and only the later of two names the other. Here both name the one
// that is listed. A known bug that is not listed keeps its name.
static void link_alike(Arena *arena, const FindingList *all, const size_t *first, const Finding *forms) {
    for (size_t i = 0; i < all->count; i++) {
        Finding *own = &all->items[first[i]];
        VEC_EACH (name, &forms[i].alike) {
            size_t j = 0;
            while (j < all->count && !string_equal(*name, forms[j].id) &&
                   !string_equal(*name, forms[j].known))
                j++;
            if (j == all->count && !own->known && !finding_is_id(*name)) {
                strings_add_once(arena, &own->alike, *name);
                own->may_be_known = true;
            }
            if (j == all->count || (own->known && all->items[first[j]].known))
                continue;
            add_alike(arena, own, &all->items[first[j]]);
            add_alike(arena, &all->items[first[j]], own);
        }
    }
}

// The smallest form of a bug stands for all.
static void join_forms(Arena *arena, FindingList *findings) {
    sort_findings(findings, by_size);
    const size_t *first = first_forms(arena, findings);
    const Finding *forms = arena_copy(arena, findings->items, findings->count * sizeof(Finding));
    for (size_t i = 0; i < findings->count; i++) {
        Finding *own = &findings->items[first[i]];
        findings->items[i].alike = (StringList){0};
        findings->items[i].same_as = NULL;
        own->hits += first[i] == i ? 0 : forms[i].hits;
        if (!own->known) {
            own->known = forms[i].known;
            own->upstream = forms[i].upstream;
        }
    }
    link_alike(arena, findings, first, forms);
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++)
        if (first[i] == i)
            findings->items[kept++] = findings->items[i];
    findings->count = kept;
}

bool campaign_results(Arena *arena, const CampaignFolder *folder, const Tally *tally,
                      CampaignResults *results, Error *error) {
    *results = (CampaignResults){.damage = damage_set_aside_earlier(arena, folder->path)};
    VEC_EACH (damage, &folder->damage)
        VEC_PUSH(arena, &results->damage, *damage);
    FindingList reduced, pending;
    if (!campaign_load(arena, folder, "pending", &pending, &results->damage, error) ||
        !campaign_load(arena, folder, "findings", &reduced, &results->damage, error))
        return false;
    VEC_EACH (finding, &reduced) {
        finding->hits = 0;
        results->stale += finding->stale;
        if (!finding->stale)
            VEC_PUSH(arena, &results->findings, *finding);
    }
    sort_findings(&pending, by_size);
    VEC_EACH (finding, &pending) {
        results->stale += finding->stale;
        if (!finding->stale && !finding->unconfirmed)
            add_unreduced(arena, results, finding);
    }
    VEC_EACH (finding, &pending)
        if (!finding->stale && finding->unconfirmed)
            add_unreduced(arena, results, finding);
    count_hits(tally, &results->findings);
    join_forms(arena, &results->findings);
    sort_findings(&results->findings, by_interest);
    return true;
}
