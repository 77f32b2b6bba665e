package blocks

import "github.com/playfield/playfield"

var boardPhrases = playfield.Phrases{
	{"Fumen link", "Fumen-Link", "Enlace fumen", "Link do fumen", "fumen 連結"},
	{
		"the stack is %d rows tall, and a fumen holds %d",
		"der Stapel ist %d Reihen hoch, ein Fumen fasst aber nur %d",
		"la pila tiene %d filas, y en un fumen caben %d",
		"a pilha tem %d linhas, e em um fumen cabem %d",
		"堆疊有 %d 行高，但 fumen 只能容納 %d 行",
	},
	{
		"the queue is too long for a fumen; keep it to 4000 pieces",
		"die Reihenfolge ist zu lang für ein Fumen; nimm höchstens 4000 Steine",
		"la secuencia es demasiado larga para un fumen; usa como máximo 4000 piezas",
		"a sequência é longa demais para um fumen; use no máximo 4000 peças",
		"方塊順序太長，放不進 fumen；請勿超過 4000 個方塊",
	},
}
