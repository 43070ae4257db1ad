; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O2 -global-isel %s -o -

; A copy from SCC is moved the same way, with no inline assembly.
; releases: bad 22; good 23-24
; shows: machine-verifier

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, i32 inreg %s1) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %icmp = icmp ne i32 %s1, 0
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 6
  store i32 0, ptr addrspace(1) %address, align 4
  %zext = zext i1 %icmp to i32
  %address.1 = getelementptr i32, ptr addrspace(1) %s0, i32 7
  store i32 %zext, ptr addrspace(1) %address.1, align 4
  ret void
}
