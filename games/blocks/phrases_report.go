package blocks

import "github.com/playfield/playfield"

// reportPhrases are the rows of phrases for the statistics of a result.
var reportPhrases = playfield.Phrases{
	{"Attack", "Angriff", "Ataque", "Ataque", "攻擊"},
	{"Attack/min", "Angriff/min", "Ataque/min", "Ataque/min", "攻擊/分"},
	{"Keys/piece", "Tasten/Stein", "Teclas/pieza", "Teclas/peça", "按鍵/方塊"},
	{"Finesse faults", "Finesse-Fehler", "Fallos de finesse", "Erros de finesse", "多餘按鍵"},
	{"%d lines", "%d Reihen", "%d líneas", "%d linhas", "%d 行"},
	{"Clears", "Abgeräumt", "Jugadas", "Jogadas", "消除"},
	{"Singles", "Singles", "Simples", "Simples", "單消"},
	{"Doubles", "Doubles", "Dobles", "Duplas", "雙消"},
	{"Triples", "Triples", "Triples", "Triplas", "三消"},
	{"Quads", "Vierer", "Quads", "Quadras", "四消"},
	{"T-spin singles", "T-Spin-Singles", "T-spins simples", "T-spins simples", "T 轉單消"},
	{"T-spin doubles", "T-Spin-Doubles", "T-spins dobles", "T-spins duplos", "T 轉雙消"},
	{"T-spin triples", "T-Spin-Triples", "T-spins triples", "T-spins triplos", "T 轉三消"},
	{"Mini T-spins", "Mini-T-Spins", "Mini T-spins", "Mini T-spins", "迷你 T 轉"},
	{"All clears", "Perfekt", "Perfectos", "Perfeitos", "全消"},
	{"Longest combo", "Längste Combo", "Mayor combo", "Maior combo", "最長連擊"},
}
