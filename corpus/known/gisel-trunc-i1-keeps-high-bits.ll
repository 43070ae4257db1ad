; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x801fff80
;   %v0 = 0xbfffffff

; A uniform trunc to i1 that is needed as a lane mask becomes G_AMDGPU_COPY_VCC_SCC of the whole word.
; s_cmp_lg_u32 s0, 0 then tests all 32 bits, so every even value but 0 counts as true.
; pass: amdgpu-regbanklegalize
; releases: bad 23; good 19, 22, 24
; upstream: https://github.com/llvm/llvm-project/pull/212532
; found by: wavefuzz
; shows: miscompile

define amdgpu_hs float @main(i32 inreg %s0, i32 %v0) {
entry:
  %trunc = trunc i32 %s0 to i1
  %select = select i1 %trunc, i32 0, i32 %v0
  %bitcast = bitcast i32 %select to float
  ret float %bitcast
}
