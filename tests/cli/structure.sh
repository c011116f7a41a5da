#!/usr/bin/env bash
# No files call each other in a circle, and no type's name has two meanings.
# shellcheck source=tests/cli/common.bash
source "$(dirname "$0")/common.bash"

# The objects of today's sources; a build folder may also hold those of files that have gone.
jq -r --arg tests "$SOURCE_DIR/tests/" --arg examples "$SOURCE_DIR/examples/" \
    '.[] | select(.file | startswith($tests) or startswith($examples) | not)
     | .directory + "/" + (.command | capture(" -o (?<object>[^ ]+)").object)' \
    "$BUILD_DIR/compile_commands.json" | xargs -d '\n' nm --print-file-name --extern-only >symbols
awk '{ file = $1; sub(/:[^:]*$/, "", file); sub(/.*\.dir\//, "", file) }
     $2 == "T" { home[$3] = file }
     $2 == "U" { caller[NR] = file; callee[NR] = $3 }
     END { for (i in caller) if (callee[i] in home) print caller[i], home[callee[i]] }' symbols >calls
(($(wc -l <calls) > 1000)) || fail "the calls between files were not found"
tsort calls >/dev/null || fail "these files call each other"

cd "$SOURCE_DIR"
expect_equal "$(grep -rhoP --include='*.[ch]' '^(\} |typedef [^{(]* |typedef .*\} )\K\w+(?=;)' src viewer fitness |
    sort | uniq -c | awk '$1 > 1 { print $2 }' | while read -r name; do
    (($(grep -rlP --include='*.[ch]' "^(\\} |typedef .* )$name;" src viewer fitness | wc -l) == 1)) || echo "$name"
done | xargs)" ""
