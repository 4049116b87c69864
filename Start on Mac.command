#!/bin/sh
# Double-click this to start Gunboat Umpire. Arguments go to scripts/start.
cd "$(dirname "$0")" || exit
. ./scripts/launch.sh
