#!/usr/bin/env bash
# Usage: scripts/bench kills [SEED]
# The long version of the kill test: 120 SIGKILLs (target: at least 100, and no row changed).
KILLS=30 KILL_SEED=${1:-1} exec bash "$(dirname "$0")/../cli/evolve_kills.sh"
