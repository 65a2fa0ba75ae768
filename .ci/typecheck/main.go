// Typecheck checks the module and its tests for each OS/ARCH that it is given.
// It works from source, which is many times quicker than compiling the standard
// library for every platform.
package main

import (
	"log"
	"os"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	for _, platform := range os.Args[1:] {
		system, arch, _ := strings.Cut(platform, "/")
		loaded, err := packages.Load(&packages.Config{
			Mode:  packages.LoadAllSyntax,
			Tests: true,
			Env:   append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch),
		}, "./...")
		if err != nil {
			log.Fatalf("%s: %v", platform, err)
		}
		if faults := packages.PrintErrors(loaded); faults > 0 || len(loaded) == 0 {
			log.Fatalf("%s: %d faults in %d packages", platform, faults, len(loaded))
		}
		log.Printf("%s: %d packages", platform, len(loaded))
	}
}
