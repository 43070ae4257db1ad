; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdhsa -mcpu=gfx1200 -O2 %s -o -

; Register allocation puts 16 bits at the second byte of a VGPR, which ACO's own validator refuses.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: machine-verifier

@shared.5a5cbf = internal addrspace(3) global [4110 x i8] undef, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(3) @shared.5a5cbf, i32 %workitem.id.x
  store half 0xH0000, ptr addrspace(3) %address, align 2
  %address.1 = getelementptr i8, ptr addrspace(3) %address, i32 1
  %load = load i32, ptr addrspace(3) %address.1, align 1
  store i32 %load, ptr addrspace(1) %s0, align 4
  %address.2 = getelementptr i32, ptr addrspace(1) %s0, i32 1
  store i32 0, ptr addrspace(1) %address.2, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
