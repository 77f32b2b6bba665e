package textfmt

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"update", "draw", "x", "on_key", "skyblue", "score", "scores", "速度"}
	for word, want := range map[string]string{
		"updat": "update", "udpate": "update", "Draw": "draw", "X": "x", "onKey": "on_key", "sky blue": "skyblue", "scroe": "score", "速渡": "速度",
		"y": "", "drop": "", "update": "", "update_all": "", "": "", "分数": "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
