#include "core/case/chip_intrinsics.h"
#include "core/ir/build.h"
#include "core/ir/printer.h"
#include "core/ir/reader.h"
#include "core/ir/signature.h"
#include "core/ir/typecheck.h"
#include "core/support/file.h"
#include "core/support/process.h"
#include "tests/gen/options.h"
#include "tests/testing.h"

#include <string.h>

static const int tested_releases[] = {7, 9, 22, LLVM_NEWEST};

static IrModule *read_ok(Arena *arena, const char *text) {
    Error error;
    IrModule *module = ir_read(arena, "t.ll", text, &error);
    if (!module || module->unsupported)
        FAIL("%s\n%s", module ? module->unsupported : error.message, text);
    return module;
}

static IrModule *every_form(Arena *arena) {
    Text text;
    assert_true(file_read(arena, test_path(arena, "tests/ir/data/every_form.ll"), &text, NULL));
    return read_ok(arena, text.data);
}

// Some releases take an intrinsic that they lack for an external function, whose name is then in the code.
static void assert_compiles(Arena *arena, const char *text, int release, Triple triple, const char *chip) {
    Command command = {.input = text, .input_size = strlen(text), .cpu_limit = 20};
    VEC_PUSH(arena, &command.argv, test_require_program(arena, arena_printf(arena, "llc-%d", release)));
    VEC_PUSH(arena, &command.argv,
             arena_printf(arena, "-mtriple=%s", triple_spell(arena, triple, chip_find(chip, NULL), release)));
    VEC_PUSH(arena, &command.argv, arena_printf(arena, "-mcpu=%s", chip));
    ProcessResult result;
    assert_true(process_run(arena, &command, &result, NULL));
    if (!process_succeeded(&result) || strstr(result.err.data, "error") ||
        strstr(result.out.data, "+llvm.") || strstr(result.out.data, " llvm."))
        FAIL("llc-%d, %s: %s", release, process_describe_end(arena, &result), result.err.data);
}

static IrType letter_type(Arena *arena, IrOp op, IrParameter parameter, IrType overloaded, IrType second) {
    if (!parameter.overloaded)
        return parameter.type;
    if (parameter.letter == 'V' || parameter.letter == 'W')
        return ir_struct_type(arena, (IrType[]){second, ir_array_type(arena, IR_F32, 2)}, 2);
    static const char letters[] = "BOQSTUXY";
    IrType pointer =
        ir_pointer_type(op == IR_STACKSAVE || op == IR_STACKRESTORE ? SPACE_SCRATCH : SPACE_GLOBAL);
    IrType types[] = {IR_I1,
                      ir_struct_type(arena, (IrType[]){overloaded, IR_I1}, 2),
                      ir_struct_type(arena, (IrType[]){overloaded, second}, 2),
                      ir_struct_type(arena, (IrType[]){overloaded, overloaded}, 2),
                      overloaded,
                      second,
                      pointer,
                      pointer};
    return types[strchr(letters, parameter.letter) - letters];
}

