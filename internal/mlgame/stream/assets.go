package stream

import (
	"errors"
	"fmt"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/files/caseless"
	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/render/typeface"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// The limits of a stage's assets.
const (
	maxAssetSize   = 64 << 20
	maxAssetsSize  = 512 << 20
	maxAssetPixels = 128 << 20
)

// loadAssets reads the files that a stage names. One that is missing, or is not
// an image or sound, is left out with a warning. No url is ever fetched.
func (r *Run) loadAssets(stage *scene.Stage, folder string) error {
	r.images = map[string]bool{}
	r.tracks = map[string]*string{}
	size, pixels := 0, 0
	checkImage := func(data []byte) error {
		area, err := media.ImageSize(data)
		pixels += area.X * area.Y
		if pixels > maxAssetPixels {
			return fmt.Errorf("together the images are %w; the limit is %d million pixels", media.ErrOversized, maxAssetPixels>>20)
		}
		if err == nil {
			_, err = media.DecodeImage(data)
		}
		return err
	}
	for _, list := range []*[]scene.Asset{&stage.Images, &stage.Sounds, &stage.Music, &stage.Fonts} {
		kind, consequence, check := "sound", "it stays silent", media.CheckSound
		switch list {
		case &stage.Images:
			kind, consequence, check = "image", "a placeholder shows instead", checkImage
		case &stage.Fonts:
			kind, consequence, check = "font", "another is used instead", checkFont
		}
		var usable []scene.Asset
		for _, asset := range *list {
			if list == &stage.Images {
				r.images[asset.ID] = true // so that frames which use a missing image add no second warning
			}
			var err error
			data, isEmbedded := r.embedded[asset.Path]
			switch {
			case isEmbedded:
				err = check(data)
			case r.options.EmbeddedOnly:
				err = errors.New("it is not in the recording")
			default:
				data, err = readAsset(folder, asset.Path, check)
			}
			size += len(data)
			if size > maxAssetsSize {
				err = fmt.Errorf("together the assets are %w; the limit is %s", media.ErrOversized, files.Size(maxAssetsSize))
			}
			switch {
			case errors.Is(err, media.ErrOversized):
				return fmt.Errorf("%s %s: %w", kind, textfmt.Quote(asset.ID), err)
			case err != nil:
				r.warn(fmt.Sprintf("%s %s: %v; %s", kind, textfmt.Quote(asset.ID), err, consequence))
			default:
				usable = append(usable, scene.Asset{ID: asset.ID, Data: data})
			}
		}
		*list = usable
	}
	for _, track := range stage.Music {
		r.tracks[track.ID] = &track.ID
	}
	return nil
}

func checkFont(data []byte) error {
	_, err := typeface.Parse(data)
	return err
}

func readAsset(folder, path string, check func([]byte) error) ([]byte, error) {
	if path == "" {
		return nil, errors.New("it has no file_path")
	}
	path, err := files.Linked(folder, path)
	if err == nil {
		path = caseless.Path(path)
		err = files.RefuseSpecial(path)
	}
	if err != nil {
		return nil, err
	}
	data, err := files.Read(path, maxAssetSize)
	if err != nil {
		return nil, err
	}
	if err := check(data); err != nil {
		return nil, files.Explain(path, err)
	}
	return data, nil
}
