#include "fuzz/report/export_tidy.h"

#include "fuzz/triage/operations.h"

#include <ctype.h>
#include <string.h>

enum { OPERATIONS_IN_NAME = 3, FIRST_WITH_IMPLICIT_INTRINSICS = 19 };

// "update_dpp_mul_miscompile", unless it is a known bug, which has a name.
static const char *name_of_bug(Arena *arena, const Evidence *evidence, const Case *test) {
    const Defect *defect = &evidence->finding.defect;
    StringList parts = split(arena, operations_telling(arena, operations_of(arena, test)), " ");
    parts.count = parts.count < OPERATIONS_IN_NAME ? parts.count : OPERATIONS_IN_NAME;
    bool has_telling_rule =
        defect->kind != DEFECT_CRASH && defect->kind != DEFECT_HANG && !defect_needs_run(defect);
    VEC_PUSH(arena, &parts, has_telling_rule ? defect->rule : defect_kind_name(defect->kind));
    char *phrase =
        arena_strdup(arena, evidence->finding.known ? evidence->finding.known : join(arena, &parts, " "));
    for (char *at = phrase; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : ' ';
    StringList words = split(arena, phrase, " "), kept = {0};
    VEC_EACH (word, &words)
        if (!is_listed(*word, "llvm amdgcn"))
            strings_add_once(arena, &kept, *word);
    const char *name = join(arena, &kept, "_");
    return isalpha((unsigned char)*name) ? name : arena_printf(arena, "bug_%s", name);
}

static bool stands(Arena *arena, const Evidence *evidence, Backend *backend, const Case *test,
                   Standing wanted) {
    Standing standing;
    return bisect_standing(arena, backend, test, &evidence->finding.defect, &standing, NULL) &&
           standing == wanted;
}

static bool tells_apart(Arena *arena, const Evidence *evidence, Backend *fixed, const Case *test) {
    return evidence->backend && stands(arena, evidence, evidence->backend, test, STANDING_BAD) &&
           (!fixed || stands(arena, evidence, fixed, test, STANDING_GOOD));
}

static void drop_attributes(Arena *arena, const Evidence *evidence, Backend *fixed, const Case *test,
                            IrFunction *function) {
    for (size_t i = function->attributes.count; i-- > 0;) {
        IrFunction before = *function;
        function->attributes.items = NULL;
        function->attributes.count = function->attributes.capacity = 0;
        VEC_EACH (attribute, &before.attributes)
            if (attribute != before.attributes.items + i)
                VEC_PUSH(arena, &function->attributes, *attribute);
        if (!tells_apart(arena, evidence, fixed, test))
            *function = before;
    }
    IrDenormals mode = function->f32_denormals;
    function->f32_denormals = DENORMALS_DEFAULT;
    if (mode != DENORMALS_DEFAULT && !tells_apart(arena, evidence, fixed, test))
        function->f32_denormals = mode;
}

static void tidy_module(Arena *arena, const Evidence *evidence, Backend *fixed, Case *test) {
    IrModule *module = test->module;
    __typeof__(module->functions) used = {0};
    VEC_EACH (function, &module->functions)
        if ((*function)->blocks.count || ir_is_called(*function))
            VEC_PUSH(arena, &used, *function);
    module->functions = used;
    VEC_EACH (function, &module->functions)
        drop_attributes(arena, evidence, fixed, test, *function);
    const char *name = name_of_bug(arena, evidence, test);
    if (test->entry && !ir_find_function(module, name))
        test->entry->name = name;
}

static const char *without_intrinsic_declarations(Arena *arena, const char *shader) {
    Text text = text_new(arena);
    for (const char *next = shader; *next; next += *next == '\n') {
        const char *line = arena_strndup(arena, next, strcspn(next, "\n"));
        next += strlen(line);
        if (!starts_with(line, "declare ") || !strstr(line, " @llvm."))
            text_printf(&text, "%s\n", line);
    }
    while (ends_with(text.data, "\n\n"))
        text.data[--text.size] = '\0';
    return text.data;
}

Case *export_tidy(Arena *arena, const Evidence *evidence, Backend *fixed, int release, Error *error) {
    Case *test = case_clone(arena, evidence->test);
    bool editable = test->module && (!test->source || !test->module->unsupported);
    if (editable) {
        test->source = NULL;
        test->source_kind = SOURCE_IR;
        tidy_module(arena, evidence, fixed, test);
    }
    const char *shader = export_shader(arena, test, release, error);
    if (!shader)
        return NULL;
    test->source = editable && release >= FIRST_WITH_IMPLICIT_INTRINSICS
                       ? without_intrinsic_declarations(arena, shader)
                       : shader;
    test->source_size = strlen(test->source);
    return test;
}
