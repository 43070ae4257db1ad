; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.50-amd-amdpal -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x1034fdb980
;   %v0[0] = 0
;   %v0[1] = 0
;   %v0[2] = -1
;   %v0[3] = 0
;   %v0[4] = 0
;   %v0[5] = 0

; The mask of an and of <4 x i48> is recast to <6 x i32> with one word for each element, so v_and_b32 keeps bytes
; 0, 4, 8 and 12, not 0, 6, 12 and 18. Likely the folding of a constant bitcast takes one element size to divide
; the other.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, <6 x i32> %v0) {
entry:
  %bitcast = bitcast <6 x i32> %v0 to <4 x i48>
  %trunc = trunc <4 x i48> %bitcast to <4 x i8>
  %zext = zext <4 x i8> %trunc to <4 x i48>
  store <4 x i48> %zext, ptr addrspace(1) %s0, align 16
  ret void
}
