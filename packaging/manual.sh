#!/bin/sh
# Usage: manual.sh PROGRAM OUTPUT
# Writes the manual page from the program's own --help, so that the two cannot disagree.
set -eu
program=$1

# Turns one command's help into roff.
format_help() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' | awk '
        function verbatim(on) {
            if (on != in_block) print on ? ".nf" : ".fi"
            in_block = on
        }
        sub(/^Usage: /, "") { print ".SS \"" $0 "\""; next }
        /^Options:$/ { verbatim(0); options = 1; next }
        /^$/ { verbatim(0); options = 0; print ".PP"; next }
        options && /\\-\\-(help|version) / { next }
        options && /^ +\\-/ {
            sub(/^ +/, "")
            split($0, columns, /  +/)
            print ".TP\n\\fB" columns[1] "\\fR"
            if (2 in columns) print "\\&" columns[2]
            next
        }
        options { sub(/^ +/, "") }
        { verbatim(/^ /); print "\\&" $0 }
        END { verbatim(0) }' | awk '$0 != ".PP" || last !~ /^\.(SS|PP)/ { print } { last = $0 }'
}

overview=$("$program" --help)
{
    cat <<END
.TH BESTIARY 1 "" "$("$program" --version 2>/dev/null)" "User Commands"
.SH NAME
bestiary \\- evolve virtual creatures, and tune flocks and crowds
.SH SYNOPSIS
.B bestiary
.IR COMMAND " [" ARGUMENT ...]
.SH DESCRIPTION
An experiment is a YAML file that names a task and its settings.
.B evolve
searches for the best genome for it, on all cores or on the ranks of
.BR mpirun (1),
and keeps every individual in one SQLite file.
The other commands score, show and export what it found.
Every command takes \\fB\\-\\-help\\fR and \\fB\\-\\-version\\fR.
.SH COMMANDS
END
    echo "$overview" | sed -n 's/^  \([a-z]\{1,\}\)  .*/\1/p' | while read -r command; do
        # The viewer may not have been built.
        "$program" "$command" --help 2>/dev/null | format_help
    done
    cat <<'END'
.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Failed, or an audit was not passed.
.TP
.B 2
Bad input or usage.
.TP
.B 75
Stopped on request. The same command resumes.
.SH ENVIRONMENT
.TP
.B BESTIARY_DATA
Where a relative path in an experiment is looked for, if it is not beside the experiment.
.SH FILES
Under the installation's prefix:
.TP
.I share/bestiary/
Ready experiments and the gallery.
.TP
.I share/doc/bestiary/
The full manual, and examples for the C library.
END
} >"$2"
