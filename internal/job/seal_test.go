package job

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

const sealedText = "[M2]\n#G 4\n.*$..*$***$\n4 0 0 0 1\n"

var someJob = strings.Repeat("ab", identityLength/2)

func sealed(t testing.TB, text string) []byte {
	var file bytes.Buffer
	err := writeSealed(&file, someJob, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestASealNamesItsJobAndCatchesAnyDamage(t *testing.T) {
	file := sealed(t, sealedText)
	identity, size, err := readSeal(iotest.OneByteReader(bytes.NewReader(file)))
	if identity != someJob || size != int64(len(sealedText)) || err != nil {
		t.Errorf("readSeal(%q) = %q, %d, %v", file, identity, size, err)
	}
	for i := range file {
		flipped := slices.Clone(file)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, file[:i], file[i+1:], slices.Concat(file, file[:i+1])} {
			if _, _, err := readSeal(bytes.NewReader(damaged)); err == nil {
				t.Errorf("readSeal(%q) found nothing wrong", damaged)
			}
		}
	}
}

func FuzzOnlyWhatWasSealedPasses(f *testing.F) {
	f.Add(sealed(f, sealedText))
	f.Add([]byte(sealedText))
	f.Fuzz(func(t *testing.T, file []byte) {
		if _, size, err := readSeal(bytes.NewReader(file)); err == nil && !bytes.Equal(file, sealed(t, string(file[:size]))) {
			t.Errorf("readSeal(%q) passed", file)
		}
	})
}
