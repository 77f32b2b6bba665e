package rings

import (
	"fmt"
	"strconv"

	"github.com/playfield/playfield"
)

// statistics is what only the result shows. The rules never read it and the hash leaves it out.
type statistics struct {
	rings, dropped, enemies, deaths, steps int
	timeBonus, ringBonus                   int // over all the acts

	splits      [maxSplits]split // a ring buffer
	splitCount  int
	checkpoints int32 // passed in this act
}

// maxSplits is how many splits the page shows.
const maxSplits = 20

// split is the tick on which a checkpoint was passed, or the goal if checkpoint is 0.
type split struct{ act, checkpoint, tick int32 }

func (s *statistics) passCheckpoint(act, tick int) {
	s.checkpoints++
	s.addSplit(act, tick)
}

func (s *statistics) passGoal(act, tick int) {
	s.checkpoints = 0
	s.addSplit(act, tick)
}

func (s *statistics) addSplit(act, tick int) {
	s.splits[s.splitCount%maxSplits] = split{act: int32(act), checkpoint: s.checkpoints, tick: int32(tick)}
	s.splitCount++
}

func figure(view playfield.View, label string, value int) playfield.Figure {
	return playfield.Figure{Label: phrases.In(view.Language, label), Value: strconv.Itoa(value)}
}

func (g *game) Report(view playfield.View) []playfield.Figure {
	figures := []playfield.Figure{figure(view, "Rings held", g.rings), figure(view, "Lives", g.lives)}
	if g.walking {
		figures[1] = figure(view, "Steps", g.stats.steps)
	}
	if g.generator != nil {
		figures = append(figures, figure(view, "Level", g.generator.number))
	}
	if len(g.levels) > 1 {
		return append(figures, figure(view, "Act", g.act+1))
	}
	if g.status == playfield.Won {
		return append(figures, figure(view, "Bonus", g.stats.timeBonus+g.stats.ringBonus))
	}
	return figures
}

func (g *game) Details(view playfield.View) playfield.Details {
	s := &g.stats
	rings, enemies := 0, 0
	for _, l := range g.levels[:g.act+1] {
		enemies += len(l.enemies)
		for _, content := range l.Filled() {
			if content.entity == ring {
				rings++
			}
		}
	}
	share := func(label string, part, whole int) playfield.Figure {
		return playfield.Figure{Label: phrases.In(view.Language, label), Value: fmt.Sprintf("%d / %d", part, whole)}
	}
	way := []playfield.Figure{share("Rings found", s.rings, rings)}
	points := []playfield.Figure{figure(view, "For rings", s.rings*ringPoints)}
	if !g.walking {
		way = append(way, figure(view, "Rings dropped", s.dropped), share("Enemies beaten", s.enemies, enemies), figure(view, "Lives lost", s.deaths))
		points = append(points, figure(view, "For enemies", s.enemies*enemyPoints))
	}
	points = append(points, figure(view, "Time bonus", s.timeBonus), figure(view, "Ring bonus", s.ringBonus))
	details := playfield.Details{Sections: []playfield.Section{
		{Title: phrases.In(view.Language, "On the way"), Figures: way},
		{Title: phrases.In(view.Language, "Points"), Figures: points},
	}}
	for i := max(s.splitCount-maxSplits, 0); i < s.splitCount; i++ {
		at := s.splits[i%maxSplits]
		details.Splits = append(details.Splits, playfield.Split{Label: at.label(view.Language, len(g.levels) > 1), Ticks: int(at.tick)})
	}
	return details
}

func (s split) label(language string, withAct bool) string {
	switch {
	case withAct && s.checkpoint > 0:
		return fmt.Sprintf(phrases.In(language, "Act %d, checkpoint %d"), s.act+1, s.checkpoint)
	case withAct:
		return fmt.Sprintf(phrases.In(language, "Act %d, goal"), s.act+1)
	case s.checkpoint > 0:
		return fmt.Sprintf(phrases.In(language, "Checkpoint %d"), s.checkpoint)
	}
	return phrases.In(language, "Goal")
}
