#!/bin/bash
# Checks the JSDoc types of each project that holds one of the files. A project is a folder with a
# jsconfig.json. Usage: check_types.sh TYPES_FOLDER FILE...
set -euo pipefail

types=$1
shift
for file; do
  folder=$(dirname "$file")
  while [[ $folder != . && ! -f $folder/jsconfig.json ]]; do folder=$(dirname "$folder"); done
  [[ $folder == . ]] || echo "$folder/jsconfig.json"
done | sort -u | xargs -r -d '\n' -n 1 tsc --typeRoots "$types" --project
