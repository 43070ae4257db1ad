; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O0 %s -o -
; entry: @main
; input: exec=0x10000 memory=0x0
;   %s0 = 0x1025c37400
;   %v0 = 0

; LLVM 22 true16 -O0: each word of an i64 bswap is copied with v_mov_b16 before v_perm_b32, so its high half
; is junk.
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) inreg %s0, i64 %v0) {
entry:
  %bswap = call i64 @llvm.bswap.i64(i64 %v0)
  store i64 %bswap, ptr addrspace(1) %s0, align 8
  ret void
}

declare i64 @llvm.bswap.i64(i64)
