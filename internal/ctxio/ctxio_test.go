package ctxio

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

func TestReaderPassesEveryByteThrough(t *testing.T) {
	text := strings.Repeat("glider", 100)
	if err := iotest.TestReader(Reader(t.Context(), strings.NewReader(text)), []byte(text)); err != nil {
		t.Error(err)
	}
}

func TestBlockedCallsEndWithTheContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	silent, _ := io.Pipe()
	defer silent.Close()
	if _, err := Reader(ctx, silent).Read(make([]byte, 1)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("reading an idle pipe: %v, want the context's error", err)
	}
	if err := Abandon(ctx, func() error { <-t.Context().Done(); return nil }); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("endless work: %v, want the context's error", err)
	}
	unread, unheard, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer unheard.Close()
	defer unread.Close()
	for _, w := range []io.Writer{unheard, Writer(t.Context(), unheard)} {
		if _, err := Writer(ctx, w).Write(make([]byte, 4<<20)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("writing to a full pipe through %T: %v, want the context's error", w, err)
		}
	}
}
