; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x20fffff940

; The undef flag is left on the later write, so the copy from M0 is taken for dead and the result is wrong.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %asm = call i32 asm "s_mov_b32 m0, $1", "={m0},s"(i32 764826202)
  %set.inactive = call i32 @llvm.amdgcn.set.inactive.i32(i32 0, i32 0)
  %strict.wwm = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %set.inactive)
  store i32 %asm, ptr addrspace(1) %s0, align 4
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 1
  store i32 %strict.wwm, ptr addrspace(1) %address, align 4
  ret void
}

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
