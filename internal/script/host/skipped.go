package host

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
)

// Files that are on the disk, and are no part of the game. A recording does not know of them, so the script is
// told that they do not exist, and only its author is told more.

const takenFiles = "A game takes the files whose whole names stand in its text, in quotes, and the data files, such as .txt and .json, of a subfolder that it names and lists."

// LeftOut explains why the game lacks a file or a folder that is on the disk, or returns nil. name is a clean path.
func (a *Assets) LeftOut(name string) *fault.Fault {
	isSkipped := func(name string) bool {
		_, found := slices.BinarySearch(a.Source.Skipped, name)
		return found
	}
	why := a.Source.Faults[name]
	if strings.HasPrefix(why, "there is no such file") {
		return nil
	} else if why != "" && why != source.NotNamed {
		return a.MissingFile(name)
	}
	remedy := takenFiles + " Write " + textfmt.Quote(name) + " somewhere in the script."
	if source.IsHidden(name) {
		remedy = "A game never takes a file or a folder whose name starts with a dot. Rename it."
	}
	if why != "" || isSkipped(name) {
		return fault.New(textfmt.Quote(name)+" is on the disk, but is not part of the game.", remedy)
	}
	for folder := name; folder != "." && folder != "/"; folder = path.Dir(folder) {
		if isSkipped(folder + "/") {
			if folder == name && !source.IsHidden(name) {
				remedy = takenFiles
			}
			return fault.New("The folder "+textfmt.Quote(folder)+" is on the disk, but is not part of the game.", remedy)
		}
	}
	return nil
}

// FileMissed warns if a file or a folder that the script has not found is on the disk.
func (g *Game) FileMissed(at interp.Position, name string) {
	if f := g.LeftOut(name); f != nil {
		g.WarnAside(at, f.Cause+" "+f.Remedy)
	}
}

// FolderListed warns if the disk has more names in a folder that match a pattern, apart from hidden ones.
func (g *Game) FolderListed(at interp.Position, folder, pattern string) {
	const maxShown = 3
	if !g.isFirst("listing " + folder + "/" + pattern) {
		return
	}
	var names []string
	for _, name := range g.Source.Skipped {
		name = strings.TrimSuffix(name, "/")
		matches, _ := path.Match(pattern, path.Base(name)) // a malformed pattern matches nothing
		if matches && path.Dir(name) == path.Clean(folder) && !source.IsHidden(name) && path.Base(name) != "__pycache__" {
			names = append(names, textfmt.Quote(name))
		}
	}
	if len(names) == 0 {
		return
	}
	list := strings.Join(names[:min(len(names), maxShown)], ", ")
	if len(names) > maxShown {
		list += fmt.Sprintf(" and %d more", len(names)-maxShown)
	}
	g.WarnAside(at, "This listing leaves out "+list+". "+takenFiles)
}
