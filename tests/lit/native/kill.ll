; REQUIRES: llvm-22
; RUN: %native verde | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: %native gfx700 | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: %native tonga | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: %native gfx900 | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: %native gfx1010 | FileCheck %s --check-prefixes=CHECK,NEW
; RUN: %native gfx1030 | FileCheck %s --check-prefixes=CHECK,NEW
; RUN: %native gfx1030 -mattr=+wavefrontsize64 | FileCheck %s --check-prefixes=CHECK,NEW

; CHECK-LABEL: {{^}}constants:
; CHECK-NEXT: s_mov_b{{32|64}} exec{{(_lo)?}}, 0
; CHECK-NEXT: s_endpgm
define amdgpu_gs void @constants() {
  call void @llvm.amdgcn.kill(i1 true)
  call void @llvm.amdgcn.kill(i1 false)
  ret void
}

; CHECK-LABEL: {{^}}only_feeds_kill:
; OLD-NEXT:   v_cmpx_ngt_f32_e32 vcc, 0, v0
; OLD-NEXT:   v_cmpx_lt_i32_e32 vcc, v1, v2
; NEW-NEXT:   v_cmpx_ngt_f32_e32 0, v0
; NEW-NEXT:   v_cmpx_lt_i32_e32 v1, v2
; CHECK-NEXT: s_endpgm
define amdgpu_gs void @only_feeds_kill(float %a, i32 %b, i32 %c) {
  %first = fcmp uge float %a, 0.0
  %second = icmp slt i32 %b, %c
  call void @llvm.amdgcn.kill(i1 %first)
  call void @llvm.amdgcn.kill(i1 %second)
  ret void
}

; CHECK-LABEL: {{^}}ballots_stay:
; CHECK-NEXT: v_cmp_eq_u32_e32 [[KEEP:vcc(_lo)?]], 0, v0
; CHECK-NEXT: s_and_b{{32|64}} s{{.*}}, [[KEEP]], [[EXEC:exec(_lo)?]]
; CHECK-NEXT: s_and_b{{32|64}} [[EXEC]], [[EXEC]], [[KEEP]]
; CHECK-NEXT: s_and_b{{32|64}} s{{.*}}, -1, [[EXEC]]
define amdgpu_gs i64 @ballots_stay(i32 %a) {
  %keep = icmp eq i32 %a, 0
  %before = call i64 @llvm.amdgcn.ballot.i64(i1 %keep)
  call void @llvm.amdgcn.kill(i1 %keep)
  %after = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %result = xor i64 %before, %after
  ret i64 %result
}

; CHECK-LABEL: {{^}}vote:
; CHECK-NEXT: v_cmp_neq_f32_e32 [[MASK:vcc(_lo)?]], 0, v0
; CHECK-NEXT: s_wqm_b{{32|64}} [[QUADS:s.*]], [[MASK]]
; CHECK-NEXT: s_and_b{{32|64}} [[EXEC:exec(_lo)?]], [[EXEC]], [[QUADS]]
; CHECK-NEXT: s_cbranch_execz [[EMPTY:.LBB[0-9_]+]]
; CHECK-NEXT: s_endpgm
; CHECK-NEXT: [[EMPTY]]:
; CHECK-NEXT: exp null off, off, off, off done vm
; CHECK-NEXT: s_endpgm
define amdgpu_ps void @vote(float %a) {
  %c = fcmp une float %a, 0.0
  %any = call i1 @llvm.amdgcn.wqm.vote(i1 %c)
  call void @llvm.amdgcn.kill(i1 %any)
  ret void
}

; Only the lanes that skipped the branch are switched back on.
; CHECK-LABEL: {{^}}in_branch:
; CHECK:      s_andn2_b{{32|64}} [[OTHERS:s[^ ]+]], [[EXEC:exec(_lo)?]], vcc
; CHECK:      v_cmpx_
; CHECK:      s_or_b{{32|64}} [[EXEC]], [[EXEC]], [[OTHERS]]
; CHECK-NEXT: s_cbranch_execz [[EMPTY:.LBB[0-9_]+]]
; CHECK:      [[EMPTY]]:
; CHECK-NEXT: exp null
define amdgpu_ps float @in_branch(i32 %a, float %b) {
entry:
  %c = icmp eq i32 %a, 0
  br i1 %c, label %then, label %merge
then:
  %keep = fcmp ogt float %b, 1.0
  call void @llvm.amdgcn.kill(i1 %keep)
  br label %merge
merge:
  ret float %b
}

; CHECK-LABEL: {{^}}in_loop:
; CHECK-NEXT: s_mov_b32 {{s[0-9]+}}, 0
; CHECK-NEXT: s_mov_b{{32|64}} [[DONE:s[^ ]+]], 0
; CHECK-NEXT: [[LOOP:.LBB[0-9_]+]]:
; CHECK:      v_cmpx_
; CHECK-NEXT: s_cbranch_execz [[END:.LBB[0-9_]+]]
; CHECK:      s_cbranch_execnz [[LOOP]]
; CHECK-NEXT: [[END]]:
; CHECK-NEXT: s_mov_b{{32|64}} exec{{(_lo)?}}, [[DONE]]
define amdgpu_gs void @in_loop(i32 %limit, i32 %victim) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %keep = icmp ne i32 %i, %victim
  call void @llvm.amdgcn.kill(i1 %keep)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %limit
  br i1 %more, label %loop, label %end
end:
  ret void
}

declare void @llvm.amdgcn.kill(i1)
declare i1 @llvm.amdgcn.wqm.vote(i1)
declare i64 @llvm.amdgcn.ballot.i64(i1)
