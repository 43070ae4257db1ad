; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0 = 0
;   %s1 = 0x20184e9540
;   %v0 = 0xa00e3af280

; The value is used as an index, and is moved to an SGPR within whole-wave mode.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_vs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, ptr addrspace(1) %v0) {
entry:
  %call = call amdgpu_gfx i32 @callee2(ptr addrspace(1) %s1, ptr addrspace(1) %v0) convergent
  ret void
}

define internal amdgpu_gfx i32 @callee2(ptr addrspace(1) %v0, ptr addrspace(1) %v1) convergent {
entry:
  %set.inactive = call i32 @llvm.amdgcn.set.inactive.i32(i32 0, i32 1)
  %add = add i32 %set.inactive, 1
  %or = or i32 %add, 1
  %add.1 = add i32 %or, 1
  %strict.wwm = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %add.1)
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 %strict.wwm
  %load = load i32, ptr addrspace(1) %address, align 4
  store i32 %strict.wwm, ptr addrspace(1) %v1, align 4
  ret i32 %load
}

declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
