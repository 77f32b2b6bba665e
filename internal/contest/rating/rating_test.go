package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTwoBotsAreAsFarApartAsTheirOdds(t *testing.T) {
	// A share of 75% is a lead of 191 points, which the prior shrinks a little.
	var games []Game
	for a := range 20 {
		for b := 20; b < 40; b++ {
			games = append(games, Game{a, b, 1}, Game{b, a, 0.5})
		}
	}
	r := Fit(40, games)
	if lead := r[0].Value - r[39].Value; lead < 165 || lead > 191 || r[0].Value != r[19].Value || math.Abs(r[0].Value+r[39].Value-3000) > 0.01 {
		t.Errorf("got %v, %v and %v", r[0], r[19], r[39])
	}
}

func TestAPerfectRecordAndNoRecordAreFinite(t *testing.T) {
	r := Fit(3, []Game{{0, 1, 1}})
	if !(r[1].Value < r[2].Value && r[2].Value < r[0].Value && r[0].High < 3000 && r[1].Low > 0) {
		t.Errorf("got %v", r)
	}
}

func TestRoundsHaveNoRematchAndShareTheByes(t *testing.T) {
	const bots, rounds = 21, 7
	var games []Game
	met, played := map[[2]int]bool{}, make([]int, bots)
	for round := range rounds {
		busy := map[int]bool{}
		for _, p := range Pair(bots, round, games) {
			a, b := min(p[0], p[1]), max(p[0], p[1])
			if met[[2]int{a, b}] || busy[a] || busy[b] {
				t.Fatalf("round %d pairs %v", round, p)
			}
			met[[2]int{a, b}], busy[a], busy[b] = true, true, true
			played[a]++
			played[b]++
			games = append(games, Game{a, b, 1})
		}
	}
	for bot, n := range played {
		if n < rounds-1 {
			t.Errorf("bot %d has played %d rounds of %d", bot, n, rounds)
		}
	}
}

// class is a simulated round robin on one seed: the first seat's score for each ordered pair.
type class struct {
	elo   []float64
	score [][]float64
}

const classSize = 100

// newClass draws strengths with a standard deviation in Elo points. Broken bots always lose.
func newClass(random *rand.Rand, spread, firstSeatLead float64, broken int) class {
	c := class{elo: make([]float64, classSize), score: make([][]float64, classSize)}
	for i := range c.elo {
		c.elo[i] = random.NormFloat64() * spread
	}
	for a := range c.score {
		c.score[a] = make([]float64, classSize)
		for b := range c.score {
			switch {
			case a < broken && b < broken:
				c.score[a][b] = 0.5
			case b < broken, a >= broken && random.Float64() < 1/(1+math.Pow(10, (c.elo[b]-c.elo[a]-firstSeatLead)/400)):
				c.score[a][b] = 1
			}
		}
	}
	return c
}

func (c class) fullTable() []float64 {
	points := make([]float64, classSize)
	for a := range points {
		for b := range points {
			points[a] += c.score[a][b] + 1 - c.score[b][a]
		}
	}
	return points
}

func (c class) play(rounds int, pair func(round int, games []Game) [][2]int) (games []Game) {
	for round := range rounds {
		for _, p := range pair(round, games) {
			games = append(games, Game{p[0], p[1], c.score[p[0]][p[1]]}, Game{p[1], p[0], c.score[p[1]][p[0]]})
		}
	}
	return games
}

func swiss(round int, games []Game) [][2]int { return Pair(classSize, round, games) }
func atRandom(round int, _ []Game) [][2]int  { return Pair(classSize, round, nil) }

func spearman(x []float64, ratings []Rating) float64 {
	centredRanks := func(value func(int) float64) []float64 {
		ranks := make([]float64, classSize)
		for i := range ranks {
			for j := range ranks {
				if value(i) != value(j) {
					ranks[i] += math.Copysign(0.5, value(i)-value(j))
				}
			}
		}
		return ranks
	}
	a, b := centredRanks(func(i int) float64 { return x[i] }), centredRanks(func(i int) float64 { return ratings[i].Value })
	var ab, aa, bb float64
	for i := range a {
		ab, aa, bb = ab+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	return ab / math.Sqrt(aa*bb)
}

// Nine rounds are 900 matches of the 9,900. With -v this prints the table of docs/contests.md.
func TestSimulation(t *testing.T) {
	const trials, rounds = 10, 9
	for _, p := range []struct {
		name          string
		spread, lead  float64
		broken        int
		leastExpected float64
	}{
		{"spread 200", 200, 0, 0, 0.85},
		{"spread 400", 400, 0, 0, 0.95},
		{"spread 800", 800, 0, 0, 0.95},
		{"spread 400, first seat +100", 400, 100, 0, 0.95},
		{"spread 400, a third broken", 400, 0, 33, 0.95},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		var bySwiss, byChance, covered float64
		for range trials {
			c := newClass(random, p.spread, p.lead, p.broken)
			ratings := Fit(classSize, c.play(rounds, swiss))
			bySwiss += spearman(c.fullTable(), ratings) / trials
			byChance += spearman(c.fullTable(), Fit(classSize, c.play(rounds, atRandom))) / trials
			mean := 0.0
			for _, elo := range c.elo {
				mean += elo / classSize
			}
			for i, r := range ratings {
				if truth := 1500 + c.elo[i] - mean; r.Low <= truth && truth <= r.High {
					covered += 1.0 / trials / classSize
				}
			}
		}
		t.Logf("%-28s Swiss %.3f, random pairs %.3f", p.name, bySwiss, byChance)
		if p.broken == 0 { // a broken bot has no true rating
			t.Logf("%-28s the intervals cover %.0f%% of the true ratings", "", 100*covered)
			if covered < 0.9 {
				t.Errorf("%s: the intervals are too narrow", p.name)
			}
		}
		if bySwiss < p.leastExpected {
			t.Errorf("%s: the rank correlation is %.3f, want %.2f", p.name, bySwiss, p.leastExpected)
		}
	}
}
