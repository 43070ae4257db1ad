; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O3 %s -o -
; entry: @main
; input: exec=0x1000000000000000 memory=0x0
;   %v0 = 0xa676475ff00ff7f
;   %v1 = 0x600001e0

; The product is an i33, and is added to itself.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps void @main(i64 %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" {
entry:
  %trunc = trunc i64 %v0 to i33
  %and = and i33 %trunc, 16777215
  %mul = mul i33 %and, 7170629
  %add = add i33 %mul, %mul
  store i33 %add, ptr addrspace(1) %v1, align 8
  ret void
}