// A shader that calls the intrinsic on its arguments and stores the result; NULL if these types do not fit.
static IrModule *call_with_types(Arena *arena, IrOp op, IrType overloaded, IrType second) {
    IrModule *module = ir_module_new(arena);
    // LLVM 7 crashes on a shader's i8 argument, which memset takes.
    bool needs_kernel = ir_op_has(op, OP_LAUNCH) || op == IR_TRAP || op == IR_MEMSET;
    IrFunction *function = ir_function_new(module, "f",
                                           needs_kernel        ? STAGE_KERNEL
                                           : op == IR_CS_CHAIN ? STAGE_CHAIN
                                                               : STAGE_PS,
                                           IR_VOID);
    IrBuilder builder = {ir_block_new(function, NULL), NULL};
    IrValueList operands = {0};
    for (IrParameter parameter; (parameter = ir_operand_parameter(op, operands.count)).letter;) {
        bool constant = parameter.constant;
        IrType type = letter_type(arena, op, parameter, overloaded, second);
        Uint128 bits = op == IR_WAVE_ICMP ? ICMP_NE : op != IR_CS_CHAIN;
        IrValue *operand = constant ? ir_const(module, type, bits)
                                    : ir_arg_new(function, type.bits == 1 ? IR_I32 : type, type.bits != 1);
        if (!constant && type.bits == 1)
            operand = ir_emit_compare(&builder, ICMP_EQ, operand, ir_zero(module, IR_I32));
        VEC_PUSH(arena, &operands, operand);
    }
    IrValue *call = ir_emit(&builder, op, letter_type(arena, op, ir_result_parameter(op), overloaded, second),
                            operands.items, operands.count);
    call->rounding = op == IR_FPTRUNC_ROUND || op == IR_TO_NARROW ? IR_ROUND_UP : IR_ROUND_UNSAID;
    call->narrow_format = op == IR_FROM_NARROW || op == IR_TO_NARROW ? FMT_FP8 : FMT_NONE;
    if (call->type.kind != TYPE_VOID)
        IR_EMIT(&builder, IR_STORE, IR_VOID, call, ir_const(module, ir_pointer_type(SPACE_GLOBAL), 64));
    ir_emit(&builder, op == IR_CS_CHAIN ? IR_UNREACHABLE : IR_RET, IR_VOID, NULL, 0);
    ir_number(function);
    return ir_type_fault(call) ? NULL : module;
}

static IrModule *call_of(Arena *arena, IrOp op) {
    IrModule *module = NULL;
    IrType integer = op == IR_BALLOT || op == IR_WAVE_ICMP || op == IR_WAVE_FCMP || op == IR_INVERSE_BALLOT ||
                             op == IR_GET_FPENV || op == IR_SET_FPENV
                         ? IR_I64
                         : IR_I32;
    if (op == IR_FROM_NARROW || op == IR_TO_NARROW)
        return call_with_types(arena, op, op == IR_TO_NARROW ? IR_I8 : IR_F32,
                               op == IR_TO_NARROW ? IR_F32 : IR_I8);
    if (op == IR_EXP_COMPR)
        return call_with_types(arena, op, ir_vector_type(IR_F16, 2), IR_I32);
    if (op == IR_FPTRUNC_ROUND)
        return call_with_types(arena, op, IR_F16, IR_F32);
    if (strstr(ir_op_info(op)->signature, "a_format"))
        return call_with_types(arena, op, ir_type_for_format(op, 1), ir_type_for_format(op, 1));
    // Some releases convert only floats to a format.
    for (int floats = strstr(ir_op_info(op)->name, ".format") != NULL; !module && floats < 4; floats++)
        module = call_with_types(arena, op, floats & 1 ? IR_F32 : integer, floats & 2 ? IR_F32 : IR_I32);
    assert_non_null(module);
    return module;
}

TEST(printing_then_reading_is_the_identity) {
    for (int release = LLVM_OLDEST; release <= LLVM_NEWEST; release++) {
        for (IrOp op = 0; op < IR_OP_COUNT; op++) {
            if (op && ir_op_info(op)->form != FORM_INTRINSIC)
                continue;
            const char *text = ir_print(arena, op ? call_of(arena, op) : every_form(arena), release);
            assert_string_equal(ir_print(arena, read_ok(arena, text), release), text);
        }
    }
}

TEST(generated_cases_survive_printing_and_reading) {
    for (uint64_t seed = test_seed() * 1000, end = seed + 150; seed < end; seed++) {
        GenOptions options = some_gen_options(seed);
        const char *text = case_print(arena, gen_case(arena, &options, seed), options.compiler.dialect);
        CaseList cases = {0};
        Error error;
        if (!case_parse(arena, "t.ll", text, strlen(text), NULL, &cases, &error))
            FAIL("%s", error.message);
        cases.items[0]->source = NULL;
        cases.items[0]->module = read_ok(arena, text);
        assert_string_equal(case_print(arena, cases.items[0], options.compiler.dialect), text);
    }
}

TEST(llc_takes_every_form) {
    for (size_t i = 0; i < COUNT_OF(tested_releases); i++)
        assert_compiles(arena, ir_print(arena, every_form(arena), tested_releases[i]), tested_releases[i],
                        TRIPLE_HSA, "gfx900");
}

