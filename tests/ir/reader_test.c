#include "core/ir/printer.h"
#include "core/ir/reader.h"
#include "core/ir/validate.h"
#include "core/support/file.h"
#include "core/support/rng.h"
#include "tests/testing.h"

#include <string.h>

static IrModule *read_ok(Arena *arena, const char *text) {
    Error error;
    IrModule *module = ir_read(arena, "t.ll", text, &error);
    if (!module)
        FAIL("%s", error.message);
    return module;
}

static const char *error_of(Arena *arena, const char *text) {
    Error error;
    assert_null(ir_read(arena, "t.ll", text, &error));
    return arena_strdup(arena, error.message);
}

static const char *reprinted(Arena *arena, const char *text) {
    IrModule *module = read_ok(arena, text);
    assert_null(module->unsupported);
    return ir_print(arena, module, LLVM_NEWEST);
}

TEST(takes_what_clang_writes) {
    const char *text = reprinted(
        arena,
        "source_filename = \"a.cl\"\n%list = type { %list*, i32 }\n$f = comdat any\n"
        "define protected amdgpu_kernel void @f(%list addrspace(1)* nocapture noundef %0, i32) "
        "local_unnamed_addr #0 !dbg !3 {\n"
        "  %3 = bitcast %list addrspace(1)* %0 to i32 addrspace(1)*\n"
        "  call void @llvm.dbg.value(metadata i32 %1, metadata !4, metadata !DIExpression()), !dbg !3\n"
        "    #dbg_value(i32 %1, !4, !DIExpression(), !3)\n"
        "  tail call void @llvm.SI.sendmsg(i32 3, i32 %1) #1\n  br label %4\n"
        "; <label>:4:\n  store i32 %1, i32 addrspace(1)* %3, align 4, !tbaa !5\n  ret void\n}\n"
        "attributes #0 = { mustprogress memory(argmem: write) \"no-trapping-math\"=\"true\" }\n"
        "attributes #1 = { convergent }\n!3 = distinct !DISubprogram(name: \"f\", flags: DIFlagA | "
        "DIFlagB)\n");
    assert_contains(text, "define protected amdgpu_kernel void @f(ptr addrspace(1) %v0, i32 %v1)");
    assert_contains(text, "call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %v1) convergent");
    assert_contains(text, "store i32 %v1, ptr addrspace(1) %v0, align 4");
}

TEST(a_result_outside_its_range_is_poison) {
    const char *text = reprinted(arena, "define range(i8 0, 3) i8 @f(ptr %p) {\n%x = load i8, ptr %p, !range "
                                        "!0\nret i8 %x\n}\n!0 = !{i8 -2, i8 5}");
    assert_contains(
        text, "%v2 = sub i8 %v1, -2\n  %v3 = icmp ult i8 %v2, 7\n  %x = select i1 %v3, i8 %v1, i8 poison\n");
    assert_contains(text, "%v5 = icmp ult i8 %x, 3\n  %v6 = select i1 %v5, i8 %x, i8 poison\n  ret i8 %v6");
}

TEST(other_broken_promises_are_poison_too) {
    const char *text =
        reprinted(arena, "define void @f(ptr nonnull %p, float nofpclass(nan pinf) %x) {\n"
                         "%q = load ptr, ptr %p, !align !{i64 8}\nstore float %x, ptr %q\nret void\n}");
    assert_contains(text, "icmp ne ptr %p, null");
    assert_contains(text, "@llvm.is.fpclass.f32(float %x, i32 508)");
    assert_contains(text, ", 7\n");
    assert_null(strstr(text, "store float %x"));
}

