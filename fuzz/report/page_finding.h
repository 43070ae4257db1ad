// A finding on the page: a row that opens to show its report, with the IR and the machine code side by side.
#pragma once

#include "fuzz/triage/finding.h"

void page_add_finding(Text *page, const Finding *finding);
