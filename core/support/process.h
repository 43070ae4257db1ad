// Supervised child processes. No shell is involved, and no child outlives its parent.
// Time limits count the child's CPU time, so that a busy machine never looks like a hang.
#pragma once

#include "core/support/error.h"
#include "core/support/text.h"

#include <sys/types.h>

enum {
    PROCESS_OUTPUT_LIMIT = 256 << 20, // bytes on standard output
    PROCESS_MESSAGE_LIMIT = 64 << 20, // on standard error
    PROCESS_IDLE_SECONDS = 5, // asleep, for a child with a CPU limit; a server gets that limit if it is more
};

typedef enum {
    PROCESS_EXITED,
    PROCESS_SIGNALLED,
    PROCESS_TIMED_OUT,
    PROCESS_IDLED,
    PROCESS_FLOODED, // only the start of what it printed is kept
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    int code;      // the exit status or the signal
    Text out, err; // what it printed
    double cpu_seconds;
} ProcessResult;

typedef struct {
    StringList argv;        // argv[0] is looked up on $PATH
    StringList environment; // "NAME=value" settings to add
    const char *folder;     // where it runs; NULL for here
    const char *log;        // a file that gets what it prints, instead of the result; or NULL
    const void *input;      // its standard input
    size_t input_size;
    double cpu_limit;    // seconds; 0 for none
    size_t memory_limit; // bytes; 0 for none
    size_t output_limit; // bytes; 0 for PROCESS_OUTPUT_LIMIT
    // If set, it is asked now and then. True ends the program, as if it had run out
    // of time.
    bool (*must_stop)(const void *context);
    const void *context;
} Command;

// Runs a program to its end. Fails only if it could not be started.
bool process_run(Arena *arena, const Command *command, ProcessResult *result, Error *error);
bool process_succeeded(const ProcessResult *result);
// "exit status 1", "signal 11 (Segmentation fault)" or the limit that it met, as in "time limit".
const char *process_describe_end(Arena *arena, const ProcessResult *result);

// A long-lived child that answers requests over a socket. A zeroed Server is not running.
typedef struct {
    pid_t pid;
    int socket, err;
    int out; // -1; or a file of the caller's that the server writes to, to be held to PROCESS_OUTPUT_LIMIT
} Server;

// In the child, the socket is this descriptor, and it stays open across exec.
enum { SERVER_SOCKET = 3 };

// Forks, and runs `serve` in the child, which ends when that returns.
bool server_start(Server *server, void (*serve)(const void *context), const void *context, Error *error);
// Starts a program as the server. The command's input and CPU limit are not used.
bool server_start_program(Server *server, const Command *command, Error *error);
// Sends a request and awaits the reply, which lands in `result->out`; `result->err` gets what the server
// printed meanwhile. If it died or ran out of time, returns false, says how, and leaves it stopped.
bool server_call(Arena *arena, Server *server, const void *request, size_t size, double cpu_limit,
                 ProcessResult *result);
// The second half of server_call, with no time limit, for a caller that polls several servers.
bool server_receive(Arena *arena, Server *server, ProcessResult *result);
void server_stop(Server *server);
// Hangs up, and gives the server a moment to end by itself, so that it can reap its own children.
void server_dismiss(Server *server);

// Length-prefixed messages, as a server receives and sends them. False once the other end is gone.
bool message_send(int socket, const void *bytes, size_t size);
bool message_receive(Arena *arena, int socket, Text *message);
