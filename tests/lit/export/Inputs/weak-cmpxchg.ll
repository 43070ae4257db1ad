; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0xddb
;   %s0 = 0x8030016fac7fffffff000000202052a280
;   %v0 = 0x60000000

define amdgpu_ps void @main(ptr addrspace(7) inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %cmpxchg = cmpxchg weak ptr addrspace(7) %s0, i32 0, i32 0 seq_cst monotonic
  %extractvalue = extractvalue { i32, i1 } %cmpxchg, 1
  store i1 %extractvalue, ptr addrspace(1) %v0, align 1
  ret void
}
