package container

import (
	"bytes"
	"encoding/binary"
)

// Orientation says how to turn an image's stored pixels upright: transpose them first, and
// then flip the result. The zero value leaves them as they are.
type Orientation struct{ Transpose, FlipX, FlipY bool }

// orientations is indexed by the value of EXIF's Orientation tag.
var orientations = [...]Orientation{
	2: {FlipX: true},
	3: {FlipX: true, FlipY: true},
	4: {FlipY: true},
	5: {Transpose: true},
	6: {Transpose: true, FlipX: true},
	7: {Transpose: true, FlipX: true, FlipY: true},
	8: {Transpose: true, FlipY: true},
}

const exifPrefix = "Exif\x00\x00"

// readOrientation finds the Orientation tag in the first directory of EXIF data.
func readOrientation(exif []byte) Orientation {
	const orientationTag, entrySize = 0x0112, 12
	tiff := bytes.TrimPrefix(exif, []byte(exifPrefix))
	var order binary.ByteOrder = binary.BigEndian
	if hasPrefix(tiff, "II") {
		order = binary.LittleEndian
	}
	if len(tiff) < 8 || order.Uint16(tiff[2:]) != 42 || int64(order.Uint32(tiff[4:]))+2 > int64(len(tiff)) {
		return Orientation{}
	}
	directory := tiff[order.Uint32(tiff[4:]):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		if value := int(order.Uint16(entries[8:])); order.Uint16(entries) == orientationTag && value < len(orientations) {
			return orientations[value]
		}
		entries = entries[entrySize:]
	}
	return Orientation{}
}
