package content

import (
	"encoding/json"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/scaffold"
)

// BotsFile is the path from the page of what Bots returns.
const BotsFile = Folder + "bots.json"

// Bots returns the file that holds a starter bot for each game that can be observed, and one for any script.
// In the last, GAME stands for the script's file.
func Bots(games []*playfield.Spec) map[string][]byte {
	starters := struct {
		Games  map[string]string `json:"games"`
		Script string            `json:"script"`
	}{map[string]string{}, string(scaffold.ScriptBot("playfield", "GAME", "bot.py"))}
	for _, spec := range games {
		if text, err := scaffold.Bot(spec, "playfield", spec.Name, "bot.py"); err == nil {
			starters.Games[spec.Name] = string(text)
		}
	}
	data, _ := json.Marshal(starters) // texts cannot fail
	return map[string][]byte{BotsFile: data}
}
