; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x4014369f00
;   %v0 = 0x80000000, 0xe02ff7ee, 3, 0x7ffffffe, 0x8181ce74, 0x769a6c4b, 0x6583de54, 4, 0x769a6c4b, 0x6583de2b,
;     0x7fff0080, 0x80000000, 0xd1731018, -2, 0x398a7d52*2, 65, 0x7fffffff, 0xd1731018, 0x80000000, 0x8080ff00,
;     0x60deac66, 0x967af852, 0x769a6c4b, 0x7fffffff, 0xff000000, 0xfb2f6bb7, 0x38bff, 0xaf5810cf, 1, 0x6583de2b,
;     0x80000001, 0xaf5810cf, 3, 1*2, -107, 0x8080ff00, 0x38bff, -1, 4, 0x6583de2b, -1, 0x80000000, -108,
;     0x6583de2b, 0xfff6085c, 0x8181ce74, 4, 0x80000001, 0x80010081, 1, 0x38bff*2, 0x80000000, 0x80000001,
;     0xd1731018, 0x769a6c4b, -2, -108, 0x6583de54, 0xff00ff00, 0x8181ce74, 0x967af852
;   %v1 = 0

; The loop of the reduction splits a block that ends in SI_ELSE. The s_or_saveexec_b64 that should start that
; block goes to the start of its last part, so the reduction runs before the lanes have joined.
; pass: si-lower-control-flow
; releases: bad 17-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs float @main(ptr addrspace(1) inreg %s0, i32 %v0, i32 %v1) {
entry:
  %icmp = icmp ne i32 %v1, 0
  br i1 %icmp, label %bb3, label %bb4

bb1:
  store i32 0, ptr addrspace(1) %s0, align 4
  br label %bb2

bb2:
  %bitcast = bitcast i32 %wave.reduce.umin to float
  ret float %bitcast

bb3:
  br label %bb4

bb4:
  %phi = phi i1 [ false, %bb3 ], [ true, %entry ]
  %wave.reduce.umin = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %v0, i32 1)
  br i1 %phi, label %bb1, label %bb2
}

declare i32 @llvm.amdgcn.wave.reduce.umin.i32(i32, i32)
