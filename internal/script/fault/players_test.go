package fault_test

const (
	duel       = "PLAYERS = 2\ndef setup():\n    game.scores = [0, 0]\n"
	playerHook = "def on_key(key, player):\n    pass\n"
)

func inDuel(lines string) string { return duel + playerHook + update(lines) }

var playerMistakes = []mistake{
	{inDuel(`»held("up", 2)`), "There is no player 2. Players are numbered from 0. With PLAYERS = 2, the last one is 1."},
	{inDuel(`»held("up", -1)`), "There is no player -1."},
	{inDuel(`»held("up", True)`), `True`},
	{inDuel(`»held("up", obj(x=1))`), `held needs a number for "player"`},
	{inDuel(`»held(0, "up")`), `held needs a text in quotes for "key"`},
	{inDuel(`»pressed("up")`), `The game has 2 players, so pressed must say which one it means. Players are numbered from 0. It is used like this: pressed("up", player)`},
	{inDuel(`»typed()`), "like this: typed(player)"},
	{inDuel(`»pointer.x`), "like this: pointer[player]"},
	{inDuel(`»pointer[2].x`), "There is no player 2."},
	{inDuel(`»win(2)`), "There is no player 2."},
	{inDuel(`»win(1)`), "This says that player 1 has won, but the scores are [0, 0]."},
	{inDuel("game.scores[0] = 5\n»win(1)"), "This says that player 1 has won, but the scores are [5, 0]."},
	{inDuel("game.scores[0] = 5\n»lose(0)"), "This says that player 0 has lost, but the scores are [5, 0]."},
	{inDuel(`»game.score = 1`), "game.score counts for nobody"},
	{inDuel(`»game.scores = [0]`), "The length of game.scores is 1, but PLAYERS is 2. Start the game with game.scores = [0] * PLAYERS"},
	{inDuel(`»game.scores = 0`), "game.scores must be a list, and is a value of type int."},
	{inDuel(`»game.scores = {0: 0, 1: 0}`), "is a value of type dict."},
	{inDuel(`»game.scores = [0, 0.5]`), "game.scores[1] cannot be 0.5."},
	{inDuel(`»game.scores = [None, 0]`), "game.scores[0] cannot be None."},
	{inDuel(`»game.scores = [0, float("nan")]`), "game.scores[1] cannot be nan."},
	{inDuel(`»game.scores = [0, 1 << 60]`), "A score is a whole number"},
	{"»PLAYERS = 2\n" + playerHook, "The game has 2 players, but no scores to say who wins."},
	{"»PLAYERS = 5\n" + playerHook, "PLAYERS cannot be 5. Give it the number of players, from 1 to 4."},
	{"»PLAYERS = 0\n" + playerHook, "PLAYERS cannot be 0."},
	{"»PLAYERS = [1, 2]\n" + playerHook, "PLAYERS cannot be [1, 2]."},
	{duel + "»def on_key(key):\n    held('up', 0)", "the last parameter of on_key must be the player. Write def on_key(key, player):"},
	{duel + "»def on_key(player, key):\n    pass", "Write def on_key(key, player):"},
	{duel + playerHook + "»def on_click(x, y):\n    pass", "Write def on_click(x, y, player):"},
	{duel + playerHook + "»def observe(a, b):\n    pass", "Write def observe(player):"},
	{"def update():\n    »held('up', 0)", "the game has not said how many it has. Write PLAYERS = 2"},
	{"»def on_key(key, player):\n    held('up')", "on_key takes a player, but the game has not said how many it has."},
}

var pythonPlayerMistakes = []mistake{
	{"»" + inDuel("global PLAYERS\nPLAYERS = 1"), "PLAYERS has changed from 2 to 1"},
	{"PLAYERS = 2\n»score = 0\n" + playerHook, "score counts for nobody, because each player has a score of their own. Start the game with scores = [0] * PLAYERS"},
	{"»scores = [0, 0]\n" + inDuel("pass"), "The game has two lists called scores"},
	{inDuel("»keyboard.left"), "like this: keyboard[player].left"},
	{inDuel("»keyboard[keys.LEFT]"), "like this: keyboard[player][key]"},
	{inDuel("»keyboard[2].left"), "There is no player 2."},
	{inDuel("import pygame\n»pygame.mouse.get_pos()"), "like this: pointer[player].x"},
	{duel + "»def on_key_down(key):\n    held('up', 0)", "Write def on_key_down(key, player):"},
	{"»def on_mouse_down(pos, player):\n    pass", "on_mouse_down takes a player, but the game has not said"},
	{"»" + duel + update(`held("up")`), "this game has one seat"},
	{"»" + inDuel(`held("w", 0), held("s", 0), held("up", 1), held("down", 1)`), "every player has the same key names"},
}
