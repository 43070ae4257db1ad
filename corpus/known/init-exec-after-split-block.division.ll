; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
;   %v1 = 0xe016723740
;   %v2 = 0x100000001

; The bypass of a 64-bit division splits the block.
; releases: bad 22-24; good none
; shows: miscompile init-exec-first

define amdgpu_gs void @main(i64 %v0, ptr addrspace(1) %v1, i64 %v2) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %urem = urem i64 %v0, %v2
  %icmp = icmp eq i64 %urem, 0
  %select = select i1 %icmp, i32 0, i32 1
  call void @llvm.amdgcn.init.exec(i64 -1)
  store i32 %select, ptr addrspace(1) %v1, align 4
  ret void
}

declare void @llvm.amdgcn.init.exec(i64)
