package stream

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/scene"
)

// A captured stream may hold the files that its init data names, each in a message before it.
const (
	fileMessage = "playfield_file"
	maxEmbedded = 8 << 20 // for all that EmbedImages writes
)

// EmbedImages writes the images that init data names as lines of a captured stream, so
// that the capture shows them on any computer. An image that is unreadable, or would
// exceed the limit, is left as a path. So is one outside the folder within, unless that is empty.
func EmbedImages(w io.Writer, init []byte, within string) error {
	var stage scene.Stage
	_ = stage.UnmarshalJSON(init) // an error is reported when the stream is opened
	remaining := maxEmbedded
	written := map[string]bool{}
	for _, image := range stage.Images {
		if relative, err := filepath.Rel(within, image.Path); within != "" && (err != nil || !filepath.IsLocal(relative)) {
			continue
		}
		data, err := readAsset(".", image.Path, func(data []byte) error {
			_, err := media.ImageSize(data)
			return err
		})
		if err != nil || len(data) > remaining || written[image.Path] {
			continue
		}
		remaining -= len(data)
		written[image.Path] = true
		message := map[string]any{"type": fileMessage, "data": map[string]any{"file_path": image.Path, "base64": data}}
		if err := json.NewEncoder(w).Encode(message); err != nil {
			return err
		}
	}
	return nil
}

// addEmbeddedFile stores a file that is embedded in the stream.
func (r *Run) addEmbeddedFile(file gjson.Result) error {
	data, err := base64.StdEncoding.DecodeString(file.Get("base64").Str)
	if err != nil {
		return err
	}
	path := file.Get("file_path").Str
	r.embeddedSize += len(file.Raw)
	if r.embeddedSize > maxAssetSize {
		return fmt.Errorf("together the enclosed files are larger than the limit of %s", files.Size(maxAssetSize))
	}
	r.embedded[path] = data
	return nil
}
