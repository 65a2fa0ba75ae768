package rule

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// Dirs returns the folders in which to seek .rule files, in order: those listed
// in the environment variable HASHLIFE_RULES, which is written like PATH; then
// those given, such as a pattern's own folder; then Golly's usual folders.
func Dirs(near ...string) []string {
	dirs := slices.Concat(filepath.SplitList(os.Getenv("HASHLIFE_RULES")), near, gollyDirs())
	return slices.DeleteFunc(dirs, func(dir string) bool { return dir == "" })
}

// gollyDirs returns the user's own Rules folder, then the places where Golly's
// packages put the supplied one.
func gollyDirs() []string {
	under := func(variable, path string) string {
		if root := os.Getenv(variable); root != "" {
			return filepath.Join(root, path)
		}
		return ""
	}
	switch runtime.GOOS {
	case "windows":
		return []string{under("APPDATA", "Golly/Rules"), under("ProgramFiles", "Golly/Rules")}
	case "darwin":
		return []string{under("HOME", "Library/Application Support/Golly/Rules"), "/Applications/Golly/Rules"}
	}
	return []string{under("HOME", ".golly/Rules"), "/usr/local/share/golly/Rules", "/usr/share/golly/Rules"}
}
