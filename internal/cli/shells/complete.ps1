# Completion for PROGRAM in PowerShell. In $PROFILE: PROGRAM completion powershell | Out-String | Invoke-Expression
Register-ArgumentCompleter -Native -CommandName 'PROGRAM', 'PROGRAM.exe' -ScriptBlock {
    param($word, $command, $cursor)
    $length = $cursor - $command.Extent.StartOffset
    $encoding = [Console]::OutputEncoding
    try {
        $env:PLAYFIELD_COMPLETE = $command.Extent.Text.PadRight($length).Substring(0, $length)
        [Console]::OutputEncoding = [Text.UTF8Encoding]::new()
        $kept, $lines = & $command.GetCommandName() completion powershell 2>$null
    } finally {
        $env:PLAYFIELD_COMPLETE = $null
        [Console]::OutputEncoding = $encoding
    }
    foreach ($line in $lines) {
        $kind, $text, $help = $line -split "`t"
        $typed = $kept + $text
        if ($typed -match '[^\w./\\:=~+-]') {
            $typed = "'" + [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($typed) + "'"
        }
        $type = if ($kind -eq 'folder') { 'ProviderContainer' } else { 'ParameterValue' }
        [Management.Automation.CompletionResult]::new($typed, $text, $type, $(if ($help) { $help } else { $text }))
    }
}
