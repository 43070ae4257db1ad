// Runs machine code for one launch. It distrusts the code: whatever the entry state leaves unset holds junk,
// waves take turns in any order, and memory is as late as the hardware allows.
#pragma once

#include "core/case/capabilities.h"
#include "core/case/textures.h"
#include "core/ir/ir.h"
#include "core/isa/program.h"
#include "core/isa/target.h"
#include "core/support/text.h"
#include "oracle/emu/disorder.h"
#include "oracle/emu/recording.h"
#include "oracle/emu/remedy.h"
#include "oracle/observation.h"

typedef struct Emulator Emulator;

typedef struct {
    uint64_t junk_seed;
    uint64_t fuel;         // instructions, of all waves
    size_t most_effects;   // if set, more observation_bytes than this also use up the fuel
    uint64_t patience;     // if set, the instructions after which a run with fuel left is unsupported
    bool passes_over_gaps; // go on after an instruction that we lack, where that is safe: see EmuRun.lacked
    Text *trace;           // if set, gets each instruction and what it wrote
    Text *registers;       // if set, gets the registers that were written, as they are at the end
    bool record;           // fill in EmuRun.recording, instead of any of these
    bool lists_contacts;   // fill in Observation.contacts
    BoundImageList images; // as the IR uses them
    // Asks which instructions made the results, at some cost in speed: see EmuRun.
    struct {
        bool on, lds;
        uint64_t address; // a byte of global memory or LDS
        int32_t from, to; // two instructions of the entry; `to` may be its end
    } watch;
    unsigned
        followed_wave; // the one that `registers` and `record` are about, and whose group's LDS is watched

    // The bytes of global memory that something outside the launch may have released just before the launch
    // acquires them, so that caches may hold older ones. It maps a line's address to a pointer to a uint64_t
    // mask.
    const Map *released_outside;
    // Experiments on a run that went wrong.
    uint64_t schedule_flip; // gives another schedule with the same junk
    bool explains;          // fill in EmuRun.disorders and EmuRun.schedule
    bool all_prompt;        // every access takes effect in the order of issue
    bool lds_keeps_order;   // on one compute unit, a wait for the sources of LDS accesses puts them in order
    const Inst *prompt_access; // this one does
    Remedy remedy;
    int32_t remedy_from; // the first site that gets it; those that it includes apply everywhere
} EmuOptions;

typedef VEC(uint64_t) LaneSets;

// A promise to the caller or the driver that the code broke, whatever its results.
typedef struct {
    const char *rule;      // NULL if there is none
    const char *signature; // NULL if the rule says it all
    const char *message;
    int32_t site;
} Breach;

// Of one wave. That of the first also has global memory, the steps of all, and whatever stopped the launch or
// was breached in it. That of each group's first wave has the group's LDS.
typedef struct EmuRun {
    Observation seen;
    uint64_t launched;        // the lanes that were on at the start
    struct EmuRun *next_wave; // of the same launch
    Breach breach;            // the first
    Breach lds_overrun;       // which is none if the IR gives addresses in LDS itself
    Breach null_load; // the first scalar load through a null pointer, which is none if the IR makes it too
    uint64_t null_load_address;
    Breach helper_write;   // by a lane that only fills a quad, which is none if the IR sets EXEC itself
    Breach overtaking;     // of a store to LDS by a load into LDS, which is none if the two race in the IR
    unsigned stopped_wave; // the one that ended the launch early
    bool has_helpers;      // the code switches them on, and the launch has some
    bool is_late;          // its accesses were not simply in order
    DisorderList disorders;
    TurnList schedule;
    // The first instruction that depended on EXEC before anything had set it, or NO_INST. Spills that
    // ignore EXEC, or that switch all lanes on and back, do not count.
    int32_t first_use_of_launch_exec;
    // With a watch, the last instruction that wrote the watched byte, and for each returned word the last
    // that wrote its register; or NO_INST.
    int32_t watched_store;
    unsigned watched_wave; // that ran it
    int32_t *return_sites;
    bool took_watched_edge;
    Recording *recording;

    // The first instruction that it passed over, or NULL. The results that depend on any such are in doubt:
    // these lanes of each returned word and of each export's four channels, as far as the lists go.
    const char *lacked;
    LaneSets doubtful_results, doubtful_exports;
    Map doubtful_words; // see emu_doubts_byte
} EmuRun;

// Prepares `function` once, for many runs. The entry state follows from `source`, the IR that `compiler`
// made it from. With neither, s0-s15 and v0-v15 are the inputs: see emu_run.
Emulator *emu_new(Arena *arena, const Program *program, const MachineFunction *function,
                  const IrFunction *source, const Target *target, const Capabilities *compiler);
// The results live in `arena`. With no `source`, the input's arguments are ignored, sN holds N and vN the
// lane.
void emu_run(Arena *arena, Emulator *emulator, const InputSet *input, const EmuOptions *options, EmuRun *run);
const EmuRun *emu_run_of_wave(const EmuRun *first, unsigned wave); // NULL if there are fewer
bool emu_doubts_byte(const EmuRun *run, bool lds, uint64_t address);
