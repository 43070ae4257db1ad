; Up to LLVM 9, pointers in SGPRs are aligned, later arguments fill the gaps, and data lies just after the code.
; REQUIRES: llvm-7, llvm-9, llvm-10
; RUN: wavefuzz check %s --backend llvm-7 -mcpu=gfx803 -O2
; RUN: wavefuzz check %s --backend llvm-9 -mcpu=gfx900 -O0
; RUN: wavefuzz check %s --backend llvm-10 -mcpu=gfx900 -O2

@table = internal addrspace(4) constant [4 x i32] [i32 3, i32 5, i32 7, i32 11]

define amdgpu_cs void @main(i32 inreg %a, i32 addrspace(1)* inreg %in, i32 inreg %b, i32 inreg %c,
                            i32 addrspace(1)* inreg %out) {
  %index = and i32 %a, 3
  %entry = getelementptr [4 x i32], [4 x i32] addrspace(4)* @table, i32 0, i32 %index
  %prime = load i32, i32 addrspace(4)* %entry
  %loaded = load i32, i32 addrspace(1)* %in
  %product = mul i32 %prime, %b
  %difference = sub i32 %loaded, %c
  %mixed = xor i32 %product, %difference
  store i32 %mixed, i32 addrspace(1)* %out
  ret void
}
