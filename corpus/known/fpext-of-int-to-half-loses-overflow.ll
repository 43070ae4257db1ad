; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgpu8.03-amd-amdhsa -mcpu=gfx803 %s | llc -mtriple=amdgpu8.03-amd-amdhsa -mcpu=gfx803 -O2 -global-isel -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x3da593
;   %s1 = 0x80fffff600
; An integer with few significant bits is taken to convert exactly to half, though it is out of range. So the fpext
; of the uitofp becomes a uitofp to float, and v_cvt_f32_u32 gives 2^31 where the half was infinity. Likely
; isKnownExactCastIntToFP tests only the width of the mantissa.
; pass: instcombine
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(i32 %s0, ptr addrspace(1) %s1) {
entry:
  %shl = shl i32 %s0, 31
  %uitofp = uitofp i32 %shl to half
  %fpext = fpext half %uitofp to float
  store float %fpext, ptr addrspace(1) %s1, align 4
  ret void
}
