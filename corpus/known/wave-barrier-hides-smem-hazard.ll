; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O2 %s -o -

; On gfx10.1 a SALU must separate a scalar load from a VALU that overwrites its address. The pseudo
; instruction of wave.barrier counts as that SALU, though it emits no code; without it, s_mov_b32 null, 0 is
; inserted.
; pass: post-RA-hazard-rec
; releases: bad 19-23; good 24
; found by: wavefuzz
; shows: smem-to-vector-write

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, i32 inreg %s3, ptr addrspace(1) inreg %s4, ptr addrspace(7) inreg %s5, ptr addrspace(1) %v0, i32 %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %load = load i32, ptr addrspace(1) %s0, align 4
  call void @llvm.amdgcn.wave.barrier()
  call void @llvm.amdgcn.s.setprio(i16 2)
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 %v1)
  store i32 %readfirstlane, ptr addrspace(7) %s5, align 4
  store i32 %load, ptr addrspace(1) %v0, align 16
  ret void
}

declare void @llvm.amdgcn.wave.barrier()
declare void @llvm.amdgcn.s.setprio(i16)
declare i32 @llvm.amdgcn.readfirstlane(i32)
