package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestMemoryProfilesShowEvenAShortRun(t *testing.T) {
	for _, kind := range []string{"mem", "allocs"} {
		dir := t.TempDir()
		if out, err := exec.Command("hashlife", "run", "acorn", "-g", "5000", "--profile", kind, "--profile-dir", dir).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		packed, _ := os.ReadFile(filepath.Join(dir, "mem.pprof"))
		unpacked, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		profile, err := io.ReadAll(unpacked)
		if err != nil || !strings.Contains(string(profile), "internal/engine") {
			t.Errorf("--profile %s does not name the engine: %v", kind, err)
		}
	}
}
