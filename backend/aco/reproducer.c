// What compiles a case with no help from wavefuzz: its SPIR-V as assembly, a program that hands that to the
// driver, and the command. RADV comes with no compiler of its own.
#include "backend/aco/spirv/spirv.h"
#include "backend/aco/state.h"
#include "core/support/file.h"

#include <string.h>

enum { DISASSEMBLER_SECONDS = 20 };

// The bytes of worker/radv-compile.c.
static const char host_program[] = {
#include "radv-compile.inc"
    0};

static const char *with_extension(Arena *arena, const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    return arena_printf(arena, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, extension);
}

static const char *host_path(Arena *arena, const char *path) {
    return arena_printf(arena, "%.*sradv-compile.c", (int)(path_name(path) - path), path);
}

static void add_word(Text *text, const char *word) {
    text_add_char(text, ' ');
    text_add_shell_word(text, word);
}

const char *aco_command(Arena *arena, const Backend *backend, const Target *target, const char *path,
                        const CompileOptions *options) {
    (void)options;
    const MesaInstall *install = &((const AcoBackend *)backend)->install;
    StringList settings = driver_settings(arena, target);
    Text text = text_new(arena);
    text_add(&text, "spirv-as --target-env vulkan1.3");
    add_word(&text, with_extension(arena, path, ".spvasm"));
    text_add(&text, " -o shader.spv && cc");
    add_word(&text, host_path(arena, path));
    text_printf(&text, " -o radv-compile -ldl && RADV_DEBUG=shaders %s", join(arena, &settings, " "));
    if (device_number(target->chip) >= 0)
        text_printf(&text, " %s", device_setting(arena, install, device_number(target->chip)));
    if (install->shim) {
        text_add(&text, " LD_PRELOAD=");
        text_add_shell_word(&text, install->shim);
    }
    VEC_EACH (word, &install->launcher)
        add_word(&text, *word);
    add_word(&text, "./radv-compile");
    add_word(&text, install->library);
    text_printf(&text, " %u shader.spv", target->wave_size);
    return text.data;
}

bool aco_inputs(Arena *arena, Backend *backend, const Case *test, const char *path, InputFileList *files,
                Error *error) {
    (void)backend;
    Words module;
    if (!spirv_write(arena, test, &module, error))
        return false;
    const char *words[] = {"spirv-dis", "--no-header", "--no-indent", "--no-color", "-"};
    Command command = {.argv = {words, COUNT_OF(words)},
                       .input = module.items,
                       .input_size = module.count * sizeof(uint32_t),
                       .cpu_limit = DISASSEMBLER_SECONDS};
    ProcessResult result;
    if (!path_find_program(arena, words[0]))
        return fail(error, "SPIR-V assembly needs spirv-dis, which is in Debian's package spirv-tools");
    if (!process_run(arena, &command, &result, error))
        return false;
    if (!process_succeeded(&result))
        return fail(error, "spirv-dis fails: %s", result.err.data);
    VEC_PUSH(arena, files, (InputFile){with_extension(arena, path, ".spvasm"), "", result.out.data});
    VEC_PUSH(arena, files, (InputFile){host_path(arena, path), "c", host_program, .is_stock = true});
    return true;
}
