; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-amd-amdpal -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x10000000000000 memory=0x0
;   %v0 = 0x6ffa596a9166bebc
;   %v1 = 0x60000068

; A double is rounded to a half by way of a float, with a sticky bit ORed in. If the float overflows, that bit
; turns its infinity into a NaN.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(double %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %fptrunc = fptrunc double %v0 to half
  store half %fptrunc, ptr addrspace(1) %v1, align 2
  ret void
}
