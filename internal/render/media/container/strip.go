package container

import (
	"bytes"
	"encoding/binary"
)

// Strip returns an image file without the parts that decoders treat differently: EXIF data,
// colour profiles, gamma, and the animation of a PNG or WebP. It also returns the orientation
// that the EXIF data gave. Both painters decode the stripped file, and then apply the
// orientation themselves. Other formats, and files too damaged to read, are returned as they are.
func Strip(data []byte) ([]byte, Orientation) {
	var exif []byte
	switch {
	case hasPrefix(data, JPEGSignature):
		data, exif = stripJPEG(data)
	case hasPrefix(data, PNGSignature):
		data, exif = stripPNG(data)
	case IsRIFF(data, "WEBP"):
		data, exif = stripWebP(data)
	}
	return data, readOrientation(exif)
}

func stripJPEG(data []byte) (stripped, exif []byte) {
	// The JFIF and Adobe segments stay, because they say which colour model the samples are in.
	const jfif, app1, adobe = 0xe0, 0xe1, 0xee
	stripped = append(make([]byte, 0, len(data)), data[:2]...)
	for marker, segment := range Segments(data) {
		if marker == app1 && exif == nil && hasPrefix(segment[4:], exifPrefix) {
			exif = segment[4:]
		}
		if marker&0xf0 != jfif || marker == jfif || marker == adobe {
			stripped = append(stripped, segment...)
		}
	}
	return stripped, exif
}

func stripPNG(data []byte) (stripped, exif []byte) {
	const overhead = 12 // a chunk's length, type and checksum
	stripped = append(make([]byte, 0, len(data)), PNGSignature...)
	for rest := data[len(PNGSignature):]; len(rest) >= overhead; {
		size := overhead + int64(binary.BigEndian.Uint32(rest))
		if size > int64(len(rest)) {
			break
		}
		kind := string(rest[4:8])
		if isCritical := kind[0] < 'a'; isCritical || kind == "tRNS" {
			stripped = append(stripped, rest[:size]...)
		}
		switch kind {
		case "eXIf":
			exif = rest[8 : size-4]
		case "IEND":
			return stripped, exif
		}
		rest = rest[size:]
	}
	return data, nil
}

// The flags in the first byte of a WebP's VP8X chunk.
const (
	webPAnimation = 1 << 1
	WebPAlpha     = 1 << 4
)

// webPFlags gives the flags that each chunk calls for. The file's own are not trusted: ExifTool
// leaves out the alpha flag of a lossless image, which Chromium then shows as opaque.
var webPFlags = map[string]byte{"ALPH": WebPAlpha, "VP8L": WebPAlpha, "ANMF": WebPAlpha | webPAnimation}

func stripWebP(data []byte) (stripped, exif []byte) {
	end := 8 + int64(binary.LittleEndian.Uint32(data[4:]))
	if end < 12 || end > int64(len(data)) {
		return data, nil
	}
	var header, chunks []byte
	var flags byte
	hasFrame := false
	for id, body := range Chunks(data[12:end]) {
		switch {
		case id == "EXIF":
			exif = body
		case id == "VP8X":
			header = bytes.Clone(body)
		case id == "ALPH", id == "VP8 ", id == "VP8L", id == "ANIM", id == "ANMF" && !hasFrame:
			hasFrame = hasFrame || id == "ANMF"
			flags |= webPFlags[id]
			chunks = AppendChunk(chunks, id, body)
		}
	}
	form := []byte("WEBP")
	if len(header) > 0 {
		header[0] = flags
		form = AppendChunk(form, "VP8X", header)
	}
	return AppendChunk(nil, "RIFF", append(form, chunks...)), exif
}
