// XXH3 hashes. They name stored files, so they must never change.
#pragma once

#include "core/support/arena.h"

#include <stdint.h>

uint64_t hash_bytes(const void *bytes, size_t size);
uint64_t hash_string(const char *string);
uint64_t hash_pair(uint64_t first, uint64_t second);
// Sixteen hexadecimal digits.
const char *hash_name(Arena *arena, uint64_t hash);
