package media_test

import (
	"bytes"
	"embed"
	"encoding/binary"
	"image"
	"image/color"
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/render/media/container"
)

//go:embed testdata
var testdata embed.FS

// fixtures returns the files of a folder of testdata, by name.
func fixtures(t testing.TB, folder string) map[string][]byte {
	t.Helper()
	paths, _ := fs.Glob(testdata, "testdata/"+folder+"/*")
	if len(paths) == 0 {
		t.Fatalf("%s is empty", folder)
	}
	all := map[string][]byte{}
	for _, name := range paths {
		all[path.Base(name)], _ = testdata.ReadFile(name)
	}
	return all
}

func wantError(t *testing.T, name string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "; ") {
		t.Errorf("%s: got %v, want %q and a remedy", name, err, want)
	}
}

var blockColors = map[byte]color.RGBA{
	'R': {255, 0, 0, 255}, 'G': {0, 255, 0, 255}, 'B': {0, 0, 255, 255}, 'W': {255, 255, 255, 255}, 'K': {0, 0, 0, 255},
	'O': {192, 128, 64, 255}, 'g': {0, 128, 0, 128}, '.': {},
}

// blocks describes a picture by the colour at the centre of each 16x16 block, row by row.
func blocks(picture *image.RGBA) string {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 16 }
	var text []byte
	for y := 8; y < picture.Rect.Dy(); y += 16 {
		for x := 8; x < picture.Rect.Dx(); x += 16 {
			got, letter := picture.RGBAAt(x, y), byte('?')
			for name, c := range blockColors {
				if near(got.R, c.R) && near(got.G, c.G) && near(got.B, c.B) && near(got.A, c.A) {
					letter = name
				}
			}
			text = append(text, letter)
		}
		text = append(text, ' ')
	}
	return strings.TrimSpace(string(text))
}

func TestImagesDecodeUprightInTheirColours(t *testing.T) {
	wants := map[string]string{}
	for want, names := range map[string]string{
		"BGR OKW": "exif2", "OKW BGR": "exif3", "WKO RGB": "exif4", "RW GK BO": "exif5", "WR KG OB": "exif6 exif6-intel",
		"OB KG WR": "exif7", "BO GK RW": "exif8", "WR .g OB": "exif6-alpha",
		"RgB W.O": "alpha 16bit lossy-alpha lossless-alpha animated-lossy rgba ARGB4444 interlaced.png",
		"RGB W.O": "color-key palette interlaced.gif", "R.B W.O": "ARGB1555",
		"RG. ...": "offset", ".G. .K.": "animated-offset",
		"": "gray gray-alpha 1bit ffmpeg-monob ffmpeg-pal8", // their colours were lost in saving
	} {
		for name := range strings.FieldsSeq(names) {
			wants[name] = want
		}
	}
	for name, data := range fixtures(t, "images") {
		want := "RGB WKO"
		for _, key := range []string{strings.TrimSuffix(name, path.Ext(name)), name} {
			if special, found := wants[key]; found {
				want = special
			}
		}
		picture, err := media.DecodeImage(data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := blocks(picture); want != "" && got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestRunLengthBMP(t *testing.T) {
	// 4x2 at 4 bits: a run of two and an end of row, then a skip of one and three literal pixels.
	var file bytes.Buffer
	file.WriteString("BM")
	_ = binary.Write(&file, binary.LittleEndian, []uint32{0, 0, 62, 40, 4, 2, 4<<16 | 1, 2, 0, 0, 0, 2, 0, 0xff0000, 0x0000ff})
	file.Write([]byte{2, 0x01, 0, 0, 0, 2, 1, 0, 0, 3, 0x10, 0x10, 0, 1})
	picture, err := media.DecodeImage(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for i, letter := range []byte(".BRB" + "RB..") {
		if got := picture.RGBAAt(i%4, i/4); got != blockColors[letter] {
			t.Errorf("pixel %d: got %v, want %c", i, got, letter)
		}
	}
}

func TestRefusedImagesAreNamed(t *testing.T) {
	refused := fixtures(t, "refused")
	refused["page"], refused["lfs"] = []byte("<!DOCTYPE html><svg>"), []byte("version https://git-lfs")
	refused["text"], refused["icon"] = []byte("BMX bikes are not bitmaps"), []byte("\x00\x00\x01\x00\x01\x00")
	for name, want := range map[string]string{
		"12bit.jpg": "12 bits", "arithmetic.jpg": "arithmetic", "lossless.jpg": "lossless", "sample-3x1.jpg": "subsampling",
		"photo.heic": "HEIC", "photo.avif": "AVIF", "photo.tiff": "TIFF", "photo.psd": "PSD", "photo.svg": "SVG", "icon": "ICO",
		"sound.flac": "FLAC", "page": "web page", "lfs": "Git LFS", "text": "it is not a PNG", "absent": "empty",
	} {
		_, err := media.DecodeImage(refused[name])
		wantError(t, name, err, want)
	}
}

func TestTruncatedImagesAreCalledTruncated(t *testing.T) {
	for name, data := range fixtures(t, "images") {
		if !strings.HasPrefix(name, "animated") && !strings.HasPrefix(name, "exif") { // these may lose only what follows the picture
			_, err := media.DecodeImage(data[:len(data)*3/4])
			wantError(t, name, err, "truncated")
		}
	}
}

func FuzzImage(f *testing.F) {
	for _, data := range fixtures(f, "images") {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		stripped, _ := container.Strip(data)
		size, err := media.ImageSize(data)
		if err != nil || size.X*size.Y > 1<<16 {
			return
		}
		picture, err := media.DecodeImage(data)
		if err != nil {
			return
		}
		if picture.Rect != (image.Rectangle{Max: size}) {
			t.Errorf("the header says %v, but the picture is %v", size, picture.Rect)
		}
		if _, orientation := container.Strip(stripped); orientation != (container.Orientation{}) {
			t.Error("the stripped file still has an orientation")
		}
	})
}
