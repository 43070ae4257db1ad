// What the interpreter defines, and what it must not. Each example is the body of a pixel shader that leaves
// its result in %r. In it %lane is the lane's number, %odd its lowest bit, and %p a uniform global pointer
// to zeros. Lanes 0 to 7 are launched.
#include "core/ir/reader.h"
#include "oracle/interp/interp.h"
#include "tests/testing.h"

#include <string.h>

typedef struct {
    const char *body;
    // The results of lanes 0 to 3 in hexadecimal, or two such bounds around "..", or "open", "nan", "zero" or
    // "dead". Or, after a "!", a part of the reason why the run is undefined; after a "?", why it is
    // unsupported.
    const char *outcome;
    int release;
    const char *attributes;
    bool disputed;
    const char *callee; // a further function
} Example;

// A short spelling of the examples: statements end in ";", and "@." stands for "@llvm.amdgcn.".
static const char *expand(Arena *arena, const Example *example) {
    Text text = text_new(arena);
    text_printf(&text,
                "@table = addrspace(4) constant [2 x i32] [i32 7, i32 9]\n"
                "@shared = addrspace(3) global [8 x i32] undef\n"
                "define i32 @twice(i32 %%x) {\n  %%y = add i32 %%x, %%x\n  ret i32 %%y\n}\n"
                "define i32 @forever(i32 %%x) {\n  %%y = call i32 @forever(i32 %%x)\n  ret i32 %%y\n}\n"
                "define amdgpu_ps float @main(ptr addrspace(1) inreg %%p, i32 %%lane) %s {\n"
                "entry:\n  %%odd = trunc i32 %%lane to i1\n",
                example->attributes ? example->attributes : "");
    for (const char *c = example->body; *c; c++) {
        if (c[0] == '.' && c > example->body && c[-1] == '@')
            text_add(&text, "llvm.amdgcn");
        text_add_char(&text, *c == ';' ? '\n' : *c);
    }
    bool is_float = strstr(example->body, "%f =");
    text_printf(&text, "\n%s  ret float %%f\n}\n", is_float ? "" : "  %f = bitcast i32 %r to float\n");
    text_add(&text, example->callee ? example->callee : "");
    return text.data;
}

static const char *describe(Arena *arena, const Expectation *expected) {
    static const char *const names[] = {NULL, "zero", "nan", NULL, "open", "open"};
    if (expected->seen.end == RUN_UNDEFINED || expected->seen.end == RUN_UNSUPPORTED)
        return arena_printf(arena, "%c%s", expected->seen.end == RUN_UNDEFINED ? '!' : '?',
                            expected->seen.reason);
    StringList lanes = {0};
    for (unsigned lane = 0; lane < 4; lane++) {
        Scalar value = leaf_get(expected->returned, lane);
        const char *name = has_lane(expected->seen.live, lane) ? names[value.certainty] : "dead";
        if (!name && value.certainty == VALUE_BOUNDED)
            name = arena_printf(arena, "%x..%x", (unsigned)value.bits, (unsigned)scalar_greatest(value));
        VEC_PUSH(arena, &lanes, name ? name : arena_printf(arena, "%x", (unsigned)value.bits));
    }
    return join(arena, &lanes, " ");
}

static bool holds(Arena *arena, const Example *example) {
    Error error;
    IrModule *module = ir_read(arena, "example", expand(arena, example), &error);
    if (!module) {
        print_error("%s\n  %s\n", example->body, error.message);
        return false;
    }
    LaneValue args[] = {lane_value_new(arena, IR_I64), lane_value_new(arena, IR_I32)};
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        args[0].words->lane[lane] = 0x1000;
        args[1].words->lane[lane] = lane;
    }
    Target target = target_default(chip_find("gfx900", NULL));
    Interpreter *interpreter =
        interp_new(arena, ir_find_function(module, "main"), &target,
                   test_llvm(arena, example->release ? example->release : LLVM_NEWEST));
    Expectation expected;
    interp_run(arena, interpreter, &(InputSet){0xff, args, 2, 0},
               &(InterpOptions){.disputed = example->disputed}, &expected);

    const char *actual = describe(arena, &expected), *outcome = example->outcome;
    if (strchr("!?", *outcome) ? *actual == *outcome && strstr(actual, outcome + 1)
        : strchr(outcome, ' ')
            ? string_equal(actual, outcome)
            : string_equal(actual, arena_printf(arena, "%s %s %s %s", outcome, outcome, outcome, outcome)))
        return true;
    print_error("%s\n  expected \"%s\", got \"%s\"\n", example->body, outcome, actual);
    return false;
}

static void check_all(Arena *arena, const Example *examples, size_t count) {
    unsigned failures = 0;
    for (size_t i = 0; i < count; i++)
        failures += !holds(arena, &examples[i]);
    assert_int_equal(failures, 0);
}

