// The compiler's own runtime has already claimed the hooks through which counters announce themselves. So
// libFuzzer's are found by the name of their section, and AFL++'s by the variables that its runtime exports.
// The worker runs none of LLVM's code, so every child starts with all of them at zero.
#include "backend/worker/counters.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SECTION_NAME "__sancov_cntrs"

enum { LOG_CAPACITY = 1 << 20 };

typedef struct {
    uint8_t *start;
    size_t size;
} Region;

typedef struct {
    uint32_t count;
    BlockHit hits[LOG_CAPACITY];
} Log;

struct Counters {
    Arena *arena;
    VEC(Region) regions;
    Log *log;
};

static bool read_at(int file, void *into, size_t size, size_t offset) {
    return pread(file, into, size, (off_t)offset) == (ssize_t)size;
}

static bool find_section(int file, ElfW(Shdr) * section) {
    ElfW(Ehdr) header;
    ElfW(Shdr) names;
    if (!read_at(file, &header, sizeof header, 0) ||
        !read_at(file, &names, sizeof names, header.e_shoff + header.e_shstrndx * sizeof names))
        return false;
    char name[sizeof SECTION_NAME];
    for (size_t i = 0; i < header.e_shnum; i++)
        if (read_at(file, section, sizeof *section, header.e_shoff + i * sizeof *section) &&
            read_at(file, name, sizeof name, names.sh_offset + section->sh_name) &&
            memcmp(name, SECTION_NAME, sizeof name) == 0)
            return true;
    return false;
}

static int add_section(struct dl_phdr_info *loaded, size_t size, void *context) {
    (void)size;
    Counters *counters = context;
    int file = open(*loaded->dlpi_name ? loaded->dlpi_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    ElfW(Shdr) section;
    if (find_section(file, &section)) {
        Region region = {(uint8_t *)(loaded->dlpi_addr + section.sh_addr), section.sh_size};
        VEC_PUSH(counters->arena, &counters->regions, region);
    }
    close(file);
    return 0;
}

static void add_afl_map(Counters *counters) {
    uint8_t *const *map = dlsym(RTLD_DEFAULT, "__afl_area_ptr");
    const uint32_t *last_edge = dlsym(RTLD_DEFAULT, "__afl_final_loc");
    if (map && last_edge && *last_edge)
        VEC_PUSH(counters->arena, &counters->regions, ((Region){*map, *last_edge + 1}));
}

Counters *counters_find(void) {
    Arena *arena = arena_new();
    Counters *counters = ARENA_NEW(arena, Counters);
    counters->arena = arena;
    dl_iterate_phdr(add_section, counters);
    add_afl_map(counters);
    if (!counters->regions.count) {
        arena_free(arena);
        return NULL;
    }
    // One by one, as AddressSanitizer's memset would object to the gaps between a section's arrays.
    VEC_EACH (region, &counters->regions)
        for (volatile uint8_t *counter = region->start; counter < region->start + region->size; counter++)
            *counter = 0;
    counters->log = mmap(NULL, sizeof(Log), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    INVARIANT(counters->log != MAP_FAILED);
    return counters;
}

void counters_log(Counters *counters) {
    Log *log = counters->log;
    uint32_t number = 0;
    VEC_EACH (region, &counters->regions)
        for (size_t i = 0; i < region->size; i++, number++)
            if (region->start[i] && log->count < LOG_CAPACITY)
                log->hits[log->count++] = (BlockHit){number, NO_SHADER};
}

void counters_collect(Arena *arena, Counters *counters, JobResult *result) {
    Log *log = counters->log;
    result->hit_count = log->count;
    result->hits = arena_copy(arena, log->hits, log->count * sizeof *log->hits);
    result->counted = result->rearmed = true;
    log->count = 0;
}
