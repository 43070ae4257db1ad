; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 %s -o -
; entry: @main
; input: exec=0x100000000000 memory=0x0
;   %v0 = 0x80000000

; The index is that of a store, and divergent.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs float @main(i32 %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %alloca = alloca [8 x i32], align 16, addrspace(5)
  %address = getelementptr i32, ptr addrspace(5) %alloca, i32 %v0
  store i32 0, ptr addrspace(5) %address, align 4
  %load = load i32, ptr addrspace(5) %alloca, align 4
  %bitcast = bitcast i32 %load to float
  ret float %bitcast
}