TEST(what_callers_and_launches_must_know_is_kept) {
    const char *text = reprinted(
        arena,
        "define void @g(i8 signext %a) { ret void }\n"
        "define amdgpu_kernel void @f(ptr addrspace(4) byref(i32) align(16) %p, ptr %q) "
        "!reqd_work_group_size !0 {\n"
        "call void @llvm.memcpy.p0.p4.i64(ptr align 2 %q, ptr addrspace(4) align 4 %p, i64 4, i1 false)\n"
        "call void @g(i8 1)\nret void\n}\n!0 = !{i32 8, i32 4, i32 1}");
    assert_contains(text, "byref(i32) align 16 %p, ptr %q) !reqd_work_group_size !{i32 8, i32 4, i32 1} {");
    assert_contains(text, "(ptr align 2 %q, ptr addrspace(4) align 4 %p,");
    assert_contains(text, "@g(i8 signext 1)");
    assert_string_equal(reprinted(arena, text), text);
}

TEST(constants_keep_their_bits) {
    static const char *const constants[][2] = {
        {"half 1.5", "half 0xH3E00"},
        {"half 0x3E70000000000000", "half 0xH0001"},
        {"float 0xFFF4000000000000", "float 0xFFF4000000000000"},
        {"double -2.500000e-01", "double -0.25"},
        {"float 1.000000e-01", "float 0x3FB99999A0000000"},
        {"half 3.332520e-01", "half 0xH3555"},
        {"half 5.960460e-08", "half 0xH0001"},
        {"float f0x40490FDB", "float 0x400921FB60000000"},
        {"float -0x1.8p1", "float -3.0"},
        {"float -inf", "float 0xFFF0000000000000"},
        {"half +nan(0x1)", "half 0xH7E01"},
        {"half -qnan", "half 0xHFE00"},
        {"double -snan(0x4000000000001)", "double 0xFFF4000000000001"},
        {"i8 255", "i8 -1"},
        {"i128 u0x10000000000000000", "i128 18446744073709551616"},
        {"ptr addrspace(3) inttoptr (i64 16 to ptr addrspace(3))", "ptr addrspace(3) inttoptr (i32 16 to"},
        {"<{ i1, [0 x i8] }> <{ i1 1, [0 x i8] [] }>", "<{ i1 true, [0 x i8] zeroinitializer }>"},
    };
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        const char *text =
            arena_printf(arena, "define void @f() {\nstore %s, ptr null\nret void\n}", constants[i][0]);
        assert_contains(reprinted(arena, text), constants[i][1]);
    }
}

