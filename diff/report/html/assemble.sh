#!/bin/bash
# Puts the page's sources into one file, with a Content-Security-Policy that allows only them.
# three.js goes into a second file, which a report without parts leaves out.
# Usage: assemble.sh REPORT_OUT THREE_OUT THREE_JS THREE_COPYRIGHT HTML CSS SCRIPT...
set -euo pipefail

report_out=$1 three_out=$2 three_js=$3 copyright=$4 html=$5 css=$6
shift 6

# A browser drops carriage returns before it hashes an element's text.
text_of() { cat "$@" | tr -d '\r'; }

hash_of() {
  printf "'sha256-%s'" "$(printf %s "$1" | sha256sum | cut -c-64 | tr a-f A-F | basenc --base16 -d | base64)"
}

three=$(text_of "$three_js")
style=$(text_of "$css")
script=$(text_of "$@")
policy="default-src 'none'; script-src $(hash_of "$three") $(hash_of "$script");"
policy+=" style-src $(hash_of "$style"); base-uri 'none'; form-action 'none';"
policy+=" require-trusted-types-for 'script'"

text_of "$html" | while IFS= read -r line; do
  case $line in
    '<!--policy-->') printf '<meta http-equiv="Content-Security-Policy" content="%s">\n' "$policy" ;;
    '<!--style-->') printf '<style>%s</style>\n' "$style" ;;
    '<!--script-->') printf '<script>%s</script>\n' "$script" ;;
    *) printf '%s\n' "$line" ;;
  esac
done >"$report_out"

{
  printf '<!-- three.js (https://threejs.org), under the MIT licence\n\n'
  grep -A1 -x 'Files: \*' "$copyright" | grep '^Copyright'
  echo
  sed -n '/^ Permission is hereby granted, free of charge/,/^$/{s/^ \.\?//;p}' "$copyright"
  printf -- '-->\n<script>%s</script>\n' "$three"
} >"$three_out"
