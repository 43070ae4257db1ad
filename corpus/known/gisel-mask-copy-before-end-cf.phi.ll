; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x100b24a5f0
;   %s1 = 0
;   %v0 = 0

; The lost value is a phi.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps float @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, i32 %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ 1, %bb1 ]
  %icmp = icmp ne i32 %s1, 0
  %icmp.1 = icmp ne i32 %v0, 0
  br i1 %icmp.1, label %bb1, label %bb2

bb2:
  store i32 %phi, ptr addrspace(1) %s0, align 4
  %zext = zext i1 %icmp to i32
  %bitcast = bitcast i32 %zext to float
  ret float %bitcast
}
