#!/bin/sh
# Numba's cache is specific to the CPU. Start from the kernels compiled with the image, in a
# writable place, so that another CPU can add its own before the service reports ready.
set -eu
mkdir -p "$NUMBA_CACHE_DIR"
cp -R "$(dirname "$0")/../kernels/." "$NUMBA_CACHE_DIR"
exec brushprint "$@"
