// CPU time to read and to print IR of several shapes, at two sizes ten times apart.
#include "core/ir/printer.h"
#include "core/ir/reader.h"
#include "core/support/clock.h"
#include "core/support/text.h"

#include <stdio.h>

static void straight(Text *text, unsigned size) {
    text_add(text, "define i32 @f(i32 %x0) {\n");
    for (unsigned i = 0; i < size; i++)
        text_printf(text, "  %%x%u = add nsw i32 %%x%u, %u\n", i + 1, i, i);
    text_add(text, "  ret i32 0\n}\n");
}

static void early_exits(Text *text, unsigned size) {
    text_add(text, "define i32 @f(i1 %c) {\n");
    for (unsigned i = 0; i < size; i++)
        text_printf(text, "b%u:\n  br i1 %%c, label %%b%u, label %%end\n", i, i + 1);
    text_printf(text, "b%u:\n  ret i32 0\nend:\n  %%p = phi i32 [0, %%b0]", size);
    for (unsigned i = 1; i < size; i++)
        text_printf(text, ", [%u, %%b%u]", i, i);
    text_add(text, "\n  ret i32 %p\n}\n");
}

static void functions(Text *text, unsigned size) {
    for (unsigned i = 0; i < size; i++)
        text_printf(text, "define void @f%u() #0 {\n  call void @f%u()\n  ret void\n}\n", i, i / 2);
    text_add(text, "attributes #0 = { nounwind \"a\"=\"b\" }\n");
}

static void measure(const char *name, void (*write)(Text *text, unsigned size), unsigned size) {
    Arena *arena = arena_new();
    Text text = text_new(arena);
    Error error;
    write(&text, size);
    double start = clock_cpu_self();
    IrModule *module = ir_read(arena, name, text.data, &error);
    if (!module)
        PANIC("%s", error.message);
    double read = clock_cpu_self();
    ir_print(arena, module, LLVM_NEWEST);
    printf("%-12s %7u  %5.1f MB  read %7.1f ms  print %6.1f ms\n", name, size, (double)text.size / 1e6,
           (read - start) * 1e3, (clock_cpu_self() - read) * 1e3);
    arena_free(arena);
}

int main(void) {
    for (unsigned size = 10000; size <= 100000; size *= 10) {
        measure("instructions", straight, size);
        measure("blocks", early_exits, size);
        measure("functions", functions, size);
    }
}
