; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O1 %s -o -

; The address is divergent in the IR, so the load of three words is not widened. It turns out uniform in the
; DAG, and is selected as S_LOAD_DWORDX3, which only gfx12 has. llc faults in branch relaxation, likely when it
; asks for the size of the instruction.
; pass: amdgpu-isel
; releases: bad 23-24; good 22
; says: fault [Branch relaxation pass]
; found by: wavefuzz
; shows: signal

define amdgpu_gs void @main(ptr addrspace(4) inreg %s0, ptr addrspace(1) inreg %s1, i32 %v0) {
entry:
  %and = and i32 %v0, 1
  %mul = mul i32 %and, %and
  %lshr = lshr i32 %mul, 1
  %address = getelementptr <4 x i32>, ptr addrspace(4) %s0, i32 %lshr
  %address.1 = getelementptr i32, ptr addrspace(4) %address, i32 1
  %load = load <6 x i16>, ptr addrspace(4) %address.1, align 16
  store <6 x i16> %load, ptr addrspace(1) %s1, align 16
  ret void
}
