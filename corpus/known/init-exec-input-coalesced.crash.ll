; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O1 %s -o -

; The machine verifier faults on it.
; releases: bad 24; good none; other 22-23
; says: fault [Verify generated machine code]
; shows: machine-verifier

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s0, i32 3)
  %insertelement = insertelement <8 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>, i32 %s0, i32 1
  %insertelement.1 = insertelement <8 x i32> %insertelement, i32 0, i32 6
  %insertelement.2 = insertelement <8 x i32> %insertelement.1, i32 0, i32 7
  %bitcast = bitcast <8 x i32> %insertelement.2 to <4 x i64>
  %uitofp = uitofp <4 x i64> %bitcast to <4 x float>
  store <4 x float> %uitofp, ptr addrspace(1) %v0, align 16
  ret void
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
