#!/bin/sh
# Runs an agent's command in a question's repository, and logs the size of what it printed.
#   logged.sh LOG REPOSITORY QUESTION_NUMBER COMMAND
output=$(cd "$2" && bash -c "$4" 2>&1)
printf '%s\t%s\t%s\n' "$3" "$(printf %s "$output" | wc -c)" "$(printf %s "$4" | tr '\t\n' '  ')" >> "$1"
printf '%s\n' "$output"
