package python

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

var (
	lacksModule = regexp.MustCompile(`ModuleNotFoundError: No module named '(\w+)([\w.]*)'$`)

	// packageOf has the packages that are not named after their modules.
	packageOf = map[string]string{"sklearn": "scikit-learn", "cv2": "opencv-python", "PIL": "pillow", "yaml": "pyyaml"}
)

// Advice says how to install the missing package, if a traceback ends in a failed import.
func Advice(traceback, interpreter string) string {
	found := lacksModule.FindStringSubmatch(traceback)
	switch {
	case found == nil, found[1] == "src", found[2] != "" && found[1] != "mlgame":
		return ""
	case found[2] != "":
		return fmt.Sprintf("This needs another release of mlgame; for the newest, run: %s --upgrade mlgame", PipInstall(interpreter))
	}
	name := cmp.Or(packageOf[found[1]], found[1])
	return fmt.Sprintf("This Python lacks the package %s. Choose another with --python, or run: %s %[1]s", name, PipInstall(interpreter))
}

// PipInstall returns the command that installs packages for an interpreter.
func PipInstall(interpreter string) string {
	if strings.Contains(interpreter, " ") {
		interpreter = `"` + interpreter + `"`
	}
	return interpreter + " -m pip install"
}