// HSA or Mesa.
static bool needs_os(IrOp op) {
    return op == IR_DISPATCH_PTR || op == IR_DISPATCH_ID || op == IR_QUEUE_PTR || op == IR_GROUPSTATICSIZE ||
           op == IR_IMPLICIT_BUFFER_PTR;
}

TEST(llc_takes_every_intrinsic_that_it_should) {
    for (size_t i = 0; i < COUNT_OF(tested_releases); i++) {
        const IrModule *modules[IR_OP_COUNT];
        const char *prefixes[IR_OP_COUNT];
        size_t count = 0;
        for (IrOp op = 0; op < IR_OP_COUNT; op++) {
            if (ir_op_info(op)->form != FORM_INTRINSIC || !chip_has_op(chip_find("gfx900", NULL), op) ||
                needs_os(op))
                continue;
            if (op == IR_TRIG_PREOP && tested_releases[i] < 10) // they crash on it
                continue;
            modules[count] = call_of(arena, op);
            prefixes[count] = arena_printf(arena, "op%d_", op);
            count += ir_oldest_release(modules[count]) <= tested_releases[i];
        }
        assert_compiles(arena, ir_print_batch(arena, modules, prefixes, count, tested_releases[i]),
                        tested_releases[i], TRIPLE_BARE, "gfx900");
    }
}

TEST(old_releases_get_their_own_spelling) {
    const char *five = ir_print(arena, every_form(arena), 5),
               *newest = ir_print(arena, every_form(arena), LLVM_NEWEST);
    assert_contains(five, "@table = addrspace(2) constant");
    assert_contains(five, "%frame = alloca { i32, [4 x float] }, align 4\n");
    assert_contains(five, "fsub <2 x float> <float -0.0, float -0.0>, %mixed");
    assert_contains(five, "@llvm.amdgcn.icmp.i32(");
    assert_contains(five, "or i32 %count");
    assert_contains(five, "\"target-features\"=\"+fp32-denormals\"");
    assert_contains(newest, "or disjoint i32 %count");
    assert_null(strstr(newest, "fp32-denormals"));
    assert_int_equal(ir_oldest_release(every_form(arena)), 10);
}

TEST(accuracy_and_constraints_are_kept) {
    static const char *const lines[] = {
        "%q = fdiv float %a, %a, !fpmath !{float 2.5}",
        "%s = call nnan float @llvm.experimental.constrained.fadd.f32(float %a, float %q, "
        "metadata !\"round.upward\", metadata !\"fpexcept.strict\") strictfp",
        "%w = call double @llvm.experimental.constrained.fpext.f64.f32(float %s, "
        "metadata !\"fpexcept.ignore\") strictfp",
        "%c = call i1 @llvm.experimental.constrained.fcmps.f64(double %w, double %w, "
        "metadata !\"ult\", metadata !\"fpexcept.maytrap\") strictfp"};
    const char *source = arena_printf(
        arena,
        "define i1 @f(float %%a) strictfp denormal_fpenv(float: dynamic) {\n%s\n%s\n%s\n%s\nret i1 %%c\n}",
        lines[0], lines[1], lines[2], lines[3]);
    const char *text = ir_print(arena, read_ok(arena, source), LLVM_NEWEST);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(text, lines[i]);
    assert_contains(text, "strictfp denormal_fpenv(float: dynamic)");
    assert_compiles(arena, text, LLVM_NEWEST, TRIPLE_HSA, "gfx1200");
}

TEST(clashing_names_are_told_apart) {
    IrModule *module = every_form(arena);
    VEC_EACH (block, &module->functions.items[0]->blocks)
        IR_EACH_INST (inst, *block)
            inst->name = (*block)->name = inst->id % 2 ? "v4" : NULL;
    assert_int_equal(ir_instruction_count(read_ok(arena, ir_print(arena, module, LLVM_NEWEST))),
                     ir_instruction_count(module));
}

RUN_TESTS(CASE(printing_then_reading_is_the_identity), CASE(generated_cases_survive_printing_and_reading),
          CASE(llc_takes_every_form), CASE(llc_takes_every_intrinsic_that_it_should),
          CASE(old_releases_get_their_own_spelling), CASE(accuracy_and_constraints_are_kept),
          CASE(clashing_names_are_told_apart))
