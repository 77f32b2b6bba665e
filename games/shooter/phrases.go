package shooter

import "github.com/playfield/playfield"

// phrases holds the game's text in other languages. The translations are
// model-made. The Portuguese is Brazil's, and the Chinese is Taiwan's.
var phrases = playfield.Phrases{
	{"en", "de", "es", "pt", "zh-Hant"},

	// The description.
	{
		"Fly through three stages and their bosses with only five bullets in the air.",
		"Fliege durch drei Level samt Bossen, mit nur fünf Schüssen in der Luft.",
		"Supera tres fases y sus jefes con solo cinco balas en el aire.",
		"Voe por três fases e seus chefes com só cinco tiros no ar.",
		"同時只能射出五發子彈，闖過三個關卡並擊敗魔王。",
	},
	{"Fly left", "Nach links", "Izquierda", "Esquerda", "向左飛"},
	{"Fly right", "Nach rechts", "Derecha", "Direita", "向右飛"},
	{"Fly up", "Nach oben", "Arriba", "Subir", "向上飛"},
	{"Fly down", "Nach unten", "Abajo", "Descer", "向下飛"},
	{"Fire", "Feuer", "Disparar", "Atirar", "射擊"},
	{"Mode", "Modus", "Modo", "Modo", "模式"},
	{"The way to play.", "Die Spielart.", "La forma de jugar.", "O jeito de jogar.", "遊戲的玩法。"},
	{"Campaign", "Kampagne", "Campaña", "Campanha", "戰役"},
	{
		"Beat three stages and their bosses.",
		"Bezwinge drei Level und ihre Bosse.",
		"Supera tres fases y vence a sus jefes.",
		"Vença três fases e seus chefes.",
		"闖過三個關卡並擊敗魔王。",
	},
	{"Endless", "Endlos", "Sin fin", "Infinito", "無盡"},
	{
		"Shuffled waves that keep getting faster.",
		"Zufällige Wellen, die immer schneller werden.",
		"Oleadas al azar, cada vez más rápidas.",
		"Ondas aleatórias, cada vez mais rápidas.",
		"隨機出現的敵軍，一波比一波快。",
	},
	{"Stage", "Level", "Fase", "Fase", "關卡"},
	{"The stage to start on.", "Das Startlevel.", "La fase inicial.", "A fase inicial.", "起始的關卡。"},

	// The report.
	{"Kills", "Abschüsse", "Derribos", "Abates", "擊墜數"},
	{"Best chain", "Beste Serie", "Mejor racha", "Melhor sequência", "最高連擊"},

	// The picture.
	{"STAGE %d", "LEVEL %d", "FASE %d", "FASE %d", "第 %d 關"},
	{"EMBER COAST", "GLUTKÜSTE", "COSTA DE BRASAS", "COSTA DAS BRASAS", "餘燼海岸"},
	{"SHATTER BELT", "TRÜMMERGÜRTEL", "CINTURÓN DE ESCOMBROS", "CINTURÃO DE DESTROÇOS", "碎星帶"},
	{"THE FOUNDRY", "DIE GIESSEREI", "LA FUNDICIÓN", "A FUNDIÇÃO", "鑄造廠"},
	{"MANTA", "MANTA", "MANTARRAYA", "ARRAIA", "鬼蝠魟"},
	{"URCHIN", "SEEIGEL", "ERIZO", "OURIÇO", "海膽"},
	{"OVERSEER", "AUFSEHER", "VIGILANTE", "VIGIA", "監視者"},
	{"WARNING", "WARNUNG", "¡ALERTA!", "ALERTA", "警告"},
	{"THE MANTA APPROACHES", "DER MANTA NÄHERT SICH", "SE ACERCA LA MANTARRAYA", "A ARRAIA SE APROXIMA", "鬼蝠魟接近中"},
	{"THE URCHIN APPROACHES", "DER SEEIGEL NÄHERT SICH", "SE ACERCA EL ERIZO", "O OURIÇO SE APROXIMA", "海膽接近中"},
	{"THE OVERSEER APPROACHES", "DER AUFSEHER NÄHERT SICH", "SE ACERCA EL VIGILANTE", "O VIGIA SE APROXIMA", "監視者接近中"},
	{"PIERCE", "BOHRER", "PERFORA", "PERFURA", "貫穿彈"},
	{"HOMING", "ZIELSUCHE", "GUIADO", "GUIADO", "追蹤彈"},
	{"REPAIR", "REPARATUR", "REPARACIÓN", "REPARO", "修復"},
	{"SHIELD", "SCHILD", "ESCUDO", "ESCUDO", "護盾"},
	{"GEM", "JUWEL", "GEMA", "JOIA", "寶石"},
	{"SHOT DOWN", "ABGESCHOSSEN", "NAVE DERRIBADA", "NAVE ABATIDA", "遭到擊墜"},
	{"STAGE CLEAR", "LEVEL GESCHAFFT", "FASE SUPERADA", "FASE CONCLUÍDA", "過關"},
	{"HEALTH BONUS %d", "ENERGIEBONUS %d", "BONUS DE VIDA %d", "BÔNUS DE VIDA %d", "生命獎勵 %d"},
	{"MISSION COMPLETE", "MISSION ERFÜLLT", "MISIÓN CUMPLIDA", "MISSÃO CUMPRIDA", "任務完成"},
	{
		"The Overseer is dark. The Foundry is cold.",
		"Der Aufseher ist erloschen. Die Gießerei ist kalt.",
		"El Vigilante se apagó. La Fundición se enfrió.",
		"O Vigia se apagou. A Fundição esfriou.",
		"監視者熄滅了，鑄造廠也冷卻了。",
	},
	{
		"Morning comes back to the coast.",
		"Der Morgen kehrt an die Küste zurück.",
		"La mañana vuelve a la costa.",
		"A manhã volta à costa.",
		"晨光重回海岸。",
	},
	{"Five bullets were enough.", "Fünf Schuss haben gereicht.", "Bastaron cinco balas.", "Cinco tiros bastaram.", "五發子彈就夠了。"},
}
