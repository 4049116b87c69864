#!/bin/sh
# Double-click this, or choose "Run as a Program", to start Gunboat Umpire. Arguments go to scripts/start.
cd "$(dirname "$0")" || exit

# A file manager may give it no window, and then nobody could read the host's link or stop the server.
if [ ! -t 0 ] && [ ! -t 1 ] && [ $# -eq 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            exec $terminal sh "$PWD/${0##*/}"
        fi
    done
fi
. ./scripts/launch.sh
