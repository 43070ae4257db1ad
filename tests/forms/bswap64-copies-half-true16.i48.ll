; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x50fffff480
;   %v1 = 0x53ae105f4e95b967

; An i48 is swapped as an i64.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) %v0, i64 %v1) "InitialPSInputAddr"="65535" {
entry:
  %trunc = trunc i64 %v1 to i48
  %bswap = call i48 @llvm.bswap.i48(i48 %trunc)
  store i48 %bswap, ptr addrspace(1) %v0, align 8
  ret void
}

declare i48 @llvm.bswap.i48(i48)
