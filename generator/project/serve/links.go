package serve

import (
	"path"
	"path/filepath"
	"strings"

	"benchbook/generator/config"
)

// links remembers where the paths that lead through symbolic links end. An edit is reported only
// under its real name, which is not the one that the config uses.
type links struct {
	files   *config.Files
	top     string            // the project's folder, with no links in it
	targets map[string]string // by the name that leads there
}

func newLinks(files *config.Files) *links {
	return &links{files: files, top: realPath(files.Dir), targets: map[string]string{}}
}

// realPath returns an absolute path with no links, or "" if there is no such file.
func realPath(name string) string {
	name, _ = filepath.Abs(name)
	name, _ = filepath.EvalSymlinks(name)
	return name
}

// resolve returns the real name of a file or folder, as config.Files takes it.
func (l *links) resolve(name string) string {
	target := realPath(l.files.Display(name))
	if target == "" || target == filepath.Join(l.top, name) {
		return name
	}
	if relative, err := filepath.Rel(l.top, target); err == nil && filepath.IsLocal(relative) {
		target = relative
	}
	target = filepath.ToSlash(target)
	if target != name {
		l.targets[name] = target
	}
	return target
}

// addAliases adds to some changes the other names by which they are read.
func (l *links) addAliases(changed changes, name string) {
	for alias, target := range l.targets {
		switch {
		case isWithin(target, name):
			changed[alias] = true
		case isWithin(name, target):
			changed[path.Join(alias, strings.TrimPrefix(name, target+"/"))] = true
		}
	}
}
