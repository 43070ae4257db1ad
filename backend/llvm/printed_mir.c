#include "backend/llvm/printed_mir.h"

#include <string.h>

// In wave32, llc prints an implicit VCC as $vcc_lo. Its parser wants $vcc, and narrows that again itself.
const char *mir_made_readable(Arena *arena, const char *mir, const char *complaint) {
    static const char narrow[] = "$vcc_lo";
    if (!complaint || !strstr(complaint, "missing implicit register operand"))
        return mir;
    Text text = text_new(arena);
    for (const char *at; (at = strstr(mir, narrow)); mir = at + strlen(narrow)) {
        const char *operand = at;
        while (operand > mir && !strchr(",\n", operand[-1]))
            operand--;
        text_add_bytes(&text, mir, (size_t)(at - mir));
        text_add(&text,
                 memmem(operand, (size_t)(at - operand), "implicit", strlen("implicit")) ? "$vcc" : narrow);
    }
    text_add(&text, mir);
    return text.data;
}
