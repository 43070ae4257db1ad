; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 %s -o -
; entry: @main
; input: exec=0xffffffff memory=0x0
;   %v0 = 0x60000000+32*32
;   %v1 = 1, 0

; A WMMA is sunk into a divergent branch, where it runs with lanes off. This is arguable: no manual says that gfx11
; minds, but later releases do not move it.
; pass: machine-sink
; releases: bad 22; good 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0, i32 %v1) {
entry:
  %sums = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> splat (half 1.0), <16 x half> splat (half 2.0), <8 x float> zeroinitializer)
  %icmp = icmp ne i32 %v1, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  store <8 x float> %sums, ptr addrspace(1) %v0, align 32
  br label %bb2

bb2:
  ret void
}