TEST(what_we_lack_is_named_and_reading_goes_on) {
    static const char *const samples[][2] = {
        {"(ptr addrspace(4) byref(i32) %a) {", "byref"},
        {"(ptr byval(i32) %a) {", "byval"},
        {"(i256 %a) {", "i256"},
        {"(<2000 x i8> %a) {", "more than 1024"},
        {"(ptr %p) { %v = load i32, ptr %p, !amdgpu.uniform !0", "!amdgpu.uniform"},
        {"(ptr addrspace(3) nonnull %p) {", "nonnull"},
        {"() { call void @llvm.debugtrap()", "llvm.debugtrap"},
        {"(ptr %p) { call void %p()", "indirect"},
        {"(i32 %m) { call void @llvm.amdgcn.s.sendmsg(i32 %m, i32 0)", "sendmsg"},
        {"() { %a = alloca i32", "alloca"},
        {"(float %x) { %y = call half @llvm.fptrunc.round.f16.f32(float %x, metadata "
         "!\"round.tonearestaway\")",
         "tonearestaway"},
        {"(float %x) \"amdgpu-ieee\"=\"true\" { %y = fcmp oeq float %x, %x", "amdgpu-ieee"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        IrModule *module =
            read_ok(arena, arena_printf(arena, "define void @f%s\nret void }\ndefine void @g() { ret void }",
                                        samples[i][0]));
        assert_contains(ir_find_function(module, "f")->unsupported, samples[i][1]);
        assert_contains(module->unsupported, samples[i][1]);
        assert_int_equal(ir_instruction_count(module), 1);
    }
}

TEST(denormal_modes_depend_on_the_release) {
    static const struct {
        const char *attributes;
        bool old_flushes, new_flushes;
    } samples[] = {
        {"", true, false},
        {"\"denormal-fp-math-f32\"=\"ieee,ieee\"", true, false},
        {"\"denormal-fp-math-f32\"=\"preserve-sign\"", true, true},
        {"\"target-features\"=\"+fp32-denormals\"", false, false},
        {"denormal_fpenv(float: preservesign)", true, true},
        {"denormal_fpenv(preservesign|preservesign)", true, true},
        {"denormal_fpenv(preservesign, float: ieee)", true, false},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        IrModule *module =
            read_ok(arena, arena_printf(arena, "define void @f() %s { ret void }", samples[i].attributes));
        assert_int_equal(ir_flushes_f32_denormals(module->functions.items[0], false), samples[i].old_flushes);
        assert_int_equal(ir_flushes_f32_denormals(module->functions.items[0], true), samples[i].new_flushes);
    }
}

TEST(errors_have_a_place_and_a_cause) {
    static const char *const samples[][2] = {
        {"define void @f() {\n  ret void\n", "t.ll:1:18: the file ends before"},
        {"define i32 @f() {\n  ret i32 %x\n}", "t.ll:2:11: %x is not defined"},
        {"define void @f() {\n  %x = frob i32 1\n}", "t.ll:2:8: expected an instruction, not 'frob'"},
        {"define float @f() {\n  ret float 0x3FB999999999999A\n}",
         "t.ll:2:13: expected a value of type float"},
        {"define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}",
         "t.ll:2:3: in @f, `%a = add i32 %b, 1`: an operand does not dominate"},
        {"define void @f() {\na: br label %b\nb: %p = phi i32 [0, %b]\n ret void }",
         "one entry for each incoming edge"},
        {"define void @f(i32 %a) {\n %b = zext i32 %a to i8\n ret void }", "this cast does not go"},
        {"define void @f(i32 %a) {\n %a = add i32 1, 1\n ret void }", "%a is defined twice"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_contains(error_of(arena, samples[i][0]), samples[i][1]);
}

TEST(limits_hold) {
    assert_contains(error_of(arena, memset(arena_alloc(arena, 1000), '[', 999)), "nest more than 64");
    Text text = text_new(arena);
    text_add(&text, "%t0 = type i8\n%self = type { %self }\n");
    for (int i = 1; i < 60; i++)
        text_printf(&text, "%%t%d = type { %%t%d, %%t%d }\n", i, i - 1, i - 1);
    text_add(&text, "define void @f(%t59 %a) { ret void }\ndefine void @g(%self %a) { ret void }");
    IrModule *module = read_ok(arena, text.data);
    assert_non_null(module->functions.items[0]->unsupported);
    assert_contains(module->functions.items[1]->unsupported, "nested");
}

// Whatever is left of a file after random cuts and splices is refused, or is valid and can be printed.
TEST(damaged_text_is_refused_or_valid) {
    Text sample;
    assert_true(file_read(arena, test_path(arena, "tests/ir/data/every_form.ll"), &sample, NULL));
    Rng rng = rng_new(test_seed());
    unsigned accepted = 0;
    for (int round = 0; round < 2000; round++) {
        Arena *scratch = arena_new();
        int cut = (int)rng_below(&rng, sample.size - 20), length = (int)rng_below(&rng, 12);
        const char *donor = sample.data + rng_below(&rng, sample.size);
        const char *text = arena_printf(scratch, "%.*s%.*s%s", cut, sample.data, length, donor,
                                        sample.data + cut + rng_below(&rng, 12));
        IrModule *module = ir_read(scratch, "t.ll", text, NULL);
        if (module) {
            accepted++;
            assert_true(ir_validate(module, NULL));
            read_ok(scratch, ir_print(scratch, module, 9));
        }
        arena_free(scratch);
    }
    assert_in_range(accepted, 20, 1000);
}

RUN_TESTS(CASE(takes_what_clang_writes), CASE(a_result_outside_its_range_is_poison),
          CASE(other_broken_promises_are_poison_too), CASE(what_callers_and_launches_must_know_is_kept),
          CASE(constants_keep_their_bits), CASE(what_we_lack_is_named_and_reading_goes_on),
          CASE(denormal_modes_depend_on_the_release), CASE(errors_have_a_place_and_a_cause),
          CASE(limits_hold), CASE(damaged_text_is_refused_or_valid))
