// Trunk calls itself one version for half a year, and conventions have changed within that. So none is taken
// from the version. Most probes pass the type in question and then a float, whose register shows what the
// first took.
#include "backend/llvm/conventions.h"

#include "backend/llvm/invoke.h"
#include "core/ir/reader.h"

#include <string.h>

#define AFTER(parameters) "float @probe(" parameters " %after) { ret float %after }"

// clang-format off
static const struct {
    const char *function;        // what follows `define` and the calling convention
    const char *present, *older; // what the assembly has in each way
    const char *stage;           // where it is not that of the function which asks
} probes[CONVENTION_COUNT] = {
    [HALF_IS_BITS]              = {"float @probe(float %a, half %h) { %bits = bitcast half %h to i16 "
                                   "%word = zext i16 %bits to i32 %f = bitcast i32 %word to float ret float %f }",
                                   ", v1", "v_cvt_f16_f32"},
    [SHORT_VECTORS_ARE_PACKED]  = {AFTER("<4 x i16> %a, float"), " v0, v2\n", " v0, v4\n"},
    [BFLOAT_IS_BITS]            = {"bfloat @probe() { ret bfloat 1.0 }", " 0x3f80\n"},
    [BFLOAT_VECTORS_ARE_PACKED] = {AFTER("<4 x bfloat> %a, float"), " v0, v2\n"},
    [BYTE_VECTORS_ARE_SPREAD]   = {AFTER("<4 x i8> %a, float"), " v0, v4\n"},
    [BOOLEAN_TAKES_VGPR]        = {AFTER("float %a, i1 %b, float"), " v0, v2\n"},
    [BIT_VECTORS_ARE_SPREAD]    = {AFTER("<2 x i1> %a, float"), " v0, v2\n"},
    [ODD_VECTORS_ARE_UNPADDED]  = {AFTER("<3 x i32> %a, float"), " v0, v3\n"},
    [ODD_ELEMENTS_ARE_SPREAD]   = {AFTER("<2 x i4> %a, <2 x i24> %b, float"), " v0, v4\n"},
    [SCALAR_POINTERS_ARE_DENSE] = {AFTER("i32 inreg %a, ptr addrspace(1) inreg %b, float inreg"),
                                   " v0, s3\n", " v0, s1\n", "amdgpu_cs"},
    [SHORT_RESULTS_ARE_PACKED]  = {"{<2 x half>, float} @probe() {"
                                   "ret {<2 x half>, float} {<2 x half> undef, float 1.0} }",
                                   " v1, 1.0", " v2, 1.0"},
    [SHORT_INTEGERS_ARE_PACKED] = {"{<2 x i16>, i32} @probe() { ret {<2 x i16>, i32} {<2 x i16> undef, i32 7} }",
                                   " s1, 7\n", " s2, 7\n"},
    [NARROW_RESULTS_TAKE_SGPRS] = {"{i8, i32} @probe() { ret {i8, i32} {i8 undef, i32 7} }", " s1, 7\n"},
    [DOUBLE_RESULTS_TAKE_VGPRS] = {"{double, float} @probe() { ret {double, float} {double undef, float 1.0} }",
                                   " v2, 1.0", " v0, 1.0"},
    [LANE_ID_IS_LAST]           = {"i32 @probe(i32 %a) { %id = call i32 @llvm.amdgcn.workitem.id.x() ret i32 %id }"
                                   " declare i32 @llvm.amdgcn.workitem.id.x()", ", v31\n", ", v1\n", ""},
    [STACK_IS_ABSOLUTE]         = {"ptr addrspace(5) @probe() {"
                                   "%a = alloca i32, addrspace(5) ret ptr addrspace(5) %a }", " s32", "s_sub_u32 "},
    [COMPUTE_IS_NOT_IEEE]       = {AFTER("float"), "IeeeMode: 0", "IeeeMode: 1"},
    [FLUSHING_IS_HEEDED]        = {"void @probe() denormal_fpenv(float: preservesign) { ret void }",
                                   "FloatMode: 192", NULL, "amdgpu_cs"},
    [KERNEL_ARGUMENTS_LEAD]     = {"void @probe(i32 %a) { store i32 %a, ptr addrspace(3) null ret void }",
                                   "], 0x0\n", "], 0x24\n", "amdgpu_kernel"},
    [MESA_SCRATCH_IS_IMPLICIT]  = {AFTER("float inreg"), " v0, s0\n", " v0, s2\n", "amdgpu_cs"},
};
// clang-format on

static ConventionWay probe(Arena *arena, LlvmBackend *llvm, Convention convention, const Target *asker,
                           CallKind kind) {
    static const char *const stages[CALL_KIND_COUNT] = {
        [ENTRY_POINT] = "amdgpu_cs", [PLAIN_CALLABLE] = "", [GRAPHICS_CALLABLE] = "amdgpu_gfx"};
    // The offset of a scalar load counts words before gfx8, and the arguments lie alike on all chips.
    Target target =
        target_default(convention == KERNEL_ARGUMENTS_LEAD ? chip_find("gfx900", NULL) : asker->chip);
    target.triple = convention == MESA_SCRATCH_IS_IMPLICIT ? TRIPLE_MESA : TRIPLE_PAL;
    target.global_isel = asker->global_isel;
    const char *stage = probes[convention].stage ? probes[convention].stage : stages[kind];
    IrModule *module = ir_read(arena, "probe",
                               arena_printf(arena, "define %s %s", stage, probes[convention].function), NULL);
    INVARIANT(module && !module->unsupported);
    Invocation invocation =
        llvm_invocation_for(arena, llvm, &(Case){target, module}, &(CompileOptions){.text = true});
    JobResult job;
    if (!llvm_invoke(arena, llvm, &invocation, &job, NULL) || !process_succeeded(&job.process))
        return WAY_UNKNOWN;
    const char *code = job.process.out.data, *older = probes[convention].older;
    return older && strstr(code, older)               ? WAY_OLDER
           : strstr(code, probes[convention].present) ? WAY_PRESENT
                                                      : WAY_UNKNOWN;
}

ConventionWay llvm_probe_convention(void *compiler, Convention convention, const Target *target,
                                    const IrFunction *asker) {
    LlvmBackend *llvm = compiler;
    CallKind kind = asker->stage != STAGE_CALLABLE ? ENTRY_POINT
                    : asker->for_graphics          ? GRAPHICS_CALLABLE
                                                   : PLAIN_CALLABLE;
    ProbedWay *known = &llvm->conventions[convention][target->chip->generation][kind][target->global_isel];
    if (!known->asked) {
        Arena *arena = arena_new();
        *known = (ProbedWay){true, probe(arena, llvm, convention, target, kind)};
        arena_free(arena);
    }
    return known->way;
}
