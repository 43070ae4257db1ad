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

static bool can_map(int file, int protection) {
    void *trial = mmap(NULL, 1, protection, MAP_SHARED, file, 0);
    return trial != MAP_FAILED && munmap(trial, 1) == 0;
}

bool remap_shared(void *pages, size_t size, int protection) {
    off_t offset = (off_t)((uintptr_t)pages % HUGE_PAGE); // a huge page is aligned in the file and in memory
    int file = memfd_create("llvm", MFD_CLOEXEC);
    if (file < 0)
        return false;
    bool mapped = can_map(file, protection) && fill(file, pages, size, offset) &&
                  mmap(pages, size, protection, MAP_SHARED | MAP_FIXED, file, offset) != MAP_FAILED;
    close(file);
    if (mapped)
        madvise(pages, size, MADV_COLLAPSE);
    return mapped;
}
