package interp_test

import (
	"testing"

	"github.com/playfield/playfield/internal/script/interp/interptest"
)

func TestProgramsPrintWhatCPythonDoes(t *testing.T) { interptest.Compare(t, "testdata/*.py") }
