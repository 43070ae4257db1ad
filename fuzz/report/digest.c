#include "fuzz/report/digest.h"

#include "core/support/hash.h"
#include "core/support/map.h"
#include "core/support/text.h"

#include <stdlib.h>
#include <string.h>

enum { PAIRS_SHOWN = 3 };

// The instructions that a defect lies between, by their mnemonics.
typedef struct {
    const char *name;
    size_t count;
} Pair;

typedef struct {
    const char *rule;
    Severity severity;
    size_t count, functions;
    uint64_t last_function;
    VEC(Pair *) pairs;
} Kind;

struct Digest {
    Arena *arena;
    size_t limit;
    VEC(Kind *) kinds;
    Map kind_by_key, pair_by_key;
};

static bool is_past_limit(const Digest *digest, const Kind *kind) {
    return digest->limit && kind->count > digest->limit;
}

Digest *digest_new(Arena *arena, size_t limit) {
    return arena_copy(arena, &(Digest){arena, limit}, sizeof(Digest));
}

static Kind *kind_of(Digest *digest, const Defect *defect) {
    uint64_t key = hash_pair(hash_string(defect->rule), defect->severity);
    Kind *kind = map_get(&digest->kind_by_key, key);
    if (!kind) {
        kind = arena_copy(digest->arena, &(Kind){arena_strdup(digest->arena, defect->rule), defect->severity},
                          sizeof *kind);
        map_put(digest->arena, &digest->kind_by_key, key, kind);
        VEC_PUSH(digest->arena, &digest->kinds, kind);
    }
    return kind;
}

static Pair *pair_of(Digest *digest, Kind *kind, const Diagnostic *diagnostic) {
    const char *first = diagnostic->producer ? diagnostic->producer->mnemonic : "",
               *second = diagnostic->inst->mnemonic;
    uint64_t key = hash_pair(hash_pair(hash_string(first), hash_string(second)), (uintptr_t)kind);
    Pair *pair = map_get(&digest->pair_by_key, key);
    if (!pair) {
        pair = ARENA_NEW(digest->arena, Pair);
        pair->name = arena_printf(digest->arena, "%s%s%s", first, *first ? ", then " : "", second);
        map_put(digest->arena, &digest->pair_by_key, key, pair);
        VEC_PUSH(digest->arena, &kind->pairs, pair);
    }
    return pair;
}

bool digest_add(Digest *digest, const Diagnostic *diagnostic) {
    Kind *kind = kind_of(digest, diagnostic->defect);
    uint64_t function =
        hash_pair(hash_string(diagnostic->program->path), hash_string(diagnostic->defect->function));
    kind->functions += function != kind->last_function;
    kind->last_function = function;
    pair_of(digest, kind, diagnostic)->count++;
    kind->count++;
    return !is_past_limit(digest, kind);
}

static int commonest_first(const void *left, const void *right) {
    const Pair *a = *(Pair *const *)left, *b = *(Pair *const *)right;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(a->name, b->name);
}

static void print_kind(const Digest *digest, const Kind *kind) {
    printf("%s: %zu %s in %zu function%s; the first %zu are listed\n", kind->rule, kind->count,
           kind->severity == SEVERITY_ERROR ? "errors" : "advisories", kind->functions,
           kind->functions == 1 ? "" : "s", digest->limit);
    qsort(kind->pairs.items, kind->pairs.count, sizeof(Pair *), commonest_first);
    size_t rest = kind->count;
    for (size_t i = 0; i < kind->pairs.count && i < PAIRS_SHOWN; i++) {
        printf("%10zu  %s\n", kind->pairs.items[i]->count, kind->pairs.items[i]->name);
        rest -= kind->pairs.items[i]->count;
    }
    if (rest)
        printf("%10zu  others\n", rest);
}

void digest_print(const Digest *digest) {
    bool any = false;
    VEC_EACH (kind, &digest->kinds) {
        if (is_past_limit(digest, *kind)) {
            print_kind(digest, *kind);
            any = true;
        }
    }
    if (any)
        puts("--limit 0 lists them all");
}

json_t *digest_json(const Digest *digest) {
    json_t *list = json_array();
    VEC_EACH (kind, &digest->kinds)
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:I, s:I}", "rule", (*kind)->rule, "severity",
                                        severity_name((*kind)->severity), "count", (json_int_t)(*kind)->count,
                                        "functions", (json_int_t)(*kind)->functions));
    return list;
}
