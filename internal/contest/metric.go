package contest

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/textfmt"
)

// Metric is what a stage is ranked by: a field of the game's result, and then its tie-breaks.
type Metric []Field

// Field is one part of a Metric.
type Field struct {
	Name string
	Low  bool // less is better
	// Equals, if set, makes the value 1 where the field has this text, and otherwise 0.
	Equals *string
}

// ParseMetric reads fields of the forms NAME, NAME:low, NAME:high and NAME=TEXT.
func ParseMetric(texts []string) (metric Metric, err error) {
	for _, text := range texts {
		name, direction, directed := strings.Cut(strings.TrimSpace(text), ":")
		field := Field{Name: name, Low: direction == "low"}
		if before, wanted, compares := strings.Cut(name, "="); compares {
			field.Name, field.Equals = before, &wanted
		}
		if field.Name == "" || strings.HasPrefix(name, "-") || directed && direction != "low" && direction != "high" {
			return nil, fmt.Errorf("%s is not a metric; write FIELD, FIELD:low if less is better, or FIELD=TEXT", textfmt.Quote(text))
		}
		metric = append(metric, field)
	}
	return metric, nil
}

// String returns the field as ParseMetric takes it.
func (f Field) String() string {
	text := f.Name
	if f.Equals != nil {
		text += "=" + *f.Equals
	}
	if f.Low {
		text += ":low"
	}
	return text
}

// compare is positive if the values a are better than b.
func (m Metric) compare(a, b []float64) int {
	for i, field := range m {
		if a[i] != b[i] && (a[i] > b[i]) != field.Low {
			return 1
		} else if a[i] != b[i] {
			return -1
		}
	}
	return 0
}

// ownScore is the metric of a stage that names none.
var ownScore = Metric{{Name: "score"}}

// Ranking returns the metric by which the stage is ranked.
func (s *Stage) Ranking() Metric {
	if s.Metric == nil {
		return ownScore
	}
	return s.Metric
}

// values returns one player's value for each field of the ranking. One that is missing is NaN.
func (s *Stage) values(r *Record, player int) []float64 {
	if s.Metric == nil {
		return []float64{s.score(r, player)}
	}
	values := make([]float64, len(s.Metric))
	for i, field := range s.Metric {
		values[i] = field.valueOf(s.Game.lookUp(r, player, field.Name))
		// Games spell a win in several ways, and these two always work.
		if text := field.String(); s.Game.Sides() == 1 && r.Status == playfield.Won.String() && (text == "status=won" || text == "status=GAME_PASS") {
			values[i] = 1
		}
	}
	return values
}

// score is a player's result by the game's own measure. With opponents, the whole number of
// the record is exact, since it orders the players as the game does.
func (s *Stage) score(r *Record, player int) float64 {
	switch game := s.Game; {
	case game.race && r.Status == playfield.Won.String():
		return float64(s.Ticks - r.Ticks)
	case game.race:
		return 0
	case game.spec == nil && game.Sides() == 1:
		if exact, found := runner.ExactScore(r.Players[player].Observation); found {
			return exact
		}
		return math.NaN()
	}
	return float64(r.Players[player].Score)
}

func (f Field) valueOf(found gjson.Result) float64 {
	switch {
	case found.Type == gjson.Null:
		return math.NaN()
	case f.Equals != nil && found.String() == *f.Equals, f.Equals == nil && found.Type == gjson.True:
		return 1
	case f.Equals != nil, found.Type == gjson.False:
		return 0
	}
	number, _ := quantity(found.String())
	return number
}

var numberWithUnit = regexp.MustCompile(`^\s*([-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)\s*([\pL%/ ]*)$`)

// quantity reads a number that may have a unit after it, as racing_car's "4544m" has. For any
// other text it returns NaN.
func quantity(text string) (number float64, unit string) {
	parts := numberWithUnit.FindStringSubmatch(text)
	if parts == nil {
		return math.NaN(), ""
	}
	number, err := strconv.ParseFloat(parts[1], 64)
	if err != nil { // out of range
		return math.NaN(), ""
	}
	return number, strings.TrimSpace(parts[2])
}

