#include "backend/llvm/diagnosis.h"
#include "tests/testing.h"

#include <signal.h>

#define STACK(pass, function)                                          \
    "Stack dump:\n0.\tProgram arguments: llc -mcpu=gfx900\n"           \
    "1.\tRunning pass 'CallGraph Pass Manager' on module '<stdin>'.\n" \
    "2.\tRunning pass '" pass "' on function '@" function "'\n"

static const struct {
    const char *log;
    ProcessEnd end;
    int code;
    CompileStatus status;
    const char *rule, *signature, *function;
} logs[] = {
    {"", PROCESS_EXITED, 0, COMPILED_OK},
    {"warning: stack size exceeds limit\n", PROCESS_EXITED, 0, COMPILED_OK},
    {STACK("Hazards", "wf3_main"), PROCESS_SIGNALLED, SIGSEGV, COMPILED_FAILED, "signal", "fault [Hazards]",
     "wf3_main"},
    {"free(): invalid pointer\n" STACK("Hazards", "main"), PROCESS_SIGNALLED, SIGABRT, COMPILED_FAILED,
     "signal", "fault [Hazards]", "main"},
    {"LLVM ERROR: Cannot select: t17: v3i16 = bswap nuw t4\n  t4: v3i16 = undef\nIn function: f\n" STACK(
         "ISel", "f"),
     PROCESS_SIGNALLED, SIGABRT, COMPILED_FAILED, "fatal-error", "Cannot select: v3i16 = bswap [ISel]", "f"},
    {"LLVM ERROR: Cannot select: 0x55d0c8: i64,ch = AtomicLoadNand<(load 8)> 0x55d0d0\n", PROCESS_EXITED, 1,
     COMPILED_FAILED, "fatal-error", "Cannot select: i64,ch = AtomicLoadNand"},
    {"LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.perm\n", PROCESS_EXITED, 1, COMPILED_FAILED,
     "fatal-error", "Cannot select: intrinsic llvm.amdgcn.perm"},
    {"LLVM ERROR: unable to legalize instruction: %5:_(<3 x s16>) = G_BSWAP %1:_ (in function: wf1_main)\n",
     PROCESS_EXITED, 1, COMPILED_UNSUPPORTED, "missing-feature", "unable to legalize instruction: G_BSWAP",
     "wf1_main"},
    {"LLVM ERROR: cannot select: %9:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wwm), %2 (in function: "
     "f)\n",
     PROCESS_EXITED, 1, COMPILED_UNSUPPORTED, "missing-feature", "cannot select: llvm.amdgcn.wwm", "f"},
    {"error: <unknown>:0:0: in function wf2_main float (i32, { i32 }): illegal VGPR to SGPR copy\n",
     PROCESS_EXITED, 1, COMPILED_FAILED, "compiler-error", "illegal VGPR to SGPR copy", "wf2_main"},
    {"error: <unknown>:0:0: scalar registers (110) exceeds limit (104) in function 'wf2_main'\n",
     PROCESS_EXITED, 1, COMPILED_FAILED, "compiler-error", "scalar registers (N) exceeds limit (N)",
     "wf2_main"},
    {"error: Illegal instruction detected: bad\n$m0 = S_MOV_B32 $vgpr0\nnote: while compiling wf4_f\n",
     PROCESS_EXITED, 1, COMPILED_FAILED, "compiler-error", "Illegal instruction detected: bad", "wf4_f"},
    {"llc: /src/SIInstrInfo.cpp:812: void f(int): Assertion `Size == 32 && \"bad\"' failed.\n" STACK("Fold",
                                                                                                     "main"),
     PROCESS_SIGNALLED, SIGABRT, COMPILED_FAILED, "assertion",
     "Assertion `Size == 32 && \"bad\"' failed. [Fold]", "main"},
    {"bad size 48\nUNREACHABLE executed at /src/SIInstrInfo.cpp:99!\n", PROCESS_SIGNALLED, SIGABRT,
     COMPILED_FAILED, "assertion", "UNREACHABLE in SIInstrInfo.cpp: bad size N"},
    {"# After SI Fold Operands\n*** Bad machine code: Illegal immediate value for operand. ***\n- function:  "
     "  g\n"
     "- instruction: %4:vgpr_32 = nsw V_ADD_U32_e64 77, $sgpr3\nLLVM ERROR: Found 1 machine code "
     "errors.\n" STACK("Verify generated machine code", "g"),
     PROCESS_SIGNALLED, SIGABRT, COMPILED_FAILED, "machine-verifier",
     "Illegal immediate value for operand.: V_ADD_U32 [SI Fold Operands]", "g"},
    {STACK("Combiner", "main"), PROCESS_TIMED_OUT, SIGXCPU, COMPILED_FAILED, "does-not-finish",
     "does not finish [Combiner]", "main"},
    {"LLVM ERROR: out of memory\n" STACK("Combiner", "main"), PROCESS_SIGNALLED, SIGABRT, COMPILED_FAILED,
     "does-not-finish", "does not finish [Combiner]", "main"},
    {"llc: error: llc: <stdin>:1:1: error: expected top-level entity\n", PROCESS_EXITED, 1,
     COMPILED_REJECTED},
    {"Instruction does not dominate all uses!\nllc: error: '<stdin>': input module cannot be verified\n",
     PROCESS_EXITED, 1, COMPILED_REJECTED},
    {"llc: Unknown command line argument '-x'.  Try: 'llc --help'\n", PROCESS_EXITED, 1, COMPILED_REJECTED},
};

TEST(each_log_gets_its_verdict) {
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        ProcessResult process = {logs[i].end, logs[i].code, .err = text_new(arena)};
        text_add(&process.err, logs[i].log);
        Diagnosis found = diagnose(arena, &process);
        if (found.status != logs[i].status || !string_equal(found.defect.rule, logs[i].rule) ||
            !string_equal(found.defect.signature, logs[i].signature) ||
            (logs[i].function && !string_equal(found.function, logs[i].function)))
            FAIL("%sgave status %d, signature '%s'", logs[i].log, found.status,
                 found.defect.signature ? found.defect.signature : "");
    }
}

TEST(messages_lose_what_varies) {
    assert_string_equal(normalise_message(arena, "copy %12 of $vgpr3 to s4 in @main at 0x7f00, t9: f16"),
                        "copy _ of _ to _ in _ at N, _: f16");
}

RUN_TESTS(CASE(each_log_gets_its_verdict), CASE(messages_lose_what_varies))
