// What the interpreter defines for launches of several waves. Each example is the body of a kernel for
// gfx1250, which leaves its result in %r. In it %id is the work-item's id, %group its group's, %other the
// same lane of the other wave, %first is true in wave 0, and %p is a global pointer to zeros. @tile has 64
// words of LDS.
#include "core/case/case.h"
#include "oracle/interp/interp.h"
#include "oracle/interp/shadow.h"
#include "tests/testing.h"

#include <string.h>

typedef struct {
    const char *body;
    // The results of work-items 1 and 33 of the last group, or after a "!" a part of the reason why there are
    // none.
    const char *outcome;
    const char *launch; // by default, one group of two waves
    const char *chip;
} Example;

enum { RESULTS = 0x9000 };

// Statements end in ";", and "@." stands for "@llvm.amdgcn.".
static const char *expand(Arena *arena, const Example *example) {
    Text text = text_new(arena);
    text_printf(&text,
                "; wavefuzz case 1\n; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=%s %%s\n; input: %s\n;   %%p "
                "= 0x1000\n;   %%out = %d\n",
                example->chip ? example->chip : "gfx1250", example->launch ? example->launch : "block=64",
                RESULTS);
    const char *body = arena_printf(
        arena,
        "@tile = addrspace(3) global [64 x i32] undef, align 16; @flag = addrspace(3) global i32 undef;"
        "@rest = external addrspace(3) global [0 x i32]; @alias = external addrspace(3) global [0 x i32];"
        "@named = addrspace(15) global target(\"amdgcn.named.barrier\", 0) undef;"
        "define void @meet() convergent {; fence release; call void @.s.barrier(); fence acquire; ret void; "
        "};"
        "define amdgpu_kernel void @main(ptr addrspace(1) %%p, ptr addrspace(1) %%out) {; entry:;"
        "%%id = call i32 @.workitem.id.x(); %%group = call i32 @.workgroup.id.x(); %%other = xor i32 %%id, "
        "32;"
        "%%first = icmp ult i32 %%id, 32; %%mine = getelementptr i32, ptr addrspace(3) @tile, i32 %%id;"
        "%%theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %%other; %%cell = getelementptr i32, ptr "
        "addrspace(1) %%p, i32 %%id;"
        "%%done = getelementptr i32, ptr addrspace(1) %%p, i32 100; %s;"
        "%%place = mul i32 %%group, 64; %%slot = add i32 %%place, %%id; %%result = getelementptr i32, ptr "
        "addrspace(1) %%out, i32 %%slot;"
        "store i32 %%r, ptr addrspace(1) %%result; ret void; };",
        example->body);
    for (const char *c = body; *c; c++) {
        if (c[0] == '.' && c[-1] == '@')
            text_add(&text, "llvm.amdgcn");
        text_add_char(&text, *c == ';' ? '\n' : *c);
    }
    return text.data;
}

static const char *result_at(Arena *arena, const Expectation *expected, uint64_t address) {
    MemoryLine line = memory_copy_line(&expected->seen.global, address - address % MEMORY_LINE);
    const Shadow *shadow = line.shadow;
    unsigned offset = address % MEMORY_LINE;
    return shadow->open_bits[offset] ? arena_printf(arena, "!%s", shadow->why)
                                     : arena_printf(arena, "%u", line.bytes[offset]);
}

static Expectation run(Arena *arena, const Example *example, uint64_t *groups) {
    const char *text = expand(arena, example);
    CaseList cases = {0};
    Error error;
    if (!case_parse(arena, "example", text, strlen(text), &(TargetFlags){0}, &cases, &error))
        FAIL("%s\n  %s", example->body, error.message);
    const Case *test = cases.items[0];
    if (!test->entry)
        FAIL("%s\n  %s", example->body, test->unreadable);
    Expectation expected;
    interp_run(arena, interp_new(arena, test->entry, &test->target, test_llvm(arena, LLVM_NEWEST)),
               test->inputs.items, &(InterpOptions){0}, &expected);
    *groups = shape_group_count(&test->inputs.items[0].shape);
    return expected;
}

static bool holds(Arena *arena, const Example *example) {
    uint64_t groups;
    Expectation expected = run(arena, example, &groups);
    uint64_t last = RESULTS + 256 * (groups - 1);
    const char *actual = expected.seen.reason
                             ? arena_printf(arena, "!%s", expected.seen.reason)
                             : arena_printf(arena, "%s %s", result_at(arena, &expected, last + 4),
                                            result_at(arena, &expected, last + 132));
    const char *reason = after_prefix(example->outcome, "!");
    if (reason ? strchr(actual, '!') && strstr(actual, reason) : string_equal(actual, example->outcome))
        return true;
    print_error("%s\n  expected \"%s\", got \"%s\"\n", example->body, example->outcome, actual);
    return false;
}

