package fault

import "testing"

func TestFileTakesItsRemedyFromTheError(t *testing.T) {
	for why, want := range map[string]string{
		"it is a HEIC image; export it as PNG": "a.jpg cannot be used: it is a HEIC image.\n  Export it as PNG.",
		"there is no such file":                "a.jpg cannot be used: there is no such file.\n  Check the name, and keep the file in the script's folder.",
	} {
		if got := File("a.jpg cannot be used", why).Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
