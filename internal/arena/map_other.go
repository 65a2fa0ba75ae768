//go:build !linux

package arena

import "errors"

const canRemap = false

func remap([]byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }
