// Loading a compiler costs as much as compiling several shaders, and campaigns crash it often. So the worker
// loads it once and never compiles: its children do, and a crash costs one fork.
//
// A child that runs llc ends with its job. A child that uses the library stays for the next job with the same
// options, keeping its target machines and its warm pages.
#include "backend/worker/serve.h"

#include "backend/worker/counters.h"
#include "backend/worker/coverage.h"
#include "backend/worker/experiment.h"
#include "backend/worker/libllvm.h"
#include "core/support/clock.h"
#include "core/support/file.h"
#include "core/support/hash.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

// For each of two selectors: plain, with the machine verifier, and with three flags that every bisection
// tries.
enum { RESIDENT_COUNT = 10 };
static const double GRACE_SECONDS = 1.3; // for the child's own limit, in whole seconds, to strike first

typedef struct {
    Server server;
    uint64_t options; // their hash
    unsigned jobs;
    uint64_t last_use;
} Resident;

typedef struct {
    const LoadedCompiler *compiler;
    Resident residents[RESIDENT_COUNT];
    uint64_t jobs;
    Counters *counters; // if the jobs are traced, and the compiler has them; then there are no `traps`
    Traps *traps;
    Error no_coverage;
} Worker;

typedef struct {
    const LoadedCompiler *compiler;
    const Job *job;
    const char *output; // the path of the file in memory that takes a program's standard output
    Counters *counters;
} Launch;

// 0 takes the limit off.
static void limit_experiment(double seconds) {
    long microseconds = (long)(seconds * 1e6);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}},
              NULL);
}

// The limit on time is a soft one, because LLVM answers SIGXCPU by printing the pass that it is in.
static void apply_limits(const Job *job) {
    struct rlimit limit;
    getrlimit(RLIMIT_CPU, &limit);
    limit.rlim_cur = (rlim_t)(clock_cpu_self() + 0.9) + job->cpu_limit;
    setrlimit(RLIMIT_CPU, &limit);
    if (job->memory_limit)
        setrlimit(RLIMIT_DATA, &(struct rlimit){job->memory_limit, job->memory_limit});
    limit_experiment(job->experiment.cpu_limit);
}

// With a jump forced, a compiler may take any way, such as one that writes a graph to a file.
static void forbid_files(const Job *job) {
    if (job->experiments)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){0});
}

// A reply is llc's exit status, in one byte, and then the code.
static void serve_library(const void *context) {
    const Launch *launch = context;
    const CompilerLibrary *library = launch->compiler->library;
    library->configure(library->state, &launch->job->words, !launch->job->experiments);
    forbid_files(launch->job);
    Arena *arena = arena_new();
    for (Text request; message_receive(arena, SERVER_SOCKET, &request); arena_reset(arena)) {
        Job job = job_decode(&request);
        apply_limits(&job);
        Text reply = text_new(arena);
        text_add_char(&reply, EXIT_SUCCESS);
        if (!library->compile(library->state, &job, &reply))
            reply.data[0] = EXIT_FAILURE;
        limit_experiment(0);
        if (!message_send(SERVER_SOCKET, reply.data, reply.size))
            return;
    }
}

static void await_child(Arena *arena, Server *child, const Text *request, const Job *job,
                        ProcessResult *result) {
    // With a jump forced, a child may block the signals of its own limits.
    double seconds =
        job->experiment.cpu_limit ? 2 * job->experiment.cpu_limit : job->cpu_limit + GRACE_SECONDS;
    if (server_call(arena, child, request->data, request->size, seconds, result)) {
        result->code = (unsigned char)result->out.data[0];
        result->out.data++;
        result->out.size--;
    } else if (result->end == PROCESS_SIGNALLED && result->code == SIGXCPU) {
        result->end = PROCESS_TIMED_OUT;
    }
}

static Resident *resident_for(Worker *worker, uint64_t options) {
    Resident *oldest = worker->residents;
    for (Resident *resident = oldest; resident < worker->residents + RESIDENT_COUNT; resident++) {
        if (resident->options == options)
            return resident;
        if (resident->last_use < oldest->last_use)
            oldest = resident;
    }
    server_stop(&oldest->server);
    oldest->options = options;
    return oldest;
}

static void stop_residents(Worker *worker) {
    for (size_t i = 0; i < RESIDENT_COUNT; i++)
        server_stop(&worker->residents[i].server);
}

static bool run_in_library(Worker *worker, const Text *request, const Job *job, ProcessResult *result,
                           Error *error) {
    Resident *resident = resident_for(worker, hash_string(join(request->arena, &job->words, " ")));
    resident->last_use = ++worker->jobs;
    if (job->experiment.fresh)
        server_stop(&resident->server);
    if (!resident->server.pid) {
        resident->jobs = 0;
        if (!server_start(&resident->server, serve_library, &(Launch){worker->compiler, job}, error))
            return false;
    }
    await_child(request->arena, &resident->server, request, job, result);
    // LLVM prints its stack only once, so a child that survived that would be mute at its next crash.
    if (++resident->jobs >= worker->compiler->library->jobs_per_child ||
        strstr(result->err.data, "Stack dump"))
        server_stop(&resident->server);
    return true;
}

static void run_program(const void *context) {
    const Launch *launch = context;
    const Job *job = launch->job;
    Arena *arena = arena_new();
    char **argv = ARENA_ARRAY(arena, char *, job->words.count + 1);
    for (size_t i = 0; i < job->words.count; i++)
        argv[i] = arena_strdup(arena, job->words.items[i]);
    apply_limits(job);
    Text go;
    message_receive(arena, SERVER_SOCKET, &go); // the worker's clock for this child is running now
    int input = memfd_create("input", 0);
    bool ready = pwrite(input, job->input, job->input_size, 0) == (ssize_t)job->input_size &&
                 dup2(input, STDIN_FILENO) >= 0 && freopen(launch->output, "w", stdout);
    if (ready && job->kind != JOB_PROGRAM) {
        forbid_files(job);
        int status = launch->compiler->llc_main((int)job->words.count, argv, environ);
        if (launch->counters)
            counters_log(launch->counters);
        exit(status);
    }
    if (ready)
        execvp(argv[0], argv);
    fprintf(stderr, "cannot run %s: %s\n", argv[0], strerror(errno));
    _exit(EXIT_NOT_STARTED);
}

static bool run_to_end(Worker *worker, Arena *arena, const Job *job, ProcessResult *result, Error *error) {
    int output = memfd_create("output", MFD_CLOEXEC);
    if (output < 0)
        return fail(error, "cannot make a file in memory: %s", strerror(errno));
    Launch launch = {worker->compiler, job, arena_printf(arena, "/proc/%d/fd/%d", getpid(), output),
                     worker->counters};
    Server child;
    bool ran = server_start(&child, run_program, &launch, error);
    if (ran) {
        Text nothing = text_new(arena);
        child.out = output;
        await_child(arena, &child, &nothing, job, result);
        ran = result->end == PROCESS_FLOODED || file_read(arena, launch.output, &result->out, error);
    }
    close(output);
    return ran;
}

static void prepare_traps(Worker *worker, const Job *job) {
    const CompilerLibrary *library = worker->compiler->library;
    bool first = (job->coverage || job->experiments) && !worker->counters && !worker->traps &&
                 !*worker->no_coverage.message;
    // An instrumented library needs its llc's runtime, so it is never on the library route.
    if (first && job->trace && !library)
        worker->counters = counters_find();
    if (first && !worker->counters)
        worker->traps =
            library ? traps_start(library->symbols, library->code, &worker->no_coverage)
                    : traps_start(RTLD_DEFAULT, libllvm_backend_address(RTLD_DEFAULT), &worker->no_coverage);
    if (!worker->traps)
        return;
    if (job->experiments) {
        experiment_prepare(worker->traps, &job->experiment);
        return;
    }
    if (first)
        breakpoints_arm_all(worker->traps->breakpoints);
    coverage_prepare(worker->traps, job);
}

static void collect_traps(Arena *arena, Worker *worker, const Job *job, JobResult *result) {
    if (worker->counters)
        counters_collect(arena, worker->counters, result);
    if (worker->traps && job->experiments)
        experiment_collect(arena, worker->traps, &job->experiment, result);
    else if (worker->traps)
        coverage_collect(arena, worker->traps, job, result);
    // A resident may have a copy of the code, which lacks these changes.
    if (result->rearmed || (job->experiments && worker->traps && !worker->traps->code.shared))
        stop_residents(worker);
}

static JobResult run_job(Worker *worker, const Text *request) {
    Job job = job_decode(request);
    prepare_traps(worker, &job);
    JobResult result = {.no_coverage = worker->no_coverage};
    Error error;
    bool ran = job.kind == JOB_LIBRARY ? run_in_library(worker, request, &job, &result.process, &error)
                                       : run_to_end(worker, request->arena, &job, &result.process, &error);
    if (!ran) {
        result.process = (ProcessResult){.code = EXIT_NOT_STARTED, .err = text_new(request->arena)};
        text_add(&result.process.err, error.message);
    }
    collect_traps(request->arena, worker, &job, &result);
    return result;
}

void serve_jobs(const LoadedCompiler *compiler) {
    // What was preloaded into the worker must not reach the stock programs that it starts.
    unsetenv("LD_PRELOAD");
    Worker worker = {.compiler = compiler};
    Arena *arena = arena_new();
    for (Text request; message_receive(arena, SERVER_SOCKET, &request) && request.size; arena_reset(arena)) {
        JobResult result = run_job(&worker, &request);
        Text reply = job_result_encode(arena, &result);
        if (!message_send(SERVER_SOCKET, reply.data, reply.size))
            break;
    }
    stop_residents(&worker);
}
