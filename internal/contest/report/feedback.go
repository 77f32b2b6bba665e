package report

import (
	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
)

// feedback is what feedback.html shows to one student.
type feedback struct {
	Title, Name, Pseudonym string
	Played                 bool   // there was a bot to play
	Problem                string // of the hand-in
	Grade, NotFinal        string // one of the two, if Played
	Stages                 []stageFeedback
}

type stageFeedback struct {
	Name, Metric, Measure, Mean string
	Facts                       []string
	Weight, Share, Earned       string // percentages; the last two are empty unless final
	Relative, AlwaysForfeits    bool
	Rank, Class                 int
	Checks                      []contest.Check
	List                        matchList
	Failures, Warnings          problems
}

func (g grader) feedback(s *roster.Student) feedback {
	own := view{link: noLink, text: func(text string) string { return g.names.hideOthers(s, text) }}
	own.name = func(opponent *contest.Bot) string {
		if opponent.Reference {
			return own.text(opponent.Name)
		}
		return ""
	}
	f := feedback{Title: g.Title(), Name: s.Name, Played: s.Entrant != nil, Problem: g.names.problemFor(s)}
	if !f.Played {
		return f
	}
	f.Pseudonym = g.key[s.Entrant.Name]
	grade := g.Contest.Grade(s.Entrant)
	if grade.Percent == nil {
		f.NotFinal = whyNotFinal(grade)
	} else {
		f.Grade = formatPercent(*grade.Percent)
	}
	var weights float64
	for _, r := range g.reports {
		weights += r.Stage.Weight
	}
	for i, r := range g.reports {
		standing, result, weight := r.find(s.Entrant.Name), grade.Stages[i], 100*r.Stage.Weight/weights
		stage := stageFeedback{
			Name: r.Stage.Name, Metric: r.Metric(), Measure: r.Measure(), Mean: r.FormatMean(standing), Facts: r.Facts(),
			Weight: formatPercent(weight), Share: formatShare(result),
			Relative: r.Stage.Relative(), AlwaysForfeits: standing.AlwaysForfeits(), Rank: standing.Rank, Class: len(r.Ranked()),
			List: r.listMatches(standing, own),
		}
		if result.Final {
			stage.Earned = formatPercent(significant(weight * result.Share))
		}
		for _, check := range result.Checks {
			check.Text = own.text(check.Text)
			stage.Checks = append(stage.Checks, check)
		}
		stage.Failures, stage.Warnings = r.problemsOf(standing, own)
		f.Stages = append(f.Stages, stage)
	}
	return f
}
