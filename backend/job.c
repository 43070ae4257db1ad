// Both ends are built together, so a message is the struct itself, followed by whatever it points to.
#include "backend/job.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "wf"

const char *batch_prefix(Arena *arena, size_t shader) {
    return arena_printf(arena, PREFIX "%zu_", shader);
}

uint32_t batch_take_prefix(const char **name) {
    const char *digits = *name ? after_prefix(*name, PREFIX) : NULL;
    char *end;
    unsigned long shader = digits ? strtoul(digits, &end, 10) : NO_SHADER;
    if (shader >= NO_SHADER || end == digits || *end != '_')
        return NO_SHADER;
    *name = end + 1;
    return (uint32_t)shader;
}

static void put(Text *message, const void *bytes, size_t size) {
    text_add_bytes(message, &size, sizeof size);
    if (size)
        text_add_bytes(message, bytes, size);
    text_add_char(message, '\0');
}

static void put_string(Text *message, const char *string) {
    put(message, string, string ? strlen(string) : 0);
}

// Takes the next field off the front of `rest`.
static Text take(Text *rest) {
    size_t size;
    INVARIANT(rest->size > sizeof size);
    memcpy(&size, rest->data, sizeof size);
    INVARIANT(size < rest->size - sizeof size);
    Text field = {rest->arena, rest->data + sizeof size, size, size + 1};
    rest->data += sizeof size + size + 1;
    rest->size -= sizeof size + size + 1;
    return field;
}

static void take_struct(Text *rest, void *into, size_t size) {
    Text field = take(rest);
    INVARIANT(field.size == size);
    memcpy(into, field.data, size);
}

// A copy, since a field is not aligned.
static void *take_array(Text *rest) {
    Text field = take(rest);
    return arena_copy(rest->arena, field.data, field.size);
}

#define PUT_LIST(message, list) put(message, (list).items, (list).count * sizeof *(list).items)
#define TAKE_LIST(rest, list) ((list).items = take_array(rest), (list).capacity = (list).count)

Text job_encode(Arena *arena, const Job *job) {
    Text message = text_new(arena);
    put(&message, job, sizeof *job);
    put(&message, job->input, job->input_size);
    put(&message, job->known_blocks, job->known_count * sizeof *job->known_blocks);
    PUT_LIST(&message, job->experiment.watched);
    PUT_LIST(&message, job->experiment.forced);
    put_string(&message, job->triple);
    put_string(&message, job->cpu);
    put_string(&message, job->features);
    VEC_EACH (word, &job->words)
        put_string(&message, *word);
    return message;
}

Job job_decode(const Text *message) {
    Text rest = *message;
    Job job;
    take_struct(&rest, &job, sizeof job);
    job.input = take(&rest).data;
    job.known_blocks = take_array(&rest);
    TAKE_LIST(&rest, job.experiment.watched);
    TAKE_LIST(&rest, job.experiment.forced);
    job.triple = take(&rest).data;
    job.cpu = take(&rest).data;
    job.features = take(&rest).data;
    job.words = (StringList){0};
    while (rest.size)
        VEC_PUSH(message->arena, &job.words, take(&rest).data);
    return job;
}

Text job_result_encode(Arena *arena, const JobResult *result) {
    Text message = text_new(arena);
    put(&message, result, sizeof *result);
    put(&message, result->process.out.data, result->process.out.size);
    put(&message, result->process.err.data, result->process.err.size);
    put(&message, result->hits, result->hit_count * sizeof *result->hits);
    PUT_LIST(&message, result->reached);
    PUT_LIST(&message, result->jumps);
    put_string(&message, result->code_file);
    return message;
}

JobResult job_result_decode(const Text *message) {
    Text rest = *message;
    JobResult result;
    take_struct(&rest, &result, sizeof result);
    result.process.out = take(&rest);
    result.process.err = take(&rest);
    result.hits = take_array(&rest);
    TAKE_LIST(&rest, result.reached);
    TAKE_LIST(&rest, result.jumps);
    result.code_file = take(&rest).data;
    return result;
}
