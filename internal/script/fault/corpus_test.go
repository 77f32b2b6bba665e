package fault_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var updateCorpus = flag.Bool("update", false, "rewrite "+corpusFile)

// corpusFile has a line for each message: how many of the mistakes get it, its cause and its remedy.
// The page matches its translations by their English wording, and e2e/faults.test.js tests them on this file.
const corpusFile = "testdata/messages.tsv"

func checkCorpus(t *testing.T, messages []string) {
	t.Helper()
	counts := map[string]int{}
	for _, message := range messages {
		counts[message]++
	}
	var text strings.Builder
	for _, message := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&text, "%d\t%s\n", counts[message], message)
	}
	if *updateCorpus {
		if err := os.WriteFile(corpusFile, []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(corpusFile); err != nil || string(stored) != text.String() {
		t.Errorf("%s is out of date: run this test with -update, and then e2e/faults.test.js, which checks the translations", corpusFile)
	}
}
