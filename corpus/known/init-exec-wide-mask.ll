; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The assembly text shows s_mov_b64 exec with all 64 bits of the mask, but the instruction holds only a 32-bit
; literal, so the object file sets EXEC to 0xf. Visible only in the object file.
; releases: bad 5-24; good none
; shows: does-not-assemble miscompile

declare void @llvm.amdgcn.init.exec(i64)
define amdgpu_cs float @main(float %a) {
  call void @llvm.amdgcn.init.exec(i64 4294967311)
  %r = fadd float %a, 1.0
  ret float %r
}
