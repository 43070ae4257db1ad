// The interpreter against LLVM's own execution of generated, target-independent programs. The interpreter
// runs a whole wave; lli calls the same function once for each of a few lanes, and prints what it stored and
// returned.
#include "core/ir/build.h"
#include "core/ir/float_format.h"
#include "core/ir/printer.h"
#include "core/support/process.h"
#include "gen/gen.h"
#include "oracle/interp/interp.h"
#include "oracle/interp/shadow.h"
#include "tests/testing.h"

#include <stdio.h>
#include <string.h>

enum { PROGRAMS = 120, INPUT_SETS = 3, LANES_PER_SET = 4, OUTPUT_SIZE = 1 << 20, RETURN_SIZE = 64 };

// One call of a program on the host. Its output is the returned value, then `stored` bytes.
typedef struct {
    const Case *test;
    const Expectation *expected;
    unsigned lane;
    uint64_t stored;
} HostCall;

typedef struct {
    Arena *arena;
    VEC(HostCall) calls;
    Text driver;
} Session;

static uint64_t output_of(unsigned lane) {
    return (uint64_t)(lane + 1) * OUTPUT_SIZE;
}

static void separate_outputs(const IrFunction *function, InputSet *input) {
    input->memory_seed = 0;
    for (size_t i = 0; i < function->args.count; i++) {
        for (unsigned lane = 0; function->args.items[i]->type.kind == TYPE_PTR && lane < MAX_LANES; lane++) {
            input->args[i].words[0].lane[lane] = (uint32_t)output_of(lane);
            input->args[i].words[1].lane[lane] = 0;
        }
    }
}

static uint64_t stored_extent(const Expectation *expected, unsigned lane) {
    uint64_t extent = 0;
    VEC_EACH (line, &expected->seen.global.lines) {
        uint64_t offset = (*line)->address - output_of(lane);
        if (offset < OUTPUT_SIZE && offset + MEMORY_LINE > extent)
            extent = offset + MEMORY_LINE;
    }
    return extent;
}

static IrValue *lane_constant(IrModule *module, IrType type, const LaneValue *value, unsigned lane) {
    Leaf *leaves = leaves_new(module->arena, type);
    unsigned count = ir_type_leaf_count(type);
    IrValue **members = ARENA_ARRAY(module->arena, IrValue *, count);
    for (unsigned i = 0, word = 0; i < count; i++) {
        word += leaf_from_words(&leaves[i], value->words + word);
        members[i] = ir_const(module, ir_type_leaf(type, i), leaf_bits(&leaves[i], lane));
    }
    return type.length ? ir_aggregate(module, type, members) : members[0];
}

// void NAME(ptr buffer): calls the program as one lane, and stores its result at the start of the buffer.
static void add_wrapper(const Case *test, const char *name, const InputSet *input, unsigned lane) {
    IrModule *module = test->module;
    IrFunction *program = test->entry, *wrapper = ir_function_new(module, name, STAGE_CALLABLE, IR_VOID);
    IrValue *buffer = ir_arg_new(wrapper, ir_pointer_type(SPACE_GLOBAL), false);
    IrBuilder at = {ir_block_new(wrapper, "entry"), NULL};
    IrValue *output = ir_emit_gep(&at, IR_I8, buffer, ir_const(module, IR_I32, RETURN_SIZE));
    IrValue **args = ARENA_ARRAY(module->arena, IrValue *, program->args.count);
    for (size_t i = 0; i < program->args.count; i++) {
        IrType type = program->args.items[i]->type;
        args[i] = type.kind == TYPE_PTR ? output : lane_constant(module, type, &input->args[i], lane);
    }
    IrValue *result = ir_emit(&at, IR_CALL, program->return_type, args, program->args.count);
    result->callee = program;
    if (result->type.kind != TYPE_VOID)
        IR_EMIT(&at, IR_STORE, IR_VOID, result, buffer);
    ir_emit_return(&at, NULL);
    ir_number(wrapper);
}

static void add_calls(Session *session, Case *test, const char *prefix) {
    Arena *arena = session->arena;
    Interpreter *interpreter = interp_new(arena, test->entry, &test->target, test_llvm(arena, LLVM_NEWEST));
    for (size_t set = 0; set < INPUT_SETS; set++) {
        InputSet *input = &test->inputs.items[set * test->inputs.count / INPUT_SETS];
        separate_outputs(test->entry, input);
        Expectation *expected = ARENA_NEW(arena, Expectation);
        interp_run(arena, interpreter, input, &(InterpOptions){0}, expected);
        assert_int_not_equal(expected->seen.end, RUN_UNSUPPORTED);
        unsigned taken = 0;
        EACH_LANE (lane, expected->unobservable ? 0 : input->exec) {
            if (taken++ == LANES_PER_SET)
                break;
            HostCall call = {test, expected, lane, stored_extent(expected, lane)};
            const char *name = arena_printf(arena, "call%zu", session->calls.count);
            add_wrapper(test, name, input, lane);
            text_printf(&session->driver, "  call void @run(ptr @%s%s, i64 %u)\n", prefix, name,
                        (unsigned)call.stored + RETURN_SIZE);
            VEC_PUSH(arena, &session->calls, call);
        }
    }
    test->entry->stage = STAGE_CALLABLE;
    VEC_EACH (arg, &test->entry->args)
        (*arg)->flags &= ~IR_INREG;
}

