#include "fuzz/engines/launch.h"

#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/install.h"

static const struct {
    const char *name, *program;
    const char *arguments, *environment;
} engines[] = {
    [ENGINE_BUILTIN] = {"builtin"},
    // Hangs and memory are the backend's business, and a slow shader is no reason to stop.
    [ENGINE_LIBFUZZER] = {"libfuzzer", "wavefuzz-libfuzzer",
                          "-max_len=65536 -timeout=600 -rss_limit_mb=0 -verbosity=0 -report_slow_units=600",
                          ""},
    [ENGINE_AFL] =
        {"afl", "wavefuzz-afl", "-t 60000 -m none",
         "AFL_CUSTOM_MUTATOR_ONLY=1 AFL_DISABLE_TRIM=1 AFL_FAST_CAL=1 AFL_AUTORESUME=1 AFL_NO_UI=1 "
         "AFL_NO_AFFINITY=1 "
         "AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_FORKSRV_INIT_TMOUT=600000"},
};

bool engine_parse(Arena *arena, const char *name, Engine *engine, Error *error) {
    for (*engine = 0; !string_equal(engines[*engine].name, name);)
        if (++*engine == COUNT_OF(engines))
            return fail(error, "--engine takes builtin, libfuzzer or afl, not '%s'", name);
    if (*engine != ENGINE_BUILTIN && !installed_program(arena, engines[*engine].program))
        return fail(error, "%s was not built; `./dev engines` builds it", engines[*engine].program);
    return *engine != ENGINE_AFL || path_find_program(arena, "afl-fuzz") ||
           fail(error, "afl-fuzz is not on PATH; install AFL++");
}

static const char *work_folder(Arena *arena, Engine engine, const CampaignFolder *folder) {
    return campaign_path(arena, folder, "engines", engines[engine].name);
}

const char *engine_queue(Arena *arena, Engine engine, const CampaignFolder *folder, unsigned job) {
    const char *work = work_folder(arena, engine, folder);
    return engine == ENGINE_AFL ? arena_printf(arena, "%s/job%u/queue", work, job)
                                : path_join(arena, work, "queue");
}

static void add_words(Arena *arena, StringList *list, const char *const *words) {
    for (; *words; words++)
        VEC_PUSH(arena, list, *words);
}

#define ADD_WORDS(arena, list, ...) add_words(arena, list, (const char *const[]){__VA_ARGS__, NULL})

Command engine_command(Arena *arena, Engine engine, const CampaignConfig *config, const char *features,
                       unsigned job) {
    const char *program = installed_program(arena, engines[engine].program),
               *work = work_folder(arena, engine, &config->folder);
    const char *corpus = campaign_path(arena, &config->folder, "corpus", NULL);
    unsigned seed =
        1 + (unsigned)(hash_pair(config->rotation.seed, (uint64_t)engine << 32 | job) % INT32_MAX);
    Command command = {.environment = split(arena, engines[engine].environment, " "),
                       .log = arena_printf(arena, "%s/job%u.log", work, job)};
    ADD_WORDS(arena, &command.environment, arena_printf(arena, "WAVEFUZZ_BACKEND=%s", config->backend_spec),
              arena_printf(arena, "WAVEFUZZ_RELEASE=%d", config->gen.compiler.dialect),
              arena_printf(arena, "WAVEFUZZ_FEATURES=%s", features),
              arena_printf(arena, "WAVEFUZZ_COVERAGE=%d", config->backend_options.coverage),
              arena_printf(arena, "WAVEFUZZ_TIMEOUT=%g", config->backend_options.cpu_limit),
              arena_printf(arena, "WAVEFUZZ_OUT=%s", config->folder.path),
              arena_printf(arena, "WAVEFUZZ_STREAM=%u", seed));
    command.argv = split(arena, arena_printf(arena, "afl-fuzz %s", engines[engine].arguments), " ");
    if (engine == ENGINE_LIBFUZZER) {
        command.argv.items[0] = program;
        ADD_WORDS(arena, &command.argv, arena_printf(arena, "-seed=%u", seed),
                  arena_printf(arena, "-artifact_prefix=%s/", work),
                  engine_queue(arena, engine, &config->folder, job), corpus);
        return command;
    }
    ADD_WORDS(arena, &command.environment,
              arena_printf(arena, "AFL_CUSTOM_MUTATOR_LIBRARY=%s-mutator.so", program));
    ADD_WORDS(arena, &command.argv, "-s", arena_printf(arena, "%u", seed), job ? "-S" : "-M",
              arena_printf(arena, "job%u", job), "-i", corpus, "-o", work, "--", program);
    return command;
}
