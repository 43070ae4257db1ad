// Happens-before: what fences, barriers and flags tell one work-item of the others' accesses.
// docs/work-groups.md gives the rules.
#pragma once

#include "oracle/interp/wave.h"

SyncScope scope_of(const IrValue *inst);
// Completes an access that has been located.
void order_stamp(Wave *wave, const Step *step, Access *access);
News news_join(Arena *arena, News a, News b);

// What the lanes have released by fences, to work-items up to `distance` away.
News order_released(Wave *wave, uint64_t lanes, SyncScope distance);
// The same for an atomic write, which may release by itself.
News order_published(Wave *wave, const Step *step, const Access *access, SyncScope distance);
// Leaves news from `distance` away for the lanes' next acquire fence.
void order_hear(Wave *wave, uint64_t lanes, SyncScope distance, News news);
// The same for an atomic read, which may acquire by itself.
void order_receive(Wave *wave, const Step *step, const Access *access, SyncScope distance, News news);
// The lanes have read a flag that nobody in the launch has written.
void order_hear_outsider(Wave *wave, const Step *step, uint64_t lanes);
// An atomic write ends a tick, as a release fence does.
void order_end_tick(Wave *wave, const Step *step);

// flag.c
// Call it just before one lane's atomic write of `value`, which is made from `operand`.
void flag_write(Wave *wave, const Step *step, const Access *place, Scalar operand, Scalar value);
// Call it after an atomic load.
void flag_read(Wave *wave, const Step *step, const Access *places);
