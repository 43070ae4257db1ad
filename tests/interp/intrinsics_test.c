// The meanings of matrix products, dot products, narrow conversions and AMDGPU's other pure intrinsics. The
// values follow from the formats' definitions and from the layouts that IREE, Mesa and HIP's examples rely
// on.
#include "core/ir/reader.h"
#include "oracle/interp/interp.h"
#include "tests/testing.h"

#include <inttypes.h>
#include <string.h>

// Statements end in ";", and "@." stands for "@llvm.amdgcn.". The last is a call, without "%r = call".
typedef struct {
    const char *chip, *body, *outcome;
    unsigned wave_size; // or 0 for the chip's own
    uint64_t lanes_off;
} Example;

typedef const char *Describe(Arena *arena, const Expectation *run);

static const char *expand(Arena *arena, const char *body) {
    const char *last = strrchr(body, ';') ? strrchr(body, ';') + 1 : body;
    const char *type = arena_strndup(arena, last, strcspn(last, "@"));
    Text text = text_new(arena);
    text_printf(&text, "define %s @main(i32 %%lane) {\n%%row = and i32 %%lane, 15\n", type);
    for (const char *c = body; *c; c++) {
        text_add(&text, c == last                               ? "%r = call "
                        : c > body && c[-1] == '@' && *c == '.' ? "llvm.amdgcn"
                                                                : "");
        text_add_char(&text, *c == ';' ? '\n' : *c);
    }
    text_printf(&text, "\nret %s %%r\n}\n", type);
    return text.data;
}

static const char *outcome_of(Arena *arena, const Example *example, Describe *describe) {
    Error error;
    IrModule *module = ir_read(arena, "example", expand(arena, example->body), &error);
    if (!module)
        return arena_strdup(arena, error.message);
    LaneValue lanes = lane_value_new(arena, IR_I32);
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        lanes.words->lane[lane] = lane;
    Target target = target_default(chip_find(example->chip, NULL));
    target.wave_size = example->wave_size ? example->wave_size : target.wave_size;
    Expectation run;
    interp_run(arena,
               interp_new(arena, ir_find_function(module, "main"), &target, test_llvm(arena, LLVM_NEWEST)),
               &(InputSet){~example->lanes_off, &lanes, 1, 0}, &(InterpOptions){0}, &run);
    return run.seen.end == RUN_RETURNED ? describe(arena, &run) : run.seen.reason;
}

static const char *spell(Arena *arena, Scalar value) {
    static const char *const names[] = {
        [VALUE_ANY_ZERO] = "zero", [VALUE_ANY_NAN] = "nan", [VALUE_OPEN] = "open", [VALUE_POISON] = "open"};
    if (value.certainty == VALUE_BOUNDED)
        return arena_printf(arena, "%" PRIx64 "..%" PRIx64, (uint64_t)value.bits, scalar_greatest(value));
    return value.certainty ? names[value.certainty] : arena_printf(arena, "%" PRIx64, (uint64_t)value.bits);
}

// The elements of the result in lane 17.
static const char *one_lane(Arena *arena, const Expectation *run) {
    StringList words = {0};
    for (unsigned i = 0; i < run->returned_leaves; i++)
        VEC_PUSH(arena, &words, spell(arena, leaf_get(&run->returned[i], 17)));
    return join(arena, &words, " ");
}

// "lane.element=value" for each element that is not 0, and then how many are open.
static const char *whole_wave(Arena *arena, const Expectation *run) {
    StringList words = {0};
    unsigned open = 0;
    EACH_LANE (lane, run->seen.live) {
        for (unsigned i = 0; i < run->returned_leaves; i++) {
            Scalar value = leaf_get(&run->returned[i], lane);
            open += value.certainty >= VALUE_OPEN;
            if (value.certainty < VALUE_OPEN && value.bits)
                VEC_PUSH(arena, &words,
                         arena_printf(arena, "%" PRIu64 ".%u=%s", lane, i, spell(arena, value)));
        }
    }
    if (open)
        VEC_PUSH(arena, &words, arena_printf(arena, "%u open", open));
    return join(arena, &words, " ");
}

