; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 -global-isel %s -o -

; The other user reads the upper half, which the narrow register lacks.
; releases: bad 24; good 22-23
; says: No live subrange at use [Machine Instruction Scheduler]
; shows: machine-verifier signal

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(4) inreg %s1, i32 inreg %s2, ptr addrspace(1) inreg %s3, ptr addrspace(1) inreg %s4, ptr addrspace(1) inreg %s5, ptr addrspace(4) inreg %s6, ptr addrspace(4) inreg %s7, <4 x i32> %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="48" {
entry:
  %load = load <8 x i32>, ptr addrspace(4) %s7, align 4
  %load.1 = load <8 x i32>, ptr addrspace(4) %s6, align 4
  %load.2 = load <8 x i32>, ptr addrspace(4) %s1, align 4
  %struct.buffer.atomic.inc = call i32 @llvm.amdgcn.struct.buffer.atomic.inc.i32(i32 0, <4 x i32> %v0, i32 0, i32 0, i32 0, i32 0)
  store <8 x i32> %load, ptr addrspace(1) %s5, align 16
  store <8 x i32> %load.1, ptr addrspace(1) %s3, align 16
  store <8 x i32> zeroinitializer, ptr addrspace(1) %s4, align 16
  store <8 x i32> %load.2, ptr addrspace(1) %s3, align 16
  %address = getelementptr <8 x i32>, ptr addrspace(4) %s1, i32 %s2
  %load.3 = load <8 x i32>, ptr addrspace(4) %address, align 16
  store <8 x i32> %load.3, ptr addrspace(1) %v1, align 32
  ret void
}

declare i32 @llvm.amdgcn.struct.buffer.atomic.inc.i32(i32, <4 x i32>, i32, i32, i32, i32)
