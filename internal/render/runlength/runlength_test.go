package runlength

import (
	"bytes"
	"image"
	"testing"
)

func FuzzRoundTrip(f *testing.F) {
	f.Add(append(make([]byte, 1200), "some pixels that differ, and then....."...), uint8(151))
	f.Add(bytes.Repeat([]byte("abcdefgh"), 300), uint8(199))
	f.Fuzz(func(t *testing.T, data []byte, side uint8) {
		width := int(side) + 1
		picture := image.NewRGBA(image.Rect(0, 0, width, len(data)/4/width+1))
		copy(picture.Pix, data)
		text := string(Append(nil, picture))
		if back, err := Decode(text, width, picture.Rect.Dy()); err != nil || !bytes.Equal(back.Pix, picture.Pix) {
			t.Errorf("the picture changed: %v", err)
		}
		if _, err := Decode(text, width+1, picture.Rect.Dy()); err == nil {
			t.Error("a picture of another size was accepted")
		}
		_, _ = Decode(string(data), width, 2)
	})
}
