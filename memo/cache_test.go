package memo_test

import (
	"fmt"
	"testing"

	"github.com/hashlife/hashlife/memo"
)

func ExampleCache() {
	var known memo.Cache[int, uint64]
	var fibonacci func(n int) uint64
	fibonacci = func(n int) uint64 {
		if n < 2 {
			return uint64(n)
		}
		f, ok := known.Get(n)
		if !ok {
			f = fibonacci(n-1) + fibonacci(n-2)
			known.Put(n, f)
		}
		return f
	}
	fmt.Println(fibonacci(90), known.Len())
	// Output: 2880067194370816120 89
}

func TestCacheKeepsTheLatestValueUntilCleared(t *testing.T) {
	var c memo.Cache[string, int]
	for range 2 {
		if got, ok := c.Get("a"); ok || c.Len() != 0 {
			t.Fatalf("empty cache: Get = %d, %v and Len = %d", got, ok, c.Len())
		}
		c.Put("a", 1)
		c.Put("a", 0)
		if got, ok := c.Get("a"); !ok || got != 0 || c.Len() != 1 {
			t.Fatalf("Get = %d, %v and Len = %d, want 0, true and 1", got, ok, c.Len())
		}
		c.Clear()
	}
}
