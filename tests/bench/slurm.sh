#!/usr/bin/env bash
# Runs tools/campaign.sbatch as an array of two tasks on a real Slurm of one node, which it starts on loopback
# in a temporary folder and then stops. It needs Debian's slurmctld, slurmd, slurm-client and munge.
#   tests/bench/slurm.sh
set -euo pipefail
wavefuzz=$(realpath "${WAVEFUZZ:-build/wavefuzz}") script=$(realpath "$(dirname "$0")/../../tools/campaign.sbatch")
work=$(mktemp -d) daemons=()
export PATH=$PATH:/usr/sbin SLURM_CONF=$work/slurm.conf WAVEFUZZ=$wavefuzz
cd "$work"

tear_down() {
  local status=$?
  [ "$status" = 0 ] || tail -n 8 ./*.log >&2
  [ ${#daemons[@]} -lt 3 ] || timeout 20 scancel --name=wavefuzz || true
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap tear_down EXIT

await() {
  for _ in {1..600}; do
    ! "$@" >/dev/null 2>&1 || return 0
    sleep 0.5
  done
  echo "it never came true: $*" >&2
  return 1
}

start_slurm() {
  local port=$((20000 + RANDOM % 10000))
  cat >slurm.conf <<CONF
ClusterName=wavefuzz
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=2
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
  mkdir state spool
  mungekey --create --keyfile=munge.key
  munged --foreground --force "--key-file=$work/munge.key" "--socket=$work/munge.socket" \
    "--pid-file=$work/munge.pid" "--seed-file=$work/munge.seed" >munged.log 2>&1 &
  daemons+=($!)
  await test -S munge.socket
  slurmctld -D >slurmctld.log 2>&1 &
  daemons+=($!)
  slurmd -D >slurmd.log 2>&1 &
  daemons+=($!)
  await node_is_idle
}

node_is_idle() { [ "$(sinfo --noheader --format=%t)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }
both_have_saved() { [ "$(find "$1/streams" -name '*of2.json' | wc -l)" = 2 ]; }
counts() { "$wavefuzz" report "$1" --json | grep -E '"(id|count|shaders|checked|inputs_compared)":'; }

start_slurm
campaign=(--backend 'native -fault=sendmsg-no-nop' -mcpu=gfx803 --size 20 --seed 5 --reduce-share 100)

sbatch --quiet --wait --array=1-2 "$script" "${campaign[@]}" --count 256 --out array
"$wavefuzz" run "${campaign[@]}" --count 256 --jobs 1 --out alone >alone.log 2>&1
both_have_saved array
counts array | grep -q '"id"'
diff <(counts array) <(counts alone)
echo "two tasks checked and found what one run does"

job=$(sbatch --parsable --array=0-1 "$script" "${campaign[@]}" --out cancelled)
await both_have_saved cancelled
scancel "$job"
await queue_is_empty
[ "$(grep -l '^New findings' "wavefuzz-$job"-*.log | wc -l)" = 2 ]
echo "cancelled tasks stopped cleanly"

job=$(sbatch --parsable --array=0-1 "$script" "${campaign[@]}" --count 64 --out cancelled)
await queue_is_empty
[ "$(grep -l '^Resuming' "wavefuzz-$job"-*.log | wc -l)" = 2 ]
echo "and resumed"
