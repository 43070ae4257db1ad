; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x50 memory=0x0
;   %v0 = 1*6, 0

; The result of lds.param.load shares v1 with the 0 of a phi. lds_param_load writes whole quads, so it overwrites
; the 0 in the lanes that branch around it. No copy in exact mode stands between the load and the phi.
; pass: register-coalescer
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %lds.param.load = call float @llvm.amdgcn.lds.param.load(i32 1, i32 0, i32 0)
  br label %bb2

bb2:
  %phi = phi float [ %lds.param.load, %bb1 ], [ 0.0, %entry ]
  ret float %phi
}

declare float @llvm.amdgcn.lds.param.load(i32, i32, i32)
