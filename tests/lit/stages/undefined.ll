; What the hardware or LLVM gives no fixed meaning is never a pass.
; REQUIRES: llvm-22
; RUN: split-file %s %t
; DEFINE: %{check} = %exits 3 wavefuzz check --backend llvm-22 -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900
; RUN: %{check} %t/counter.ll | FileCheck %s --check-prefix=COUNTER
; RUN: %{check} %t/entry.ll | FileCheck %s --check-prefix=ENTRY
; RUN: %{check} %t/swizzle.ll | FileCheck %s --check-prefix=SWIZZLE
; RUN: %{check} %t/format.ll | FileCheck %s --check-prefix=FORMAT
; COUNTER: the low word of the program counter
; ENTRY: the driver's descriptor of scratch
; SWIZZLE: lacks the swizzle bit
; FORMAT: a format that the chip lacks

;--- counter.ll
define amdgpu_vs i32 @main() {
  %counter = call i64 @llvm.amdgcn.s.getpc()
  %low = trunc i64 %counter to i32
  ret i32 %low
}

;--- entry.ll
define amdgpu_vs float @main() {
  %table = call ptr addrspace(4) @llvm.amdgcn.implicit.buffer.ptr()
  %word = load float, ptr addrspace(4) %table
  ret float %word
}

;--- swizzle.ll
define amdgpu_vs float @main(i32 %index) {
  %word = call float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32> <i32 0, i32 u0x80100000, i32 -1, i32 u0x27fac>, i32 %index, i32 0, i32 0, i32 0)
  ret float %word
}

;--- format.ll
define amdgpu_vs float @main(<4 x i32> inreg %buffer) {
  %word = call float @llvm.amdgcn.raw.tbuffer.load.f32(<4 x i32> %buffer, i32 0, i32 0, i32 4, i32 0)
  ret float %word
}
