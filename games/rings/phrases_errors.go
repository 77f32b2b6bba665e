package rings

import "github.com/playfield/playfield"

// levelErrors translates the errors of a level that is entered on the page. The translations
// are model-made.
//
//nolint:misspell // it knows only English
var levelErrors = playfield.Phrases{
	{"en", "de", "es", "pt", "zh-Hant"},
	{"line %d, column %d: %w", "Zeile %d, Spalte %d: %w", "línea %d, columna %d: %w", "linha %d, coluna %d: %w", "第 %d 行，第 %d 欄：%w"},
	{"tile %d, %d: %w", "Kachel %d, %d: %w", "casilla %d, %d: %w", "bloco %d, %d: %w", "圖塊 %d, %d：%w"},
	{
		"the file is empty; a level needs at least an S for its start",
		"die Datei ist leer; ein Level braucht mindestens ein S als Start",
		"el archivo está vacío; un nivel necesita al menos una S como salida",
		"o arquivo está vazio; uma fase precisa de pelo menos um S como início",
		"檔案是空的；關卡至少需要一個 S 當作起點",
	},
	{
		"there is no act %.20s; the acts are 1 to %d",
		"es gibt keinen Akt %.20s; die Akte gehen von 1 bis %d",
		"no existe el acto %.20s; los actos van del 1 al %d",
		"não existe o ato %.20s; os atos vão de 1 a %d",
		"沒有第 %.20s 關；關卡是 1 到 %d",
	},
	{
		"the level is %dx%d cells, and the limit is %d million in all; make it smaller",
		"das Level hat %dx%d Felder, erlaubt sind insgesamt %d Millionen; mach es kleiner",
		"el nivel mide %dx%d casillas y el límite es de %d millones en total; hazlo más pequeño",
		"a fase tem %dx%d células, e o limite é de %d milhões no total; diminua-a",
		"關卡有 %dx%d 格，上限是總共 %d 百萬格；請把它縮小",
	},
	{
		"this is a second start; keep one S",
		"das ist ein zweiter Start; lass nur ein S stehen",
		"esta es una segunda salida; deja una sola S",
		"este é um segundo início; deixe só um S",
		"這是第二個起點；請只留一個 S",
	},
	{
		"%q is not part of a level; use a space or one of %s",
		"%q gehört nicht in ein Level; nimm ein Leerzeichen oder eines von %s",
		"%q no forma parte de un nivel; usa un espacio o uno de %s",
		"%q não faz parte de uma fase; use um espaço ou um destes: %s",
		"%q 不能用在關卡裡；請用空格或下列字元之一：%s",
	},
	{
		"the level has no start; put an S where the runner begins",
		"das Level hat keinen Start; setz ein S dorthin, wo die Figur beginnt",
		"el nivel no tiene salida; pon una S donde empieza el personaje",
		"a fase não tem início; ponha um S onde o personagem começa",
		"關卡沒有起點；請在角色出發的地方放一個 S",
	},
	{
		"a loop needs %d cells to each side; move it, or make the floor longer",
		"ein Looping braucht %d Felder auf jeder Seite; verschieb ihn oder verlängere den Boden",
		"un rizo necesita %d casillas a cada lado; muévelo o alarga el suelo",
		"um loop precisa de %d células de cada lado; mova-o ou aumente o chão",
		"迴圈的兩側各需要 %d 格；請移動它，或把地面加長",
	},
	{
		"the loop has no floor; put it in the row just above solid ground",
		"der Looping hat keinen Boden; setz ihn in die Zeile direkt über festem Grund",
		"el rizo no tiene suelo; ponlo en la fila justo encima del terreno firme",
		"o loop não tem chão; ponha-o na linha logo acima do terreno sólido",
		"迴圈下面沒有地面；請把它放在實心地面的上一行",
	},
	{
		"the loop overlaps another; keep them %d columns apart",
		"der Looping überschneidet sich mit einem anderen; lass %d Spalten Abstand",
		"el rizo se solapa con otro; sepáralos %d columnas",
		"o loop se sobrepõe a outro; deixe %d colunas entre eles",
		"這個迴圈和另一個重疊；請相隔 %d 欄",
	},
	{
		"the start is inside terrain; move it to an empty cell",
		"der Start liegt im Gelände; verschieb ihn auf ein leeres Feld",
		"la salida está dentro del terreno; muévela a una casilla vacía",
		"o início está dentro do terreno; mova-o para uma célula vazia",
		"起點在地形裡面；請把它移到空的格子",
	},
	{
		"the checkpoint is inside terrain; move it to an empty cell",
		"der Kontrollpunkt liegt im Gelände; verschieb ihn auf ein leeres Feld",
		"el punto de control está dentro del terreno; muévelo a una casilla vacía",
		"o ponto de controle está dentro do terreno; mova-o para uma célula vazia",
		"檢查點在地形裡面；請把它移到空的格子",
	},
	{
		"the packed level is damaged; load its Tiled map again",
		"das gepackte Level ist beschädigt; lade seine Tiled-Karte neu",
		"el nivel empaquetado está dañado; carga de nuevo su mapa de Tiled",
		"a fase compactada está danificada; carregue de novo o mapa do Tiled",
		"封裝的關卡已損壞；請重新載入它的 Tiled 地圖",
	},
	{
		`this site cannot read maps from Tiled or LDtk; use "playfield play rings --set level=FILE"`,
		`diese Seite kann keine Karten aus Tiled oder LDtk lesen; nimm "playfield play rings --set level=DATEI"`,
		`este sitio no puede leer mapas de Tiled ni de LDtk; usa "playfield play rings --set level=ARCHIVO"`,
		`este site não lê mapas do Tiled nem do LDtk; use "playfield play rings --set level=ARQUIVO"`,
		`這個網站無法讀取 Tiled 或 LDtk 的地圖；請用 "playfield play rings --set level=檔案"`,
	},
}
