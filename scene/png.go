//go:build !slim

package scene

import (
	"bytes"
	"image"
	"image/png"
)

func encodePNG(picture image.Image) []byte {
	var data bytes.Buffer
	if (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture) != nil { // a player is waiting
		return nil
	}
	return data.Bytes()
}
