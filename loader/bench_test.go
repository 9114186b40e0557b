package loader

import (
	"flag"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var benchTree = flag.String("tree", "..", "the repository that BenchmarkLoad loads from")

// BenchmarkLoad reports how much faster a second prompt is than the first, with the index kept.
func BenchmarkLoad(b *testing.B) {
	var cold, warm time.Duration
	for b.Loop() {
		loader := New(*benchTree)
		cold += timeLoad(b, loader, "Ordering by a related field raises an error when the query is combined")
		warm += timeLoad(b, loader, "The cache keeps a stale value after the time zone changes")
	}
	b.ReportMetric(cold.Seconds()*1000/float64(b.N), "cold-ms")
	b.ReportMetric(warm.Seconds()*1000/float64(b.N), "warm-ms")
	b.ReportMetric(float64(cold)/float64(warm), "cold/warm")
}

func timeLoad(b *testing.B, loader *Loader, prompt string) time.Duration {
	b.Helper()
	began := time.Now()
	_, err := loader.Load(b.Context(), Parse(prompt))
	require.NoError(b, err)
	return time.Since(began)
}
