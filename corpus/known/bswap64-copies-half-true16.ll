; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O0 %s -o -
; entry: @main
; input: exec=0x10000 memory=0x0
;   %s0 = 0x1025c37400
;   %v0 = 0

; With true16, the pattern for an i64 bswap extracts each word into a 16-bit register. At -O0 that copy stays,
; as v_mov_b16, so v_perm_b32 reads a high half of junk.
; pass: amdgpu-isel
; releases: bad 22-23; good 17-21, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) inreg %s0, i64 %v0) {
entry:
  %bswap = call i64 @llvm.bswap.i64(i64 %v0)
  store i64 %bswap, ptr addrspace(1) %s0, align 8
  ret void
}

declare i64 @llvm.bswap.i64(i64)
