; RUN: wavefuzz check %s --backend native -mcpu=gfx900
; RUN: %exits 1 wavefuzz check %s --backend 'native -fault=sendmsg-no-nop' -mcpu=gfx900 | FileCheck %s
; RUN: %exits 1 wavefuzz check %s --backend 'native -fault=nop-dropped,sendmsg-no-nop@tonga' -mcpu=gfx802 | FileCheck %s
; RUN: wavefuzz check %s --backend 'native -fault=sendmsg-no-nop@tonga -fault=sendmsghalt-no-nop' -mcpu=gfx900
; RUN: %exits 2 wavefuzz check %s --backend 'native -fault=sendmsg-nop' 2>&1 | FileCheck %s --check-prefix=TYPO

; CHECK: m0-sendmsg
; TYPO: unknown fault 'sendmsg-nop'; did you mean sendmsg-no-nop?
define amdgpu_gs void @main(i32 inreg %id) {
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %id)
  ret void
}

declare void @llvm.amdgcn.s.sendmsg(i32, i32)
