#!/bin/sh
# with-parallel.sh SRC DST WORK [OPTION...]
#
# Migrates SRC to DST with GNU parallel. WORK is a folder for the plan, the logs and the reports.
# For other machines, give absolute paths on shared storage and set PARALLEL="--sshloginfile hosts".
# After a failure, run it again: finished work is recognised.
set -eu

source=$1 destination=$2 work=$3
shift 3
mkdir -p "$work"

# Gives each task some lines of the manifest, and collects the lines that the tasks print.
share_out() {
  log=$1
  shift
  parallel --quote --pipe -N "${ITEMS_PER_TASK:-100}" --retries 3 --joblog "$work/$log" \
    autoconv-migrate --jobs 1 --silent --keep-going --files-from - "$@" <"$work/manifest"
}

autoconv-migrate "$@" --list "$source" >"$work/manifest"
share_out survey.log "$@" --survey "$source" >"$work/survey"
autoconv-migrate "$@" --make-plan "$work/survey" --plan "$work/plan" "$source" "$destination"
share_out migrate.log "$@" --plan "$work/plan" "$source" "$destination" >"$work/results"
autoconv-migrate "$@" --finish "$work/results" --plan "$work/plan" \
  --report "$work/report.jsonl" --review "$work/review.html" "$source" "$destination"
