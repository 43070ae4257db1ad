# shellcheck shell=bash
# What a process and its descendants use. The other benchmarks source this.

# tree_pids PID
tree_pids() {
  local children=() child
  echo "$1"
  read -ra children 2>/dev/null <"/proc/$1/task/$1/children" || true
  for child in "${children[@]}"; do
    tree_pids "$child"
  done
}

# tree_cpu PID: whole CPU seconds, with those of the children that have ended.
tree_cpu() {
  local pid stat fields ticks=0
  for pid in $(tree_pids "$1"); do
    read -r stat 2>/dev/null <"/proc/$pid/stat" || continue
    read -ra fields <<<"${stat##*) }"
    ticks=$((ticks + fields[11] + fields[12] + fields[13] + fields[14]))
  done
  echo $((ticks / $(getconf CLK_TCK)))
}

# tree_memory PID: the proportional and the resident set size, each summed, in kB.
tree_memory() {
  local pid
  for pid in $(tree_pids "$1"); do
    cat "/proc/$pid/smaps_rollup" 2>/dev/null || true
  done | awk '$1 == "Pss:" { pss += $2 } $1 == "Rss:" { rss += $2 } END { print pss + 0, rss + 0 }'
}

# tree_alive PID...: whether any of them still runs. A zombie does not: init may be slow to reap it.
tree_alive() {
  local pid stat
  for pid; do
    read -r stat 2>/dev/null <"/proc/$pid/stat" && [[ ${stat##*) } != Z* ]] && return 0
  done
  return 1
}
