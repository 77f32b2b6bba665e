package fault

import "strings"

// File returns a fault about one of a game's files. why is the text of the file's error, in
// which a remedy may follow the cause after a semicolon.
func File(summary, why string) *Fault {
	cause, remedy, _ := strings.Cut(why, "; ")
	if remedy == "" {
		remedy = "check the name, and keep the file in the script's folder"
	}
	return New(summary+": "+cause+".", strings.ToUpper(remedy[:1])+remedy[1:]+".")
}
