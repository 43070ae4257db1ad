#include "core/support/process.h"

#include "core/support/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DISMISSAL_MILLISECONDS = 1000, KEPT_OF_FLOOD = 1 << 16 };

// A child's standard streams are in-memory files, so it never blocks on them and nothing needs draining.
static int memory_file(const void *bytes, size_t size) {
    int fd = memfd_create("wavefuzz", MFD_CLOEXEC);
    if (fd >= 0 && size && pwrite(fd, bytes, size, 0) != (ssize_t)size) {
        close(fd);
        return -1;
    }
    return fd;
}

static Text take_contents(Arena *arena, int fd, ProcessEnd end) {
    size_t most = end == PROCESS_FLOODED ? KEPT_OF_FLOOD : SIZE_MAX;
    Text text = text_new(arena);
    char buffer[1 << 16];
    for (ssize_t size; text.size < most && (size = pread(fd, buffer, sizeof buffer, (off_t)text.size)) > 0;)
        text_add_bytes(&text, buffer, (size_t)size);
    if (text.size && ftruncate(fd, 0) == 0)
        lseek(fd, 0, SEEK_SET);
    return text;
}

// Gives the child descriptors 0 to 3 and no others. It has its own process group, so that Ctrl-C
// reaches only the parent and is never mistaken for a crash.
static pid_t fork_supervised(const int descriptors[SERVER_SOCKET + 1]) {
    pid_t parent = getpid();
    fflush(NULL);
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int moved[SERVER_SOCKET + 1];
    for (int fd = 0; fd <= SERVER_SOCKET; fd++)
        moved[fd] = fcntl(descriptors[fd], F_DUPFD, SERVER_SOCKET + 1);
    for (int fd = 0; fd <= SERVER_SOCKET; fd++)
        dup2(moved[fd], fd);
    closefrom(SERVER_SOCKET + 1);
    return 0;
}

