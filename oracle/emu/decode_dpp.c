// Works out, for data-parallel primitives, which lane each lane reads one of its sources from.
#include "oracle/emu/decode.h"

enum { OUT_OF_RANGE = -1, UNKNOWN_CONTROL = -2 };

// The patterns of gfx8 and gfx9 that cross rows.
static int source_in_wave(int control, int lane) {
    switch (control) {
    case 0x130: // wave_shl
        return lane < 63 ? lane + 1 : OUT_OF_RANGE;
    case 0x134: // wave_rol
        return (lane + 1) & 63;
    case 0x138: // wave_shr
        return lane > 0 ? lane - 1 : OUT_OF_RANGE;
    case 0x13c: // wave_ror
        return (lane - 1) & 63;
    case 0x142: // row_bcast:15
        return lane >= 16 ? (lane & ~15) - 1 : OUT_OF_RANGE;
    case 0x143: // row_bcast:31
        return lane >= 32 ? 31 : OUT_OF_RANGE;
    default:
        return UNKNOWN_CONTROL;
    }
}

static int source_lane(int control, int lane, Generation generation) {
    int row = lane & ~15, place = lane & 15, amount = control & 15;
    if (control < 0x100) // quad_perm
        return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
    if (control == 0x140 || control == 0x141) // row_mirror, row_half_mirror
        return lane ^ (amount ? 7 : 15);
    switch (control & ~15) {
    case 0x100: // row_shl
        return place + amount < 16 ? lane + amount : OUT_OF_RANGE;
    case 0x110: // row_shr
        return place >= amount ? lane - amount : OUT_OF_RANGE;
    case 0x120: // row_ror
        return row | ((place - amount) & 15);
    case 0x150: // row_share, row_newbcast
        return row | amount;
    case 0x160: // row_xmask
        return lane ^ amount;
    default:
        return generation <= GFX9 ? source_in_wave(control, lane) : UNKNOWN_CONTROL;
    }
}

const Dpp *decode_dpp(Decoding *decoding) {
    int32_t control = take_modifier(decoding, MOD_DPP_CTRL, -1),
            of_eight = take_modifier(decoding, MOD_DPP8, -1);
    if (control < 0 && of_eight < 0)
        return NULL;
    Dpp *dpp = ARENA_NEW(decoding->arena, Dpp);
    int32_t rows = take_modifier(decoding, MOD_ROW_MASK, 15),
            banks = take_modifier(decoding, MOD_BANK_MASK, 15);
    dpp->zero_fills = take_modifier(decoding, MOD_BOUND_CTRL, 0) || of_eight >= 0;
    dpp->reads_inactive = take_modifier(decoding, MOD_FI, 0);
    dpp->source = inst_has(decoding->inst, REVERSED) ||
                  (inst_has(decoding->inst, REVERSED_SHIFT) && decoding->generation < GFX11);
    for (int lane = 0; lane < MAX_LANES; lane++) {
        int source = of_eight >= 0 ? (lane & ~7) | (of_eight >> 3 * (lane & 7) & 7)
                                   : source_lane(control, lane, decoding->generation);
        if (source == UNKNOWN_CONTROL)
            refuse(decoding, "a DPP pattern that the chip lacks");
        dpp->source_lane[lane] = (int16_t)source;
        dpp->enabled |= (uint64_t)(rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1) << lane;
    }
    return dpp;
}