// checkUnits fails for a field whose values cannot be compared, such as 900m and 1km.
func (s *Stage) checkUnits(records []*Record) error {
	for _, field := range s.Metric {
		first := ""
		for _, r := range records {
			for i := range r.Players {
				_, unit := quantity(s.Game.lookUp(r, i, field.Name).Str)
				first = cmp.Or(first, unit)
				plural := len(unit) > 2 && strings.TrimSuffix(unit, "s") == strings.TrimSuffix(first, "s")
				if field.Equals == nil && unit != "" && unit != first && !plural {
					return fmt.Errorf("the game gives %s in both %s and %s, so it cannot be ranked by that; choose another --metric",
						textfmt.Quote(field.Name), textfmt.Quote(first), textfmt.Quote(unit))
				}
			}
		}
	}
	return nil
}

// lookUp finds a field among the game's own, where a dot leads into an object, and
// otherwise among those that every match has.
func (g Game) lookUp(r *Record, player int, name string) gjson.Result {
	if name == "score" && g.spec != nil {
		return gjson.Parse(strconv.Itoa(r.Players[player].Score))
	}
	observation := r.Players[player].Observation
	steps := strings.Split(name, ".")
	for i, step := range steps {
		steps[i] = gjson.Escape(step)
	}
	for _, path := range []string{gjson.Escape(name), strings.Join(steps, ".")} {
		if found := gjson.GetBytes(observation, path); found.Exists() {
			return found
		}
	}
	switch {
	case name == "ticks", name == "frame_used":
		return gjson.Parse(strconv.Itoa(r.Ticks))
	case name == "status" && g.Sides() == 1: // with opponents, it describes only the first seat
		return gjson.Result{Type: gjson.String, Str: r.Status}
	}
	return gjson.Result{}
}

// OwnField is one of the game's own fields in a player's result, as text.
type OwnField struct {
	Name, Value string
	IsNumber    bool
}

// OwnFields returns the fields of a player's result that are not lists or objects, in the game's order.
func (p *Player) OwnFields() (fields []OwnField) {
	if observation := gjson.ParseBytes(p.Observation); observation.IsObject() {
		for name, value := range observation.ForEach {
			if value.Type == gjson.Number {
				fields = append(fields, OwnField{name.Str, value.Raw, true})
			} else if value.Type != gjson.JSON {
				fields = append(fields, OwnField{name.Str, value.String(), false})
			}
		}
	}
	return fields
}

// checkMetric fails if bots have finished matches, and none has a value for one of the
// ranking's fields. Ranking them would then tie them all.
func (s *Stage) checkMetric(records []*Record) error {
	var example *Player
	missing := slices.Repeat([]bool{true}, len(s.Ranking()))
	for _, r := range records {
		for i := range r.Players {
			if r.Players[i].Error != "" {
				continue
			}
			example = &r.Players[i]
			for field, value := range s.values(r, i) {
				missing[field] = missing[field] && math.IsNaN(value)
			}
		}
	}
	field := slices.Index(missing, true)
	if example == nil || field < 0 {
		return s.checkUnits(records)
	}
	var available []string
	for _, own := range example.OwnFields() {
		available = append(available, textfmt.Printable(own.Name+" ("+textfmt.Cut(own.Value, 20)+")"))
	}
	list := strings.Join(append(available, "ticks"), ", ")
	if s.Metric == nil {
		return fmt.Errorf("the game reports no score; choose what to rank by with --metric FIELD, or FIELD:low if less is better. Its fields are %s", list)
	}
	return fmt.Errorf("the game's result has no number called %s; give --metric one of its fields, or for a text, FIELD=TEXT. They are %s",
		textfmt.Quote(s.Metric[field].Name), list)
}
