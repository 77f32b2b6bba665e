package python

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

var (
	lacksModule = regexp.MustCompile(`ModuleNotFoundError: No module named '(\w+)([\w.]*)'$`)
	// lacksPygame matches an import that the bot host's stand-in for pygame cannot satisfy.
	lacksPygame = regexp.MustCompile(`'pygame' is not a package$|cannot import name '\w+' from 'pygame' \(unknown location\)$`)

	// packageOf has the only packages that advice names, by their modules. Any other module may be
	// the user's own, and a package with its name may be anyone's.
	packageOf = map[string]string{
		"Box2D": "box2d", "PIL": "pillow", "catboost": "catboost", "cv2": "opencv-python", "gym": "gym", "gymnasium": "gymnasium",
		"jax": "jax", "joblib": "joblib", "keras": "keras", "lightgbm": "lightgbm", "loguru": "loguru", "matplotlib": "matplotlib",
		"mlgame": "mlgame", "numba": "numba", "numpy": "numpy", "onnxruntime": "onnxruntime", "orjson": "orjson", "pandas": "pandas",
		"pydantic": "pydantic", "pygame": "pygame", "pymunk": "pymunk", "pytmx": "pytmx", "scipy": "scipy", "seaborn": "seaborn",
		"sklearn": "scikit-learn", "stable_baselines3": "stable-baselines3", "tensorflow": "tensorflow", "torch": "torch",
		"torchvision": "torchvision", "tqdm": "tqdm", "websockets": "websockets", "xgboost": "xgboost", "yaml": "pyyaml",
	}

	// removedFromMLGame has the modules that only its old releases have.
	removedFromMLGame = []string{"communication", "gamedev"}
)

// Advice says what to do about a traceback whose exception is a failed import. For any other it is empty.
func Advice(traceback, interpreter string) string {
	exception := textfmt.ErrorSummary(traceback)
	var module, submodule string
	if found := lacksModule.FindStringSubmatch(exception); found != nil {
		module, submodule = found[1], found[2]
	} else if lacksPygame.MatchString(exception) {
		module = "pygame"
	} else {
		return ""
	}
	name, known := packageOf[module]
	switch {
	case !known:
		return fmt.Sprintf("If %s is your own code, check its name and its folder. If it comes from a package, "+
			"install that, or choose a Python that has it with --python.", module+submodule)
	case submodule == "":
		return fmt.Sprintf("This Python lacks the package %s. Choose another with --python, or run: %s %[1]s", name, PipInstall(interpreter))
	case name != "mlgame":
		return fmt.Sprintf("This Python's release of %s has no such module. Use the release that the code or the saved model was made with.", name)
	case slices.Contains(removedFromMLGame, strings.Split(submodule, ".")[1]):
		return "Only old releases of mlgame have that module, so the code must be changed to do without it."
	}
	return fmt.Sprintf("This needs another release of mlgame; for the newest, run: %s --upgrade mlgame", PipInstall(interpreter))
}

// PipInstall returns the command that installs packages for an interpreter.
func PipInstall(interpreter string) string {
	if strings.Contains(interpreter, " ") {
		interpreter = `"` + interpreter + `"`
	}
	return interpreter + " -m pip install"
}
