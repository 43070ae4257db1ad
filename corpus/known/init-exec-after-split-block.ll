; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x40000000 memory=0x0
;   %s0 = 0
;   %v0 = 0
;   %v1 = 0

; The loop of a wave.reduce splits the entry block, and SI_INIT_EXEC can be left in the part after it. It is
; moved only to the top of that part, so the reduction and all before it run under the launch mask.
; pass: si-wqm
; releases: bad 20-24; good none
; found by: wavefuzz
; shows: miscompile init-exec-first

define amdgpu_gs void @main(i64 inreg %s0, i32 %v0, i32 %v1) {
entry:
  %inttoptr = inttoptr i32 256 to ptr addrspace(3)
  %address = getelementptr i32, ptr addrspace(3) %inttoptr, i32 %v1
  call void @llvm.amdgcn.init.exec(i64 -1)
  %wave.reduce.umin = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %v0, i32 1)
  %address.1 = getelementptr i64, ptr addrspace(3) %address, i32 %wave.reduce.umin
  store i64 %s0, ptr addrspace(3) %address.1, align 8
  ret void
}

declare void @llvm.amdgcn.init.exec(i64)
declare i32 @llvm.amdgcn.wave.reduce.umin.i32(i32, i32)
