; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-amd-amdpal -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: exec=0xffffffff memory=0x0
;   %v0 = 1, 0, 1*2, 0, 1*11, 0, 1
;   %v1 = 0x60000000+4*32

; SwizzleInvocationsAMD of a uniform value becomes that value, though an inactive lane must give 0.
; pass: NIR
; releases: Mesa bad 26
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i32 %v0, ptr addrspace(1) %v1) {
entry:
  %icmp = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %ds.swizzle = call i32 @llvm.amdgcn.ds.swizzle(i32 1, i32 32810)
  store i32 %ds.swizzle, ptr addrspace(1) %v1, align 4
  br label %bb2

bb2:
  ret void
}

declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
