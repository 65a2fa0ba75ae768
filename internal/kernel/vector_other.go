//go:build !amd64 || purego

package kernel

import "github.com/hashlife/hashlife/internal/cpu"

func newLife(cpu.Level) stepper { return lifeGeneric{} }
