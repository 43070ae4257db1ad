// Machine code: the functions of one assembly file or code object.
#pragma once

#include "core/isa/chip.h"
#include "core/isa/inst.h"
#include "core/support/vec.h"

enum { SPI_PS_INPUT_ADDR = 0x286d0 }; // the register, as .AMDGPU.config names it

typedef enum { FUNCTION_SHADER, FUNCTION_KERNEL, FUNCTION_CALLABLE } FunctionKind;

#define PAL_SCRATCH_KEY ".scratch_memory_size" // in PAL's metadata

// The scratch that code without a kernel descriptor asks the driver for.
typedef struct {
    bool stated;
    bool for_wave; // rather than for each lane
    uint32_t bytes;
} ScratchRequest;

// How a Vulkan driver starts a shader: with the address of a block that holds its arguments and results (see
// core/case/argument_block.h), and with whatever else the hardware's registers ask for.
typedef struct {
    bool stated;
    unsigned block_sgpr; // and the next
    uint32_t rsrc[3];    // the registers PGM_RSRC1 to PGM_RSRC3
    uint32_t group[3];   // the work-items that a compute shader is compiled for; otherwise 0
} EntryAbi;

typedef struct {
    const char *name;
    FunctionKind kind;
    unsigned wave_size;
    bool is_undeclared; // no symbol says that a function starts here
    VEC(Inst) insts;    // a branch to index `count` leaves by the end, as a shader with an epilog does
    // What the file says of the entry state, where it does.
    const uint8_t *kernel_descriptor; // the 64 bytes of an HSA kernel's descriptor, or NULL
    bool has_ps_input_addr;
    uint32_t ps_input_addr;
    ScratchRequest scratch;
    EntryAbi entry;
} MachineFunction;

// Constant data, or an LDS variable, that code refers to by name.
typedef struct {
    const char *name;
    const uint8_t *bytes; // NULL for zeros or LDS
    uint64_t size;
    bool lds;
} DataSymbol;

// Whether memory accesses are replayed after a page fault. Code for XNACK_ANY may run either way.
typedef enum { XNACK_ANY, XNACK_OFF, XNACK_ON } Xnack;

typedef struct {
    const char *path; // for diagnostics
    const Chip *chip;
    Xnack xnack;
    bool awaits_assembler; // it is text with a target directive, so LLVM's assembler may still pad it
    VEC(MachineFunction) functions;
    VEC(DataSymbol) data;
    StringList assumptions; // what had to be guessed, such as the wave size
    uint64_t
        stray_bytes; // in sections of code, that are neither padding nor part of a function or a variable
} Program;

const MachineFunction *program_find(const Program *program, const char *name);
// Fills in `request` if this pair of .AMDGPU.config states it.
void scratch_from_config(const Chip *chip, uint32_t reg, uint32_t value, ScratchRequest *request);
// PAL's metadata is by stage, not by function, so it is taken only where there is one function.
void program_take_pal_scratch(Program *program, ScratchRequest request);

typedef struct {
    int32_t inst;
    const char *note;
} ListingMark;

// The function as assembly that reads back, with labels, and each mark as a comment on its instruction.
const char *program_listing(Arena *arena, const MachineFunction *function, const ListingMark *marks,
                            size_t mark_count);
