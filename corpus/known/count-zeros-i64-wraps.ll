; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %v0 = 0x60000000

; Each word is counted apart, and 32 is added to one count. For a word of 0 that count is -1, and the add must
; saturate; v_add_i32 wraps to 31.
; pass: si-fix-sgpr-copies
; releases: bad 18-23; good 10-17, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i64 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %mul = mul i64 %s0, %s0
  %ctlz = call i64 @llvm.ctlz.i64(i64 %mul, i1 false)
  store i64 %ctlz, ptr addrspace(1) %v0, align 8
  ret void
}

declare i64 @llvm.ctlz.i64(i64, i1)
