package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/playfield/playfield/internal/textfmt"
)

const (
	tileBytes = 4
	saveAgain = "save the map again from Tiled"
	useCSV    = "set the Tile Layer Format to CSV in Map > Map Properties"
)

// unpack returns exactly count tiles.
func unpack(text []byte, encoding, compression string, count int) ([]Tile, error) {
	switch encoding {
	case "", "csv":
		return unpackCSV(text, count)
	case "base64":
		return unpackBase64(text, compression, count)
	}
	return nil, fmt.Errorf("unknown encoding %s; %s", textfmt.Quote(encoding), useCSV)
}

func unpackCSV(text []byte, count int) ([]Tile, error) {
	text = bytes.TrimSuffix(bytes.TrimSpace(text), []byte(","))
	found := 0
	if len(text) > 0 {
		found = 1 + bytes.Count(text, []byte(","))
	}
	if found != count {
		return nil, wrongLength(textfmt.Count(found, "cell"), count)
	}
	if count == 0 {
		return nil, nil
	}
	tiles := make([]Tile, 0, count)
	for field := range bytes.SplitSeq(text, []byte(",")) {
		field = bytes.TrimSpace(field)
		id, err := strconv.ParseUint(string(field), 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%s is not a tile's id; use a whole number, or 0 for an empty cell", textfmt.Quote(string(field)))
		}
		tiles = append(tiles, Tile(id))
	}
	return tiles, nil
}

func unpackBase64(text []byte, compression string, count int) ([]Tile, error) {
	data, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return nil, fmt.Errorf("the data is not valid base64; %s", saveAgain)
	}
	size := count * tileBytes
	switch compression {
	case "":
	case "zlib":
		data, err = inflate(zlib.NewReader, data, size+1)
	case "gzip":
		data, err = inflate(gzip.NewReader, data, size+1)
	case "zstd":
		data, err = unzstd(data, size+1)
	default:
		return nil, fmt.Errorf("unknown compression %s; %s", textfmt.Quote(compression), useCSV)
	}
	switch {
	case len(data) > size || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return nil, wrongLength("more than "+textfmt.Count(count, "cell"), count)
	case err != nil:
		return nil, fmt.Errorf("the %s data is damaged (%w); %s", compression, err, saveAgain)
	case len(data) < size:
		return nil, wrongLength(textfmt.Count(len(data)/tileBytes, "cell"), count)
	}
	tiles := make([]Tile, count)
	for i := range tiles {
		tiles[i] = Tile(binary.LittleEndian.Uint32(data[i*tileBytes:]))
	}
	return tiles, nil
}

func wrongLength(found string, count int) error {
	return fmt.Errorf("the data has %s, but its width and height make %d; %s", found, count, saveAgain)
}

// inflate stops after limit bytes.
func inflate[R io.Reader](open func(io.Reader) (R, error), data []byte, limit int) ([]byte, error) {
	stream, err := open(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(stream, int64(limit)))
}

// zstdDecoder has no stream, so it starts no goroutine and needs no closing. Its
// window is the smallest power of two that holds the largest layer.
var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<24), zstd.WithDecodeAllCapLimit(true))
})

// unzstd fails beyond limit bytes.
func unzstd(data []byte, limit int) ([]byte, error) {
	decoder, err := zstdDecoder()
	if err != nil {
		return nil, err
	}
	return decoder.DecodeAll(data, make([]byte, 0, limit))
}
