package blocks

import "strings"

// quizPrefix starts a quiz, which is written "#Q=[HOLD](CURRENT)NEXT". A fumen has it as a
// page's comment, and a board as its first line.
const quizPrefix = "#Q="

// quiz is the pieces that come with a board.
type quiz struct {
	hold  string // one letter, or none
	queue string // from the current piece on
}

// parseQuiz reads a quiz, up to the ";" that may start a remark or the next quiz.
func parseQuiz(text string) (quiz, error) {
	text = strings.Join(strings.Fields(strings.ToUpper(text)), "")
	text, _, _ = strings.Cut(strings.TrimPrefix(text, quizPrefix+"[]();"), ";")
	if !strings.HasPrefix(text, quizPrefix) {
		return quiz{}, nil // an empty quiz, and then a remark
	}
	text, opened := strings.CutPrefix(text, quizPrefix+"[")
	hold, rest, _ := strings.Cut(text, "](")
	current, next, closed := strings.Cut(rest, ")")
	if !opened || !closed || len(hold) > 1 || len(current) > 1 {
		return quiz{}, phrases.Errorf("the quiz cannot be read; write it like #Q=[T](S)OJI")
	}
	if end := strings.IndexFunc(next, func(r rune) bool { return !strings.ContainsRune(pieceLetters, r) }); end >= 0 {
		next = next[:end] // fumen editors allow a remark with no ";"
	}
	if current == "" { // the held piece is played first
		hold, current = "", hold
	}
	_, err := parseQueue(hold + current + next)
	return quiz{hold: hold, queue: current + next}, err
}

// String returns the form that parseQuiz reads. The queue must not be empty.
func (q quiz) String() string {
	return quizPrefix + "[" + q.hold + "](" + q.queue[:1] + ")" + q.queue[1:]
}

// cutQuiz splits a board into its quiz line, if it has one, and the rest, whose lines keep
// their numbers.
func cutQuiz(board string) (line, rest string) {
	trimmed := strings.TrimSpace(board)
	if !strings.HasPrefix(trimmed, quizPrefix) {
		return "", board
	}
	line, _, _ = strings.Cut(trimmed, "\n")
	return line, strings.Replace(board, line, "", 1)
}
