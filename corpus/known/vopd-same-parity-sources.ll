; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O2 %s -o -

; A VOPD pair reads v0 and v2 as its first sources just after v0 is written. With equal parity, the wait for one
; of them can be lost. 24 does not form such pairs.
; releases: bad 22-23; good 24
; shows: vopd-parity

define amdgpu_cs <2 x float> @main(float %a, float %b, float %c, float %d) {
  %ai = bitcast float %a to i32
  %s = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %ai, i32 177, i32 15, i32 15, i1 true)
  %sf = bitcast i32 %s to float
  %a1 = fadd float %sf, %a
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %x = fmul float %a1, %b
  %y = fadd float %c, %d
  %r0 = insertelement <2 x float> poison, float %x, i32 0
  %r1 = insertelement <2 x float> %r0, float %y, i32 1
  ret <2 x float> %r1
}
