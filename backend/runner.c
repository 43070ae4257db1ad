#include "backend/runner.h"

#include "core/support/file.h"
#include "core/support/install.h"

#include <elf.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { STOP_SECONDS = 1 };

static const char *find_helper(Arena *arena, const char *name, Error *error) {
    const char *path = installed_program(arena, name);
    if (!path)
        fail(error, "%s is neither in %s nor in ../libexec/wavefuzz", name,
             path_folder(arena, path_of_self(arena)));
    return path;
}

const char *runner_allocator(Arena *arena) {
    glob_t found;
    if (glob("/usr/{lib/*-linux-gnu,lib64,lib,local/lib}/libmimalloc.so.[0-9]", GLOB_BRACE, NULL, &found) !=
        0)
        return NULL;
    const char *path = arena_strdup(arena, found.gl_pathv[0]);
    globfree(&found);
    return path;
}

bool runner_can_preload(const char *program) {
    char magic[SELFMAG];
    FILE *file = program ? fopen(program, "rbe") : NULL;
    if (!file)
        return false;
    bool elf = fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, ELFMAG, sizeof magic) == 0;
    fclose(file);
    return elf;
}

// Transparent huge pages make LLVM faster. But mimalloc would take reserved ones first, and with those a
// forked child is killed when they run out.
static bool has_reserved_huge_pages(Arena *arena) {
    Text count;
    return !file_read(arena, "/proc/sys/vm/nr_hugepages", &count, NULL) || !string_equal(count.data, "0\n");
}

static bool start_worker(Arena *arena, Runner *runner, const Job *job, Error *error) {
    JobKind kind = job->kind;
    bool preloaded = kind == JOB_LLC || kind == JOB_OPT;
    const WorkerSetup *setup = &runner->setup;
    const char *name = preloaded             ? "wavefuzz-preload.so"
                       : kind == JOB_LIBRARY ? setup->helper
                                             : "wavefuzz-worker";
    const char *helper = find_helper(arena, name, error);
    if (!helper)
        return false;
    Command command = {0};
    if (kind == JOB_LIBRARY)
        VEC_EACH (word, &setup->launcher)
            VEC_PUSH(arena, &command.argv, *word);
    VEC_PUSH(arena, &command.argv, kind == JOB_LLC ? setup->llc : preloaded ? job->words.items[0] : helper);
    if (kind == JOB_LIBRARY)
        VEC_PUSH(arena, &command.argv, setup->library);
    const char *allocator = kind == JOB_PROGRAM || setup->sanitized ? NULL : runner_allocator(arena);
    const char *preload = preloaded ? helper : setup->preload;
    VEC_PUSH(arena, &command.environment,
             arena_printf(arena, "LD_PRELOAD=%s %s", preload ? preload : "", allocator ? allocator : ""));
    if (allocator && !has_reserved_huge_pages(arena))
        VEC_PUSH(arena, &command.environment, "MIMALLOC_LARGE_OS_PAGES=1");
    VEC_EACH (setting, &setup->environment)
        VEC_PUSH(arena, &command.environment, *setting);
    return server_start_program(&runner->workers[kind], &command, error);
}

// After a fork, the workers still belong to the parent.
static void disown_inherited(Runner *runner) {
    if (runner->owner == getpid())
        return;
    runner->owner = getpid();
    for (Server *worker = runner->workers; worker < runner->workers + COUNT_OF(runner->workers); worker++) {
        if (worker->pid) {
            close(worker->socket);
            close(worker->err);
        }
        *worker = (Server){0};
    }
}

static bool call_worker(Arena *arena, Runner *runner, const Job *job, JobResult *result, Error *error) {
    Server *worker = &runner->workers[job->kind];
    Job sent = *job;
    if (job->coverage) {
        size_t told = worker->pid ? runner->blocks_told : 0;
        sent.known_count -= told;
        sent.known_blocks = sent.known_count ? job->known_blocks + told : NULL;
        runner->blocks_told = job->known_count;
    }
    if (!worker->pid && !start_worker(arena, runner, job, error))
        return false;
    Text request = job_encode(arena, &sent);
    ProcessResult call;
    if (!server_call(arena, worker, request.data, request.size, 0, &call))
        return fail(error, "the compiler's worker ended with %s: %.*s", process_describe_end(arena, &call),
                    (int)strcspn(call.err.data, "\n"), call.err.data);
    *result = job_result_decode(&call.out);
    ProcessResult *process = &result->process;
    process->cpu_seconds += call.cpu_seconds;
    if (process->end == PROCESS_EXITED && process->code == EXIT_NOT_STARTED)
        return fail(error, "%.*s", (int)strcspn(process->err.data, "\n"), process->err.data);
    return true;
}

bool runner_run(Arena *arena, Runner *runner, const Job *job, JobResult *result, Error *error) {
    disown_inherited(runner);
    // A compiler never sends itself SIGKILL. If someone else killed the worker or its child, that is no
    // finding.
    bool undisturbed = call_worker(arena, runner, job, result, error) &&
                       !(result->process.end == PROCESS_SIGNALLED && result->process.code == SIGKILL);
    return undisturbed || call_worker(arena, runner, job, result, error);
}

void runner_stop(Runner *runner) {
    disown_inherited(runner);
    Arena *arena = arena_new();
    // Asked to end, a worker reaps its children, so their time is counted among this process's.
    for (Server *worker = runner->workers; worker < runner->workers + COUNT_OF(runner->workers); worker++)
        if (worker->pid && server_call(arena, worker, "", 0, STOP_SECONDS, &(ProcessResult){0}))
            server_stop(worker);
    arena_free(arena);
}
