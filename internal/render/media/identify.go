package media

import (
	"bytes"
	"errors"
	"fmt"
)

// signatures names the files that people mistake for a usable image or sound. The first
// match wins. A question mark matches any byte.
var signatures = []struct{ pattern, name string }{
	{"\x89PNG", "a PNG image"},
	{"\xff\xd8\xff", "a JPEG image"},
	{"GIF8", "a GIF image"},
	{"RIFF????WEBP", "a WebP image"},
	{"????ftypavi", "an AVIF image"},
	{"????ftyphe", "a HEIC image"},
	{"????ftypmif1", "a HEIF image"},
	{"????ftypmsf1", "a HEIF image"},
	{"????ftypcrx ", "a camera's raw image"},
	{"II*\x00", "a TIFF or camera raw image"},
	{"MM\x00*", "a TIFF or camera raw image"},
	{"8BPS", "a Photoshop (PSD) file"},
	{"gimp xcf", "a GIMP (XCF) file"},
	{"????\xe0\xa5", "an Aseprite file"},
	{"\xff\x0a", "a JPEG XL image"},
	{"\x00\x00\x00\x0cJXL ", "a JPEG XL image"},
	{"\x00\x00\x00\x0cjP  ", "a JPEG 2000 image"},
	{"qoif", "a QOI image"},
	{"DDS ", "a DDS texture"},
	{"P?\n", "a Netpbm image"},
	{"\x0a\x05\x01", "a PCX image"},
	{"%PDF", "a PDF document"},

	{"RIFF????WAVE", "a WAV sound"},
	{"RF64", "an RF64 sound"},
	{"fLaC", "a FLAC sound"},
	{"????ftypM4A", "an M4A sound"},
	{"????ftyp", "an MP4 or QuickTime file"},
	{"\xff\xf1", "an AAC sound"},
	{"\xff\xf9", "an AAC sound"},
	{"MThd", "a MIDI score"},
	{"RIFF????RMID", "a MIDI score"},
	{"Extended Module", "a tracker module"},
	{"IMPM", "a tracker module"},
	{"FORM????AIF", "an AIFF sound"},
	{"\x30\x26\xb2\x75", "a Windows Media (WMA) file"},
	{"\x1a\x45\xdf\xa3", "a WebM or Matroska file"},
	{"caff", "a Core Audio (CAF) sound"},
	{".snd", "a Sun (AU) sound"},
	{"#!AMR", "an AMR sound"},
	{"\x0b\x77", "an AC-3 sound"},

	{"PK\x03\x04", "a ZIP archive"},
	{"\x00\x00\x01\x00", "a Windows icon (ICO)"},
	{"\x00\x00\x02\x00\x00\x00\x00\x00", "a TGA image"},
	{"\x00\x00\x0a\x00\x00\x00\x00\x00", "a TGA image"},
}

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

func matches(data []byte, pattern string) bool {
	for i := range len(pattern) {
		if i >= len(data) || pattern[i] != '?' && pattern[i] != data[i] {
			return false
		}
	}
	return true
}

// wrongFormat returns the error for a file that is not in a wanted format. It says what the file
// is, if that is known.
func wrongFormat(data []byte, wanted, remedy string) error {
	named := func(name string) error {
		return fmt.Errorf("it is %s, not %s; %s, as renaming a file does not convert it", name, wanted, remedy)
	}
	for _, signature := range signatures {
		if matches(data, signature.pattern) {
			return named(signature.name)
		}
	}
	switch head := bytes.ToLower(data[:min(len(data), 1024)]); {
	case len(data) == 0:
		return errors.New("the file is empty; copy or download it again")
	case hasPrefix(head, "version https://git-lfs"):
		return errors.New(`it is a Git LFS pointer, not the file itself; run "git lfs pull"`)
	case bytes.Contains(head, []byte("<html")), bytes.Contains(head, []byte("<!doctype html")):
		return fmt.Errorf("it is a web page, not %s; download the file itself, not the page that shows it", wanted)
	case bytes.Contains(head, []byte("<svg")):
		return named("an SVG drawing")
	}
	return fmt.Errorf("it is not %s; %s", wanted, remedy)
}
