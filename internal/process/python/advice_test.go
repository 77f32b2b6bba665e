package python

import (
	"strings"
	"testing"
)

func TestAdviceInstallsOnlyKnownPackages(t *testing.T) {
	const missing = "ModuleNotFoundError: No module named "
	for exception, want := range map[string]string{
		missing + "'sklearn'":                                                     "py -m pip install scikit-learn",
		missing + "'numpy'\nA note.":                                              "py -m pip install numpy",
		missing + "'mlgame.view.audio'":                                           "py -m pip install --upgrade mlgame",
		missing + "'pygame.math'; 'pygame' is not a package":                      "py -m pip install pygame",
		"ImportError: cannot import name 'Rect' from 'pygame' (unknown location)": "py -m pip install pygame",
		missing + "'games'":                                                       "If games is your own code",
		missing + "'ml.model'":                                                    "If ml.model is your own code",
		missing + "'numpy._core'":                                                 "release of numpy",
		missing + "'mlgame.communication'":                                        "Only old releases",
		"KeyError: 'numpy'":                                                       "",
	} {
		got := Advice("Traceback (most recent call last):\n  File \"bot.py\", line 1\n"+exception, "py")
		if !strings.Contains(got, want) || strings.Contains(got, "pip") != strings.Contains(want, "pip") || (got == "") != (want == "") {
			t.Errorf("%s gives %q, want %q", exception, got, want)
		}
	}
}
