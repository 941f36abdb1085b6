#!/bin/sh
# Runs Clew with the model and vectors of another data folder, for a yardstick that makes its own data folders.
#   with-model.sh DATA_DIR CLEW...
set -eu
mkdir -p "$CLEW_DATA_DIR"
[ -e "$CLEW_DATA_DIR/meaning" ] || ln -s "$1/meaning" "$CLEW_DATA_DIR/meaning"
shift
exec "$@"
