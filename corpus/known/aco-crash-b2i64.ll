; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.06-amd-amdpal -mcpu=gfx906 -O2 %s -o -

; The maximum of a 64-bit x and x + 1 leaves a b2i64 in NIR, which ACO cannot select.
; pass: NIR
; releases: Mesa bad 26; good 22
; says: Unknown NIR ALU instr: con 64    %15 = b2i64 %14
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs void @main(i32 inreg %s0, i64 inreg %s1, ptr addrspace(1) %v0) denormal_fpenv(float: preservesign) {
entry:
  %add = add i64 %s1, 1
  %smax = call i64 @llvm.smax.i64(i64 %add, i64 %s1)
  store i64 %smax, ptr addrspace(1) %v0, align 8
  ret void
}

declare i64 @llvm.smax.i64(i64, i64)
