// Package content holds the data that the studio's page fetches when it needs it.
package content

import (
	"maps"
	"sync"

	"github.com/playfield/playfield/internal/scaffold"
)

// Folder is where the files lie, relative to the page.
const Folder = "content/"

// Files returns the files by their paths from the page. The caller must not change them.
var Files = sync.OnceValue(func() map[string][]byte {
	all := map[string][]byte{}
	maps.Copy(all, stockArt())
	maps.Copy(all, starters())
	maps.Copy(all, lessonFiles())
	maps.Copy(all, editorFiles())

	inFolder := map[string][]byte{}
	for name, data := range all {
		inFolder[Folder+name] = data
	}
	return inFolder
})

func starters() map[string][]byte { return map[string][]byte{"starter.py": scaffold.PythonScript} }
