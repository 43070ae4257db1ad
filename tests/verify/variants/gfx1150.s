; Each marked line breaks its rule, and no other line breaks any.
starts_at_low_priority:
  exp mrt0 v0, v1, v2, v3 done                ; <-- violation export-priority
  s_setprio 0
  s_nop 0
  s_nop 0
  s_endpgm
goes_on_after_exports:
  s_setprio 2
  exp pos0 v0, v1, v2, v3
  exp pos1 v0, v1, v2, v3 done
  s_setprio 0
  s_waitcnt_expcnt null, 0x0
  s_nop 0
  s_nop 0
  s_setprio 2
  v_add_f32_e64_dpp v0, v1, s0 row_shr:1 row_mask:0xf bank_mask:0xf
  s_endpgm
point_samples_may_be_loads:
  image_sample_b v1, v[2:3], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_1D
  image_sample_b v1, v[2:3], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_1D
  image_sample v1, v0, s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_1D ; <-- violation wait-vm-waw
  s_endpgm
