package playtest

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/render/typeface"
	"github.com/playfield/playfield/scene"
)

// stageAssets lists the assets of a stage, which its frames may refer to.
type stageAssets struct {
	images        map[string]image.Rectangle
	sounds, music map[string]bool
}

func checkStage(stage scene.Stage) (stageAssets, error) {
	assets := stageAssets{images: map[string]image.Rectangle{}, sounds: map[string]bool{}, music: map[string]bool{}}
	if min(stage.Width, stage.Height) < 1 || max(stage.Width, stage.Height) > scene.MaxSide {
		return assets, fmt.Errorf("it is %dx%d; each side goes from 1 to %d", stage.Width, stage.Height, scene.MaxSide)
	}
	for _, asset := range stage.Images {
		picture, err := media.DecodeImage(asset.Data)
		if err != nil {
			return assets, fmt.Errorf("image %q: %w", asset.ID, err)
		}
		assets.images[asset.ID] = picture.Rect
	}
	for _, asset := range slices.Concat(stage.Sounds, stage.Music) {
		if err := media.CheckSound(asset.Data); err != nil {
			return assets, fmt.Errorf("sound %q: %w", asset.ID, err)
		}
	}
	for _, asset := range stage.Fonts {
		if _, err := typeface.Parse(asset.Data); err != nil {
			return assets, fmt.Errorf("font %q: %w", asset.ID, err)
		}
	}
	for _, asset := range stage.Sounds {
		assets.sounds[asset.ID] = true
	}
	for _, asset := range stage.Music {
		assets.music[asset.ID] = true
	}
	if len(assets.images)+len(assets.sounds)+len(assets.music) != len(stage.Images)+len(stage.Sounds)+len(stage.Music) {
		return assets, errors.New("two of its assets have the same ID")
	}
	return assets, assets.checkFrame(&scene.Frame{Background: stage.Background})
}

func (s stageAssets) checkFrame(frame *scene.Frame) error {
	if frame.Music != "" && !s.music[frame.Music] {
		return fmt.Errorf("the music %q is not one of the stage's", frame.Music)
	}
	for _, voice := range frame.Voices {
		if voice.Pitch <= 0 && !s.sounds[voice.Sound] && !s.music[voice.Sound] {
			return fmt.Errorf("the sound %q of a voice is not one of the stage's", voice.Sound)
		}
	}
	if len(frame.Bitmaps) > 0 {
		s.images = maps.Clone(s.images)
	}
	for _, bitmap := range frame.Bitmaps {
		if bitmap.Picture == nil {
			return fmt.Errorf("the bitmap %q has no picture", bitmap.ID)
		}
		s.images[bitmap.ID] = image.Rectangle{Max: bitmap.Picture.Rect.Size()}
	}
	count := 0
	for _, layer := range frame.Layers() {
		count += len(*layer)
		if count > scene.MaxObjects {
			return fmt.Errorf("it has more than %d objects", scene.MaxObjects)
		}
		for i := range *layer {
			o := &(*layer)[i]
			if err := s.checkObject(o); err != nil {
				return fmt.Errorf("%s %q at %v, %v: %w", o.Kind, o.Name, o.X, o.Y, err)
			}
		}
	}
	return nil
}

func (s stageAssets) checkObject(o *scene.Object) error {
	sum := o.X + o.Y + o.X2 + o.Y2 + o.Width + o.Height + o.Radius + o.Angle + o.Fade
	for _, p := range o.Points {
		sum += p.X + p.Y
	}
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		return errors.New("one of its numbers is not finite")
	}
	if min(o.Width, o.Height, o.Radius) < 0 {
		return errors.New("its size is negative")
	}
	switch o.Kind {
	case scene.KindRect, scene.KindLine, scene.KindCircle:
	case scene.KindPolygon, scene.KindOutline:
		if len(o.Points) < 3 {
			return errors.New("it has fewer than three points")
		}
	case scene.KindText:
		if o.Font.Size < 1 {
			return errors.New("its font has no size")
		}
	case scene.KindImage, scene.KindTiles:
		return s.checkPicture(o)
	default:
		return errors.New("painters do not know this kind")
	}
	return nil
}

func (s stageAssets) checkPicture(o *scene.Object) error {
	bounds, ok := s.images[o.Image]
	if !ok {
		return fmt.Errorf("the image %q is not one of the stage's", o.Image)
	}
	r := o.Source
	if !image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height).In(bounds) {
		return fmt.Errorf("its region %v lies outside the image %q", r, o.Image)
	}
	if o.Kind == scene.KindImage {
		return nil
	}
	if o.Columns < 1 || r.Width < 1 || r.Height < 1 {
		return errors.New("it needs columns and a cell size; make it with Sheet.Tiles")
	}
	cells := (bounds.Dx() / r.Width) * (bounds.Dy() / r.Height)
	if slices.ContainsFunc(o.Cells, func(t scene.Tile) bool { return t.Cell() >= cells }) {
		return fmt.Errorf("it uses a tile beyond the %d of the image %q", cells, o.Image)
	}
	return nil
}
