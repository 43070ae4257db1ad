#include "backend/worker/code.h"

#include "backend/worker/huge_pages.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    uintptr_t wanted;
    Code *code;
    size_t file_offset;
} Lookup;

static int find_segments(struct dl_phdr_info *file, size_t size, void *context) {
    (void)size;
    Lookup *lookup = context;
    Code *code = lookup->code;
    code->function_index = NULL;
    for (const ElfW(Phdr) *segment = file->dlpi_phdr; segment < file->dlpi_phdr + file->dlpi_phnum;
         segment++) {
        uintptr_t start = file->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_GNU_EH_FRAME)
            code->function_index = (const void *)start;
        if (segment->p_type == PT_LOAD && lookup->wanted - start < segment->p_filesz) {
            size_t slack = start % (size_t)getpagesize();
            code->path = *file->dlpi_name ? file->dlpi_name : "/proc/self/exe";
            code->running = (uint8_t *)(start - slack);
            code->size = segment->p_filesz + slack;
            code->address = (uint32_t)(segment->p_vaddr - slack);
            lookup->file_offset = segment->p_offset - slack;
        }
    }
    return code->running != NULL;
}

bool code_open(const void *address, Code *code, Error *error) {
    *code = (Code){0};
    Lookup lookup = {(uintptr_t)address, code};
    if (!dl_iterate_phdr(find_segments, &lookup))
        return fail(error, "the compiler's code was not found");
    int file = open(code->path, O_RDONLY | O_CLOEXEC);
    code->original = mmap(NULL, code->size, PROT_READ, MAP_PRIVATE, file, (off_t)lookup.file_offset);
    close(file);
    if (code->original == MAP_FAILED)
        return fail(error, "cannot map %s: %s", code->path, strerror(errno));
    ZydisDecoderInit(&code->decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    uint8_t *view = remap_shared(code->running, code->size);
    code->shared = view != NULL;
    code->bytes = view ? view : code->running;
    return view || mprotect(code->bytes, code->size, PROT_READ | PROT_WRITE | PROT_EXEC) == 0 ||
           fail(error, "this system does not let code be written to: %s", strerror(errno));
}

bool code_decode(const Code *code, size_t offset, ZydisDecodedInstruction *inst) {
    return offset < code->size &&
           ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(&code->decoder, NULL, code->original + offset,
                                                      code->size - offset, inst));
}

void code_restore(const Code *code, size_t offset, size_t size) {
    memcpy(code->bytes + offset, code->original + offset, size);
}
