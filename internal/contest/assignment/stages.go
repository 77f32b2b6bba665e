package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/textfmt"
)

const maxStages = 200

// expand returns the stages with what they share filled in, and one for each combination
// of their Each. Those share the weight of the stage that they come from.
func (a *Assignment) expand() (all []Stage, err error) {
	listed := a.Stages
	if len(listed) == 0 {
		listed = []Stage{{Name: a.Name}}
	}
	for i, own := range listed {
		stages, err := own.over(a.Stage).combinations()
		if err != nil {
			return nil, err
		}
		for _, s := range stages {
			if s.Name == "" && a.Folder != "" {
				s.Name = fmt.Sprint("stage ", i+1)
			}
			all = append(all, s)
		}
		if len(all) > maxStages {
			return nil, errTooManyStages
		}
	}
	return all, nil
}

var errTooManyStages = fmt.Errorf("that is more than the limit of %d stages", maxStages)

// over returns a stage with the shared values wherever it has none of its own.
func (s Stage) over(shared Stage) Stage {
	settings, each := maps.Clone(shared.Settings), maps.Clone(shared.Each)
	maps.DeleteFunc(settings, func(name string, _ Scalar) bool { return s.Each[name] != nil })
	maps.DeleteFunc(each, func(name string, _ List) bool {
		_, fixed := s.Settings[name]
		return fixed
	})
	s.Settings = merged(settings, s.Settings)
	s.Each = merged(each, s.Each)
	s.Seeds = cmp.Or(s.Seeds, shared.Seeds)
	s.FirstSeed = cmp.Or(s.FirstSeed, shared.FirstSeed)
	s.Ticks = cmp.Or(s.Ticks, shared.Ticks)
	s.Swiss = cmp.Or(s.Swiss, shared.Swiss)
	s.Weight = cmp.Or(s.Weight, shared.Weight, new(1.0))
	if s.Players == nil && s.Teams == nil {
		s.Players, s.Teams = shared.Players, shared.Teams
	}
	for own, inherited := range map[*List]List{&s.Metric: shared.Metric, &s.Pass: shared.Pass, &s.Beat: shared.Beat} {
		if *own == nil {
			*own = inherited
		}
	}
	return s
}

func merged[V any](under, over map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, under)
	maps.Copy(all, over)
	return all
}

func (s Stage) combinations() ([]Stage, error) {
	stages := []Stage{s}
	for _, name := range slices.Sorted(maps.Keys(s.Each)) {
		values := s.Each[name]
		if _, fixed := s.Settings[name]; fixed {
			return nil, fmt.Errorf("%s has both one value and a list of them; keep one of the two", textfmt.Quote(name))
		} else if len(values) == 0 || slices.Contains(values, "") {
			return nil, fmt.Errorf("%s has an empty value; write, for example, level=1,3,5", textfmt.Quote(name))
		} else if len(stages)*len(values) > maxStages {
			return nil, errTooManyStages
		}
		var next []Stage
		for _, base := range stages {
			for _, value := range values {
				one := base
				one.Name = strings.TrimSpace(base.Name + " " + name + "=" + value)
				one.Settings = merged(base.Settings, map[string]Scalar{name: Scalar(value)})
				one.Weight = new(*base.Weight / float64(len(values)))
				next = append(next, one)
			}
		}
		stages = next
	}
	return stages, nil
}

var notInFolderName = regexp.MustCompile(`[^\pL\pN_]+`)

// nameFolders gives each named stage a folder. A folder depends on its stage's name alone,
// so that a contest resumes when stages are added or reordered.
func nameFolders(stages []*contest.Stage) error {
	const maxLength = 60
	taken := map[string]string{}
	for _, s := range stages {
		if s.Name == "" {
			continue
		}
		plain := []rune(strings.Trim(notInFolderName.ReplaceAllString(strings.ToLower(s.Name), "-"), "-"))
		s.Folder = "stage-" + strings.TrimPrefix(string(plain[max(len(plain)-maxLength, 0):]), "stage-")
		if other, clash := taken[s.Folder]; clash {
			return fmt.Errorf("the stages %s and %s would share the folder %s; each needs a name or a value of its own",
				textfmt.Quote(other), textfmt.Quote(s.Name), s.Folder)
		}
		taken[s.Folder] = s.Name
	}
	if !slices.ContainsFunc(stages, func(s *contest.Stage) bool { return s.Weight > 0 }) {
		return errors.New("every stage has the weight 0, so there is nothing to grade")
	}
	return nil
}
