package files

import "testing"

func TestALongLineIsSearchedOnlyOnce(t *testing.T) {
	split := SearchOnce(splitLines, '\n', '\r')
	data := []byte("a long line")
	for end := 1; end <= len(data); end++ {
		if advance, _, _ := split(data[:end], false); advance != 0 {
			t.Fatalf("the first %d bytes were searched again", end-1)
		}
		data[end-1] = '\n' // which only a second search would find
	}
}
