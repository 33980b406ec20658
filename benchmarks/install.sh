#!/usr/bin/env bash
# Installs the committed code outside the checkout, from a wheel and from a git URL, and runs training and the desk from each.
set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
cd "$WORK"

git clone --quiet "$ROOT" clone
python3 -m venv venv
venv/bin/pip wheel --quiet --no-deps --wheel-dir dist ./clone
rm -rf clone

for source in "$WORK"/dist/*.whl "git+file://$ROOT"; do
    echo "== $source"
    venv/bin/pip uninstall --quiet --yes farmdesk 2>/dev/null
    venv/bin/pip install --quiet "$source"
    venv/bin/farmdesk --workspace workspace train --minutes 0.1 --json | grep -E '"(state|updates|success_after)"'
    venv/bin/python "$ROOT/benchmarks/wall.py" --launch-only
    rm -rf workspace
done
