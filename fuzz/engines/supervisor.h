// A campaign whose shaders come from libFuzzer or AFL++. Their targets record what they find as pending;
// this process starts them, reduces their findings, and takes their shaders into the corpus.
#pragma once

#include "fuzz/engines/launch.h"

bool engine_campaign_run(const CampaignConfig *config, Engine engine, const char *features, Stream *stream,
                         Error *error);
