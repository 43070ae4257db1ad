#include "core/support/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static double read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double clock_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double clock_cpu_self(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double clock_cpu_children(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static char *read_proc_line(long pid, const char *name, char *line, int size) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/task/%ld/%s", pid, pid, name);
    FILE *file = fopen(path, "re");
    char *read = file ? fgets(line, size, file) : NULL;
    if (file)
        fclose(file);
    return read;
}

static long tree_ticks(long pid) {
    enum { FIRST_TIME = 14, LAST_TIME = 17 }; // fields of stat: user and system, own and of ended children
    char line[4096];
    long ticks = 0;
    char *next = read_proc_line(pid, "stat", line, sizeof line) ? strrchr(line, ')') : NULL;
    for (int field = 3; next && field <= LAST_TIME && (next = strchr(next + 1, ' ')); field++)
        ticks += field >= FIRST_TIME ? strtol(next, NULL, 10) : 0;
    next = read_proc_line(pid, "children", line, sizeof line);
    for (long child; next && (child = strtol(next, &next, 10)) > 0;)
        ticks += tree_ticks(child);
    return ticks;
}

double clock_cpu_tree(void) {
    return (double)tree_ticks(getpid()) / (double)sysconf(_SC_CLK_TCK);
}