#define EXAMPLES(name, ...)                                           \
    static const Example name##_examples[] = {__VA_ARGS__};           \
    TEST(name) {                                                      \
        check_all(arena, name##_examples, COUNT_OF(name##_examples)); \
    }

#define FLUSHING "\"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\""
#define IF_ODD(then) \
    "br i1 %odd, label %t, label %j; t:;" then "; br label %j; j:; %r = phi i32 [%v, %t], [0, %entry]"
#define KILL_LANE_0 "%keep = icmp ne i32 %lane, 0; call void @.kill(i1 %keep);"
#define SLOT "%slot = getelementptr i32, ptr addrspace(1) %p, i32 %lane;"
#define BARRIER "fence release; call void @.s.barrier(); fence acquire;"

// clang-format off
EXAMPLES(integers,
    {"%r = sub nuw i32 %lane, 2", "open open 0 1"},
    {"%r = shl nsw i32 %lane, 30", "0 40000000 open open"},
    {"%n = add i32 %lane, 30; %r = lshr i32 -1, %n", "3 1 open open"},
    {"%r = udiv exact i32 %lane, 2", "0 open 1 open"},
    {"%r = or disjoint i32 %lane, 1", "1 open 3 open"},
    {"%r = udiv i32 1, %lane", "!division by zero"},
    {"%r = srem i32 -2147483648, -1", "!overflow"},
    {"%x = freeze i32 poison; %r = sdiv i32 %x, -1", "!overflow"},
    {IF_ODD("%v = udiv i32 6, %lane"), "0 6 0 2"},
    {"%r = call i32 @llvm.cttz.i32(i32 %lane, i1 true)", "open 0 1 0"},
    {"%x = freeze i32 poison; %r = and i32 %x, %lane", "0 open open open"},
    {"%r = and i32 poison, 0", "open"},
    {"%x = fmul float 0x37F1744700000000, 1.0; %c = fcmp ugt float 0.0, %x; %o = or i1 true, %c;"
     "%r = zext i1 %o to i32", "1", .attributes = "\"denormal-fp-math-f32\"=\"positive-zero\""},
    {"%x = freeze i32 poison; %s = shl i32 1, %x; %r = and i32 %s, 0", "open"},
    {"%r = select i1 %odd, i32 poison, i32 5", "5 open 5 open"},
    {"%c = freeze i1 poison; %r = select i1 %c, i32 %lane, i32 1", "open 1 open open"},
    {"%v = insertelement <2 x i16> undef, i16 1, i32 0; %r = bitcast <2 x i16> %v to i32", "open"},
    {"%r = extractelement <2 x i32> <i32 1, i32 2>, i32 %lane", "!index out of range"},
    {"%r = call i32 @.sbfe.i32(i32 -268435456, i32 28, i32 8)", "ffffffff"},
    {"%r = call i32 @.perm(i32 -2147483648, i32 4660, i32 218893057)", "ff00ff12"},
    {"%r = call i32 @twice(i32 %lane)", "0 2 4 6"},
    {"%r = call i32 @forever(i32 %lane)", "?recursion"})

EXAMPLES(floats,
    {"%f = fdiv float 0.0, 0.0", "nan"},
    {"%n = fdiv float 0.0, 0.0; %i = bitcast float %n to i32; %r = lshr i32 %i, 31", "open"},
    {"%n = fdiv float 0.0, 0.0; %c = fcmp uno float %n, 0.0; %r = zext i1 %c to i32", "1"},
    {"%n = fdiv float 0.0, 0.0; %f = call float @llvm.copysign.f32(float 1.0, float %n)", "open"},
    {"%f = call float @llvm.minnum.f32(float 0.0, float -0.0)", "zero"},
    {"%z = call float @llvm.minnum.f32(float 0.0, float -0.0); %f = fadd float %z, 1.0", "3f800000"},
    {"%z = call float @llvm.minnum.f32(float 0.0, float -0.0); %f = fdiv float 1.0, %z", "open"},
    {"%f = call float @llvm.minimum.f32(float 0.0, float -0.0)", "80000000"},
    {"%f = call float @llvm.minimumnum.f32(float 0.0, float -0.0)", "80000000"},
    {"%f = call float @llvm.maximumnum.f32(float -0.0, float 0.0)", "0"},
    {"%f = call float @llvm.maximumnum.f32(float +snan(0x1), float 1.0)", "3f800000"},
    {"%f = call float @llvm.maxnum.f32(float 0x7FF8000000000000, float 1.0)", "3f800000"},
    {"%f = call float @llvm.maxnum.f32(float 0x7FF4000000000000, float 1.0)", "open"},
    {"%s = fmul float 0x7FF4000000000000, 1.0; %f = call float @llvm.maxnum.f32(float %s, float 1.0)", "open"},
    {"%f = call float @llvm.fmuladd.f32(float 2.0, float 3.0, float 1.0)", "40e00000"},
    {"%f = call float @llvm.fmuladd.f32(float 4097.0, float 4097.0, float -16777216.0)", "46000000..46000400"},
    {"%m = fmul float 4097.0, 4097.0; %f = fsub float %m, 16777216.0", "46000000"},
    {"%m = fmul contract float 4097.0, 4097.0; %f = fsub contract float %m, 16777216.0", "46000000..46000400"},
    {"%m = fmul contract float 4097.0, 4097.0; %n = fneg float %m; %f = fadd contract float %n, 16777216.0", "c6000800..c6000000"},
    {"%m = fmul contract float 4097.0, 4097.0; %n = fadd float %m, 0.0; %f = fsub contract float %n, 16777216.0", "46000000..46000800"},
    {"%m = fmul contract float 4097.0, 4097.0; %z = uitofp i1 %odd to float; %n = fsub float %m, %z; %f = fsub contract float %n, 16777216.0",
     "46000000..46000800 46000000 46000000..46000800 46000000"},
    {"%m = call contract float @llvm.fma.f32(float 4097.0, float 4097.0, float -0.0); %f = fsub contract float %m, 16777216.0", "46000000..46000800"},
    {"%m = fmul contract float 4097.0, 4097.0; %a = getelementptr float, ptr addrspace(1) %p, i32 %lane; store float %m, ptr addrspace(1) %a;"
     "%l = load float, ptr addrspace(1) %a; %f = fsub contract float %l, 16777216.0", "46000000..46000800"},
    {"%m = fmul contract float 4097.0, 4097.0; %a = getelementptr float, ptr addrspace(1) %p, i32 %lane; store float %m, ptr addrspace(1) %a;"
     "%f = fsub contract float %m, 16777216.0", "46000000..46000400"},
    {"%m = fadd contract float f0x7f7fffff, f0x7f7fffff; %f = fsub contract float %m, f0x7f7fffff", "0..7f800000"},
    {"%m = fdiv contract float f0x7f7fffff, 0.5; %f = fsub contract float %m, f0x7f7fffff", "0..7f800000"},
    {"%f = fadd contract float -0.0, 0.0", "0"},
    {"%m = fmul contract float 2.0, 3.0; %f = fsub contract float 7.0, %m", "3f800000"},
    {"%d = bitcast i32 %lane to float; %f = fmul float %d, 2.0", "0 2 4 6"},
    {"%d = bitcast i32 %lane to float; %f = fmul float %d, 2.0", "0 open open open", .attributes = FLUSHING},
    {"%d = bitcast i32 %lane to float; %f = fmul float %d, 2.0", "0 open open open", .release = 10},
    {"%d = bitcast i32 %lane to float; %f = fadd float %d, 1.0", "3f800000", .attributes = FLUSHING},
    {"%f = call float @llvm.canonicalize.f32(float f0x80000005)", "80000000", .attributes = FLUSHING},
    {"%f = call float @llvm.canonicalize.f32(float f0x80000005)", "80000005"},
    {"%f = fadd nsz float 1.0, -1.0", "zero"},
    {"%f = fadd float 1.0, -1.0", "zero", .attributes = "\"no-signed-zeros-fp-math\"=\"true\""},
    {"%f = fdiv ninf float 1.0, 0.0", "open"},
    {"%f = select ninf i1 %odd, float +inf, float 1.0", "3f800000 open 3f800000 open"},
    {"%f = select ninf i1 %odd, float +inf, float 1.0", "open", .release = 19},
    {"%q = fdiv fast float 1.0, 0.0; %f = select fast i1 %odd, float %q, float 1.0", "3f800000 open 3f800000 open"},
    {"%q = fdiv ninf float 1.0, 0.0; %f = select nsz i1 %odd, float %q, float 1.0", "3f800000 open 3f800000 open", .release = 19},
    {"%f = call nofpclass(nan) float @llvm.fabs.f32(float 1.0)", "3f800000", .release = 19, .attributes = "\"no-nans-fp-math\"=\"true\""},
    {"%f = fadd reassoc float 1.0, 2.0", "40400000"},
    {"%f = fdiv arcp float 2.0, 3.0", "3f2aaaa3..3f2aaab2"},
    {"%f = fdiv float 1.0, 3.0", "3eaaaaab"},
    {"%f = fdiv float 1.0, 3.0", "open", .release = 10},
    {"%f = call float @llvm.sqrt.f32(float 2.0)", "3fb504f3"},
    {"%f = call float @llvm.sqrt.f32(float 2.0)", "open", .release = 17},
    {"%r = fptosi float 2147483648.0 to i32", "open"},
    {"%r = fptoui float -0.5 to i32", "0"},
    {"%f = uitofp i64 9223372586610589697 to float", "5f000001"},
    {"%h = fptrunc double 0x3FF0020000000001 to half; %f = fpext half %h to float", "3f802000"})

#define WIDENED(bfloat) "%b = " bfloat "; %f = fpext bfloat %b to float"

EXAMPLES(bfloats,
    {WIDENED("fptrunc float f0x3f80ffff to bfloat"), "3f810000"},
    {WIDENED("fptrunc float f0x3f808000 to bfloat"), "3f800000"},
    {WIDENED("fptrunc float f0x7f800001 to bfloat"), "nan"},
    {WIDENED("fadd bfloat 0xR3F80, 256.0"), "43800000"},
    {WIDENED("uitofp i64 72339069014638593 to bfloat"), "5b810000"},
    // The product lies halfway between two bfloats, and the addend decides.
    {WIDENED("call bfloat @llvm.fma.bf16(bfloat 7.0, bfloat 37.0, bfloat 0xR8080)"), "43810000"},
    {"%h = fdiv half 0.0, 0.0; %f = fpext half %h to float", "nan"},
    {"%h = fdiv half 0.0, 0.0;" WIDENED("bitcast half %h to bfloat"), "open"},
    {"%n = fdiv bfloat 0.0, 0.0; %i = bitcast bfloat %n to i16;" WIDENED("bitcast i16 %i to bfloat"), "nan"})

// 1/3 is a third of a unit below 3eaaaaab.
#define THIRD "%t = call float @.rcp.f32(float 3.0);"
#define AROUND_THIRD "3eaaaaaa..3eaaaaab"
#define AS_RESULT(condition) "%c = " condition "; %r = zext i1 %c to i32"

EXAMPLES(bounds,
    {"%f = fdiv contract float f0x7f000000, 0.25", "7f7fffff..7f800000"},
    {"%f = fdiv contract float 3.0, 0.25", "41400000"},
    {"%x = fneg float f0xff000000; %f = fadd contract float %x, %x", "7f7fffff..7f800000"},
    {THIRD "%f = fmul float %t, 1.0", AROUND_THIRD},
    {THIRD "%f = fneg float %t", "beaaaaab..beaaaaaa"},
    {THIRD "%f = fadd float %t, 1024.0", "44800aab"},
    {THIRD "%d = fsub float %t, f0x3eaaaaab; %f = call float @llvm.fabs.f32(float %d)", "0..33000000"},
    {THIRD "%d = fsub float %t, f0x3eaaaaab; %f = call float @llvm.sqrt.f32(float %d)", "open"},
    {THIRD "%f = call float @llvm.minnum.f32(float %t, float 0.25)", "3e800000"},
    {THIRD "%m = fmul float %t, 20.0; %r = fptosi float %m to i32", "6"},
    {THIRD "%m = fmul float %t, 3.0; %r = fptosi float %m to i32", "open"},
    {THIRD AS_RESULT("fcmp olt float %t, 0.5"), "1"},
    {THIRD AS_RESULT("fcmp olt float %t, f0x3eaaaaab"), "open"},
    {THIRD AS_RESULT("call i1 @llvm.is.fpclass.f32(float %t, i32 256)"), "1"},
    {"%t = call float @.rcp.f32(float 2.0);" AS_RESULT("fcmp oeq float %t, 0.5"), "open"},
    {THIRD "%c = fcmp olt float %t, f0x3eaaaaab; %f = select i1 %c, float 1.0, float 2.0", "3f800000..40000000"},
    {THIRD "%i = bitcast float %t to i32; %r = call i32 @.ds.bpermute(i32 4, i32 %i)", AROUND_THIRD},
    {THIRD "%i = bitcast float %t to i32; %r = add i32 %i, 0", AROUND_THIRD},
    {THIRD "%i = bitcast float %t to i32; %r = mul i32 %i, 3", "open"},
    {THIRD "%i = bitcast float %t to i32; %r = xor i32 %i, -2147483648", "beaaaaab..beaaaaaa"},
    {THIRD "%i = bitcast float %t to i32; %r = lshr i32 %i, 23", "7d"},
    {THIRD "%i = bitcast float %t to i32; %r = or i32 %i, 2139095040", "open"},
    {THIRD "%i = bitcast float %t to i32;" AS_RESULT("icmp sgt i32 %i, 0"), "1"},
    {THIRD "%d = fpext float %t to double; %v = bitcast double %d to <2 x i32>; %r = extractelement <2 x i32> %v, i32 1", "3fd55555"},
    {"%o = freeze float poison; %f = fadd float %o, +qnan", "nan"},
    {"%f = fadd float poison, +qnan", "open"},
    {"%f = call float @.fmed3.f32(float +qnan, float +qnan, float +qnan)", "nan"},
    {"%q = call {float, i32} @llvm.frexp.f32.i32(float +inf); %r = extractvalue {float, i32} %q, 1", "open"},
    {"%q = call {float, i32} @llvm.frexp.f32.i32(float +inf); %r = extractvalue {float, i32} %q, 1", "0", .disputed = true},
    {"%q = call float @.rcp.f32(float 3.0); %i = bitcast float %q to i32;" IF_ODD("%v = freeze i32 %i"), "0 " AROUND_THIRD " 0 " AROUND_THIRD},
    {THIRD SLOT "store float %t, ptr addrspace(1) %slot; %r = load i32, ptr addrspace(1) %slot", AROUND_THIRD},
    {THIRD SLOT "store float %t, ptr addrspace(1) %slot; %e = getelementptr i8, ptr addrspace(1) %slot, i32 3;"
     "store i8 0, ptr addrspace(1) %e; %r = load i32, ptr addrspace(1) %slot", "open"},
    {"%f = fdiv float 1.0, 3.0, !fpmath !{float 2.5}", "3eaaaaa9..3eaaaaad"},
    {"%f = fdiv contract float 2.0, 3.0", "3f2aaaab"},
    {"%f = fdiv afn float 1.0, +inf", "open"},
    {"%f = call float @llvm.exp2.f32(float 0.5)", "3fb504f3..3fb504f4"},
    {"%f = call float @llvm.exp.f32(float -inf)", "0"},
    {"%f = call float @llvm.log.f32(float -1.0)", "nan"},
    {"%f = call float @llvm.log2.f32(float f0x00000001)", "c3150001..c314ffff"},
    {"%f = call float @.log.f32(float f0x00000001)", "ff800000..c314ffff"},
    {"%f = call float @llvm.pow.f32(float -2.0, float 2.0)", "open"},
    {"%f = call float @llvm.sin.f32(float 1000.0)", "open"},
    {"%f = call float @.fract.f32(float f0xa0000000)", "3f7fffff"},
    {"%q = call {float, i32} @llvm.frexp.f32.i32(float 12.0); %f = extractvalue {float, i32} %q, 0", "3f400000"},
    {"%q = call {float, i32} @llvm.frexp.f32.i32(float 0.125); %r = extractvalue {float, i32} %q, 1", "fffffffe"},
    {"%s = fadd reassoc float 3.0, 5.0; %f = fmul reassoc float %s, 0.25", "40000000"},
    // Each sum is exact as it stands, but another order would lose the 1.
    {"%s = fadd reassoc float 0x1.0p30, -0x1.0p30; %t = fadd reassoc float %s, 1.0;" AS_RESULT("fcmp ogt float %t, 0.0"), "open"},
    {"%m = fmul reassoc float 0x1.0p100, 0x1.0p-100; %f = fmul reassoc float %m, 0x1.0p100", "open"})

#define STRICT(op, operands, rounding) \
    "%f = call float @llvm.experimental.constrained." op "(" operands ", metadata !\"round." rounding "\", metadata !\"fpexcept.strict\")"
#define SET_ROUNDING(mode) "call void @llvm.set.rounding(i32 " #mode ");"
#define ONE_AND_A_BIT "float 1.0, float 0x1.0p-40"
#define NARROWED(value, rounding) \
    "%h = call half @llvm.fptrunc.round.f16.f32(float " value ", metadata !\"round." rounding "\"); %f = fpext half %h to float"

#define AROUND_CALL(last, attributes, outcome) \
    {"%a = fadd float 1.0, 0x1.0p-40; call void @round(); %f = fadd float %a, 0x1.0p-40", outcome, \
     .callee = "define void @round() strictfp " attributes " {\n call void @llvm.set.rounding(i32 2)\n" \
               " call void @llvm.set.rounding(i32 " #last ")\n ret void\n}\n"}

EXAMPLES(modes,
    AROUND_CALL(1, "noinline", "3f800000"),
    AROUND_CALL(1, "", "open"),
    AROUND_CALL(3, "noinline", "open"),
    {NARROWED("f0x3f800001", "upward"), "3f802000"},
    {NARROWED("f0xbf801fff", "upward"), "bf800000"},
    {NARROWED("1.0e9", "towardzero"), "477fe000"},
    {STRICT("fadd.f32", ONE_AND_A_BIT, "dynamic"), "3f800000"},
    {SET_ROUNDING(2) STRICT("fadd.f32", ONE_AND_A_BIT, "dynamic"), "3f800001"},
    {SET_ROUNDING(8) STRICT("fadd.f32", ONE_AND_A_BIT, "dynamic"), "3f800000"},
    {SET_ROUNDING(0) STRICT("fsub.f32", ONE_AND_A_BIT, "towardzero"), "3f7fffff"},
    {SET_ROUNDING(3) STRICT("fsub.f32", "float 1.0, float 1.0", "dynamic"), "80000000"},
    {SET_ROUNDING(2) STRICT("fadd.f32", ONE_AND_A_BIT, "tonearest"), "open"},
    {SET_ROUNDING(4) STRICT("fadd.f32", ONE_AND_A_BIT, "dynamic"), "open"},
    {"%f = fadd float 1.0, 0x1.0p-40;" SET_ROUNDING(2), "open"},
    {"%r = call i32 @llvm.get.rounding()", "1"},
    {"call void @.s.setreg(i32 6145, i32 9); %r = call i32 @llvm.get.rounding()", "c"},
    {SET_ROUNDING(19) "%r = call i32 @.s.getreg(i32 14337)", "fb"},
    {"%r = call i32 @.s.getreg(i32 14337)", "open", .attributes = "denormal_fpenv(dynamic)"},
    {"%e = call i64 @llvm.get.fpenv.i64();" SET_ROUNDING(2) "call void @llvm.set.fpenv.i64(i64 %e);"
     STRICT("fadd.f32", ONE_AND_A_BIT, "dynamic"), "3f800000"},
    {"call void @.s.setreg(i32 2305, i32 0);" STRICT("fmul.f32", "float f0x00000001, float 2.0", "dynamic"), "open"},
    {"%f = fmul float f0x00000001, 2.0", "open", .attributes = "\"denormal-fp-math-f32\"=\"ieee,dynamic\""},
    {IF_ODD(SET_ROUNDING(2) "%v = add i32 0, 0"), "!divergent"},
    {"%r = call i32 @.s.getreg(i32 14340)", "?other than MODE"},
    {"%r = call i32 @.wavefrontsize()", "40"})

EXAMPLES(control_flow,
    {"br i1 poison, label %a, label %a; a:; %r = add i32 0, 0", "!a branch condition"},
    {"br i1 %odd, label %u, label %j; u:; unreachable; j:; %r = add i32 0, 0", "!unreachable"},
    {"br label %l; l:; br i1 %odd, label %l, label %x; x:; %r = add i32 0, 0", "!more instructions"},
    // A cycle with two entries: a adds 1 and b adds 16, in turn, until b has passed 40.
    {"br i1 %odd, label %a, label %b; a:; %i = phi i32 [%lane, %entry], [%r, %b]; %n = add i32 %i, 1; br label %b;"
     "b:; %j = phi i32 [%lane, %entry], [%n, %a]; %k = shl i32 %lane, 3; %r = add i32 %j, 16; %s = add i32 %r, %k;"
     "%c = icmp ult i32 %s, 40; br i1 %c, label %a, label %x; x:", "32 23 23 14"},
    {"br i1 %odd, label %a, label %b; a:; %r = call i32 @.readfirstlane(i32 %lane); br i1 true, label %x, label %b;"
     "b:; br label %a; x:", "open open open open"},
    // A value that leaves a loop, and lanes that are together again after it.
    {"br label %l; l:; %i = phi i32 [0, %entry], [%n, %l]; %n = add i32 %i, 1; %c = icmp ult i32 %i, %lane;"
     "br i1 %c, label %l, label %x; x:; %m = call i32 @.readlane(i32 %n, i32 7); %r = mul i32 %m, %n", "8 10 18 20"},
    // Phis that swap.
    {"br label %l; l:; %r = phi i32 [1, %entry], [%b, %l]; %b = phi i32 [2, %entry], [%r, %l];"
     "%i = phi i32 [0, %entry], [%n, %l]; %n = add i32 %i, 1; %c = icmp ult i32 %i, %lane;"
     "br i1 %c, label %l, label %x; x:", "1 2 1 2"},
    // A block on the way out of a loop with two exits.
    {"br label %l; l:; %i = phi i32 [0, %entry], [%n, %k]; %c = icmp eq i32 %i, %lane; br i1 %c, label %b, label %k;"
     "b:; %v = call i32 @.readfirstlane(i32 %lane); br label %x;"
     "k:; %n = add i32 %i, 1; %d = icmp ult i32 %n, 2; br i1 %d, label %l, label %x;"
     "x:; %r = phi i32 [%v, %b], [9, %k]", "open open 9 9"},
    // The join of `a || b` is not a post-dominator.
    {"br i1 %odd, label %t, label %e; e:; %c = icmp eq i32 %lane, 2; br i1 %c, label %t, label %j;"
     "t:; call void @.s.sendmsg(i32 1, i32 0); br label %j; j:; %r = add i32 0, 0", "!unclear"},
    {"br i1 %odd, label %t, label %e; e:; %c = icmp eq i32 %lane, 99; br i1 %c, label %t, label %j;"
     "t:; %v = call i32 @.readfirstlane(i32 %lane); br label %j; j:; %r = phi i32 [%v, %t], [0, %e]", "0 1 0 1"},
    // Lanes that go round by different back edges.
    {"br label %l; l:; %i = phi i32 [0, %entry], [1, %a], [1, %b]; %r = call i32 @.readfirstlane(i32 %lane);"
     "%c = icmp eq i32 %i, 0; br i1 %c, label %s, label %x; s:; br i1 %odd, label %a, label %b;"
     "a:; br label %l; b:; br label %l; x:", "open"})

EXAMPLES(cross_lane,
    {IF_ODD("%b = call i64 @.ballot.i64(i1 true); %v = trunc i64 %b to i32"), "0 aa 0 aa"},
    {IF_ODD("%v = call i32 @.readlane(i32 %lane, i32 2)"), "0 open 0 open"},
    {"%r = call i32 @.readlane(i32 %lane, i32 %lane)", "open"},
    {"%r = call i32 @.readlane(i32 %lane, i32 65)", "open"},
    {"%r = call i32 @.writelane(i32 9, i32 2, i32 %lane)", "0 1 9 3"},
    {"%r = call i32 @.writelane(i32 9, i32 20, i32 %lane)", "0 1 2 3"},
    {IF_ODD("%v = call i32 @.writelane(i32 9, i32 2, i32 %lane)"), "!another branch"},
    {"%c = icmp eq i32 poison, 0; %b = call i64 @.ballot.i64(i1 %c); %r = trunc i64 %b to i32", "open"},
    {IF_ODD("%q = call i1 @.wqm.vote(i1 false); %v = zext i1 %q to i32"), "0 open 0 open"},
    {IF_ODD("%q = call i1 @.wqm.vote(i1 false); %v = zext i1 %q to i32"), "0", .disputed = true},
    {"%q = call i1 @.wqm.vote(i1 %odd); %r = zext i1 %q to i32", "1"},
    {"%r = call i32 @.update.dpp.i32(i32 9, i32 %lane, i32 273, i32 15, i32 15, i1 false)", "9 0 1 2"},
    {"%r = call i32 @.update.dpp.i32(i32 9, i32 %lane, i32 262, i32 15, i32 15, i1 true)", "6 7 0 0"},
    {"%r = call i32 @.update.dpp.i32(i32 9, i32 %lane, i32 353, i32 15, i32 15, i1 true)", "!DPP control"},
    {"%r = call i32 @.ds.swizzle(i32 %lane, i32 1055)", "1 0 3 2"},
    {"%a = mul i32 %lane, 12; %r = call i32 @.ds.bpermute(i32 %a, i32 %lane)", "0 3 6 0"},
    {"%r = call i32 @.wave.reduce.sub.i32(i32 %lane, i32 0)", "ffffffe4"},
    {"%r = call i32 @.s.quadmask.i32(i32 258)", "5"},
    {"%r = call i32 @.s.quadmask.i32(i32 %lane)", "open"},
    {"%a = call i32 @.set.inactive.i32(i32 %lane, i32 6); %b = add i32 %a, 1;"
     "%c = call i32 @.readlane(i32 %b, i32 63); %r = call i32 @.strict.wwm.i32(i32 %c)", "7"},
    {"%a = call i32 @.set.inactive.i32(i32 %lane, i32 6); %b = add i32 %a, %lane;"
     "%c = call i32 @.readlane(i32 %b, i32 63); %r = call i32 @.strict.wwm.i32(i32 %c)", "open"},
    {"%a = call i32 @.set.inactive.i32(i32 %lane, i32 6); %r = call i32 @.readlane(i32 %a, i32 63)", "open"},
    {"%c = call i32 @.readfirstlane(i32 %lane); %r = call i32 @.strict.wwm.i32(i32 %c)", "!feeds wwm"},
    {"br i1 %odd, label %t, label %j; t:; br label %j; j:; %a = phi i32 [1, %t], [0, %entry];"
     "%b = add i32 %a, 1; %r = call i32 @.strict.wwm.i32(i32 %b)", "!a phi that feeds wwm"},
    {"br i1 %odd, label %t, label %j; t:; br label %j; j:; %a = phi i32 [1, %t], [0, %entry];"
     "%b = call i32 @.set.inactive.i32(i32 %a, i32 6); %r = call i32 @.strict.wwm.i32(i32 %b)", "0 1 0 1"})

EXAMPLES(wave_effects,
    {KILL_LANE_0 "%r = call i32 @.readfirstlane(i32 %lane)", "dead 1 1 1"},
    {"%a = call i32 @.readfirstlane(i32 %lane);" KILL_LANE_0 "%r = call i32 @.readfirstlane(i32 %lane)",
     "dead open open open"},
    {"%a = call i32 @.readfirstlane(i32 %lane);" KILL_LANE_0 "%r = call i32 @.readfirstlane(i32 %lane)",
     "dead 1 1 1", .disputed = true},
    {"%a = call i32 @.readfirstlane(i32 %lane);" KILL_LANE_0 "%n = add i32 %lane, 1;"
     "%r = call i32 @.readfirstlane(i32 %n)", "dead 2 2 2"},
    {"call void @.kill(i1 poison); %r = add i32 0, 0", "!a kill condition"},
    {IF_ODD("call void @.kill(i1 false); %v = udiv i32 1, 0"), "0 dead 0 dead"},
    {IF_ODD("call void @.kill(i1 false); %v = call i32 @.writelane(i32 9, i32 2, i32 %lane)"), "!emptied"},
    {"%r = call i32 @.readfirstlane(i32 %lane); call void @.init.exec(i64 12)", "dead dead 2 2"},
    {"call void @.init.exec(i64 1); call void @.init.exec(i64 3); %r = add i32 0, 0", "!more than one"},
    {IF_ODD("call void @.init.exec(i64 1); %v = add i32 0, 0"), "!outside the entry block"},
    {"call void @.s.sendmsg(i32 1, i32 %lane); %r = add i32 0, 0", "!divergent M0"},
    {"call void @.s.sendmsg(i32 1, i32 undef); %r = add i32 0, 0", "0"},
    {"call void @.exp.i32(i32 0, i32 1, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false);"
     "call void @.exp.i32(i32 0, i32 1, i32 1, i32 0, i32 0, i32 0, i1 true, i1 false); %r = add i32 0, 0",
     "!second export"},
    {"%m = call i32 asm \"s_mov_b32 m0, -1\", \"={m0}\"();"
     "%r = call i32 asm \"s_mov_b32 $0, m0\", \"=s,{m0}\"(i32 %m)", "ffffffff"},
    {"%r = call i32 asm \"s_mov_b32 $0, m0\", \"=s\"()", "open"},
    {"%r = call i32 asm \"v_mov_b32 $0, 1\", \"=v\"()", "?inline assembly"})

EXAMPLES(memory,
    {SLOT "store i32 %lane, ptr addrspace(1) %slot; %r = load i32, ptr addrspace(1) %slot", "0 1 2 3"},
    {SLOT "store i32 %lane, ptr addrspace(1) %slot; %r = load i32, ptr addrspace(1) %p", "0 open open open"},
    {SLOT "store i32 5, ptr addrspace(1) %slot;" BARRIER "%r = load i32, ptr addrspace(1) %p", "5"},
    {SLOT "store i32 5, ptr addrspace(1) %slot; call void @.s.barrier(); %r = load i32, ptr addrspace(1) %p",
     "5 open open open"},
    {SLOT "%r = load i32, ptr addrspace(1) %p; store i32 5, ptr addrspace(1) %slot", "!a race"},
    {"store i32 5, ptr addrspace(1) %p;" BARRIER "%r = load i32, ptr addrspace(1) %p", "5"},
    {"store i32 %lane, ptr addrspace(1) %p;" BARRIER "%r = load i32, ptr addrspace(1) %p", "open"},
    {SLOT "%n = fdiv float 0.0, 0.0; store float %n, ptr addrspace(1) %slot; %r = load i32, ptr addrspace(1) %slot", "nan"},
    {SLOT "%n = fdiv float 0.0, 0.0; store float %n, ptr addrspace(1) %slot; store i8 0, ptr addrspace(1) %slot;"
     "%r = load i32, ptr addrspace(1) %slot", "open"},
    {SLOT "store i1 true, ptr addrspace(1) %slot; %r = load i32, ptr addrspace(1) %slot", "open"},
    {SLOT "store i1 %odd, ptr addrspace(1) %slot; %b = load i1, ptr addrspace(1) %slot; %r = zext i1 %b to i32", "0 1 0 1"},
    {"%c = addrspacecast ptr addrspace(1) %p to ptr addrspace(4); %r = load i32, ptr addrspace(4) %c;"
     "store i32 1, ptr addrspace(1) %p", "!read as constant"},
    {"%q = getelementptr i8, ptr addrspace(1) %p, i32 2; %r = load i32, ptr addrspace(1) %q", "!misaligned"},
    {"%q = getelementptr i8, ptr addrspace(1) %p, i32 62; %r = load i32, ptr addrspace(1) %q, align 2", "0"},
    {"%q = inttoptr i64 -4 to ptr addrspace(1); %r = load i32, ptr addrspace(1) %q", "!beyond global memory"},
    {"%q = getelementptr inbounds i8, ptr addrspace(1) %p, i32 -8192; %r = load i32, ptr addrspace(1) %q", "!inbounds"},
    {"%q = inttoptr i32 65536 to ptr addrspace(3); %r = load i32, ptr addrspace(3) %q", "!out of range"},
    {"%r = load i32, ptr addrspace(3) @shared", "open"},
    {"%r = ptrtoint ptr addrspace(3) @shared to i32", "open"},
    {"store i32 1, ptr addrspace(3) @shared; %r = load i32, ptr addrspace(3) null", "!also places variables"},
    {"%i = and i32 %lane, 1; %q = getelementptr i32, ptr addrspace(4) @table, i32 %i; %r = load i32, ptr addrspace(4) %q",
     "7 9 7 9"},
    {"%q = getelementptr i32, ptr addrspace(4) @table, i32 %lane; %r = load i32, ptr addrspace(4) %q", "!outside its variable"},
    {"%a = alloca i32, addrspace(5); %r = load i32, ptr addrspace(5) %a", "open"},
    {"%a = alloca i32, addrspace(5); store i32 %lane, ptr addrspace(5) %a; %g = addrspacecast ptr addrspace(5) %a to ptr;"
     "%r = load i32, ptr %g", "0 1 2 3"},
    {"%r = call i32 @.raw.buffer.load.i32(<4 x i32> <i32 4096, i32 0, i32 8, i32 0>, i32 4, i32 0, i32 0)", "0"},
    {"%r = call i32 @.raw.buffer.load.i32(<4 x i32> <i32 4096, i32 0, i32 8, i32 0>, i32 4, i32 4, i32 0)", "!out of range"})

#define DEMOTE_LANE_0 "%keep = icmp ne i32 %lane, 0; call void @.wqm.demote(i1 %keep);"
#define FROM_LANE_0(value) "%s = call i32 @.ds.swizzle(i32 " value ", i32 32768);"
#define WQM(value) "%r = call i32 @.wqm.i32(i32 " value ")"
#define SOME_WQM "%w = call i32 @.wqm.i32(i32 %lane);"
#define SAMPLE \
    "%u = uitofp i32 %lane to float; %c = call float @.image.sample.1d.f32.f32(i32 1, float %u," \
    "<8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 0, i32 0, i32 0); %n = fcmp une float %c, 0.0;"
#define IMAGE_REST ", i32 %lane, <8 x i32> zeroinitializer, i32 0, i32 0);"

EXAMPLES(quads,
    {DEMOTE_LANE_0 "%x = add i32 %lane, 9;" FROM_LANE_0("%x") WQM("%s"), "dead 9 9 9"},
    {KILL_LANE_0 "%x = add i32 %lane, 9;" FROM_LANE_0("%x") WQM("%s"), "dead 0 0 0"},
    {DEMOTE_LANE_0 "%x = add i32 %lane, 9;" FROM_LANE_0("%x") "%r = add i32 %s, 0", "dead 0 0 0"},
    {DEMOTE_LANE_0 SOME_WQM FROM_LANE_0("%w") "%r = add i32 %s, 0", "dead open open open"},
    {DEMOTE_LANE_0 FROM_LANE_0("%lane") "%w = call i32 @.wqm.i32(i32 %s); %r = add i32 %w, %s", "dead open open open"},
    {DEMOTE_LANE_0 "%b = call i64 @.ballot.i64(i1 true); %t = trunc i64 %b to i32;" WQM("%t"), "dead ff ff ff"},
    {DEMOTE_LANE_0 "%l = call i1 @.live.mask(); %x = select i1 %l, i32 5, i32 6;" FROM_LANE_0("%x") WQM("%s"), "dead 6 6 6"},
    {DEMOTE_LANE_0 "%l = call i1 @.ps.live(); %x = zext i1 %l to i32;" WQM("%x"), "dead open open open"},
    {DEMOTE_LANE_0 SOME_WQM FROM_LANE_0("%w") "%r = call i32 @.softwqm.i32(i32 %s)", "dead open open open"},
    {DEMOTE_LANE_0 SOME_WQM SLOT "store i32 %w, ptr addrspace(1) %slot; %x = add i32 %lane, 9;" FROM_LANE_0("%x")
     "%r = call i32 @.softwqm.i32(i32 %s)", "dead 9 9 9"},
    {DEMOTE_LANE_0 SLOT "store i32 1, ptr addrspace(1) %slot; %x = load i32, ptr addrspace(1) %slot;" FROM_LANE_0("%x") WQM("%s"),
     "dead open open open"},
    {IF_ODD("%x = call i32 @.mbcnt.lo(i32 -1, i32 9);" FROM_LANE_0("%x") "%v = call i32 @.strict.wqm.i32(i32 %s)"), "0 9 0 9"},
    {DEMOTE_LANE_0 "%x = call i32 @twice(i32 %lane);" WQM("%x"), "!helper lanes may run"},
    {"%r = call i32 @.mov.dpp.i32(i32 %lane, i32 273, i32 15, i32 15, i1 false)", "open 0 1 2"})

EXAMPLES(images,
    {DEMOTE_LANE_0 SAMPLE "%r = zext i1 %n to i32", "dead 1 1 1"},
    {KILL_LANE_0 SAMPLE "%r = zext i1 %n to i32", "dead open open open"},
    {IF_ODD(SAMPLE "%v = zext i1 %n to i32"), "0 open 0 open"},
    {"call void @.image.store.1d.f32.i32(float 1.0, i32 2" IMAGE_REST "%r = call i32 @.image.load.1d.i32.i32(i32 2" IMAGE_REST,
     "3f800000"},
    {"call void @.image.store.1d.f16.i32(half 1.0, i32 2" IMAGE_REST "%r = call i32 @.image.atomic.add.1d.i32.i32(i32 1" IMAGE_REST, "0"},
    {"call i32 @.image.atomic.swap.1d.i32.i32(i32 7" IMAGE_REST DEMOTE_LANE_0 "call i32 @.image.atomic.add.1d.i32.i32(i32 1" IMAGE_REST
     "%x = call i32 @.image.load.1d.i32.i32(i32 1" IMAGE_REST FROM_LANE_0("%x") WQM("%s"), "dead 7 7 7"},
    {"%v = call <2 x i32> @.image.load.1d.v2i32.i32(i32 4" IMAGE_REST "%r = extractelement <2 x i32> %v, i32 1", "open"},
    {"%f = call float @.interp.mov(i32 2, i32 0, i32 0, i32 %lane)", "open"})

EXAMPLES(atomics,
    {SLOT "%r = atomicrmw add ptr addrspace(1) %slot, i32 1 monotonic", "0"},
    {"%r = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic", "open"},
    {"%r = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic", "0 1 2 3", .disputed = true},
    {"%c = icmp eq i32 %lane, 2; %n = zext i1 %c to i32; %r = atomicrmw add ptr addrspace(1) %p, i32 %n monotonic",
     "open open 0 open"},
    {"atomicrmw add ptr addrspace(1) %p, i32 %lane monotonic; atomicrmw sub ptr addrspace(1) %p, i32 1 monotonic;"
     BARRIER "%r = load i32, ptr addrspace(1) %p", "14"},
    {"atomicrmw add ptr addrspace(1) %p, i32 %lane monotonic; atomicrmw xor ptr addrspace(1) %p, i32 1 monotonic;"
     BARRIER "%r = load i32, ptr addrspace(1) %p", "open"},
    {"atomicrmw xchg ptr addrspace(1) %p, i32 %lane monotonic;" BARRIER "%r = load i32, ptr addrspace(1) %p", "open"},
    {"atomicrmw xchg ptr addrspace(1) %p, float 1.0e9 monotonic;" BARRIER
     "%f = atomicrmw fadd ptr addrspace(1) %p, float 1.0 monotonic", "open"},
    {"atomicrmw uinc_wrap ptr addrspace(1) %p, i32 4 monotonic;" BARRIER "%r = load i32, ptr addrspace(1) %p", "3"},
    {SLOT "%x = cmpxchg weak ptr addrspace(1) %slot, i32 %lane, i32 9 monotonic monotonic;"
     "%ok = extractvalue {i32, i1} %x, 1; %r = zext i1 %ok to i32", "open 0 0 0"},
    {SLOT "cmpxchg ptr addrspace(1) %slot, i32 %lane, i32 9 monotonic monotonic; %r = load i32, ptr addrspace(1) %slot",
     "9 0 0 0"})
// clang-format on

RUN_TESTS(CASE(integers), CASE(floats), CASE(bfloats), CASE(bounds), CASE(modes), CASE(control_flow),
          CASE(cross_lane), CASE(wave_effects), CASE(memory), CASE(quads), CASE(images), CASE(atomics))
