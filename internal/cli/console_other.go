//go:build !windows

package cli

// holdWindow is needed only on Windows. The Terminal of macOS stays open by itself.
func (*App) holdWindow() {}
