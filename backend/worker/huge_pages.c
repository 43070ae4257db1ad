#include "backend/worker/huge_pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef MADV_COLLAPSE
#define MADV_COLLAPSE 25 // Linux 6.1
#endif

enum { HUGE_PAGE = 2 << 20 };

static bool fill(int file, const void *bytes, size_t size, off_t offset) {
    return ftruncate(file, offset + (off_t)size) == 0 && pwrite(file, bytes, size, offset) == (ssize_t)size;
}

static bool can_run(int file) {
    void *trial = mmap(NULL, 1, PROT_READ | PROT_EXEC, MAP_SHARED, file, 0);
    return trial != MAP_FAILED && munmap(trial, 1) == 0;
}

void *remap_shared(void *pages, size_t size) {
    off_t offset = (off_t)((uintptr_t)pages % HUGE_PAGE); // a huge page is aligned in the file and in memory
    int file = memfd_create("llvm", MFD_CLOEXEC);
    if (file < 0)
        return NULL;
    void *view = can_run(file) && fill(file, pages, size, offset)
                     ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, offset)
                     : MAP_FAILED;
    bool mapped = view != MAP_FAILED && mmap(pages, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED, file,
                                             offset) != MAP_FAILED;
    close(file);
    if (mapped)
        madvise(pages, size, MADV_COLLAPSE);
    return mapped ? view : NULL;
}
