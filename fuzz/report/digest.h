// Counts the verifier's defects by rule, so that thousands of one kind can be summarised and not listed.
#pragma once

#include "fuzz/report/diagnostic.h"

typedef struct Digest Digest;

// `limit` is how many defects of each rule and severity are listed; 0 for all.
Digest *digest_new(Arena *arena, size_t limit);
// Counts it, and returns whether to list it. The defects of one function must come together.
bool digest_add(Digest *digest, const Diagnostic *diagnostic);
// For each rule that passed the limit: how many defects, in how many functions, and between which
// instructions.
void digest_print(const Digest *digest);
// The same for every rule that was broken.
json_t *digest_json(const Digest *digest);
