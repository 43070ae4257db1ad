// Time, in seconds.
#pragma once

double clock_now(void);          // monotonic
double clock_cpu_self(void);     // CPU time of this process, without its children
double clock_cpu_children(void); // of the children that have ended
// This process and all its descendants, ended or not; less where /proc does not list children.
double clock_cpu_tree(void);
