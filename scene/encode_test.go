package scene_test

import (
	"encoding/json"
	"image"
	"math"
	"reflect"
	"testing"

	"github.com/playfield/playfield/scene"
)

var (
	red   = scene.RGB(0xff0010)
	sheet = scene.Sheet{Image: "s", Width: 8, Height: 4, Columns: 3}
	// samples pairs each kind of object with its JSON.
	samples = map[string]scene.Object{
		`{"type":"disc","x":0,"y":0,"radius":3,"color":"#FF0010","fade":0.5,"style":{"stroke":2,"stroke_color":"#FF0010","gradient":"#FF0010",
			"shadow":[1,-2],"shadow_color":"#FF0010","angle":0.5,"clip":[1,2,3,4]}}`: {
			Kind: scene.KindCircle, Radius: 3, Color: red, Fade: 0.5, Style: &scene.Style{
				Stroke: 2, StrokeColor: red, Gradient: red, Shadow: scene.Point{X: 1, Y: -2}, ShadowColor: red, Angle: 0.5, Clip: scene.Region{X: 1, Y: 2, Width: 3, Height: 4},
			},
		},

		`{"type":"rect","name":"a\"\n<","x":1,"y":-2.5,"width":3,"height":4,"color":"#FF001080"}`:     scene.Rect(1, -2.5, 3, 4, red.Alpha(0.5)).Named("a\"\n<"),
		`{"type":"line","x1":1,"y1":2,"x2":3,"y2":4,"width":5,"color":"#FF0010"}`:                     scene.Line(1, 2, 3, 4, 5, red),
		`{"type":"polygon","color":"#FF0010","points":[{"x":1,"y":2},{"x":3,"y":4},{"x":0,"y":0}]}`:   scene.Polygon(red, scene.Point{X: 1, Y: 2}, scene.Point{X: 3, Y: 4}, scene.Point{}),
		`{"type":"aapolygon","color":"#FF0010","points":[{"x":0,"y":0},{"x":0,"y":0},{"x":0,"y":9}]}`: scene.Outline(red, scene.Point{}, scene.Point{}, scene.Point{Y: 9}),
		`{"type":"disc","x":1,"y":2,"radius":3,"color":"#FF0010"}`:                                    scene.Circle(1, 2, 3, red),
		`{"type":"image","image_id":"i","x":1,"y":2,"width":3,"height":4,"angle":0}`:                  scene.Image("i", 1, 2, 3, 4),

		`{"type":"image","image_id":"s","x":1,"y":2,"width":8,"height":4,"source":[16,4,8,4],"angle":0.5,"flip_x":true,"centered":true,"fade":0.25}`: sheet.Sprite(5, 1, 2).Flipped(true, false).Pivoted(0.5).Faded(0.25),

		`{"type":"tiles","image_id":"s","x":1,"y":2,"width":16,"height":8,"source":[0,0,8,4],"columns":2,"cells":[0,32769]}`: sheet.Tiles(1, 2, 2, []scene.Tile{0, 1 | scene.TileFlipX}).Sized(16, 8),

		`{"type":"text","content":"分數","x":1,"y":2,"color":"#FF0010","font-style":"24px Arial BOLD","align":"right"}`: scene.Text("分數", 1, 2, scene.Font{Size: 24, Family: "Arial", Bold: true}, red).Aligned(scene.Right),
	}
)

func sameJSON(t *testing.T, value any, want string) {
	t.Helper()
	got, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	var a, b any
	if json.Unmarshal(got, &a) != nil || json.Unmarshal([]byte(want), &b) != nil || !reflect.DeepEqual(a, b) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFrameJSON(t *testing.T) {
	for want, object := range samples {
		frame := scene.Frame{Number: 7, Objects: scene.Layer{object}, Music: "m", Sounds: []string{"x"}}
		frame.Scroll(10, -20)
		sameJSON(t, frame, `{"frame":7,"background":[],"object_list":[`+want+`],"toggle":[],"toggle_with_bias":[],"foreground":[],
			"user_info":[],"game_sys_info":{"view_center_coordinate":[-10,20]},
			"musics":[{"type":"music","music_id":"m"}],"sounds":[{"type":"sound","sound_id":"x"}]}`)
	}
}

func TestStageJSON(t *testing.T) {
	stage := scene.Stage{Width: 3, Height: 4, Color: red, Bias: scene.Point{X: 5}, Images: []scene.Asset{{ID: "i", Path: "i.png"}}}
	sameJSON(t, stage, `{"scene":{"width":3,"height":4,"color":"#FF0010","bias_x":5,"bias_y":0},"background":[],"sounds":[],"musics":[],
		"assets":[{"type":"image","image_id":"i","width":0,"height":0,"file_path":"i.png","url":""}]}`)
}

func TestAnyFrameIsValidJSONWithoutAllocating(t *testing.T) {
	frame := scene.Frame{Objects: scene.Layer{scene.Text("\xff\x00\\", math.NaN(), math.Inf(-1), scene.Font{Family: `"`}, red)}}
	buffer := frame.AppendJSON(nil)
	if !json.Valid(buffer) {
		t.Errorf("not JSON: %s", buffer)
	}
	if n := testing.AllocsPerRun(5, func() { frame.AppendJSON(buffer[:0]) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestVoicesAndBitmapsSurviveJSON(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 3, 2))
	picture.Set(1, 1, red)
	frame := scene.Frame{
		Voices:  []scene.Voice{{ID: 1, Sound: "s", Time: 0.5, Length: 2, Volume: 0.25, Music: true}, {ID: 2, Pitch: 440, Volume: 1}},
		Bitmaps: []scene.Bitmap{{ID: "b", Picture: picture}},
	}
	var back scene.Frame
	if err := back.UnmarshalJSON(frame.AppendJSON(nil)); err != nil || !reflect.DeepEqual(back, frame) {
		t.Errorf("got %+v, %v", back, err)
	}
	if err := back.UnmarshalJSON([]byte(`{"frame":1,"bitmaps":[{"image_id":"b","width":9000,"height":1,"pixels":""}]}`)); err == nil {
		t.Error("an oversized bitmap was accepted")
	}
}

func TestAStagesFlagsSurviveJSON(t *testing.T) {
	for _, stage := range []scene.Stage{{}, {PixelArt: true}, {Turned: true}} {
		stage.Width, stage.Height = 1, 1
		var read scene.Stage
		data, err := json.Marshal(stage)
		if err == nil {
			err = json.Unmarshal(data, &read)
		}
		if err != nil || read.PixelArt != stage.PixelArt || read.Turned != stage.Turned {
			t.Errorf("%s was read as %+v, %v", data, read, err)
		}
	}
}
