; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0[0] = 0
;   %s0[1] = 0
;   %s1 = 0x60000000

; The shift of an i33, whose high word lies in another register.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_kernel void @main(<2 x i32> %s0, ptr addrspace(1) %s1) {
entry:
  %add = add <2 x i32> %s0, <i32 1, i32 1>
  %bitcast = bitcast <2 x i32> %add to i64
  %trunc = trunc i64 %bitcast to i33
  %ashr = ashr i33 %trunc, 1
  store i33 %ashr, ptr addrspace(1) %s1, align 8
  ret void
}
