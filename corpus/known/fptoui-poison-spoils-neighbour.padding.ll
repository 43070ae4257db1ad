; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-amd-amdhsa -mcpu=gfx1250 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0[0] = 0
;   %s0[1] = 0
;   %s0[2] = 0
;   %s1 = 0x60000000

; The IR has no poison: the poison element is the padding of a widened <3 x i16> shift. Its high byte is taken to be
; clear, but v_pk_lshrrev_b16 shifts it by 0, and it is or-ed into the third byte with no mask. Likely the same
; cause: elements are joined without a freeze.
; pass: amdgpu-isel
; releases: bad 24; good 23; other 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(<3 x i16> %s0, ptr addrspace(1) %s1) {
entry:
  %lshr = lshr <3 x i16> %s0, <i16 8, i16 8, i16 8>
  %trunc = trunc <3 x i16> %lshr to <3 x i8>
  %bitreverse = call <3 x i8> @llvm.bitreverse.v3i8(<3 x i8> %trunc)
  store <3 x i8> %bitreverse, ptr addrspace(1) %s1, align 4
  ret void
}

declare <3 x i8> @llvm.bitreverse.v3i8(<3 x i8>)
