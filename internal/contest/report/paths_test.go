package report

import (
	"strings"
	"testing"
)

func TestOnlyTheReportIsServable(t *testing.T) {
	for _, path := range strings.Fields(`index.html watch.html knockout.html results.csv results.jsonl matches/1.html stage-level-3/index.html
		stage-關卡/matches/2.html recordings/amy/seed-0.json knockout/recordings/A+12/seed-3-vs-b.jsonl.gz public/index.html public/stage-a/ranking.csv`) {
		if !Servable(path) {
			t.Errorf("%s is refused", path)
		}
	}
	for _, path := range strings.Fields(`. grades.csv GRADES.CSV grades.kept-1.csv feedback feedback/index.html feedback/amy.html pseudonyms.json
		feedback.kept-1/index.html class.csv .report.json /index.html ../index.html matches/../grades.csv matches/..\feedback\amy.html
		recordings/../seed-0.json stage-a/../feedback/index.html recordings public/pseudonyms.json`) {
		if Servable(path) {
			t.Errorf("%s is servable", path)
		}
	}
}
