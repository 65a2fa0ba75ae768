//go:build !linux

package arena

import "errors"

const canRemap, hasHugePages = false, false

func remap([]byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }
