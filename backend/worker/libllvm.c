#include "backend/worker/libllvm.h"

#include "backend/worker/pass_stack.h"
#include "core/support/hash.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>

enum { JOBS_PER_CHILD = 400 };

// The part of the C API that we use has not changed since LLVM 5, so no LLVM headers are needed.
typedef void *Ref;
typedef void DiagnosticHandler(Ref diagnostic, void *context);
enum { VERIFIER_RETURNS_STATUS = 2, SEVERITY_IS_ERROR = 0, RELOC_DEFAULT = 0, CODE_MODEL_DEFAULT = 0 };

#define LLVM_API(X)                                                                             \
    X(void, InitializeAMDGPUTargetInfo, (void))                                                 \
    X(void, InitializeAMDGPUTarget, (void))                                                     \
    X(void, InitializeAMDGPUTargetMC, (void))                                                   \
    X(void, InitializeAMDGPUAsmPrinter, (void))                                                 \
    X(void, InitializeAMDGPUAsmParser, (void))                                                  \
    X(void, ParseCommandLineOptions, (int, const char *const *, const char *))                  \
    X(void, EnablePrettyStackTrace, (void))                                                     \
    X(int, GetTargetFromTriple, (const char *, Ref *, char **))                                 \
    X(Ref, CreateTargetMachine, (Ref, const char *, const char *, const char *, int, int, int)) \
    X(void, SetTargetMachineAsmVerbosity, (Ref, int))                                           \
    X(void, DisposeTargetMachine, (Ref))                                                        \
    X(void, DisposeTargetData, (Ref))                                                           \
    X(Ref, CreateTargetDataLayout, (Ref))                                                       \
    X(char *, CopyStringRepOfTargetData, (Ref))                                                 \
    X(Ref, ContextCreate, (void))                                                               \
    X(void, ContextDispose, (Ref))                                                              \
    X(void, ContextSetDiagnosticHandler, (Ref, DiagnosticHandler *, void *))                    \
    X(int, GetDiagInfoSeverity, (Ref))                                                          \
    X(char *, GetDiagInfoDescription, (Ref))                                                    \
    X(Ref, CreateMemoryBufferWithMemoryRange, (const char *, size_t, const char *, int))        \
    X(int, ParseIRInContext, (Ref, Ref, Ref *, char **))                                        \
    X(void, SetTarget, (Ref, const char *))                                                     \
    X(int, VerifyModule, (Ref, int, char **))                                                   \
    X(int, TargetMachineEmitToMemoryBuffer, (Ref, Ref, int, char **, Ref *))                    \
    X(const char *, GetBufferStart, (Ref))                                                      \
    X(size_t, GetBufferSize, (Ref))                                                             \
    X(void, DisposeMemoryBuffer, (Ref))                                                         \
    X(void, DisposeMessage, (char *))

// A target machine takes about 1.5 MB and 3 ms, and a campaign goes through hundreds.
enum { MACHINES_KEPT = 8 };

typedef struct {
    uint64_t key;
    Ref machine;
    char *layout;
} Machine;

typedef struct {
#define DECLARE(Result, name, parameters) Result(*name) parameters;
    LLVM_API(DECLARE)
#undef DECLARE
    void *handle;
    Machine machines[MACHINES_KEPT];
    size_t machines_made;
    PassStack stack;
    bool batched, diagnosed_error; // of the job in hand
} Library;

static bool bind(Library *library, const char *path, Error *error) {
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {
#define ENTRY(Result, name, parameters) {"LLVM" #name, offsetof(Library, name)},
        LLVM_API(ENTRY)
#undef ENTRY
    };
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        void *address = dlsym(library->handle, entries[i].name);
        if (!address)
            return fail(error, "%s lacks %s", path, entries[i].name);
        memcpy((char *)library + entries[i].offset, &address, sizeof address);
    }
    return true;
}

static void configure(void *state, const StringList *options, bool explains_crashes) {
    Library *library = state;
    library->ParseCommandLineOptions((int)options->count, options->items, "");
    if (explains_crashes)
        library->EnablePrettyStackTrace();
}

static bool report(Library *library, const char *lead, char *message) {
    fprintf(stderr, "%s%s\n", lead, message);
    library->DisposeMessage(message);
    return false;
}

// LLVM's own handler ends the process at the first error. llc goes on, and still emits code.
static void diagnose(Ref diagnostic, void *context) {
    Library *library = context;
    if (library->GetDiagInfoSeverity(diagnostic) != SEVERITY_IS_ERROR)
        return;
    library->diagnosed_error = true;
    report(library, "error: ", library->GetDiagInfoDescription(diagnostic));
    const void *function = library->batched ? pass_stack_function(&library->stack) : NULL;
    if (function) {
        StringRef name = library->stack.name_of(function);
        fprintf(stderr, FUNCTION_NOTE "%.*s\n", (int)name.size, name.data);
    }
}

