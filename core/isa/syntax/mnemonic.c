#include "core/isa/syntax/mnemonic.h"

#include <string.h>

typedef struct {
    Shape shape;
    const char *const *patterns;
} Group;

#define GROUP(family, writes, flags, ...) \
    {{FAMILY_##family, WRITES_##writes, flags}, (const char *const[]){__VA_ARGS__, NULL}},

static const Group groups[] = {
#include "core/isa/syntax/mnemonics_memory.def"
#include "core/isa/syntax/mnemonics_scalar.def"
#include "core/isa/syntax/mnemonics_vector.def"
};

// Patterns are spelled as in a shell: "s_{min,max}_i32" stands for two mnemonics. Braces do not nest.
static bool matches(const char *pattern, const char *name) {
    for (; *pattern != '{'; pattern++, name++) {
        if (*pattern != *name)
            return false;
        if (!*name)
            return true;
    }
    const char *rest = strchr(pattern, '}') + 1;
    for (const char *choice = pattern + 1; choice < rest; choice++) {
        const char *at = name;
        for (; *choice != ',' && *choice != '}'; choice++)
            at = at && *at == *choice ? at + 1 : NULL;
        if (at && matches(rest, at))
            return true;
    }
    return false;
}

Shape mnemonic_shape(const char *mnemonic) {
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for (const char *const *pattern = groups[i].patterns; *pattern; pattern++)
            if (**pattern == *mnemonic && matches(*pattern, mnemonic))
                return groups[i].shape;
    return (Shape){.family = FAMILY_UNKNOWN};
}
