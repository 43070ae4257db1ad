#include "fuzz/campaign/damage.h"

#include "core/support/file.h"
#include "core/support/tree.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define ASIDE_NAME "damaged"

void damage_note(Arena *arena, DamageList *damage, const char *path, const Error *cause) {
    VEC_PUSH(arena, damage, (Damage){path, arena_strdup(arena, cause->message)});
}

bool damage_hides_finding(const Damage *damage) {
    return folder_exists(damage->path);
}

DamageList damage_set_aside_earlier(Arena *arena, const char *campaign) {
    const char *aside = path_join(arena, campaign, ASIDE_NAME);
    StringList names;
    DamageList damage = {0};
    folder_list(arena, aside, &names, NULL);
    VEC_EACH (name, &names)
        VEC_PUSH(arena, &damage, (Damage){path_join(arena, aside, *name)});
    return damage;
}

// findings/ID of `from` goes to damaged/findings-ID of `campaign`.
static const char *place_aside(Arena *arena, const char *campaign, const char *from, const Damage *damage) {
    StringList steps = split(arena, damage->path + strlen(from), "/");
    const char *name = damage->reason ? join(arena, &steps, "-") : path_name(damage->path);
    return path_join(arena, path_join(arena, campaign, ASIDE_NAME), name);
}

bool damage_set_aside(Arena *arena, const char *campaign, const DamageList *damage, Error *error) {
    VEC_EACH (item, damage) {
        if (!item->reason)
            continue;
        const char *first = place_aside(arena, campaign, campaign, item), *place = first;
        for (unsigned number = 2; file_exists(place); number++)
            place = arena_printf(arena, "%s.%u", first, number);
        if (!folder_make(path_folder(arena, place), error))
            return false;
        if (rename(item->path, place) != 0 && errno != ENOENT) // another shard may have been quicker
            return fail_errno(error, "set aside", item->path);
        fprintf(stderr, "wavefuzz: warning: %s; it is set aside as %s\n", item->reason, place);
    }
    return true;
}

bool damage_take_over(Arena *arena, const char *campaign, const char *from, const DamageList *damage,
                      Error *error) {
    VEC_EACH (item, damage) {
        const char *place = place_aside(arena, campaign, from, item);
        if (!folder_make(path_folder(arena, place), error) || !tree_add(arena, item->path, place, error))
            return false;
        if (item->reason)
            fprintf(stderr, "wavefuzz: warning: %s; a copy is set aside as %s\n", item->reason, place);
    }
    return true;
}
