package rings

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

func TestTheResultAccountsForTheScore(t *testing.T) {
	g := startOnFlat(t, "S.o.o.C........b........C.o..G..o").hold(75, keyRight).hold(70, keyDown).hold(300, keyRight)
	details := g.Details(playfield.View{})
	expect(t, "the way", fmt.Sprint(details.Sections[0].Figures), "[{Rings found 3 / 4} {Rings dropped 0} {Enemies beaten 1 / 1} {Lives lost 0}]")
	sum := 0
	for _, f := range details.Sections[1].Figures {
		points, _ := strconv.Atoi(f.Value)
		sum += points
	}
	expect(t, "the points", sum, g.score)
	expect(t, "the splits", len(details.Splits), 3)
	expect(t, "the second split", details.Splits[1].Label, "Checkpoint 2")
	expect(t, "the last split", details.Splits[2], playfield.Split{Label: "Goal", Ticks: g.tick})

	g = startOnFlat(t, "S...C....^").hold(3000, keyRight)
	expect(t, "a loss", fmt.Sprint(g.Details(playfield.View{}).Sections[0].Figures[3]), "{Lives lost 3}")
	expect(t, "a checkpoint counts once", len(g.Details(playfield.View{}).Splits), 1)
	g = startOn(t, "walk", "So#").hold(1, 0, right, right, left)
	expect(t, "a walk", fmt.Sprint(g.Report(playfield.View{})), "[{Rings held 1} {Steps 2}]")
}

func TestALongLevelKeepsItsLastSplits(t *testing.T) {
	splits := startOnFlat(t, "S"+strings.Repeat(".C", 30)+"G").hold(600, keyRight).Details(playfield.View{}).Splits
	expect(t, "splits", fmt.Sprint(len(splits), splits[0].Label, splits[len(splits)-1].Label), "20Checkpoint 12Goal")
}
