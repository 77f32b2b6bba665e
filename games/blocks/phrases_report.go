package blocks

import "github.com/playfield/playfield"

var reportPhrases = playfield.Phrases{}
