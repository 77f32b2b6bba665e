#compdef PROGRAM
# Completion for PROGRAM in zsh. In ~/.zshrc: eval "$(PROGRAM completion zsh)"
_PROGRAM() {
  local -a answer fields whole stems
  local line program=${(Q)words[1]} result=1
  answer=("${(@f)$(PLAYFIELD_COMPLETE="${words[1,CURRENT-1]} $QIPREFIX$PREFIX" ${program/#\~/$HOME} completion zsh 2>/dev/null)}")
  compset -p ${#answer[1]}
  local folder=${(M)${(Q)PREFIX}##*/}
  compset -P '*/'
  for line in $answer[2,-1]; do
    fields=("${(@ps:\t:)line}")
    line=${${${fields[2]#"$folder"}//\\/\\\\}//:/\\:}${fields[3]:+:$fields[3]}
    case $fields[1] in
      stem | folder) stems+=($line) ;;
      *) whole+=($line) ;;
    esac
  done
  _describe PROGRAM whole -- stems -S '' && result=0
  return result
}
if [[ $funcstack[1] == _PROGRAM ]]; then # loaded from $fpath
  _PROGRAM "$@"
else
  (($+functions[compdef])) || { autoload -Uz compinit && compinit }
  compdef _PROGRAM PROGRAM
fi
