package atomicfile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestALockHasOneHolderAndLeavesNothing(t *testing.T) {
	defer func(old time.Duration) { patience = old }(patience)
	patience = time.Millisecond
	dir := t.TempDir()
	var holders, turns atomic.Int32
	var rivals sync.WaitGroup
	for range 4 {
		rivals.Go(func() {
			for turns.Load() < 2000 {
				if unlock, err := Lock(t.Context(), filepath.Join(dir, "run.mc")); err == nil {
					if holders.Add(1) > 1 {
						t.Error("two hold the lock")
					}
					os.ReadDir(dir) // gives the others a moment
					turns.Add(1)
					holders.Add(-1)
					unlock()
				}
			}
		})
	}
	rivals.Wait()
	if entries, _ := os.ReadDir(dir); len(entries) != 0 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAWaitForALockCanBeStopped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.mc")
	unlock, err := Lock(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := Lock(ctx, path); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("Lock = %v, want the context's error", err)
	}
}
