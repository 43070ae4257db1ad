// Files of a campaign that cannot be read, as after a crash of the machine or a copy that was cut short. A
// command that only reads the campaign names them and goes on. One that writes to it first moves them to
// damaged/, where they stay, and are named, until the user deletes them.
#pragma once

#include "core/support/error.h"
#include "core/support/vec.h"

typedef struct {
    const char *path;   // of a file, or of a finding's folder
    const char *reason; // NULL once it is set aside
} Damage;

typedef VEC(Damage) DamageList;

void damage_note(Arena *arena, DamageList *damage, const char *path, const Error *cause);
// Whether a bug may go unlisted for it. Other damage loses only counts.
bool damage_hides_finding(const Damage *damage);

// In these, `campaign` is the path of a campaign's folder.
DamageList damage_set_aside_earlier(Arena *arena, const char *campaign);
bool damage_set_aside(Arena *arena, const char *campaign, const DamageList *damage, Error *error);
// Copies the damage of another campaign, whose path is `from`.
bool damage_take_over(Arena *arena, const char *campaign, const char *from, const DamageList *damage,
                      Error *error);