// Returns only if the program could not be started, with errno set.
static void execute(const Command *command) {
    Arena *arena = arena_new();
    char **argv = ARENA_ARRAY(arena, char *, command->argv.count + 1);
    for (size_t i = 0; i < command->argv.count; i++)
        argv[i] = arena_strdup(arena, command->argv.items[i]);
    VEC_EACH (setting, &command->environment)
        putenv(arena_strdup(arena, *setting));
    int log = command->log ? open(command->log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : -1;
    if (command->log && (dup2(log, STDOUT_FILENO) < 0 || dup2(log, STDERR_FILENO) < 0))
        return;
    if (command->folder && chdir(command->folder) != 0)
        return;
    if (command->memory_limit)
        setrlimit(RLIMIT_DATA, &(struct rlimit){command->memory_limit, command->memory_limit});
    execvp(argv[0], argv);
}

// A child may close its end of the pipe or socket and go on, as ssh does.
static ProcessEnd watch_until_ended(const Watch *watch) {
    int process = (int)syscall(SYS_pidfd_open, watch->pid, 0);
    if (process < 0)
        return PROCESS_EXITED;
    ProcessEnd met = watch_until_readable(watch, process);
    close(process);
    return met;
}

// `met` is what watching gave so far. A child that meets a limit is killed.
static void reap(const Watch *watch, ProcessEnd met, ProcessResult *result) {
    pid_t pid = watch->pid;
    met = met == PROCESS_EXITED ? watch_until_ended(watch) : met;
    if (met != PROCESS_EXITED && kill(-pid, SIGKILL) != 0)
        kill(pid, SIGKILL);
    int status = 0;
    struct rusage usage = {0};
    while (wait4(pid, &status, 0, &usage) < 0 && errno == EINTR)
        continue;
    result->end = met != PROCESS_EXITED ? met : WIFSIGNALED(status) ? PROCESS_SIGNALLED : PROCESS_EXITED;
    result->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    result->cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

// The child holds one end of a pipe: it sends errno if exec fails, and closes it by ending.
static int run_with_streams(const Command *command, const int streams[3], ProcessResult *result) {
    int lifeline[2];
    if (streams[0] < 0 || streams[1] < 0 || streams[2] < 0 || pipe2(lifeline, O_CLOEXEC) != 0)
        return errno;
    pid_t pid = fork_supervised((int[]){streams[0], streams[1], streams[2], lifeline[1]});
    if (pid == 0) {
        execute(command);
        _exit(write(SERVER_SOCKET, &errno, sizeof errno) > 0 ? 127 : 126);
    }
    int cause = pid < 0 ? errno : 0;
    close(lifeline[1]);
    if (pid > 0) {
        Watch watch = {.pid = pid,
                       .cpu_limit = command->cpu_limit,
                       .idle_limit = PROCESS_IDLE_SECONDS,
                       .out = streams[1],
                       .err = streams[2],
                       .output_limit = command->output_limit ? command->output_limit : PROCESS_OUTPUT_LIMIT,
                       .must_stop = command->must_stop,
                       .context = command->context};
        ProcessEnd met = watch_until_readable(&watch, lifeline[0]);
        if (met == PROCESS_EXITED && read(lifeline[0], &cause, sizeof cause) != sizeof cause)
            cause = 0;
        reap(&watch, met, result);
    }
    close(lifeline[0]);
    return cause;
}

bool process_run(Arena *arena, const Command *command, ProcessResult *result, Error *error) {
    int streams[] = {memory_file(command->input, command->input_size), memory_file(NULL, 0),
                     memory_file(NULL, 0)};
    *result = (ProcessResult){0};
    int cause = run_with_streams(command, streams, result);
    result->out = take_contents(arena, streams[1], result->end);
    result->err = take_contents(arena, streams[2], result->end);
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        close(streams[i]);
    return !cause || fail(error, "cannot run %s: %s", command->argv.items[0], strerror(cause));
}

bool process_succeeded(const ProcessResult *result) {
    return result->end == PROCESS_EXITED && result->code == 0;
}

const char *process_describe_end(Arena *arena, const ProcessResult *result) {
    static const char *const limits[] = {[PROCESS_TIMED_OUT] = "time limit",
                                         [PROCESS_IDLED] = "limit on idle time",
                                         [PROCESS_FLOODED] = "limit on output"};
    if (limits[result->end])
        return limits[result->end];
    if (result->end == PROCESS_SIGNALLED)
        return arena_printf(arena, "signal %d (%s)", result->code, strsignal(result->code));
    return arena_printf(arena, "exit status %d", result->code);
}

bool server_start(Server *server, void (*serve)(const void *context), const void *context, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(error, "cannot start a child process: %s", strerror(errno));
    int err = memory_file(NULL, 0);
    pid_t pid = err < 0 ? -1 : fork_supervised((int[]){err, err, err, ends[1]});
    if (pid == 0) {
        serve(context);
        _exit(EXIT_SUCCESS);
    }
    int cause = errno;
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        close(err);
        return fail(error, "cannot start a child process: %s", strerror(cause));
    }
    *server = (Server){.pid = pid, .socket = ends[0], .err = err, .out = -1};
    return true;
}

static void serve_program(const void *context) {
    const Command *command = context;
    execute(command);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", command->argv.items[0], strerror(errno));
    _exit(127);
}

bool server_start_program(Server *server, const Command *command, Error *error) {
    return server_start(server, serve_program, command, error);
}

static void server_close(Server *server) {
    close(server->socket);
    close(server->err);
    *server = (Server){0};
}

static bool finish_call(Arena *arena, Server *server, const Watch *watch, ProcessEnd met,
                        ProcessResult *result) {
    *result = (ProcessResult){.out = text_new(arena)};
    bool answered = met == PROCESS_EXITED && message_receive(arena, server->socket, &result->out);
    if (answered)
        result->cpu_seconds = cpu_seconds_of(server->pid);
    else
        reap(watch, met, result);
    result->err = take_contents(arena, server->err, result->end);
    if (!answered)
        server_close(server);
    return answered;
}

static Watch watch_server(const Server *server, double cpu_limit) {
    return (Watch){.pid = server->pid,
                   .cpu_start = cpu_seconds_of(server->pid),
                   .cpu_limit = cpu_limit,
                   .idle_limit = cpu_limit > PROCESS_IDLE_SECONDS ? cpu_limit : PROCESS_IDLE_SECONDS,
                   .out = server->out,
                   .err = server->err,
                   .output_limit = PROCESS_OUTPUT_LIMIT};
}

bool server_call(Arena *arena, Server *server, const void *request, size_t size, double cpu_limit,
                 ProcessResult *result) {
    Watch watch = watch_server(server, cpu_limit);
    bool sent = message_send(server->socket, request, size);
    ProcessEnd met = sent ? watch_until_readable(&watch, server->socket) : PROCESS_EXITED;
    bool answered = finish_call(arena, server, &watch, met, result);
    result->cpu_seconds = result->cpu_seconds > watch.cpu_start ? result->cpu_seconds - watch.cpu_start : 0;
    return answered;
}

bool server_receive(Arena *arena, Server *server, ProcessResult *result) {
    Watch watch = watch_server(server, 0);
    return finish_call(arena, server, &watch, PROCESS_EXITED, result);
}

void server_dismiss(Server *server) {
    if (!server->pid)
        return;
    shutdown(server->socket, SHUT_WR);
    poll(&(struct pollfd){.fd = server->socket, .events = POLLIN}, 1, DISMISSAL_MILLISECONDS);
    server_stop(server);
}

void server_stop(Server *server) {
    if (!server->pid)
        return;
    reap(&(Watch){server->pid}, PROCESS_TIMED_OUT, &(ProcessResult){0});
    server_close(server);
}

static bool send_all(int socket, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(socket, bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static bool receive_all(int socket, char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t received = read(socket, bytes + done, size - done);
        if (received == 0 || (received < 0 && errno != EINTR))
            return false;
        done += received > 0 ? (size_t)received : 0;
    }
    return true;
}

bool message_send(int socket, const void *bytes, size_t size) {
    uint32_t header = (uint32_t)size;
    return header == size && send_all(socket, (const char *)&header, sizeof header) &&
           send_all(socket, bytes, size);
}

bool message_receive(Arena *arena, int socket, Text *message) {
    uint32_t size;
    if (!receive_all(socket, (char *)&size, sizeof size))
        return false;
    *message = (Text){arena, arena_alloc(arena, (size_t)size + 1), size, (size_t)size + 1};
    return receive_all(socket, message->data, size);
}
