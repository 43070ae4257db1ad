// Whether a changed shader, or a changed compiler, still shows a given defect. That is no proof of one bug:
// see kinship.h.
#pragma once

#include "fuzz/trial.h"

// The trial's defect that is still `original`, or NULL. A crash must keep its message and pass, and a
// violation its rule. A wrong result may move to another observable, as it does while a shader shrinks.
const Defect *same_symptom(const Defect *original, const Trial *trial);
// The cheapest options under which a trial can show the defect.
TrialOptions symptom_options(const Defect *original);

// A finding counts only once it reproduces alone, with the command that its report prints. Tries that, and
// sets `defect` as same_symptom does.
bool symptom_with_stock(Arena *arena, Backend *backend, Case *test, const Defect *original, Trial *trial,
                        const Defect **defect, Error *error);
// A shallow copy with only the input set that shows the defect.
Case *case_with_telling_input(Arena *arena, const Case *test, const Defect *defect);
