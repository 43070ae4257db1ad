#include "fuzz/triage/memo.h"

#include "core/support/file.h"
#include "core/support/install.h"

// The build is no part of the name, so each rebuild replaces the memos and the cache does not grow.
static const char *memo_path(const Specimen *specimen, const Backend *backend) {
    Arena *arena = specimen->arena;
    const Defect *defect = &specimen->finding.defect;
    const char *subject = arena_printf(arena, "%s|%s|%s|%s", backend_info(backend)->name, defect->rule,
                                       defect->signature, case_print(arena, specimen->test, LLVM_NEWEST));
    return user_cache(arena, path_join(arena, "wavefuzz/switches", finding_id_of(arena, subject)));
}

void memo_recall(Specimen *specimen, const Backend *backend) {
    if (!backend_info(backend)->takes_experiments || !defect_may_have_switch(&specimen->finding.defect))
        return;
    Arena *arena = specimen->arena;
    specimen->memo = memo_path(specimen, backend);
    json_t *memo = specimen->memo ? json_read_file(specimen->memo, NULL) : NULL;
    if (string_equal(json_get_text(arena, memo, "build_id"), specimen->finding.build_id)) {
        Cause cause = cause_from_json(arena, json_object_get(memo, "cause"));
        specimen->finding.cause.sought = cause.sought;
        specimen->finding.cause.switches = cause.switches;
    }
    json_decref(memo);
}

void memo_keep(const Specimen *specimen) {
    const Finding *finding = &specimen->finding;
    if (specimen->memo && finding->cause.sought &&
        folder_make(path_folder(specimen->arena, specimen->memo), NULL))
        json_write_file(specimen->memo,
                        json_pack("{s:o, s:o}", "build_id", json_text(finding->build_id), "cause",
                                  cause_json(&finding->cause)),
                        NULL);
}
