package arena

import (
	"errors"
	"testing"
)

func TestResizingKeepsItemsAndCountsEveryByte(t *testing.T) {
	b := NewBudget(0)
	var a Array[uint64]
	filled := 0
	for _, n := range []int{3, 100, 5000, 300_000, 2_000_000, 400_000, 9000, 10, 50_000} {
		if err := a.Resize(b, n); err != nil || len(a.Items) < n || b.Used() != int64(8*len(a.Items)) {
			t.Fatalf("Resize(%d) = %v, with %d items in %d bytes", n, err, len(a.Items), b.Used())
		}
		for i, got := range a.Items {
			want := uint64(0)
			if i < filled {
				want = uint64(i) + 1
			}
			if got != want {
				t.Fatalf("after Resize(%d), item %d = %d, want %d", n, i, got, want)
			}
			a.Items[i] = uint64(i) + 1
		}
		filled = len(a.Items)
	}
	if a.Free(b); b.Used() != 0 {
		t.Errorf("%d bytes are used after Free", b.Used())
	}
}

func TestAResizePastTheCeilingChangesNothing(t *testing.T) {
	b := NewBudget(1 << 20)
	var a Array[byte]
	defer a.Free(b)
	if err := a.Resize(b, 1<<19); err != nil {
		t.Fatal(err)
	}
	if err := a.Resize(b, 1<<20+1); !errors.Is(err, ErrFull) || len(a.Items) != 1<<19 || b.Peak() != 1<<19 {
		t.Errorf("Resize = %v, leaving %d items and a peak of %d", err, len(a.Items), b.Peak())
	}
}