#define EXAMPLES(name, ...)                                    \
    static const Example name##_examples[] = {__VA_ARGS__};    \
    TEST(name) {                                               \
        unsigned failures = 0;                                 \
        for (size_t i = 0; i < COUNT_OF(name##_examples); i++) \
            failures += !holds(arena, &name##_examples[i]);    \
        assert_int_equal(failures, 0);                         \
    }

// clang-format off
#define PUT "store i32 %id, ptr addrspace(3) %mine;"
#define GET "%r = load i32, ptr addrspace(3) %theirs;"
#define FENCED(how, middle) "fence " how " release;" middle "fence " how " acquire;"
#define GROUP "syncscope(\"workgroup\")"
#define S_BARRIER "call void @.s.barrier();"
#define BARRIER FENCED(GROUP, S_BARRIER)
#define ONLY(space) ", !mmra !{!\"amdgpu-synchronize-as\", !\"" space "\"};"
#define SIGNAL "call void @.s.barrier.signal(i32 -1);"
#define WAIT "call void @.s.barrier.wait(i16 -1);"
#define NAMED(what, rest) "call void @.s.barrier." what "(ptr addrspace(15) @named" rest ");"
#define IF(test, then) "br i1 " test ", label %then, label %join; then:;" then "br label %join; join:;"

EXAMPLES(launches,
    {"%y = call i32 @.workitem.id.y(); %z = call i32 @.workitem.id.z(); %w = mul i32 %y, %z; %last = icmp eq i32 %w, 2;"
     "br i1 %last, label %on, label %off; off:; ret void; on:; %t = mul i32 %z, 10; %r = add i32 %t, %y", "21 21", "block=34,2,3"},
    {"%r = add i32 %group, %id", "3 35", "block=64 grid=3"},
    {"%a = call ptr addrspace(4) @.implicitarg.ptr(); %r = load i32, ptr addrspace(4) %a", "3 3", "block=64 grid=3"},
    {"%a = getelementptr i32, ptr addrspace(3) @rest, i32 %id; %b = getelementptr i32, ptr addrspace(3) @alias, i32 %other;"
     "store i32 %id, ptr addrspace(3) %a;" BARRIER "%r = load i32, ptr addrspace(3) %b", "33 1", "block=64 lds=256"},
    {"%a = getelementptr i32, ptr addrspace(3) @rest, i32 %id; %r = load i32, ptr addrspace(3) %a", "!outside its variable", "block=64 lds=252"},
    {"%zero = icmp eq i32 %group, 0;" IF("%zero", PUT) BARRIER GET, "!uninitialised", "block=64 grid=2"})

EXAMPLES(barriers,
    {PUT BARRIER GET, "33 1"},
    {PUT "call void @meet();" GET, "33 1"},
    {PUT GET, "!a race between waves (the load on line 28, and the store on line 27)"},
    {PUT S_BARRIER GET, "!a race between waves"},
    {PUT FENCED(GROUP, "") GET, "!a race between waves"},
    {PUT FENCED("syncscope(\"wavefront\")", S_BARRIER) GET, "!a race between waves"},
    {PUT FENCED("syncscope(\"workgroup-one-as\")", S_BARRIER) GET, "!a race between waves"},
    {PUT FENCED(GROUP, "call void @.wave.barrier();") GET, "!a race between waves"},
    {FENCED(GROUP, PUT S_BARRIER) GET, "!a race between waves"},
    {PUT "fence release" ONLY("local") S_BARRIER "fence acquire" ONLY("local") GET, "33 1"},
    {PUT "fence release" ONLY("global") S_BARRIER "fence acquire;" GET, "!a race between waves"},
    {PUT "fence release;" S_BARRIER "fence acquire" ONLY("global") GET, "!a race between waves"},
    {PUT BARRIER GET "store i32 0, ptr addrspace(3) %mine", "!a race between waves"},
    {PUT BARRIER GET BARRIER "store i32 0, ptr addrspace(3) %mine", "33 1"},
    {"store i32 %group, ptr addrspace(1) %cell;" FENCED("", S_BARRIER) "%r = load i32, ptr addrspace(1) %cell", "!a race between work-groups", "block=64 grid=2"},
    {PUT "%odd = trunc i32 %id to i1;" IF("%odd", BARRIER) BARRIER GET, "!divergent control flow"},
    {PUT "%late = icmp ugt i32 %id, 40; br i1 %late, label %off, label %on; off:; ret void; on:;" BARRIER
     "%near = and i32 %other, 33; %a = getelementptr i32, ptr addrspace(3) @tile, i32 %near; %r = load i32, ptr addrspace(3) %a", "33 1"},
    {PUT IF("%first", BARRIER) GET, "!a race between waves"},
    {PUT FENCED(GROUP, SIGNAL WAIT) GET, "33 1"},
    {SIGNAL PUT FENCED(GROUP, WAIT) GET, "!a race between waves"},
    {SIGNAL SIGNAL WAIT "%r = add i32 0, 0", "!a second signal"},
    {SIGNAL "%r = add i32 0, 0", "!between its signal and its wait"},
    {PUT NAMED("join", "") FENCED(GROUP, NAMED("signal.var", ", i32 2") "call void @.s.barrier.wait(i16 1);") GET, "33 1"},
    {IF("%first", NAMED("init", ", i32 2")) S_BARRIER PUT NAMED("join", "") FENCED(GROUP, NAMED("signal.var", ", i32 0") "call void @.s.barrier.wait(i16 1);") GET, "33 1"},
    {IF("%first", NAMED("init", ", i32 2")) NAMED("signal.var", ", i32 0") "%r = add i32 0, 0", "!before its init"},
    {NAMED("join", "") NAMED("signal.var", ", i32 1") "%r = add i32 0, 0", "!more waves than it expects"},
    {IF("%first", NAMED("join", "") NAMED("signal.var", ", i32 2") "call void @.s.barrier.wait(i16 1);") "%r = add i32 0, 0", "!never reaches"})

// One group gives each work-item of the other a word.
#define MESSAGE(producer, publish, load, test, after) \
    "%gives = icmp eq i32 %group, " producer "; %own = getelementptr i32, ptr addrspace(1) %done, i32 %id; br i1 %gives, label %give, label %take;" \
    "give:; store i32 %other, ptr addrspace(1) %cell;" publish "; br label %given; given:; br label %end;" \
    "take:; %v = load atomic i32, ptr addrspace(1) " load ", align 4; %ready = icmp " test "; br i1 %ready, label %got, label %take;" \
    "got:;" after "; %data = load i32, ptr addrspace(1) %cell; br label %end; end:; %r = phi i32 [7, %given], [%data, %got]"
#define SET(how) "store atomic i32 1, ptr addrspace(1) %own " how ", align 4"
#define COUNT(amount) "atomicrmw add ptr addrspace(1) %done, i32 " amount " release"
#define COUNT_TWICE "fence release; br label %turn; turn:; %again = phi i1 [true, %give], [false, %turn];" \
    "atomicrmw add ptr addrspace(1) %done, i32 1 monotonic; br i1 %again, label %turn, label %counted; counted:"
#define TWO "block=64 grid=2"

EXAMPLES(flags,
    {MESSAGE("0", SET("release"), "%own acquire", "ne i32 %v, 0", ""), "33 1", TWO},
    {MESSAGE("1", SET("release"), "%own acquire", "ne i32 %v, 0", ""), "7 7", TWO},
    {MESSAGE("0", "fence release;" SET("monotonic"), "%own monotonic", "ne i32 %v, 0", "fence acquire"), "33 1", TWO},
    {MESSAGE("0", SET("monotonic"), "%own acquire", "ne i32 %v, 0", ""), "!a race between work-groups", TWO},
    {MESSAGE("0", SET("release"), "%own monotonic", "ne i32 %v, 0", ""), "!a race between work-groups", TWO},
    {MESSAGE("0", SET(GROUP " release"), "%own acquire", "ne i32 %v, 0", ""), "!a race between work-groups", TWO},
    {MESSAGE("0", "fence " GROUP " release;" SET("monotonic"), "%own acquire", "ne i32 %v, 0", ""), "!a race between work-groups", TWO},
    {MESSAGE("0", SET("release"), "%done acquire", "ne i32 %v, 0", ""), "!a race between work-groups", TWO},
    {MESSAGE("0", SET("release"), "%own acquire", "eq i32 %v, 2", ""), "!that nobody sets", TWO},
    {MESSAGE("0", SET("release"), "%own acquire", "ult i32 %v, 2", ""), "!one of several writes", TWO},
    {MESSAGE("1", SET("release"), "%own acquire", "ult i32 %v, 2", ""), "!a race between work-groups", TWO},
    {MESSAGE("0", COUNT("1"), "%done acquire", "eq i32 %v, 64", ""), "33 1", TWO},
    {MESSAGE("0", COUNT("1"), "%done acquire", "uge i32 %v, 63", ""), "!one of several writes", TWO},
    {MESSAGE("0", COUNT_TWICE, "%done acquire", "eq i32 %v, 128", ""), "33 1", TWO},
    {MESSAGE("0", COUNT_TWICE, "%done acquire", "uge i32 %v, 100", ""), "!one of several writes", TWO},
    {MESSAGE("0", COUNT("%id"), "%done acquire", "eq i32 %v, 2016", ""), "!the order of atomic accesses", TWO},
    {"%old = atomicrmw add ptr addrspace(1) %done, i32 1 " GROUP " monotonic;" BARRIER "%r = load i32, ptr addrspace(1) %done", "64 64"},
    {"%r = atomicrmw add ptr addrspace(1) %cell, i32 1 monotonic", "!the order of atomic accesses", TWO},
    {"%one = icmp eq i32 %id, 1;" IF("%one", "store atomic i32 1, ptr addrspace(1) %done release, align 4;") "br label %spin;"
     "spin:; %r = load atomic i32, ptr addrspace(1) %done acquire, align 4; %set = trunc i32 %r to i1; br i1 %set, label %on, label %spin; on:",
     "!the order of atomic accesses"})

#define FILL "store i32 %id, ptr addrspace(1) %cell;"
#define FETCH "call void @.global.load.async.to.lds.b32(ptr addrspace(1) %cell, ptr addrspace(3) %mine, i32 0, i32 0);"
#define MARK "call void @.asyncmark();"
#define AWAIT(kept) "call void @.wait.asyncmark(i16 " kept ");"
#define GET_OWN "%r = load i32, ptr addrspace(3) %mine"
#define LOAD_LDS(base) "call void @.global.load.lds(ptr addrspace(1) %cell, ptr addrspace(3) " base ", i32 4, i32 0, i32 0);"

EXAMPLES(transfers,
    {FILL FETCH MARK AWAIT("0") GET_OWN, "1 33"},
    {FILL FETCH MARK MARK AWAIT("1") BARRIER GET, "33 1"},
    {FILL FETCH "call void @.s.wait.asynccnt(i16 0);" GET_OWN, "1 33"},
    {FILL FETCH MARK AWAIT("1") GET_OWN, "!still under way"},
    {FILL MARK FETCH AWAIT("0") GET_OWN, "!still under way"},
    {FILL FETCH MARK BARRIER AWAIT("0") GET, "!a race"},
    {FETCH FILL MARK AWAIT("0") GET_OWN, "!still under way"},
    {FILL LOAD_LDS("@tile") GET_OWN, "1 33", .chip = "gfx942"},
    {PUT FETCH MARK AWAIT("0") GET_OWN, "!with no fence between"},
    {FILL PUT "fence syncscope(\"wavefront\") release;" FETCH MARK AWAIT("0") GET_OWN, "1 33"},
    {FILL LOAD_LDS("%mine") GET_OWN, "!divergent", .chip = "gfx942"})

#define SLOT "%s = alloca [2 x ptr], addrspace(5); %flat = addrspacecast ptr addrspace(3) %mine to ptr; store ptr %flat, ptr addrspace(5) %s;"

EXAMPLES(pointers_in_memory,
    {PUT SLOT "%q = load ptr, ptr addrspace(5) %s; %r = load i32, ptr %q", "1 33"},
    {PUT SLOT "%t = getelementptr ptr, ptr addrspace(5) %s, i32 1; call void @llvm.memcpy.p5.p5.i32(ptr addrspace(5) %t, ptr addrspace(5) %s, i32 8, i1 false);"
     "%q = load ptr, ptr addrspace(5) %t; %r = load i32, ptr %q", "1 33"},
    {SLOT "%r = load i32, ptr addrspace(5) %s", "!the address of a variable"},
    {PUT SLOT "store i8 0, ptr addrspace(5) %s; %q = load ptr, ptr addrspace(5) %s; %r = load i32, ptr %q", "!the address of a variable"},
    {PUT SLOT "%q = load ptr addrspace(1), ptr addrspace(5) %s; %r = load i32, ptr addrspace(1) %q", "!the address of a variable"})
// clang-format on

static bool is_released_outside(Arena *arena, const char *body) {
    uint64_t groups;
    Expectation expected = run(arena, &(Example){body, .launch = "block=1"}, &groups);
    return map_get(&expected.released_outside, 0x1000);
}

#define POLL(how) "%v = load atomic i32, ptr addrspace(1) %done " how ", align 4;"
#define READ "%r = load i32, ptr addrspace(1) %cell;"

TEST(outsiders) {
    assert_true(is_released_outside(arena, POLL("acquire") READ));
    assert_true(is_released_outside(arena, POLL("monotonic") "fence acquire;" READ));
    assert_false(is_released_outside(arena, POLL("monotonic") READ));
    assert_false(is_released_outside(arena, POLL(GROUP " acquire") READ));
    assert_false(is_released_outside(arena, "fence acquire;" READ));
    assert_false(
        is_released_outside(arena, "%early = load i32, ptr addrspace(1) %cell;" POLL("acquire") READ));
    assert_false(is_released_outside(
        arena, POLL("acquire") "%r = load i32, ptr addrspace(1) %cell, !invariant.load !{}"));
}

RUN_TESTS(CASE(launches), CASE(barriers), CASE(flags), CASE(transfers), CASE(pointers_in_memory),
          CASE(outsiders))
