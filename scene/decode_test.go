package scene_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/playfield/playfield/scene"
)

func decodeObject(object string) (scene.Object, error) {
	var frame scene.Frame
	if err := json.Unmarshal([]byte(`{"frame":1,"toggle":[`+object+`]}`), &frame); err != nil {
		return scene.Object{}, err
	}
	return frame.Toggle[0], nil
}

func TestEveryObjectRoundTrips(t *testing.T) {
	for text, want := range samples {
		if got, err := decodeObject(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
}

func TestStageRoundTrips(t *testing.T) {
	want := scene.Stage{
		Width: 3, Height: 4, Color: red, Bias: scene.Point{X: 5, Y: -1.5}, Background: scene.Layer{scene.Rect(1, 2, 3, 4, red)},
		Images: []scene.Asset{{ID: "i", Path: "i.png"}}, Sounds: []scene.Asset{{ID: "s", Path: "s.wav"}}, Music: []scene.Asset{{ID: "m"}},
	}
	var got scene.Stage
	data, _ := json.Marshal(want)
	if err := json.Unmarshal(data, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFontStyles(t *testing.T) {
	for style, want := range map[string]scene.Font{
		"24px Arial":                         {Size: 24, Family: "Arial"},
		"24 Arial BOLD":                      {Size: 24, Family: "Arial", Bold: true},
		"24px Arial bold ITALIC":             {Size: 24, Family: "Arial"},
		"24px Times New Roman":               {Size: 24, Family: "Times New Roman"},
		"bold 24px Arial":                    {Size: 24, Family: "Arial", Bold: true},
		"italic 700 18pt/2 'Noto Sans', foo": {Size: 24, Family: "Noto Sans", Bold: true, Italic: true},
		"700 24px Arial":                     {Size: 24, Family: "Arial", Bold: true},
		"99999999999999999999px":             {Size: scene.MaxFontSize},
	} {
		got, err := decodeObject(`{"type":"text","content":7,"x":0,"y":0,"color":"red","font-style":"` + style + `"}`)
		if got.Font != want || got.Text != "7" || err != nil {
			t.Errorf("%s: got %+v, %v", style, got.Font, err)
		}
	}
}

func TestColours(t *testing.T) {
	for text, want := range map[string]string{
		"#ff8800": "#FF8800", "#FF880080": "#FF880080", "#f80": "#FF8800", "#f808": "#FF880088", "ff8800": "#FF8800", "SkyBlue": "#87CEEB",
		"#ff880": "", "#red": "", "bad": "", "": "", "#+f8800": "",
	} {
		if got, err := scene.ParseColor(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestErrorsNameTheirField(t *testing.T) {
	for text, want := range map[string]string{
		`7`:                                 "toggle[0]: expected an object, but found 7",
		`{"x":1}`:                           "toggle[0].type: the field is missing",
		`{"type":"rect","x":"ten"}`:         `toggle[0].x: expected a number, but found "ten"`,
		`{"type":"rect","x":1}`:             "toggle[0].y: the field is missing",
		`{"type":"polygon","points":[[1]]}`: "toggle[0].points[0]: expected an object",
		`{"type":"polygon","points":[{}]}`:  "toggle[0].points[0].x: the field is missing",
		`{"type":"polygon","points":7}`:     "toggle[0].points: expected a list",
		`{"type":"polygon","points":[],"color":[1,2,3]}`:                              "toggle[0].color: expected a colour",
		`{"type":"text","content":"","x":0,"y":0,"color":"red","font-style":"Arial"}`: `toggle[0].font-style: "Arial" has no size`,
		strings.Repeat(`{"type":"?"},`, scene.MaxObjects) + "{}":                      "more objects than the limit",
	} {
		if _, err := decodeObject(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for text, want := range map[string]string{
		`{}`:                                    "scene: the field is missing",
		`{"scene":{"width":1}}`:                 "scene.height: the field is missing",
		`{"scene":{"width":100000,"height":9}}`: "the limit is 1 to 8192",
		`{"scene":{"width":null,"height":9}}`:   "scene.width: the field is missing",
		`{"scene":{"width":1,"height":1},"assets":[{"type":"image"}]}`: "assets[0].image_id: the field is missing",
	} {
		if err := json.Unmarshal([]byte(text), &scene.Stage{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWhatIsNotANumberIsNeverZero(t *testing.T) {
	const picture = `"image_id":"a","x":1,"y":1,"width":1,"height":1,"source":[0,0,1,1],`
	for fields, want := range map[string]string{
		`"type":"rect","x":1x`:                                 "x: expected a number",
		`"type":"rect","x":-`:                                  "x: expected a number",
		picture + `"type":"image","fade":null`:                 "fade: expected a number",
		picture + `"type":"image","flip_x":"yes"`:              "flip_x: expected true or false",
		picture + `"type":"tiles","columns":1,"cells":[null]`:  "cells[0]: expected a whole number",
		picture + `"type":"tiles","columns":1,"cells":[0.5]`:   "cells[0]: expected a whole number",
		picture + `"type":"tiles","columns":1e999,"cells":[1]`: "columns: expected a number",
	} {
		err := new(scene.Frame).UnmarshalJSON([]byte(`{"toggle":[{` + fields + `}]}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fields, err, want)
		}
	}
	if o, err := decodeObject(`{` + picture + `"type":"image","angle":null}`); err != nil || !math.IsInf(o.Angle, 1) {
		t.Errorf("a null angle is %v, %v", o.Angle, err)
	}
	if err := json.Unmarshal([]byte(`{"scene":{"width":1,"height":1,"bias_x":null}}`), &scene.Stage{}); err == nil {
		t.Error("a null bias was accepted")
	}
}
