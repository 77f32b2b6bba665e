# Completion for PROGRAM in bash. In ~/.bashrc: eval "$(PROGRAM completion bash)"
_PROGRAM_complete() {
  local answer kept kind text
  answer=$(PLAYFIELD_COMPLETE=${COMP_LINE:0:COMP_POINT} "${1/#\~/$HOME}" completion bash 2>/dev/null)
  COMPREPLY=()
  {
    IFS= read -r kept
    [[ $2 == "$kept"* ]] || kept= # bash starts a new word after =, unless it is quoted
    while IFS=$'\t' read -r kind text _; do
      COMPREPLY+=("$kept$text")
      case $kind in stem | folder) compopt -o nospace ;; esac
      case $kind in file | folder) compopt -o filenames ;; esac
    done
  } <<<"$answer" 2>/dev/null # the bash of macOS has no compopt
  return 0
}
complete -F _PROGRAM_complete PROGRAM
