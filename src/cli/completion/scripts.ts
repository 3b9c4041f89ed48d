// Each script asks the command for the candidates, so a script that was saved stays right after an upgrade.
import { COMPLETE, PROGRAM_NAME } from "../called-as.js";

const ASK = `${PROGRAM_NAME} ${COMPLETE}`;
const FUNCTION = `_${PROGRAM_NAME}`;

// COMP_WORDS is also split at `=` and `:`, so the words are taken from the line. Bash 3 has no `compopt`.
const bash = `${FUNCTION}() {
  local line=\${COMP_LINE:0:COMP_POINT} words candidate
  read -ra words <<< "$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  COMPREPLY=()
  while read -r candidate _; do
    case $candidate in
      :0) ;;
      :4) compopt +o default 2> /dev/null ;;
      :6) compopt +o default -o nospace 2> /dev/null ;;
      *) COMPREPLY+=("$candidate") ;;
    esac
  done < <(${ASK} "\${words[@]:1}" 2> /dev/null)
}
complete -o default -F ${FUNCTION} ${PROGRAM_NAME}`;

// It works both when it is sourced and as a file in `fpath`.
const zsh = `#compdef ${PROGRAM_NAME}
${FUNCTION}() {
  local -a lines candidates
  lines=("\${(@f)$(${ASK} "\${(@Q)words[2,CURRENT]}" 2> /dev/null)}")
  candidates=(\${\${lines[1,-2]}/$'\\t'/:})
  compset -P 1 '--*='
  case $lines[-1] in
    :4) _describe ${PROGRAM_NAME} candidates ;;
    :6) _describe ${PROGRAM_NAME} candidates -S '' ;;
    *) _files ;;
  esac
}
if [[ $funcstack[1] == ${FUNCTION} ]]; then ${FUNCTION} "$@"; else compdef ${FUNCTION} ${PROGRAM_NAME}; fi`;

const fish = `function ${FUNCTION}
    set -l word (commandline -ct)
    set -l earlier (commandline -opc)
    set -l candidates (${ASK} $earlier[2..-1] "$word" 2> /dev/null)
    set -l flag (string match -r -- '^--[^=]+=' "$word")
    if contains -- "$candidates[-1]" :4 :6
        set -e candidates[-1]
    else
        set candidates (__fish_complete_path (string replace -- "$flag" "" "$word"))
    end
    string join \\n -- "$flag"$candidates
end
complete -c ${PROGRAM_NAME} -f -a '(${FUNCTION})'`;

export const SCRIPTS = { bash, zsh, fish };
