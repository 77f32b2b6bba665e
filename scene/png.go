//go:build !slim

package scene

import (
	"bytes"
	"image"
	"image/png"
)

func encodePNG(picture image.Image) []byte {
	var data bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed} // art is encoded while a player waits for the game to start
	if err := encoder.Encode(&data, picture); err != nil {
		return nil
	}
	return data.Bytes()
}
