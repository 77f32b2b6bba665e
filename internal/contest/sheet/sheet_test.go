package sheet

import "testing"

func TestCellsAreNoFormulas(t *testing.T) {
	for text, wanted := range map[string]string{"=1+1": "'=1+1", "\t@SUM(A1)": "' @SUM(A1)", "a;-2": "a;'-2", "＝1": "'＝1", "team-7": "team-7"} {
		if got := EscapeFormula(text); got != wanted {
			t.Errorf("got %q, want %q", got, wanted)
		}
	}
}
