package blocks

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A fumen is the format in which players share fields: a version, then numbers
// in base 64, least significant digit first. Its first page starts with the
// field as runs of equal cells, from the top left.

const (
	fumenDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	fumenCells  = ".ILOZTJSG"

	// fumenEditor, followed by a fumen, opens it in the editor that the format comes from.
	fumenEditor = "https://fumen.zui.jp/?"
	// A page's flags. The first asks for the usual colours of the pieces.
	fumenColored, fumenCommented = 4, 8
)

// fumenRows is the height of the field in each version.
var fumenRows = map[string]int{"115": 23, "110": 21}

// cutFumen finds a start such as "v115@", whose letter tells the editor which view to open.
func cutFumen(text string) (version, data string, found bool) {
	text = unescape(text)
	for at := 4; at < len(text); at++ {
		if text[at] == '@' && strings.ContainsAny(text[at-4:at-3], "vmdVMD") && strings.Trim(text[at-3:at], "0123456789") == "" {
			return text[at-3 : at], text[at+1:], true
		}
	}
	return "", "", false
}

// unescape decodes a link's percent escapes, such as "%2B". Importing net/url would make an
// exported site 2% larger.
func unescape(text string) string {
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		char := text[i]
		if char == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				char = byte(code)
				i += 2
			}
		}
		plain = append(plain, char)
	}
	return string(plain)
}

// resemblesFumen reports whether the first word is a link or holds a fumen.
func resemblesFumen(text string) bool {
	for word := range strings.FieldsSeq(text) {
		_, _, found := cutFumen(word)
		return found || strings.Index(word, "://") > 0
	}
	return false
}

// readFumen returns the first page's field, top row first, and its comment if that is a quiz.
func readFumen(text string) (field []string, quizText string, err error) {
	version, data, found := cutFumen(text)
	if !found {
		return nil, "", phrases.Errorf(`the link holds no fumen; open it and copy the long address, which has "v115@" in it`)
	}
	rows, ok := fumenRows[version]
	if !ok {
		return nil, "", phrases.Errorf("the fumen has version %s; save it again as version 115", version)
	}
	digits, err := fumenData(data)
	if err != nil {
		return nil, "", err
	}
	cutShort := phrases.Errorf("the fumen is cut short; copy all of it")
	size := (rows + 1) * width // a fumen has one more row, for garbage, below the floor
	var cells []byte
	repeats := false // a field with no change is followed by a count of the pages that repeat it
	for ; len(cells) < size; digits = digits[2:] {
		if len(digits) < 2 {
			return nil, "", cutShort
		}
		run := fumenNumber(digits[:2])
		// A cell is stored as 8 plus its change from the page before: here, from empty.
		cell := run/size - 8
		count := run%size + 1
		if cell < 0 || cell >= len(fumenCells) || len(cells)+count > size {
			return nil, "", phrases.Errorf("the fumen's field is damaged; copy it again")
		}
		repeats = cell == 0 && count == size
		cells = append(cells, strings.Repeat(fumenCells[cell:cell+1], count)...)
	}
	if repeats && len(digits) > 0 {
		digits = digits[1:]
	}
	if len(digits) < 3 { // in a complete page, three digits for the piece follow the field
		return nil, "", cutShort
	}
	// The piece's 8 kinds, 4 rotations and place come first, and three other flags.
	if hasComment := fumenNumber(digits[:3])/(8*4*size)&fumenCommented != 0; hasComment {
		comment, complete := fumenComment(digits[3:])
		if strings.HasPrefix(comment, quizPrefix) {
			quizText = comment
		}
		if !complete && (quizText != "" || len(comment) < len(quizPrefix)) {
			return nil, "", cutShort
		}
	}
	field = make([]string, rows)
	for i := range field {
		field[i] = string(cells[i*width:][:width])
	}
	return field, quizText, nil
}

// fumenComment reads as much of a comment as there is. Two digits give its length, and then
// each five hold four characters in base 96, counted from the space.
func fumenComment(digits []int) (comment string, complete bool) {
	if len(digits) < 2 {
		return "", false
	}
	length := fumenNumber(digits[:2])
	var text []byte
	for digits = digits[2:]; len(text) < length && len(digits) >= 5; digits = digits[5:] {
		value := fumenNumber(digits[:5])
		for range 4 {
			text = append(text, byte(' '+value%96))
			value /= 96
		}
	}
	return unescape(string(text[:min(length, len(text))])), len(text) >= length
}

func fumenNumber(digits []int) (n int) {
	for i, digit := range digits {
		n += digit << (6 * i)
	}
	return n
}

// fumenData returns the values of the digits, up to a link's next parameter.
func fumenData(text string) ([]int, error) {
	if end := strings.IndexAny(text, "&#"); end >= 0 {
		text = text[:end]
	}
	var digits []int
	for _, r := range text {
		if r == '?' || unicode.IsSpace(r) { // editors break long data with "?"
			continue
		}
		digit := strings.IndexRune(fumenDigits, r)
		if digit < 0 {
			return nil, phrases.Errorf("a fumen cannot contain %q; copy it again", r)
		}
		digits = append(digits, digit)
	}
	return digits, nil
}

// writeFumen returns a fumen of one page, in version 115. The rows are top first, and the last
// rests on the floor.
func writeFumen(rows []string, quizText string) (string, error) {
	const size = (maxBoardRows + 1) * width
	if len(rows) > maxBoardRows {
		return "", phrases.Errorf("the stack is %d rows tall, and a fumen holds %d", len(rows), maxBoardRows)
	}
	comment := escapeQuiz(quizText)
	if len(comment) >= 1<<12 {
		return "", phrases.Errorf("the queue is too long for a fumen; keep it to 4000 pieces")
	}
	var data []byte
	write := func(number, digits int) {
		for i := range digits {
			data = append(data, fumenDigits[number>>(6*i)&63])
		}
	}
	emptyRow := strings.Repeat(".", width)
	cells := strings.Repeat(emptyRow, maxBoardRows-len(rows)) + strings.Join(rows, "") + emptyRow
	for cells != "" {
		count := len(cells) - len(strings.TrimLeft(cells, cells[:1]))
		write((8+strings.IndexByte(fumenCells, cells[0]))*size+count-1, 2)
		if count == size {
			write(0, 1) // no further page repeats the empty field
		}
		cells = cells[count:]
	}
	if comment == "" {
		write(fumenColored*8*4*size, 3)
	} else {
		write((fumenColored|fumenCommented)*8*4*size, 3)
		write(len(comment), 2)
	}
	for ; comment != ""; comment = comment[min(4, len(comment)):] {
		value := 0
		for i := min(4, len(comment)) - 1; i >= 0; i-- {
			value = value*96 + int(comment[i]-' ')
		}
		write(value, 5)
	}
	return breakFumen("v115@" + string(data)), nil
}

// escapeQuiz writes a quiz's punctuation as percent escapes, as editors do in a comment.
func escapeQuiz(text string) string {
	var escaped []byte
	for _, r := range text {
		if unicode.IsLetter(r) {
			escaped = append(escaped, byte(r))
		} else {
			escaped = fmt.Appendf(escaped, "%%%02X", r)
		}
	}
	return string(escaped)
}

// breakFumen puts "?" where editors do, which lets a browser wrap the text.
func breakFumen(fumen string) string {
	const lineLength = 47
	var lines []string
	for ; len(fumen) > lineLength; fumen = fumen[lineLength:] {
		lines = append(lines, fumen[:lineLength])
	}
	return strings.Join(append(lines, fumen), "?")
}
