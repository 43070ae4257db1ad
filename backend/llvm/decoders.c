#include "backend/llvm/decoders.h"

#include "core/support/install.h"
#include "core/support/text.h"

#include <stdlib.h>

enum { OLDEST_DECODER = 19 }; // older disassemblers lack chips that we model

static Decoder *open_with(Arena *arena, const LlvmInstall *install) {
    const char *program = installed_program(arena, "wavefuzz-disassembler");
    if (!program || !install->library || install->release < OLDEST_DECODER)
        return NULL;
    StringList words = {0};
    VEC_EACH (word, &install->launcher)
        VEC_PUSH(arena, &words, *word);
    VEC_PUSH(arena, &words, program);
    return decoder_open(&words, install->library, install->dialect, NULL);
}

// Among equal releases its own goes first: a build of trunk may emit instructions that only it can decode.
Decoder *llvm_open_decoder(const LlvmInstall *own) {
    Arena *arena = arena_new();
    StringList names = llvm_installed_releases(arena);
    Decoder *decoder = NULL;
    for (size_t left = names.count; !decoder && (left || own);) {
        long release = left ? strtol(after_prefix(names.items[left - 1], "llvm-"), NULL, 10) : 0;
        LlvmInstall other;
        if (own && own->release >= release) {
            decoder = open_with(arena, own);
            own = NULL;
            continue;
        }
        const char *name = names.items[--left];
        if (release >= OLDEST_DECODER && llvm_locate(arena, name, &other, NULL))
            decoder = open_with(arena, &other);
    }
    arena_free(arena);
    return decoder;
}
