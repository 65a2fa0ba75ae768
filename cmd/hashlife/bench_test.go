package main

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/hashlife/hashlife/bench"
)

func TestBenchMeansAreGeometricAndCountRowsWithNoRatio(t *testing.T) {
	row := func(class string, ratio int) *benchRow {
		return &benchRow{
			workload: bench.Workload{Class: class},
			ours:     bench.Result{Time: time.Second},
			peer:     &bench.PeerResult{Time: time.Duration(ratio) * time.Second},
		}
	}
	got := benchMeans([]*benchRow{row("a", 2), row("b", 32), row("a", 8), row("b", 0), {}})
	want := []benchMean{{"a", 2, 0, 4, 2}, {"b", 1, 1, 32, 32}, {"all", 3, 2, 8, 2}}
	for i := range got {
		got[i].Mean = math.Round(got[i].Mean*1000) / 1000
	}
	if !slices.Equal(got, want) {
		t.Errorf("means = %v, want %v", got, want)
	}
}
