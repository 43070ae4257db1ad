  .type main,@function
main:
  v_sub_u32_e32 v0, vcc, 1, v0                             ; <-- the difference shows here
