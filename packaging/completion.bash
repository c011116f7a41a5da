# shellcheck shell=bash
# Bash completion for bestiary. It asks the program for its commands, options and names.

_bestiary_candidates() {
    local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]}
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        "$program" --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p'
        printf '%s\n' --help --version
    elif [[ $previous == --set || $previous == --sweep ]]; then
        "$program" settings | sed -n 's/^\([a-z][A-Za-z0-9_.-]*\) = .*/\1=/p' | sort -u
    elif [[ $previous == --what ]]; then
        "$program" export --help | sed -n 's/^ \+\(\.[a-z]\+ \+\)\?\([a-z-]\+\)  .*/\2/p'
    elif [[ $current == -* ]]; then
        "$program" "$command" --help | sed -n 's/^ \+\(-., \)\?\(--[a-z0-9-]\+\).*/\2/p'
    elif [[ $previous == init || $previous == settings ]]; then
        "$program" gallery --names experiments
    elif [[ $previous == gallery ]]; then
        "$program" gallery --names all
    fi
}

_bestiary() {
    local candidate
    COMPREPLY=()
    while IFS= read -r candidate; do
        if [[ $candidate == "$2"* ]]; then COMPREPLY+=("$candidate"); fi
    done < <(_bestiary_candidates "${1/#\~/$HOME}" "$2" "$3" 2>/dev/null)
    if [[ ${COMPREPLY[0]:-} == *= ]]; then compopt -o nospace 2>/dev/null; fi
    return 0
}

# Where nothing is offered, bash completes file names.
complete -o default -F _bestiary bestiary