static void check_all(Arena *arena, const Example *examples, size_t count, Describe *describe) {
    unsigned failures = 0;
    for (const Example *example = examples; example < examples + count; example++) {
        const char *actual = outcome_of(arena, example, describe);
        if (!string_equal(actual, example->outcome)) {
            print_error("%s\n  expected \"%s\", got \"%s\"\n", example->body, example->outcome, actual);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}

#define EXAMPLES(name, describe, ...)                                           \
    static const Example name##_examples[] = {__VA_ARGS__};                     \
    TEST(name) {                                                                \
        check_all(arena, name##_examples, COUNT_OF(name##_examples), describe); \
    }

// clang-format off
// A value that is 0 but where `key`, which is %lane or %row, is `at`.
#define ONLY(name, key, at, type, value) \
    "%" name ".c = icmp eq i32 " key ", " #at "; %" name " = select i1 %" name ".c, " type " " value ", " type " zeroinitializer;"
#define HOT(name, key, at, type, index, element) \
    "%" name ".v = insertelement " type " zeroinitializer, " element ", i32 " #index ";" ONLY(name, key, at, type, "%" name ".v")
// One element of A is 2 and one of B is 3.
#define SCALARS(type, a, b) ONLY("a", "%lane", a, type, "2.0") ONLY("b", "%lane", b, type, "3.0")
#define HALVES(key, m, a, i, n, b, j) HOT("a", key, a, "<" #m " x half>", i, "half 2.0") HOT("b", key, b, "<" #n " x half>", j, "half 3.0")
#define WORDS(m, a, i, x, n, b, j, y) HOT("a", "%lane", a, "<" #m " x i32>", i, "i32 " #x) HOT("b", "%lane", b, "<" #n " x i32>", j, "i32 " #y)
#define ZERO(n, type) "<" #n " x " type "> zeroinitializer"
#define SIX "=40c00000"
#define MFMA_16X16X4(c) "<4 x float> @.mfma.f32.16x16x4f32(float %a, float %b, " ZERO(4, "float") ", " c ")"
#define SMFMAC(index) "<4 x float> @.smfmac.f32.16x16x32.f16(<4 x half> %a, <8 x half> %b, " ZERO(4, "float") ", " index ")"
#define SCALED(scales) WORDS(8, 0, 4, 64, 4, 32, 0, 5) "<4 x float> @.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> %a, <4 x i32> %b, " ZERO(4, "float") ", i32 0, i32 4, " scales ")"

EXAMPLES(mfma, whole_wave,
    {"gfx908", HALVES("%lane", 4, 37, 2, 4, 41, 2) "<16 x float> @.mfma.f32.32x32x8f16(<4 x half> %a, <4 x half> %b, " ZERO(16, "float") ", i32 0, i32 0, i32 0)", "41.1" SIX},
    {"gfx908", SCALARS("float", 22, 19) MFMA_16X16X4("i32 0, i32 0, i32 0"), "19.2" SIX},
    {"gfx908", SCALARS("float", 22, 35) MFMA_16X16X4("i32 0, i32 0, i32 0"), ""},
    {"gfx908", SCALARS("float", 22, 35) MFMA_16X16X4("i32 0, i32 0, i32 3"), "19.2" SIX},
    {"gfx908", SCALARS("float", 22, 19) MFMA_16X16X4("i32 1, i32 0, i32 0"), "256 open"},
    {"gfx908", SCALARS("float", 22, 19) MFMA_16X16X4("i32 0, i32 0, i32 0"), "252 open", .lanes_off = 1},
    {"gfx908", SCALARS("float", 9, 10) "<4 x float> @.mfma.f32.4x4x1f32(float %a, float %b, " ZERO(4, "float") ", i32 0, i32 0, i32 0)", "10.1" SIX},
    {"gfx908", SCALARS("float", 9, 3) "<4 x float> @.mfma.f32.4x4x1f32(float %a, float %b, " ZERO(4, "float") ", i32 2, i32 2, i32 0)", "3.1" SIX},
    {"gfx908", SCALARS("float", 32, 5) "<32 x float> @.mfma.f32.32x32x1f32(float %a, float %b, " ZERO(32, "float") ", i32 0, i32 0, i32 1)", "5.16" SIX},
    {"gfx90a", SCALARS("double", 22, 19) "<4 x double> @.mfma.f64.16x16x4f64(double %a, double %b, " ZERO(4, "double") ", i32 0, i32 0, i32 0)", "35.1=4018000000000000"},
    {"gfx942", SCALARS("double", 22, 23) "double @.mfma.f64.4x4x4f64(double %a, double %b, double 0.0, i32 0, i32 0, i32 1)", "39.0=c018000000000000"},
    {"gfx942", ONLY("a", "%lane", 1, "i64", "64") ONLY("b", "%lane", 2, "i64", "68") "<4 x float> @.mfma.f32.16x16x32.fp8.bf8(i64 %a, i64 %b, " ZERO(4, "float") ", i32 0, i32 0, i32 0)", "2.1=40000000"},
    {"gfx950", ONLY("a", "%lane", 1, "i64", "64") ONLY("b", "%lane", 2, "i64", "68") "<4 x float> @.mfma.f32.16x16x32.fp8.bf8(i64 %a, i64 %b, " ZERO(4, "float") ", i32 0, i32 0, i32 0)", "2.1=41000000"},
    {"gfx942", HALVES("%lane", 4, 1, 1, 8, 2, 3) SMFMAC("i32 17646, i32 0, i32 0"), "2.1" SIX},
    {"gfx942", HALVES("%lane", 4, 1, 1, 8, 2, 1) SMFMAC("i32 17646, i32 0, i32 1"), "2.1" SIX},
    {"gfx942", HALVES("%lane", 4, 1, 1, 8, 2, 1) SMFMAC("i32 0, i32 0, i32 0"), "256 open"},
    {"gfx950", WORDS(4, 32, 0, 64, 8, 0, 4, 68) "<4 x float> @.smfmac.f32.16x16x128.fp8.fp8(<4 x i32> %a, <8 x i32> %b, " ZERO(4, "float") ", i32 1145324612, i32 0, i32 0)", "0.0" SIX},
    {"gfx950", SCALED("i32 1, i32 32768, i32 0, i32 127"), "0.0=41400000"},
    {"gfx950", SCALED("i32 0, i32 0, i32 0, i32 0"), "0.0" SIX},
    {"gfx950", "%z = lshr i32 %lane, 8;" SCALED("i32 0, i32 %z, i32 0, i32 0"), "256 open"},
    {"gfx908", "%c = icmp eq i32 %lane, 0; br i1 %c, label %t, label %j; t:; %a = fneg float 1.0; %b = fneg float 1.0;"
               "%d = call " MFMA_16X16X4("i32 0, i32 0, i32 0") "; br label %j; j:;i32 @.prng.b32(i32 0)", "a matrix product in divergent code"})

#define GFX11_WMMA(n) "<" #n " x float> @.wmma.f32.16x16x16.f16(<16 x half> %a, <16 x half> %b, " ZERO(n, "float") ")"
#define GFX11_HALVES(name) "<16 x half> @.wmma.f16.16x16x16.f16" name "(<16 x half> %a, <16 x half> %b, " ZERO(16, "half") ", i1 true)"
#define BYTES(signs, c, clamp) WORDS(2, 0, 0, 255, 2, 0, 0, 2) HOT("c", "%lane", 0, "<8 x i32>", 0, "i32 " #c) \
    "<8 x i32> @.wmma.i32.16x16x16.iu8(i1 " #signs ", <2 x i32> %a, i1 true, <2 x i32> %b, <8 x i32> %c, i1 " #clamp ")"

EXAMPLES(wmma, whole_wave,
    {"gfx1100", HALVES("%row", 16, 5, 7, 16, 9, 7) GFX11_WMMA(8), "25.2" SIX, 32},
    {"gfx1100", HALVES("%row", 16, 5, 7, 16, 9, 7) GFX11_WMMA(4), "25.1" SIX, 64},
    {"gfx1100", HALVES("%row", 16, 5, 7, 16, 9, 7) GFX11_WMMA(8), "a matrix whose types are for the other wave size", 64},
    {"gfx1100", HALVES("%lane", 16, 5, 7, 16, 9, 7) GFX11_WMMA(8), "31 open", 32},
    {"gfx1100", HALVES("%row", 16, 5, 7, 16, 9, 7) GFX11_HALVES(""), "25.5=4600 256 open", 32},
    {"gfx1100", HALVES("%row", 16, 5, 7, 16, 9, 7) GFX11_HALVES(".tied"), "25.5=4600", 32},
    {"gfx1200", HALVES("%lane", 8, 27, 3, 8, 18, 3) "<8 x float> @.wmma.f32.16x16x16.f16(<8 x half> %a, <8 x half> %b, " ZERO(8, "float") ")", "18.3" SIX, 32},
    {"gfx1200", HALVES("%lane", 4, 5, 3, 4, 2, 3) "<4 x float> @.wmma.f32.16x16x16.f16(<4 x half> %a, <4 x half> %b, " ZERO(4, "float") ")", "34.1" SIX, 64},
    {"gfx1200", BYTES(true, 0, false), "0.0=fffffffe", 32},
    {"gfx1200", BYTES(false, 2147483647, false), "0.0=800001fd", 32},
    {"gfx1200", BYTES(false, 2147483647, true), "0.0=7fffffff", 32},
    {"gfx1200", HALVES("%lane", 8, 17, 5, 16, 18, 10) "<8 x float> @.swmmac.f32.16x16x32.f16(<8 x half> %a, <16 x half> %b, " ZERO(8, "float") ", i16 -30584)", "2.1" SIX, 32},
    {"gfx1250", HALVES("%lane", 16, 17, 0, 32, 18, 0) "<8 x float> @.swmmac.f32.16x16x64.f16(i1 true, <16 x half> %a, i1 false, <32 x half> %b, " ZERO(8, "float") ", i32 1145324612, i1 false, i1 false)", "2.1=c0c00000"},
    {"gfx1250", HALVES("%lane", 16, 1, 0, 16, 2, 0) HOT("c", "%lane", 2, "<8 x float>", 1, "float 1.0")
                "<8 x float> @.wmma.f32.16x16x32.f16(<16 x half> %a, <16 x half> %b, i16 3, <8 x float> %c, i1 false, i1 false)", "2.1=40a00000"},
    // Element 32 of a line: fp8 has it in word 4 of the lower lanes, and fp4 in word 0 of the upper ones.
    {"gfx1250", WORDS(16, 1, 4, 64, 8, 18, 0, 5) "%s = select i1 %b.c, i32 33024, i32 0;"
                "<8 x float> @.wmma.scale.f32.16x16x128.f8f6f4(i32 0, <16 x i32> %a, i32 4, <8 x i32> %b, i16 0, " ZERO(8, "float")
                ", i32 0, i32 0, i32 32512, i32 1, i32 0, i32 %s, i1 false, i1 false)", "2.1=41c00000"})

#define FDOT2(a, b, c, clamp) "float @.fdot2(<2 x half> <half " a ", half 2.0>, <2 x half> <half " b ", half 3.0>, float " c ", i1 " #clamp ")"

EXAMPLES(dot_products, one_lane,
    {"gfx906", "i32 @.sdot4(i32 -16580095, i32 84149250, i32 10, i1 false)", "1b"},
    {"gfx906", "i32 @.udot4(i32 -1, i32 -1, i32 -1, i1 false)", "3f803"},
    {"gfx906", "i32 @.udot4(i32 -1, i32 -1, i32 -2, i1 true)", "ffffffff"},
    {"gfx906", "i32 @.sdot8(i32 -1, i32 1, i32 -2147483648, i1 true)", "80000000"},
    {"gfx906", "i32 @.sdot2(<2 x i16> <i16 -3, i16 4>, <2 x i16> <i16 5, i16 6>, i32 1, i1 false)", "a"},
    {"gfx1100", "i32 @.sudot4(i1 false, i32 255, i1 true, i32 255, i32 0, i1 false)", "ffffff01"},
    {"gfx906", FDOT2("1.0", "1.5", "0.5", false), "41000000"},
    {"gfx906", FDOT2("1.0", "1.5", "0.5", true), "3f800000"},
    {"gfx906", FDOT2("1.0", "1.0", "-7.0", false), "zero"},
    {"gfx906", FDOT2("1.0", "1.0", "16777216.0", false), "4b7ffffb..4b80000a"},
    {"gfx906", FDOT2("0xH7C00", "1.0", "0.0", false), "open"},
    {"gfx1100", FDOT2("1.0", "1.5", "0.5", false), "40fffff4..41000006"},
    {"gfx1200", "i16 @.fdot2.bf16.bf16(<2 x i16> <i16 16384, i16 0>, <2 x i16> <i16 16448, i16 0>, i16 16256)", "40e0"},
    {"gfx1200", "float @.dot4.f32.fp8.bf8(i32 14400, i32 15428, float 1.0)", "41200000"})

#define TO_NARROW(type, value, format, rounding, saturates) \
    type " @llvm.convert.to.arbitrary.fp(float " value ", metadata !\"" format "\", metadata !\"round." rounding "\", i1 " #saturates ")"

EXAMPLES(conversions, one_lane,
    {"gfx942", "float @.cvt.f32.fp8(i32 32512, i32 1)", "43700000"},
    {"gfx942", "float @.cvt.f32.fp8(i32 128, i32 0)", "nan"},
    {"gfx950", "<2 x float> @.cvt.pk.f32.fp8(i32 -2139226112, i1 true)", "43e00000 80000000"},
    {"gfx1200", "<2 x float> @.cvt.pk.f32.bf8(i32 31745, i1 false)", "37800000 7f800000"},
    {"gfx1250", "float @.cvt.f32.fp8.e5m3(i32 254, i32 0)", "47e00000"},
    {"gfx942", "i32 @.cvt.pk.fp8.f32(float 1.0, float 1000.0, i32 4660, i1 true)", "80401234"},
    {"gfx1200", "i32 @.cvt.pk.fp8.f32(float 1.0625, float -1.1875, i32 -1, i1 false)", "ffffba38"},
    {"gfx1200", "i32 @.cvt.pk.bf8.f32(float 1.0, float 2.0, i32 poison, i1 false)", "open"},
    {"gfx1200", "%w = call i32 @.cvt.pk.bf8.f32(float 1.0, float 2.0, i32 poison, i1 false);"
                "i32 @.cvt.pk.bf8.f32(float 4.0, float 65536.0, i32 %w, i1 true)", "7c44403c"},
    {"gfx1200", "i32 @.cvt.sr.fp8.f32(float 1.03125, i32 -1073741825, i32 0, i32 2)", "380000"},
    {"gfx1200", "i32 @.cvt.sr.fp8.f32(float 1.03125, i32 -1073741824, i32 0, i32 2)", "390000"},
    {"gfx950", "i32 @.cvt.sr.bf8.f32(float 0x3CF0000000000000, i32 -1, i32 0, i32 0)", "0"},
    {"gfx950", "<2 x float> @.cvt.scalef32.pk.f32.fp4(i32 61696, float 5.0, i32 1)", "40000000 c1c00000"},
    {"gfx950", "i32 @.cvt.scalef32.pk.fp4.f32(i32 -1, float 5.0, float -100.0, float 2.0, i32 3)", "f4ffffff"},
    {"gfx950", "<2 x half> @.cvt.scalef32.f16.fp8(<2 x half> <half 1.0, half 1.0>, i32 17408, float 0.5, i32 1, i1 true)", "3c00 3e00"},
    {"gfx950", "<2 x i16> @.cvt.scalef32.pk.bf8.f16(<2 x i16> poison, <2 x half> <half 2.0, half 4.0>, float 2.0, i1 true)", "open 403c"},
    {"gfx950", "<6 x i32> @.cvt.scalef32.2xpk16.fp6.f32(<16 x float> splat (float 1.0), <16 x float> zeroinitializer, float 1.0)",
               "8008008 80080080 800800 8008008 80080080 800800"},
    {"gfx1250", "%s = add i32 %lane, 112; %t = shl i32 %s, 24;<8 x half> @.cvt.scale.pk8.f16.fp4(i32 50, i32 %t, i32 3)", "4400 4600 0 0 0 0 0 0"},
    {"gfx900", "half @llvm.convert.from.arbitrary.fp(i6 31, metadata !\"Float6E3M2FN\")", "4f00"},
    {"gfx900", TO_NARROW("i8", "1.03125", "Float8E4M3FN", "upward", false), "39"},
    {"gfx900", TO_NARROW("i8", "-500.0", "Float8E4M3FN", "tonearest", true), "fe"},
    {"gfx900", TO_NARROW("i8", "500.0", "Float8E4M3FN", "tonearest", false), "open"},
    {"gfx900", TO_NARROW("i8", "61440.0", "Float8E5M2", "tonearest", false), "7c"},
    {"gfx900", TO_NARROW("i4", "0.25", "Float4E2M1FN", "tonearest", true), "0"})

#define CUBE(name) "float @.cube" name "(float 1.0, float -3.0, float 2.0)"

EXAMPLES(lane_local, one_lane,
    {"gfx900", "i32 @.sffbh.i32(i32 -3)", "1e"},
    {"gfx900", "i32 @.sffbh.i32(i32 -1)", "ffffffff"},
    {"gfx900", "i64 @.mul.i24.i64(i32 8388608, i32 1024)", "fffffffe00000000"},
    {"gfx900", "i32 @.lerp(i32 65281, i32 65026, i32 1)", "fe02"},
    {"gfx900", "i32 @.sad.u8(i32 2561, i32 3, i32 100)", "70"},
    {"gfx900", "i32 @.msad.u8(i32 2561, i32 3, i32 100)", "66"},
    {"gfx900", "i32 @.sad.hi.u8(i32 2561, i32 3, i32 1)", "c0001"},
    {"gfx900", "i32 @.sad.u16(i32 65536, i32 256, i32 0)", "101"},
    {"gfx900", "i64 @.qsad.pk.u16.u8(i64 67305985, i32 0, i64 65535)", "4000700090009"},
    {"gfx900", "<4 x i32> @.mqsad.u32.u8(i64 67305985, i32 1, <4 x i32> <i32 0, i32 0, i32 0, i32 16>)", "0 1 2 13"},
    {"gfx950", "i32 @.bitop3.i32(i32 240, i32 204, i32 170, i32 88)", "58"},
    {"gfx950", "i32 @.prng.b32(i32 -2147483647)", "c7"},
    {"gfx950", "i16 @.ashr.pk.i8.i32(i32 -1000, i32 20, i32 34)", "580"},
    {"gfx950", "i16 @.ashr.pk.u8.i32(i32 -1000, i32 2000, i32 2)", "ff00"},
    {"gfx1250", "i16 @.sat.pk4.i4.i8(i32 -2139094529)", "881f"},
    {"gfx1250", "i32 @.add.min.u32(i32 -1, i32 5, i32 -3, i1 true)", "fffffffd"},
    {"gfx900", "<2 x i16> @.cvt.pk.i16(i32 -40000, i32 7)", "8000 7"},
    {"gfx900", CUBE("id"), "40400000"}, {"gfx900", CUBE("sc"), "3f800000"},
    {"gfx900", CUBE("tc"), "c0000000"}, {"gfx900", CUBE("ma"), "c0c00000"},
    {"gfx900", "float @.fmul.legacy(float -0.0, float 0x7FF0000000000000)", "0"},
    {"gfx1030", "float @.fma.legacy(float 0.0, float 0x7FF8000000000000, float 2.0)", "40000000"},
    {"gfx900", "float @.fmad.ftz.f32(float 4097.0, float 4097.0, float -16785408.0)", "0"},
    {"gfx900", "<2 x half> @.cvt.pkrtz(float 100000.0, float undef)", "7bff open"},
    {"gfx900", "<2 x half> @.cvt.pkrtz(float 2051.0, float -0.0)", "6801 8000"},
    {"gfx900", "<2 x i16> @.cvt.pknorm.i16(float -2.0, float 0.25)", "8001 2000"},
    {"gfx900", "i32 @.cvt.pk.u8.f32(float 300.0, i32 5, i32 1)", "ff01"},
    {"gfx900", "float @.cvt.off.f32.i4(i32 25)", "bee00000"},
    {"gfx900", "{ float, i1 } @.div.scale.f32(float 1.0, float 2.0, i1 false)", "40000000 0"},
    {"gfx900", "{ float, i1 } @.div.scale.f32(float 0x4630000000000000, float 2.0, i1 false)", "open open"},
    {"gfx900", "{ double, i1 } @.div.scale.f64(double 2.5, double 1.0e269, i1 false)", "open open"},
    {"gfx900", "float @.cubeid(float 0x36A0000000000000, float 0.0, float 0.0)", "open"},
    {"gfx900", "float @.div.fmas.f32(float 2.0, float 3.0, float 1.0, i1 false)", "40e00000"},
    {"gfx900", "float @.div.fixup.f32(float 5.0, float -2.0, float 1.0)", "c0a00000"},
    {"gfx900", "float @.div.fixup.f32(float 5.0, float -0.0, float 1.0)", "ff800000"},
    {"gfx900", "double @.trig.preop.f64(double 1.0, i32 0)", "3fe45f306dc9c882"})

#define OTHER "%x = add i32 %lane, 256;"

EXAMPLES(across_lanes, one_lane,
    {"gfx900", "%f = uitofp i32 %lane to float;i64 @.fcmp.i64.f32(float %f, float 3.0, i32 5)", "f"},
    {"gfx900", "i1 @.inverse.ballot.i64(i64 131072)", "1"},
    {"gfx900", "i64 @.s.bitreplicate(i32 -2147483643)", "c000000000000033"},
    {"gfx900", "%i = add i32 %lane, 50;i32 @.wave.shuffle.i32(i32 %lane, i32 %i)", "3"},
    {"gfx900", "%a = shl i32 %lane, 2; %b = add i32 %a, 8;i32 @.ds.permute(i32 %b, i32 %lane)", "f"},
    {"gfx1030", "i32 @.mov.dpp8.i32(i32 %lane, i32 48)", "16"},
    {"gfx1100", "i32 @.permlane64.i32(i32 %lane)", "31", 64},
    {"gfx1100", "i32 @.permlane64.i32(i32 %lane)", "open", 32},
    {"gfx1200", OTHER "i32 @.permlanex16.var(i32 0, i32 %x, i32 21, i1 false, i1 false)", "105"},
    {"gfx1200", OTHER "i32 @.permlane16.var(i32 7, i32 %x, i32 0, i1 false, i1 false)", "7", .lanes_off = 1 << 16},
    {"gfx950", OTHER "{ i32, i32 } @.permlane16.swap(i32 %lane, i32 %x, i1 false, i1 false)", "101 111"},
    {"gfx950", OTHER "{ i32, i32 } @.permlane32.swap(i32 %lane, i32 %x, i1 false, i1 false)", "11 31"})
// clang-format on

RUN_TESTS(CASE(mfma), CASE(wmma), CASE(dot_products), CASE(conversions), CASE(lane_local), CASE(across_lanes))
