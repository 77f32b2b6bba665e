package rings

import "github.com/playfield/playfield"

// phrases holds the game's text in other languages. The translations are
// model-made. The Portuguese is Brazil's, and the Chinese is Taiwan's.
//
//nolint:misspell // it knows only English
var phrases = playfield.Phrases{
	{"en", "de", "es", "pt", "zh-Hant"},

	// The description.
	{
		"Build up speed, roll through loops and gather rings on the way to the goal.",
		"Hol Schwung, rolle durch Loopings und sammle Ringe auf dem Weg ins Ziel.",
		"Gana velocidad, rueda por los rizos y recoge anillos de camino a la meta.",
		"Ganhe velocidade, role pelos loops e junte anéis até a chegada.",
		"加速衝刺、滾過迴圈，一路收集金環奔向終點。",
	},
	{"Left", "Links", "Izquierda", "Esquerda", "左"},
	{"Right", "Rechts", "Derecha", "Direita", "右"},
	{"Up", "Hoch", "Arriba", "Cima", "上"},
	{"Down, roll", "Runter, rollen", "Abajo, rodar", "Baixo, rolar", "下、翻滾"},
	{"Jump", "Springen", "Saltar", "Pular", "跳躍"},
	{"Mode", "Modus", "Modo", "Modo", "模式"},
	{"The way to play.", "Die Spielart.", "La forma de jugar.", "O jeito de jogar.", "遊戲的玩法。"},
	{"Run", "Abenteuer", "Aventura", "Aventura", "冒險"},
	{
		"The whole run, on three lives.",
		"Die ganze Strecke, mit drei Leben.",
		"Todo el recorrido, con tres vidas.",
		"O percurso inteiro, com três vidas.",
		"用三條命跑完全程。",
	},
	{"Act 1", "Akt 1", "Acto 1", "Ato 1", "第 1 關"},
	{"Act 2", "Akt 2", "Acto 2", "Ato 2", "第 2 關"},
	{"Act 3", "Akt 3", "Acto 3", "Ato 3", "第 3 關"},
	{
		"Clover Downs, against the clock.",
		"Die Kleehügel, auf Zeit.",
		"Colinas del Trébol, contra reloj.",
		"Colinas do Trevo, contra o relógio.",
		"幸運草丘陵計時賽。",
	},
	{
		"Ember Canyon, against the clock.",
		"Die Glutschlucht, auf Zeit.",
		"Cañón de las Brasas, contra reloj.",
		"Cânion das Brasas, contra o relógio.",
		"餘燼峽谷計時賽。",
	},
	{
		"Starlit Glacier, against the clock.",
		"Der Sternengletscher, auf Zeit.",
		"Glaciar Estrellado, contra reloj.",
		"Geleira Estrelada, contra o relógio.",
		"星光冰河計時賽。",
	},
	{"Walk", "Bummel", "Paseo", "Passeio", "散步"},
	{
		"No gravity and no danger: a cell at a time.",
		"Ohne Schwerkraft und ohne Gefahr: Feld für Feld.",
		"Sin gravedad ni peligro: casilla a casilla.",
		"Sem gravidade nem perigo: uma casa por vez.",
		"沒有重力也沒有危險，一次走一格。",
	},
	{"Level", "Level", "Nivel", "Fase", "關卡"},
	{
		"An act's number, a level as text, or on the command line a Tiled map.",
		"Die Nummer eines Akts, ein Level als Text oder, auf der Kommandozeile, eine Tiled-Karte.",
		"El número de un acto, un nivel como texto o, en la línea de comandos, un mapa de Tiled.",
		"O número de um ato, uma fase em texto ou, na linha de comando, um mapa do Tiled.",
		"關卡編號或文字關卡；在命令列也可用 Tiled 地圖。",
	},
	{"Observe the time", "Zeit beobachten", "Observar el tiempo", "Observar o tempo", "觀測時間"},
	{
		"Adds the time left to the array for training.",
		"Ergänzt das Array fürs Training um die Restzeit.",
		"Añade el tiempo restante al vector de entrenamiento.",
		"Acrescenta o tempo restante ao vetor de treino.",
		"在訓練用的陣列中加入剩餘時間。",
	},

	// The report.
	{"Rings held", "Ringe", "Anillos", "Anéis", "金環"},
	{"Lives", "Leben", "Vidas", "Vidas", "生命"},
	{"Bonus", "Bonus", "Bonus", "Bônus", "獎勵"},
	{"Act", "Akt", "Acto", "Ato", "關卡"},
	{"Steps", "Schritte", "Pasos", "Passos", "步數"},
	{"On the way", "Unterwegs", "Por el camino", "Pelo caminho", "沿途"},
	{"Rings found", "Ringe gefunden", "Anillos hallados", "Anéis achados", "找到的金環"},
	{"Rings dropped", "Ringe verstreut", "Anillos soltados", "Anéis derrubados", "掉落的金環"},
	{"Enemies beaten", "Gegner besiegt", "Enemigos vencidos", "Inimigos vencidos", "擊敗的敵人"},
	{"Lives lost", "Leben verloren", "Vidas perdidas", "Vidas perdidas", "失去的生命"},
	{"Points", "Punkte", "Puntos", "Pontos", "得分"},
	{"For rings", "Für Ringe", "Por anillos", "Por anéis", "金環得分"},
	{"For enemies", "Für Gegner", "Por enemigos", "Por inimigos", "敵人得分"},
	{"Time bonus", "Zeitbonus", "Bonus de tiempo", "Bônus de tempo", "時間獎勵"},
	{"Ring bonus", "Ringbonus", "Bonus de anillos", "Bônus de anéis", "金環獎勵"},
	{"Checkpoint %d", "Kontrollpunkt %d", "Control %d", "Posto %d", "檢查點 %d"},
	{"Act %d, checkpoint %d", "Akt %d, Kontrollpunkt %d", "Acto %d, control %d", "Ato %d, posto %d", "第 %d 關檢查點 %d"},
	{"Goal", "Ziel", "Meta", "Chegada", "終點"},
	{"Act %d, goal", "Akt %d, Ziel", "Acto %d, meta", "Ato %d, chegada", "第 %d 關終點"},

	// The picture.
	{"%d:%02d.%d", "%d:%02d,%d", "%d:%02d,%d", "%d:%02d,%d", "%d:%02d.%d"},
	{"CLOVER DOWNS", "KLEEHÜGEL", "COLINAS DEL TRÉBOL", "COLINAS DO TREVO", "幸運草丘陵"},
	{"EMBER CANYON", "GLUTSCHLUCHT", "CAÑÓN DE LAS BRASAS", "CÂNION DAS BRASAS", "餘燼峽谷"},
	{"STARLIT GLACIER", "STERNENGLETSCHER", "GLACIAR ESTRELLADO", "GELEIRA ESTRELADA", "星光冰河"},
	{"YOUR LEVEL", "DEIN LEVEL", "TU NIVEL", "SUA FASE", "你的關卡"},
	{
		"Need speed? Hold down, tap jump, let go.",
		"Zu langsam? Runter halten, springen, loslassen.",
		"¿Sin impulso? Mantén abajo, salta y suelta.",
		"Sem impulso? Segure para baixo, pule e solte.",
		"速度不夠？按住「下」，點「跳躍」，再放開。",
	},
	{"TIME UP", "ZEIT IST UM", "TIEMPO AGOTADO", "TEMPO ESGOTADO", "時間到"},
	{"GAME OVER", "GAME OVER", "FIN DEL JUEGO", "FIM DE JOGO", "遊戲結束"},
	{"GOAL!", "ZIEL!", "¡META!", "CHEGADA!", "抵達終點！"},
	{"ACT CLEAR!", "AKT GESCHAFFT!", "¡ACTO SUPERADO!", "ATO CONCLUÍDO!", "過關！"},
	{"TIME +%d     RINGS +%d", "ZEIT +%d     RINGE +%d", "TIEMPO +%d     ANILLOS +%d", "TEMPO +%d     ANÉIS +%d", "時間 +%d     金環 +%d"},
	{"HOME BY MOONLIGHT", "HEIM IM MONDSCHEIN", "A CASA BAJO LA LUNA", "EM CASA AO LUAR", "踏著月光回家"},
	{
		"Downs, canyon and glacier: you ran them all.",
		"Hügel, Schlucht und Gletscher: alles geschafft.",
		"Colinas, cañón y glaciar: lo recorriste todo.",
		"Colinas, cânion e geleira: você venceu tudo.",
		"丘陵、峽谷和冰河，你全都跑完了。",
	},
}
