; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -

; v_pk_mul_f32 overwrites the data of a buffer_store_dwordx4 with an SGPR offset in the next cycle.
; releases: bad 22; good 23-24
; shows: store-data-overwrite

define amdgpu_cs void @main(<4 x i32> inreg %buf, i32 inreg %so, <4 x float> %v, i32 %off) {
  call void @llvm.amdgcn.raw.buffer.store.v4f32(<4 x float> %v, <4 x i32> %buf, i32 %off, i32 %so, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %lo = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 0, i32 1>
  %sq = fmul <2 x float> %lo, %lo
  call void @llvm.amdgcn.raw.buffer.store.v2f32(<2 x float> %sq, <4 x i32> %buf, i32 %off, i32 0, i32 0)
  ret void
}
