; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -

; gfx803 gives each 16-bit element a register of its own. If the data is a constant vector of i16, that leaves a
; splat_vector of type i32, which cannot be selected; a variable compiles. Likely the extension is folded to a
; constant, which is then unrolled as if it were still an operation. Before 24, crash-tbuffer-v3i16 comes first.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; says: Cannot select: i32 = splat_vector [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_ps void @main(<4 x i32> inreg %buffer) {
  call void @llvm.amdgcn.raw.tbuffer.store.v2i16(<2 x i16> zeroinitializer, <4 x i32> %buffer, i32 0, i32 0, i32 69, i32 0)
  ret void
}

declare void @llvm.amdgcn.raw.tbuffer.store.v2i16(<2 x i16>, <4 x i32>, i32, i32, i32, i32)
