// An intrinsic that ops.def lacks can still be read, if it has no effect but its result.
#include "core/ir/read_state.h"
#include "core/support/hash.h"

#include <string.h>

// For files that declare them without attributes, or not at all: what follows "llvm." in their names.
static const char pure_prefixes[] =
    "tan. modf. lround. llround. lrint. llrint. vector.reduce. smul.fix umul.fix sdiv.fix "
    "udiv.fix amdgcn.ldexp. amdgcn.cvt. amdgcn.swmmac. amdgcn.permlane "
    "amdgcn.perm.pk16. amdgcn.exclusive.scan. amdgcn.wave.match.";

static bool has_pure_name(Reader *reader, const char *name) {
    StringList prefixes = split(reader->scratch, pure_prefixes, " ");
    VEC_EACH (prefix, &prefixes)
        if (starts_with(name + strlen("llvm."), *prefix))
            return true;
    return false;
}

static bool says_no_writes(Reader *reader, const IrToken *at, const IrToken *end, bool in_group) {
    for (; at < end; at += at->span) {
        const IrToken *group =
            at->kind == TOKEN_HASH ? map_get(&reader->attribute_groups, read_key(reader, at)) : NULL;
        if (read_is_among(at, "readnone readonly") ||
            (group && !in_group && says_no_writes(reader, group + 1, group + group->span, true)))
            return true;
        if (!ir_token_is(at, "memory") || !ir_token_is(at + 1, "("))
            continue;
        for (const IrToken *word = at + 1; word < at + 1 + at[1].span; word++)
            if (read_is_among(word, "write readwrite"))
                return false;
        return true;
    }
    return false;
}

bool read_is_pure_intrinsic(Reader *reader, const char *name) {
    // Tests often declare every intrinsic `readnone`.
    if (strstr(name, "atomic"))
        return false;
    const Symbol *declaration = map_get(&reader->intrinsics, hash_string(name));
    return has_pure_name(reader, name) ||
           (declaration && says_no_writes(reader, declaration->name, declaration->end, false));
}
