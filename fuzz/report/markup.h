// Text that stays text inside a page.
#pragma once

#include "core/support/text.h"

// For HTML and XML, attributes included. What XML cannot hold becomes '?'.
const char *escape_xml(Arena *arena, const char *text);
// For one line of Markdown, a table cell included.
const char *escape_markdown(Arena *arena, const char *text);
