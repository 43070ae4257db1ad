// Findings on the page: each is a row that opens to its report, its reproducer and its code.
#pragma once

#include "fuzz/triage/finding.h"

// `shown` is all that the page has, for links to those that may be the same.
void page_add_finding(Text *page, const Finding *finding, const FindingList *shown);
