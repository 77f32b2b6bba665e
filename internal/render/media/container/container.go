// Package container reads and rewrites the structure of image and sound files. It decodes
// no pixels, so a site's WebAssembly can use it without linking the image decoders.
package container

import (
	"bytes"
	"encoding/binary"
	"iter"
)

// The signatures of the formats whose structure is read here.
const (
	JPEGSignature = "\xff\xd8\xff"
	PNGSignature  = "\x89PNG\r\n\x1a\n"
)

// IsRIFF reports whether data is a RIFF file of a form such as "WAVE" or "WEBP".
func IsRIFF(data []byte, form string) bool {
	return len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == form
}

// Chunks yields the ID and body of each RIFF chunk in data, which starts at a chunk. The
// last body is cut short if data is.
func Chunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data; len(rest) >= 8; {
			end := 8 + int64(binary.LittleEndian.Uint32(rest[4:]))
			if !yield(string(rest[:4]), rest[8:min(end, int64(len(rest)))]) {
				return
			}
			rest = rest[min(end+end&1, int64(len(rest))):]
		}
	}
}

// AppendChunk appends a RIFF chunk, padded to an even length.
func AppendChunk(dst []byte, id string, body []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(append(dst, id...), uint32(len(body)))
	return append(append(dst, body...), make([]byte, len(body)&1)...)
}

// Segments yields the marker and bytes of each segment of a JPEG file, after the start of
// the image. The first scan, or a segment that is cut short, extends to the end of data.
func Segments(data []byte) iter.Seq2[byte, []byte] {
	const startOfScan = 0xda
	return func(yield func(byte, []byte) bool) {
		for rest := data[min(2, len(data)):]; len(rest) >= 4; {
			marker := rest[1]
			// Decoders skip stray bytes, fill bytes and restart markers between segments.
			if rest[0] != 0xff || marker == 0 || marker == 0xff || marker&0xf8 == 0xd0 {
				rest = rest[1:]
				continue
			}
			size := 2 + int(binary.BigEndian.Uint16(rest[2:]))
			if marker == startOfScan || size < 4 || size > len(rest) {
				size = len(rest)
			}
			if !yield(marker, rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
