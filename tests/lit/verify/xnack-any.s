; An object that is not for HSA has the same flags whether its target may or must have XNACK.
; REQUIRES: llvm-22
; RUN: llvm-mc -triple=amdgcn-amd-amdpal -mcpu=gfx90a -filetype=obj %s -o %t.any.o
; RUN: wavefuzz verify %t.any.o
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx90a -mattr=+xnack -filetype=obj %s -o %t.on.o
; RUN: %exits 1 wavefuzz verify %t.on.o | grep xnack-clause

main:
  global_load_dword v2, v[0:1], off
  global_load_dword v0, v[4:5], off
  s_endpgm
