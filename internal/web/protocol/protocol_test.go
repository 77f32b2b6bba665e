package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/playfield/playfield/scene"
)

func TestAMessageCarriesItsType(t *testing.T) {
	for want, message := range map[string]Message{
		`{"type":"heartbeat"}`:                                               Heartbeat{},
		`{"type":"failure","text":{"id":"singleSource"}}`:                    Failure{Text: ErrorText(fmt.Errorf("wrapped: %w", Text{ID: SingleSource}))},
		`{"type":"failure","text":{"id":"verbatim","args":{"text":"oops"}}}`: Failure{Text: ErrorText(errors.New("oops"))},
	} {
		if got, err := Encode(message); err != nil || string(got) != want {
			t.Errorf("got %s and %v, want %s", got, err, want)
		}
	}
}

func TestAppendFrameAgreesWithEncode(t *testing.T) {
	frame := &scene.Frame{Number: 7, Objects: scene.Layer{scene.Rect(1, 2, 3, 4, scene.RGB(0xff0000))}}
	if want, err := Encode(Frame{Frame: frame}); err != nil || string(AppendFrame(nil, frame)) != string(want) {
		t.Errorf("got %s, want %s (%v)", AppendFrame(nil, frame), want, err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, request := range requests {
		f.Add(fmt.Sprintf(`{"type":%q,"tick":3,"seed":"7","held":[1],"view":{"debug":true},"file":"e30="}`, TypeName(request)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		request, err := Decode([]byte(text))
		if err != nil {
			return
		}
		var head struct{ Type string }
		if json.Unmarshal([]byte(text), &head) != nil || TypeName(request) != head.Type || reflect.TypeOf(request).Kind() != reflect.Struct {
			t.Errorf("%s gives a %T", text, request)
		}
	})
}
