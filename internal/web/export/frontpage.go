package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/web/catalog"
	"github.com/playfield/playfield/internal/web/page"
)

const (
	frontPageFile   = "front/index.json"
	frontPageScript = "sitehome.js"
)

// card is one game on the front page, in one language.
type card struct {
	Game            catalog.Game `json:"game"`
	Cover           cover        `json:"cover"`
	ColorBlindCover cover        `json:"colorBlindCover"`
}

// FrontPage returns the files from which an arcade shows its games before its WebAssembly has
// loaded: their cards in each of the page's languages, and the pictures of their covers.
func FrontPage(games []*playfield.Spec) (Files, error) {
	files := Files{}
	cards := map[string][]card{}
	for _, language := range languages() {
		cards[language] = []card{}
		for _, spec := range games {
			plain, err := drawCover(spec, playfield.View{Language: language}, files)
			if err != nil {
				return nil, err
			}
			colorBlind, err := drawCover(spec, playfield.View{Language: language, ColorBlind: true}, files)
			if err != nil {
				return nil, err
			}
			cards[language] = append(cards[language], card{describeCard(spec, language), plain, colorBlind})
		}
	}
	var err error
	files[frontPageFile], err = json.Marshal(cards)
	return files, err
}

// describeCard leaves out what a card has no use for. It needs the modes, to show their best scores.
func describeCard(spec *playfield.Spec, language string) catalog.Game {
	game := catalog.Describe(spec, language)
	game.Actions, game.Bots, game.Difficulties = nil, nil, nil
	game.Settings = slices.DeleteFunc(game.Settings, func(setting catalog.Setting) bool { return setting.Name != "mode" })
	for _, mode := range game.Settings {
		for i := range mode.Choices {
			mode.Choices[i].Help = ""
		}
	}
	return game
}

// languages returns the tags of the page's languages.
func languages() []string {
	tags := []string{"en"}
	for _, name := range Files(page.Files()).names() {
		if file, isTable := strings.CutPrefix(name, "languages/"); isTable {
			tags = append(tags, strings.TrimSuffix(file, ".js"))
		}
	}
	return tags
}

// withFrontPage makes a page run the front page's script before its own. The browser is told
// all that the script needs at once, instead of learning of it one round trip at a time.
func withFrontPage(index []byte, files Files) []byte {
	var head bytes.Buffer
	fmt.Fprintf(&head, "<link rel=\"preload\" href=%q as=\"fetch\" crossorigin>\n  ", frontPageFile)
	for _, name := range importedBy(frontPageScript, files, nil)[1:] {
		fmt.Fprintf(&head, "<link rel=\"modulepreload\" href=%q>\n  ", name)
	}
	const module = `<script type="module"`
	fmt.Fprintf(&head, "%s src=%q></script>\n  %[1]s", module, frontPageScript)
	return bytes.Replace(index, []byte(module), head.Bytes(), 1)
}

var importLine = regexp.MustCompile(`(?m)^import [^"]*"(.+)";`)

// importedBy adds a module to a list, and then all that it imports, directly or not.
func importedBy(module string, files Files, list []string) []string {
	if slices.Contains(list, module) {
		return list
	}
	list = append(list, module)
	for _, found := range importLine.FindAllSubmatch(files[module], -1) {
		list = importedBy(path.Join(path.Dir(module), string(found[1])), files, list)
	}
	return list
}
