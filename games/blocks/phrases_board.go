package blocks

import "github.com/playfield/playfield"

var boardPhrases = playfield.Phrases{}
