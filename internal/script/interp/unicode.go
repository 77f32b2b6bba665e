package interp

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// This file has what Python knows of characters beyond package unicode. Both follow Unicode 15.0.

// IsSpace reports whether str.isspace is true of a character.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f }

// otherDigits are the ranges of superscripts, circled digits and the like.
var otherDigits = [...][2]rune{
	{0xb2, 0xb3}, {0xb9, 0xb9}, {0x1369, 0x1371}, {0x19da, 0x19da}, {0x2070, 0x2070}, {0x2074, 0x2079}, {0x2080, 0x2089},
	{0x2460, 0x2468}, {0x2474, 0x247c}, {0x2488, 0x2490}, {0x24ea, 0x24ea}, {0x24f5, 0x24fd}, {0x24ff, 0x24ff},
	{0x2776, 0x277e}, {0x2780, 0x2788}, {0x278a, 0x2792}, {0x10a40, 0x10a43}, {0x10e60, 0x10e68}, {0x11052, 0x1105a},
	{0x1f100, 0x1f10a},
}

func isDigitCharacter(r rune) bool {
	return unicode.IsDigit(r) || r > unicode.MaxASCII && slices.ContainsFunc(otherDigits[:], func(span [2]rune) bool {
		return r >= span[0] && r <= span[1]
	})
}

const numericIdeographs = "㐅㒃㠪㭍一七万三九二五亖亿什仟仨伍佰億兆兩八六十千卄卅卌叁参參叄四壱壹幺廾廿弌弍弎弐拾捌柒漆玖百肆萬貮貳贰阡陆陌陸零" +
	"\uf96b\uf973\uf978\uf9b2\uf9d1\uf9d3\uf9fd\U00020001\U00020064\U000200e2\U00020121\U0002092a\U00020983\U0002098c\U0002099c" +
	"\U00020aea\U00020afd\U00020b19\U00022390\U00022998\U00023b1b\U0002626d\U0002f890"

func isNumericCharacter(r rune) bool {
	return unicode.IsNumber(r) || strings.ContainsRune(numericIdeographs, r)
}

func startsIdentifier(r rune) bool {
	if r <= unicode.MaxASCII {
		return r == '_' || unicode.IsLetter(r)
	}
	return continuesIdentifier(r) && unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) && !strings.ContainsRune("\u0e33\u0eb3\uff9e\uff9f", r)
}

func continuesIdentifier(r rune) bool {
	if r <= unicode.MaxASCII {
		return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	const excluded = "\u037a\u2e2f\u309b\u309c\ufc5e\ufc5f\ufc60\ufc61\ufc62\ufc63\ufdfa\ufdfb\ufe70\ufe72\ufe74\ufe76\ufe78\ufe7a\ufe7c\ufe7e"
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Start, unicode.Other_ID_Continue) &&
		!strings.ContainsRune(excluded, r)
}

func isCaseIgnorable(r rune) bool {
	const insideWords = "'.:\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a"
	return unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) || strings.ContainsRune(insideWords, r)
}

// foldCase is for a character that folds to one character.
func foldCase(r rune) rune {
	switch upper := unicode.ToUpper(r); {
	case r == 'ı':
		return r
	case upper >= 0x13a0 && upper <= 0x13f5: // Cherokee folds to capitals
		return upper
	default:
		return unicode.ToLower(upper)
	}
}

type casing struct {
	character    rune
	upper, title string // title is empty if it is like upper, or is one character
}

// specialCasings are the characters whose upper case is longer, in order.
var specialCasings = [...]casing{
	{0xdf, "SS", "Ss"}, {0x149, "\u02bcN", ""}, {0x1f0, "J\u030c", ""}, {0x390, "\u0399\u0308\u0301", ""},
	{0x3b0, "\u03a5\u0308\u0301", ""}, {0x587, "\u0535\u0552", "\u0535\u0582"}, {0x1e96, "H\u0331", ""},
	{0x1e97, "T\u0308", ""}, {0x1e98, "W\u030a", ""}, {0x1e99, "Y\u030a", ""}, {0x1e9a, "A\u02be", ""},
	{0x1f50, "\u03a5\u0313", ""}, {0x1f52, "\u03a5\u0313\u0300", ""}, {0x1f54, "\u03a5\u0313\u0301", ""},
	{0x1f56, "\u03a5\u0313\u0342", ""}, {0x1fb2, "\u1fba\u0399", "\u1fba\u0345"}, {0x1fb3, "\u0391\u0399", ""},
	{0x1fb4, "\u0386\u0399", "\u0386\u0345"}, {0x1fb6, "\u0391\u0342", ""},
	{0x1fb7, "\u0391\u0342\u0399", "\u0391\u0342\u0345"}, {0x1fbc, "\u0391\u0399", ""},
	{0x1fc2, "\u1fca\u0399", "\u1fca\u0345"}, {0x1fc3, "\u0397\u0399", ""}, {0x1fc4, "\u0389\u0399", "\u0389\u0345"},
	{0x1fc6, "\u0397\u0342", ""}, {0x1fc7, "\u0397\u0342\u0399", "\u0397\u0342\u0345"}, {0x1fcc, "\u0397\u0399", ""},
	{0x1fd2, "\u0399\u0308\u0300", ""}, {0x1fd3, "\u0399\u0308\u0301", ""}, {0x1fd6, "\u0399\u0342", ""},
	{0x1fd7, "\u0399\u0308\u0342", ""}, {0x1fe2, "\u03a5\u0308\u0300", ""}, {0x1fe3, "\u03a5\u0308\u0301", ""},
	{0x1fe4, "\u03a1\u0313", ""}, {0x1fe6, "\u03a5\u0342", ""}, {0x1fe7, "\u03a5\u0308\u0342", ""},
	{0x1ff2, "\u1ffa\u0399", "\u1ffa\u0345"}, {0x1ff3, "\u03a9\u0399", ""}, {0x1ff4, "\u038f\u0399", "\u038f\u0345"},
	{0x1ff6, "\u03a9\u0342", ""}, {0x1ff7, "\u03a9\u0342\u0399", "\u03a9\u0342\u0345"}, {0x1ffc, "\u03a9\u0399", ""},
	{0xfb00, "FF", "Ff"}, {0xfb01, "FI", "Fi"}, {0xfb02, "FL", "Fl"}, {0xfb03, "FFI", "Ffi"}, {0xfb04, "FFL", "Ffl"},
	{0xfb05, "ST", "St"}, {0xfb06, "ST", "St"}, {0xfb13, "\u0544\u0546", "\u0544\u0576"},
	{0xfb14, "\u0544\u0535", "\u0544\u0565"}, {0xfb15, "\u0544\u053b", "\u0544\u056b"},
	{0xfb16, "\u054e\u0546", "\u054e\u0576"}, {0xfb17, "\u0544\u053d", "\u0544\u056d"},
}

// specialCasing returns the upper and title case of a character, where they are longer than one character.
func specialCasing(r rune) (upper, title string) {
	if r >= 0x1f80 && r < 0x1fb0 { // three rows of Greek vowels with an iota below
		return string([...]rune{0x1f08, 0x1f28, 0x1f68}[(r-0x1f80)/16]+r%8) + "\u0399", ""
	}
	i, found := slices.BinarySearchFunc(specialCasings[:], r, func(c casing, r rune) int { return cmp.Compare(c.character, r) })
	if !found {
		return "", ""
	}
	c := specialCasings[i]
	if c.title == "" && !unicode.IsTitle(unicode.ToTitle(r)) {
		return c.upper, c.upper
	}
	return c.upper, c.title
}
