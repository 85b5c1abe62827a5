#!/bin/bash
# Puts the page's sources into one file, with a Content-Security-Policy that allows only them.
# Usage: assemble.sh HTML (CSS | SCRIPT)... >report.html
set -euo pipefail

html=$1 styles=() scripts=()
for file in "${@:2}"; do
  if [[ $file == *.css ]]; then styles+=("$file"); else scripts+=("$file"); fi
done

# A browser drops carriage returns before it hashes an element's text.
text_of() { cat "$@" | tr -d '\r'; }

hash_of() {
  printf "'sha256-%s'" "$(printf %s "$1" | sha256sum | cut -c-64 | tr a-f A-F | basenc --base16 -d | base64)"
}

style=$(text_of "${styles[@]}")
script=$(text_of "${scripts[@]}")
policy="default-src 'none'; script-src $(hash_of "$script");"
policy+=" style-src $(hash_of "$style"); base-uri 'none'; form-action 'none';"
policy+=" require-trusted-types-for 'script'"

text_of "$html" | while IFS= read -r line; do
  case $line in
    '<!--policy-->') printf '<meta http-equiv="Content-Security-Policy" content="%s">\n' "$policy" ;;
    '<!--style-->') printf '<style>%s</style>\n' "$style" ;;
    '<!--script-->') printf '<script>%s</script>\n' "$script" ;;
    *) printf '%s\n' "$line" ;;
  esac
done
