// Package folder lets the studio's page read and save the files of a script game on the disk.
// The server decides who may ask. This package decides which files, and how they are written.
package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"mime"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/source"
)

// maxRequest has room for all of a game's files in base64.
const maxRequest = 2 * source.MaxTotal

// Folder is the folder of a game's main script. It may hold much else, such as a whole desktop.
type Folder struct {
	path   string
	main   string
	id     string // tells this game from another that is served at the same address later
	onSave func()

	mu      sync.Mutex
	source  *source.Source
	made    map[string]bool // the files that a page has saved
	digests map[string]digest
}

// New returns the folder of a script, which has been loaded as src. It calls onSave after
// each save, and onSave must not block.
func New(scriptPath string, src *source.Source, onSave func()) *Folder {
	if absolute, err := filepath.Abs(scriptPath); err == nil {
		scriptPath = absolute
	}
	return &Folder{
		path: filepath.Dir(scriptPath), main: src.Main, id: "folder-" + versionOf([]byte(scriptPath)), onSave: onSave,
		source: src, made: map[string]bool{}, digests: map[string]digest{},
	}
}

// SetSource says which files the script uses now.
func (f *Folder) SetSource(src *source.Source) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.source = src
}

// Handler serves /read and /save, which take and return JSON.
func (f *Folder) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /read", serveJSON(f.read))
	mux.Handle("POST /save", serveJSON(f.save))
	return mux
}

func serveJSON[Request, Reply any](answer func(Request) Reply) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// No browser sends this type to another origin without asking it first.
		if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
			http.Error(w, "The request must be application/json.", http.StatusUnsupportedMediaType)
			return
		}
		var request Request
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(answer(request)) //nolint:errchkjson // it fails only if the page has gone
	}
}

// content is a file's text, with "\n" for line ends, or else its bytes.
type content struct {
	Text *string `json:"text,omitempty"`
	Data []byte  `json:"data,omitzero"`
}

// versionOf identifies a file's bytes. A file that does not exist has the version "".
func versionOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// isGameFile reports whether a name is of a kind that games use, lies inside the folder, is not
// hidden, and means the same file on every system.
func isGameFile(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || part[0] == '.' || strings.TrimRight(part, " .") != part {
			return false
		}
	}
	return source.KindOf(name) != source.Other && utf8.ValidString(name) && filepath.IsLocal(name) &&
		!strings.ContainsAny(name, `\:*?"<>|`) && !strings.ContainsFunc(name, unicode.IsControl)
}

func sizeLimit(name string) int64 {
	if source.KindOf(name) == source.Script {
		return source.MaxScript
	}
	return source.MaxFile
}
