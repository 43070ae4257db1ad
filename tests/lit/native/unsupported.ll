; RUN: %exits 3 wavefuzz compile %s --backend native -mcpu=gfx900 2>&1 | FileCheck %s
; RUN: %exits 3 wavefuzz check %s --backend native -mcpu=gfx900 2>&1 | FileCheck %s
; RUN: %exits 2 wavefuzz compile %s --backend native -mcpu=gfx1100 2>&1 | FileCheck %s --check-prefix=CHIP

; CHECK: unsupported by the native backend: irreducible control flow, in @two_entries
; CHIP: gfx1100 is unsupported
define amdgpu_cs void @two_entries(i32 %x) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %a, label %b
a:
  br i1 %c, label %b, label %end
b:
  br i1 %c, label %end, label %a
end:
  ret void
}
