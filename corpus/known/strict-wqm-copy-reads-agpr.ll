; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.50-- -mcpu=gfx950 -O1 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x0
;   %v0 = 0x7fffffff, 27, 0x7006754, 0x80000001, 0x7006754, 0x80000001, 0x7006754*3, 0x80000001, 21*2,
;     5, 27, 21*2, 27, 0x7006754, 21, 27, 0x80000001, 21, 27, 0x7006754, 0x80000001, 27, 128, 0x80000001,
;     1, 0x80000001, 21, 0x80000001, 0x7006754, 21, 27, 0x7006754, 21, 0x80000001, 21, 0x7006754*2, 27,
;     0x80000001*2, 21, 0x7006754, 27, 21, 27, 21, 27, 21, 0x80000001*2, 0x80000000, 0x80000001, 1, 0x7fffffff,
;     0x7006754, 0x80000001, 27, 0x37d8, 0xca9143c7, 0x7006754
;   %v1 = 0x60000000+4*64

; The copy that ends strict.wqm is a v_mov_b32 of an AGPR, which is encoded as the VGPR of that number.
; pass: si-wqm
; releases: bad 24; good none; other 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i32 %v0, ptr addrspace(1) %v1) {
entry:
  %asm = call i32 asm sideeffect "", "=a,0"(i32 -8388608)
  %strict.wqm = call i32 @llvm.amdgcn.strict.wqm.i32(i32 %asm)
  switch i32 %strict.wqm, label %bb1 [
    i32 1, label %bb2
  ]

bb1:
  store i32 %v0, ptr addrspace(1) %v1, align 4
  br label %bb2

bb2:
  ret void
}

declare i32 @llvm.amdgcn.strict.wqm.i32(i32)
