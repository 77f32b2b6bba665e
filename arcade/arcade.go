// Package arcade turns a list of games into a whole program:
//
//	func main() { arcade.Main(mygame.Spec()) }
//
// That program has every subcommand of playfield.
package arcade

import "github.com/playfield/playfield"

// Main runs the command that the program's arguments ask for, and exits. Do
// little before it: the program starts copies of itself to run scripts in.
// Compiled to WebAssembly, as export does, it runs the games of a static site.
func Main(games ...*playfield.Spec) { run(games) }
