; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -O0 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0 = 0
;   %v0 = 0x60000001

; At -O0 the double-width product of uniform i16 values is selected as that of i32 values. v_mad_u64_u32 reads
; the junk above the factor, and bits 32-47 of its result are taken for the high half.
; pass: amdgpu-isel
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i16 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %umul.with.overflow = call { i16, i1 } @llvm.umul.with.overflow.i16(i16 %s0, i16 35)
  %extractvalue = extractvalue { i16, i1 } %umul.with.overflow, 1
  store i1 %extractvalue, ptr addrspace(1) %v0, align 1
  ret void
}

declare { i16, i1 } @llvm.umul.with.overflow.i16(i16, i16)
