# Completion for PROGRAM in fish. In ~/.config/fish/config.fish: PROGRAM completion fish | source
function __PROGRAM_complete
    set -l program (string replace -r '^~' -- $HOME (commandline -opc)[1])
    set -lx PLAYFIELD_COMPLETE (commandline -pc | string join ' ')
    set -l answer ($program completion fish 2>/dev/null)
    for line in $answer[2..]
        printf '%s%s\n' $answer[1] (string split -m1 \t -- $line)[2]
    end
end
complete -c PROGRAM -e
complete -c PROGRAM -f -a '(__PROGRAM_complete)'