static const char runtime[] = "declare ptr @calloc(i64, i64)\n"
                              "declare i64 @write(i32, ptr, i64)\n"
                              "define void @run(ptr %wrapper, i64 %size) {\n"
                              "  %buffer = call ptr @calloc(i64 %size, i64 1)\n"
                              "  %global = addrspacecast ptr %buffer to ptr addrspace(1)\n"
                              "  call void %wrapper(ptr addrspace(1) %global)\n"
                              "  call i64 @write(i32 1, ptr %buffer, i64 %size)\n"
                              "  ret void\n"
                              "}\n";

static uint64_t read_bits(const uint8_t *bytes, unsigned width) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, width / 8);
    return bits;
}

static void disagree(Arena *arena, const HostCall *call, const char *what, uint64_t offset) {
    fputs(ir_print(arena, call->test->module, LLVM_NEWEST), stderr); // too long for print_error
    FAIL("lli disagrees in lane %u on what is %s at offset %u", call->lane, what, (unsigned)offset);
}

// Returns how many bytes the IR fixes.
static unsigned check_call(Arena *arena, const HostCall *call, const uint8_t *output) {
    unsigned checked = 0;
    for (unsigned i = 0; i < call->expected->returned_leaves; i++) {
        const Leaf *leaf = &call->expected->returned[i];
        Scalar expected = leaf_get(leaf, call->lane);
        // x86-64 returns the third and fourth floats through the x87, which quiets a NaN.
        if (i >= 2 && fp_is_signalling((uint64_t)expected.bits, FP_FORMAT(FLOAT)))
            continue;
        if (!scalar_admits(expected, 32, read_bits(output + 4 * i, 32)))
            disagree(arena, call, "returned", 4 * i);
        checked += leaf_certainty(leaf, call->lane) == VALUE_EXACT ? 4 : 0;
    }
    VEC_EACH (entry, &call->expected->seen.global.lines) {
        MemoryLine copy = memory_copy_line(&call->expected->seen.global, (*entry)->address);
        const MemoryLine *line = &copy;
        const Shadow *shadow = line->shadow;
        uint64_t start = line->address - output_of(call->lane);
        for (unsigned i = 0; start < OUTPUT_SIZE && i < MEMORY_LINE; i++) {
            const uint8_t *actual = output + RETURN_SIZE + start + i;
            Scalar whole;
            unsigned width = shadow_float_at(line, i, &whole);
            if (((line->bytes[i] ^ *actual) & ~shadow->open_bits[i]) ||
                (width && !scalar_admits(whole, width, read_bits(actual, width))))
                disagree(arena, call, "stored", start + i);
            checked += has_lane(line->written, i) && !shadow->open_bits[i];
        }
    }
    return checked;
}

TEST(agrees_with_lli_on_lane_local_programs) {
    Command command = {.cpu_limit = 120};
    VEC_PUSH(arena, &command.argv, test_require_program(arena, "lli-22"));
    VEC_PUSH(arena, &command.argv, "-O0");
    GenOptions options = {
        .target = target_default(chip_find("gfx900", NULL)), .compiler = llvm_capabilities(22), .size = 40};
    assert_true(features_parse("lane-local", &options.features, NULL));

    Session session = {.arena = arena, .driver = text_new(arena)};
    const IrModule *modules[PROGRAMS];
    const char *prefixes[PROGRAMS];
    uint64_t seed = test_seed();
    for (unsigned i = 0; i < PROGRAMS; i++) {
        Case *test = gen_case(arena, &options, seed * PROGRAMS + i);
        modules[i] = test->module;
        prefixes[i] = arena_printf(arena, "p%u_", i);
        add_calls(&session, test, prefixes[i]);
    }
    const char *source = arena_printf(arena, "%s%sdefine i32 @main() {\n%s  ret i32 0\n}\n",
                                      ir_print_batch(arena, modules, prefixes, PROGRAMS, LLVM_NEWEST),
                                      runtime, session.driver.data);
    command.input = source;
    command.input_size = strlen(source);
    ProcessResult result;
    assert_true(process_run(arena, &command, &result, NULL));
    if (!process_succeeded(&result))
        FAIL("lli ended with %s: %s", process_describe_end(arena, &result), result.err.data);

    size_t offset = 0, checked = 0;
    VEC_EACH (call, &session.calls) {
        assert_true(offset + RETURN_SIZE + call->stored <= result.out.size);
        checked += check_call(arena, call, (const uint8_t *)result.out.data + offset);
        offset += RETURN_SIZE + call->stored;
    }
    print_message("%zu calls, %zu bytes compared\n", session.calls.count, checked);
    assert_true(session.calls.count > PROGRAMS * INPUT_SETS && checked > 4 * session.calls.count);
}

RUN_TESTS(CASE(agrees_with_lli_on_lane_local_programs))
