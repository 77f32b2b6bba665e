package stream

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/scene"
)

// A captured stream may hold the files that its init data names, each in a message before it.
const (
	fileMessage = "playfield_file"
	maxEnclosed = 8 << 20 // for all that Enclose writes
)

// Enclose writes the images that init data names as lines of a captured stream, which then
// shows them wherever it is taken. Those past the limit, or unreadable, stay mere paths.
func Enclose(w io.Writer, init []byte) error {
	var stage scene.Stage
	_ = stage.UnmarshalJSON(init) // whoever opens the stream is told of a fault
	room, done := maxEnclosed, map[string]bool{}
	for _, image := range stage.Images {
		data, err := readAsset(".", image.Path, func(data []byte) error {
			_, err := media.ImageSize(data)
			return err
		})
		if err != nil || len(data) > room || done[image.Path] {
			continue
		}
		room, done[image.Path] = room-len(data), true
		message := map[string]any{"type": fileMessage, "data": map[string]any{"file_path": image.Path, "base64": data}}
		if err := json.NewEncoder(w).Encode(message); err != nil {
			return err
		}
	}
	return nil
}

// keepFile takes a file that the stream encloses.
func (r *Run) keepFile(file gjson.Result) error {
	data, err := base64.StdEncoding.DecodeString(file.Get("base64").Str)
	if err != nil {
		return err
	}
	path := file.Get("file_path").Str
	if r.enclosedSize += len(file.Raw); r.enclosedSize > maxAssetSize {
		return fmt.Errorf("together the enclosed files are larger than the limit of %s", files.Size(maxAssetSize))
	}
	r.enclosed[path] = data
	return nil
}
