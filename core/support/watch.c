#include "core/support/watch.h"

#include "core/support/file.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum {
    POLL_MILLISECONDS = 100,
    WALL_FACTOR = 30, // times the CPU limit, for a child that is stopped, or whose own children do the work
};

double cpu_seconds_of(pid_t pid) {
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

// Whether every thread of the process and of its descendants sleeps. One that waits for a core or for the
// disk does not, so a busy machine changes nothing. False if /proc does not tell.
static bool is_asleep(Arena *arena, const char *pid) {
    const char *folder = arena_printf(arena, "/proc/%s/task", pid);
    StringList threads;
    bool asleep = folder_list(arena, folder, &threads, NULL);
    VEC_EACH (thread, &threads) {
        Text status, children;
        if (!file_read(arena, arena_printf(arena, "%s/%s/status", folder, *thread), &status, NULL) ||
            !file_read(arena, arena_printf(arena, "%s/%s/children", folder, *thread), &children, NULL) ||
            !(strstr(status.data, "\nState:\tS") || strstr(status.data, "\nState:\tZ")))
            return false;
        StringList pids = split(arena, children.data, " \n");
        VEC_EACH (child, &pids)
            asleep = asleep && is_asleep(arena, *child);
    }
    return asleep;
}

static bool is_idle(pid_t pid) {
    Arena *arena = arena_new();
    bool idle = is_asleep(arena, arena_printf(arena, "%d", pid));
    arena_free(arena);
    return idle;
}

static bool is_larger(int fd, size_t limit) {
    struct stat status;
    return fd >= 0 && fstat(fd, &status) == 0 && (size_t)status.st_size > limit;
}

static bool has_flooded(const Watch *watch) {
    return is_larger(watch->out, watch->output_limit) || is_larger(watch->err, PROCESS_MESSAGE_LIMIT);
}

// Polls are counted, not timed, so that a suspended campaign does not time out when it resumes.
ProcessEnd watch_until_readable(const Watch *watch, int fd) {
    const double tick = POLL_MILLISECONDS / 1e3;
    struct pollfd wanted = {.fd = fd, .events = POLLIN};
    for (unsigned polls = 0, idle_polls = 0; poll(&wanted, 1, POLL_MILLISECONDS) <= 0; polls++) {
        if (has_flooded(watch))
            return PROCESS_FLOODED;
        if (watch->must_stop && watch->must_stop(watch->context))
            return PROCESS_TIMED_OUT;
        if (watch->cpu_limit <= 0)
            continue;
        if (cpu_seconds_of(watch->pid) - watch->cpu_start > watch->cpu_limit ||
            polls * tick > WALL_FACTOR * watch->cpu_limit)
            return PROCESS_TIMED_OUT;
        idle_polls += is_idle(watch->pid);
        if (idle_polls * tick > watch->idle_limit)
            return PROCESS_IDLED;
    }
    return has_flooded(watch) ? PROCESS_FLOODED : PROCESS_EXITED;
}