static const Machine *machine_for(Library *library, const Job *job) {
    uint64_t key = hash_pair(hash_pair(hash_string(job->triple), hash_string(job->cpu)),
                             hash_pair(hash_string(job->features), job->opt_level));
    for (const Machine *kept = library->machines; kept < library->machines + MACHINES_KEPT; kept++)
        if (kept->machine && kept->key == key)
            return kept;
    Ref target;
    char *message;
    if (library->GetTargetFromTriple(job->triple, &target, &message)) {
        report(library, "error: ", message);
        return NULL;
    }
    Machine *slot = &library->machines[library->machines_made++ % MACHINES_KEPT];
    if (slot->machine) {
        library->DisposeTargetMachine(slot->machine);
        library->DisposeMessage(slot->layout);
    }
    Ref machine = library->CreateTargetMachine(target, job->triple, job->cpu, job->features,
                                               (int)job->opt_level, RELOC_DEFAULT, CODE_MODEL_DEFAULT);
    library->SetTargetMachineAsmVerbosity(machine, true);
    Ref layout = library->CreateTargetDataLayout(machine);
    *slot = (Machine){key, machine, library->CopyStringRepOfTargetData(layout)};
    library->DisposeTargetData(layout);
    return slot;
}

// llc gives the parser the target's data layout, which decides default alignments. The C API cannot, so the
// layout goes in front of the text, on its first line.
static Text with_layout(Arena *arena, const Job *job, const Machine *machine) {
    Text text = text_new(arena);
    if (!starts_with(job->input, "BC\xc0\xde"))
        text_printf(&text, "target datalayout = \"%s\" ", machine->layout);
    text_add_bytes(&text, job->input, job->input_size);
    return text;
}

static bool compile_in(Library *library, Ref context, const Machine *machine, const Job *job, Text *code) {
    Text source = with_layout(code->arena, job, machine);
    Ref input = library->CreateMemoryBufferWithMemoryRange(source.data, source.size, "<stdin>", true);
    Ref module, output;
    char *message = NULL;
    if (library->ParseIRInContext(context, input, &module, &message))
        return report(library, "", message);
    library->SetTarget(module, job->triple);
    if (library->VerifyModule(module, VERIFIER_RETURNS_STATUS, &message)) {
        report(library, "", message);
        fputs("<stdin>: error: input module is broken\n", stderr);
        return false;
    }
    library->DisposeMessage(message);
    if (library->TargetMachineEmitToMemoryBuffer(machine->machine, module, job->object, &message, &output))
        return report(library, "error: ", message);
    text_add_bytes(code, library->GetBufferStart(output), library->GetBufferSize(output));
    library->DisposeMemoryBuffer(output);
    return true;
}

static bool compile(void *state, const Job *job, Text *code) {
    Library *library = state;
    const Machine *machine = machine_for(library, job);
    if (!machine)
        return false;
    Ref context = library->ContextCreate();
    library->batched = job->batched;
    library->diagnosed_error = false;
    library->ContextSetDiagnosticHandler(context, diagnose, library);
    bool compiled = compile_in(library, context, machine, job, code);
    library->ContextDispose(context); // with its module
    return compiled && !library->diagnosed_error;
}

const void *libllvm_backend_address(void *symbols) {
    const void *address = dlsym(symbols, "LLVMInitializeAMDGPUTarget");
    return address ? address : (const void *)getauxval(AT_ENTRY);
}

const CompilerLibrary *libllvm_load(const char *path, Error *error) {
    void *handle = dlopen(path, RTLD_NOW);
    if (!handle) {
        fail(error, "%s", dlerror());
        return NULL;
    }
    Arena *arena = arena_new(); // it lasts as long as the process
    Library *library = ARENA_NEW(arena, Library);
    library->handle = handle;
    if (!bind(library, path, error))
        return NULL;
    library->stack = pass_stack_find(handle);
    library->InitializeAMDGPUTargetInfo();
    library->InitializeAMDGPUTarget();
    library->InitializeAMDGPUTargetMC();
    library->InitializeAMDGPUAsmPrinter();
    library->InitializeAMDGPUAsmParser();
    CompilerLibrary loaded = {library,   handle,  libllvm_backend_address(handle),
                              configure, compile, JOBS_PER_CHILD};
    return arena_copy(arena, &loaded, sizeof loaded);
}
