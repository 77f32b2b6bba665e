package stream

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/coder/websocket"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/testutil"
	"github.com/playfield/playfield/scene"
)

const (
	plainInit = `{"scene":{"width":40,"height":30,"color":"#000000","bias_x":0,"bias_y":0}}`
	gameInfo  = `{"type":"game_info","data":` + plainInit + `}`
)

func rectFrame(x any) string {
	return fmt.Sprintf(`{"frame":1,"object_list":[{"type":"rect","x":%v,"y":200,"width":11,"height":5,"color":"#FFFFFF"}]}`, x)
}

func progress(x any) string { return `{"type":"game_progress","data":` + rectFrame(x) + `}` }

// folder writes files, given as name and content, to a new folder.
func folder(t testing.TB, pairs ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "我的 場景")
	for ; len(pairs) > 0; pairs = pairs[2:] {
		path := filepath.Join(dir, pairs[0])
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(pairs[1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func open(t *testing.T, path string, options Options) render.Stream {
	t.Helper()
	run, err := Open(t.Context(), path, options)
	if err != nil || !Resembles(path) {
		t.Fatalf("%s: %v", path, err)
	}
	t.Cleanup(run.Close)
	return run.NewSource()
}

func frameAt(t testing.TB, source render.Stream, n int) (frame scene.Frame) {
	t.Helper()
	if err := source.Seek(n); err != nil {
		t.Fatal(err)
	}
	source.Draw(&frame, playfield.View{})
	return frame
}

func notes(source render.Stream) string { return fmt.Sprint(source.Poll().Notes) }

func TestCameraAndMusicPersistHoweverAFrameIsReached(t *testing.T) {
	source := open(t, "testdata/sampler", Options{})
	last, first := frameAt(t, source, 2), frameAt(t, source, 0)
	if !last.HasBias || last.Bias != (scene.Point{X: 5, Y: -3}) || last.Music != "tune" || last.Number != 3 || first.HasBias {
		t.Errorf("last %+v\nfirst bias %v", last, first.HasBias)
	}
	if frame := frameAt(t, source, 1); len(frame.Sounds) > 0 || fmt.Sprint(source.AppendSounds(nil)) != "[beep]" {
		t.Errorf("drawn sounds %v, heard %v", frame.Sounds, source.AppendSounds(nil))
	}
	want := &render.Table{Status: "finish", Frames: 3, Columns: []string{"player_num", "score", "rank"}, Rows: [][]string{{"1P", "7", ""}, {"<i>2P</i>", "", "2"}}}
	if status := source.Poll(); !reflect.DeepEqual(status.Result, want) || len(status.Notes) > 0 {
		t.Errorf("result %+v, notes %v", status.Result, status.Notes)
	}
}

func TestFilesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	wide := func(text string) string {
		var b []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			b = append(b, byte(unit), byte(unit>>8))
		}
		return string(b)
	}
	frames := rectFrame(1) + "\n" + rectFrame(2) + "\n"
	for name, save := range map[string]func(string) string{
		"BOM":         func(s string) string { return "\ufeff" + s },
		"CR":          func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"blank lines": func(s string) string { return "\n" + strings.ReplaceAll(s, "\n", "  \n\n") },
		"no last end": strings.TrimSpace,
		"UTF-16 CRLF": func(s string) string { return wide(strings.ReplaceAll(s, "\n", "\r\n")) },
	} {
		dir := folder(t, initFile, save(plainInit), framesFile, save(frames), "s.txt", save(gameInfo+"\n"+progress(1)+"\n"+progress(2)+"\n"))
		for _, path := range []string{dir, filepath.Join(dir, framesFile), filepath.Join(dir, "s.txt")} {
			if source := open(t, path, Options{}); source.Len() != 2 || frameAt(t, source, 1).Objects[0].X != 2 {
				t.Errorf("%s: %s has %d frames", name, path, source.Len())
			}
		}
	}
}

func TestWhatCannotBeDrawnIsWarnedOfOnce(t *testing.T) {
	const frame = `{"frame":1,"object_list":[{"type":"star"},{"type":"rect","x":NaN,"y":-Infinity,"width":1e999,"height":1,"color":"red","name":"NaN"},` +
		`{"type":"image","image_id":"gone","x":0,"y":0,"width":1,"height":1},{"type":"image","image_id":"never","x":0,"y":0,"width":1,"height":1}]}` + "\n"
	init := strings.TrimSuffix(plainInit, "}") + `,"assets":[{"type":"image","image_id":"gone","file_path":"gone.png"},
		{"type":"image","image_id":"text","file_path":"secret.txt"},{"type":"image","image_id":"web","file_path":"","url":"http://127.0.0.1:1/a.png"}],
		"sounds":[{"type":"sound","sound_id":"text","file_path":"secret.txt"},{"type":"sound","sound_id":"folder","file_path":"."}]}`
	source := open(t, folder(t, initFile, init, framesFile, frame+frame, "secret.txt", "\xff\xfbnot a sound at all"), Options{})
	for _, want := range []string{`type "star"`, "NaN or infinite", `image "gone"`, `image "never"`, "not a PNG", "no file_path", "not a WAV", "folder, device or pipe"} {
		if strings.Count(notes(source), want) != 1 {
			t.Errorf("want %q once in %s", want, notes(source))
		}
	}
	if stage := source.Stage(playfield.View{}); len(stage.Images)+len(stage.Sounds) > 0 || len(frameAt(t, source, 1).Objects) != 2 {
		t.Errorf("stage %+v, frame %+v", stage, frameAt(t, source, 1))
	}
}

func TestFaultsGiveFileLineAndField(t *testing.T) {
	wide := scene.PNG("", image.NewGray(image.Rect(0, 0, scene.MaxSide+1, 1))).Data
	withImage := strings.TrimSuffix(plainInit, "}") + `,"assets":[{"type":"image","image_id":"a","file_path":"a.png"}]}`
	for want, pairs := range map[string][]string{
		`frames.jsonl: line 3: object_list[0].x: expected a number`: {initFile, plainInit, framesFile, rectFrame(1) + "\n\n" + rectFrame(`"a"`)},
		`frames.jsonl: line 2: not valid JSON`:                      {initFile, plainInit, framesFile, rectFrame(1) + "\n" + rectFrame(1)[:30]},
		`frames.jsonl: line 1: frame: the field is missing`:         {initFile, plainInit, framesFile, "{}"},
		`frames.jsonl: line 1: this is not UTF-8`:                   {initFile, plainInit, framesFile, "{\x00}\x00"},
		`init.json: line 2: not valid JSON`:                         {initFile, "{\n,", framesFile, rectFrame(1)},
		`init.json: `:                                               {framesFile, rectFrame(1)},
		`a.png: at 8193x1 it is too large`:                          {initFile, withImage, framesFile, rectFrame(1), "a.png", string(wide)},
		`there are no frames`:                                       {initFile, plainInit, framesFile, ""},
		`1.json: line 2, frame 2 of the file: object_list[0].x`:     {"0.json", "[]", "1.json", "[" + rectFrame(1) + ",\n" + rectFrame(true) + "]"},
		`neither frames.jsonl nor`:                                  {"notes.txt", ""},
	} {
		if _, err := Open(t.Context(), folder(t, pairs...), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAProgressFolderInfersItsSizeOrTakesInit(t *testing.T) {
	dir := folder(t, "a/0.json", "[]", "b/10-end.json", "["+rectFrame(1e6)+"]", "b/9.json", "["+rectFrame(300)+"]", "i.json", plainInit, "s.jsonl", gameInfo)
	source := open(t, dir, Options{})
	if stage := source.Stage(playfield.View{}); stage.Width != 320 || stage.Height != 210 || frameAt(t, source, 0).Objects[0].X != 300 ||
		!strings.Contains(notes(source), "320x210 is inferred") || !strings.Contains(notes(source), "newest run") {
		t.Errorf("%dx%d, %s", stage.Width, stage.Height, notes(source))
	}
	for _, init := range []string{"i.json", "s.jsonl"} {
		source = open(t, filepath.Join(dir, "b"), Options{Init: filepath.Join(dir, init)})
		if source.Stage(playfield.View{}).Width != 40 || notes(source) != "[]" {
			t.Errorf("with %s: %s", init, notes(source))
		}
	}
}

func TestSourcesThatAreOddButUsable(t *testing.T) {
	dir := folder(t,
		"cut.jsonl", gameInfo+"\n"+progress(1)+"\n"+progress(2)[:40],
		"broken.jsonl", gameInfo+"\n"+progress(1)+"\n{\n"+progress(2),
		"failed.jsonl", gameInfo+"\n"+`{"type":"game_result","data":{"state":"FAIL"}}`,
		"mine.txt", `{"frame":1,"objects":[{"type":"rect"}]}`+"\n"+rectFrame(5)+"\n"+rectFrame(900))
	for name, want := range map[string]string{"cut.jsonl": "1 [{false " + filepath.Join(dir, "cut.jsonl") + ": line 3", "failed.jsonl": "0 []", "mine.txt": `3 [{false "objects" is not a layer`} {
		if source := open(t, filepath.Join(dir, name), Options{}); !strings.HasPrefix(fmt.Sprint(source.Len(), " ", notes(source)), want) {
			t.Errorf("%s: %d frames, %s", name, source.Len(), notes(source))
		}
	}
	if source := open(t, filepath.Join(dir, "mine.txt"), Options{}); !strings.Contains(notes(source), "100x210 is inferred") {
		t.Errorf("an offscreen object set the size: %s", notes(source))
	}
	if _, err := Open(t.Context(), filepath.Join(dir, "broken.jsonl"), Options{}); err == nil || !strings.Contains(err.Error(), "line 3: not valid JSON") {
		t.Errorf("a bad line in the middle gave %v", err)
	}
}

func TestRealCaptures(t *testing.T) {
	captures := testutil.SharedPath(t, "mlgame/captures")
	stream, logged := open(t, filepath.Join(captures, "ws-stream.jsonl"), Options{}), open(t, filepath.Join(captures, "progress"), Options{})
	if stream.Len() != 52 || !reflect.DeepEqual(frameAt(t, stream, 51), frameAt(t, logged, 51)) || stream.Poll().Result.Frames != 52 {
		t.Errorf("%d frames in the stream and %d in the folder; %+v", stream.Len(), logged.Len(), stream.Poll().Result)
	}
	if got := notes(open(t, filepath.Join(captures, "ws-bot-error.jsonl"), Options{})); strings.Count(got, "ZeroDivisionError") != 2 {
		t.Errorf("got %s", got)
	}
}

func TestAStreamIsShownAcknowledgedAndSaved(t *testing.T) {
	save := filepath.Join(folder(t, "saved-2.jsonl", "last week's"), "saved.jsonl")
	var results bytes.Buffer
	listener, err := Listen(Options{}, save, func(data []byte) { results.Write(data) })
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(listener)
	defer server.Close()
	source := listener.NewSource()
	for run := 1; run <= 2; run++ {
		conn, _, err := websocket.Dial(t.Context(), server.URL, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, message := range []string{
			`{"type":"system_message","data":{"message":"AI準備中"}}`, gameInfo, progress(run), progress(`"bad"`), progress(9),
			`{"type":"game_error","data":{"message":"Traceback\nboom","error_type":"AI_EXEC_ERROR","frame":2}}`,
			`{"type":"game_result", "data": {"frame_used": 2,"state":"FAIL"}}`,
		} {
			if err := conn.Write(t.Context(), websocket.MessageText, []byte(message)); err != nil {
				t.Fatal(err)
			}
		}
		if _, ack, err := conn.Read(t.Context()); string(ack) != "game_result" {
			t.Fatalf("the acknowledgement is %q, %v", ack, err)
		}
		if _, _, err := websocket.Dial(t.Context(), server.URL, nil); err == nil {
			t.Error("a second stream was let in beside the first")
		}
		if status := source.Poll(); !status.Live || source.Len() != 2 || frameAt(t, source, 0).Objects[0].X != float64(run) || status.Result.Status != "FAIL" ||
			!strings.Contains(notes(source), "message 4 is skipped: game_progress: object_list[0].x") || !strings.Contains(notes(source), "AI_EXEC_ERROR at frame 2: Traceback") {
			t.Errorf("run %d: %d frames, %+v", run, source.Len(), status)
		}
		_ = conn.Close(websocket.StatusNormalClosure, "")
	}
	listener.Close()
	if want := strings.Repeat(`{"frame_used":2,"state":"FAIL"}`+"\n", 2); results.String() != want {
		t.Errorf("the results are %q", &results)
	}
	for run, name := range []string{"saved.jsonl", "saved-3.jsonl"} {
		if saved := open(t, filepath.Join(filepath.Dir(save), name), Options{}); frameAt(t, saved, 0).Objects[0].X != float64(run+1) || saved.Poll().Result == nil {
			t.Errorf("%s is not run %d", name, run+1)
		}
	}
}

// FuzzFrame follows any frame from its text to its pixels and back to JSON.
func FuzzFrame(f *testing.F) {
	frames, _ := os.ReadFile("testdata/sampler/" + framesFile)
	for line := range bytes.Lines(frames) {
		f.Add(line)
	}
	run, err := Open(f.Context(), "testdata/sampler", Options{})
	if err != nil {
		f.Fatal(err)
	}
	defer run.Close()
	painter := raster.New(*run.stage)
	f.Fuzz(func(t *testing.T, data []byte) {
		var frame, again scene.Frame
		if data, err := validJSON(data, 1); err != nil || frame.UnmarshalJSON(data) != nil {
			return
		}
		painter.Draw(&frame, raster.Options{})
		if written, err := validJSON(frame.AppendJSON(nil), 1); err != nil || again.UnmarshalJSON(written) != nil {
			t.Errorf("cannot read back %s", written)
		}
	})
}

func TestAFrameCountThatIsNotANumberIsNotZero(t *testing.T) {
	capture := strings.Join([]string{
		gameInfo, progress(1), progress(2),
		`{"type":"game_error","data":{"message":"no frame"}}`,
		`{"type":"game_result","data":{"frame_used":"many"}}`,
	}, "\n")
	source := open(t, filepath.Join(folder(t, "a.jsonl", capture), "a.jsonl"), Options{})
	if got := notes(source); source.Poll().Result.Frames != 2 || !strings.Contains(got, "Error: no frame") || !strings.Contains(got, "frame_used") {
		t.Errorf("got %+v, with the notes %s", source.Poll().Result, got)
	}
}
