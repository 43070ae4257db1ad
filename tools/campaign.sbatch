#!/bin/sh
# One campaign over a Slurm array. Each task is a shard; the folder must be one that all the nodes see.
#   sbatch --array=0-15 campaign.sbatch --time 8h --out /shared/night
# Slurm's SIGTERM stops a task cleanly, and a task that is requeued resumes. Set WAVEFUZZ to the program's
# path if it is not on the nodes' PATH.
#SBATCH --job-name=wavefuzz
#SBATCH --requeue
#SBATCH --output=wavefuzz-%A-%a.log
exec "${WAVEFUZZ:-wavefuzz}" run --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
