package html

import (
	"bytes"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchbook/assets"
	"benchbook/generator/diag"
	"benchbook/generator/internal/output"
	"benchbook/templates"
)

func (s *Site) loadTheme() error {
	own, err := s.readOwn("templates")
	if err != nil {
		return err
	}
	if s.assets, err = s.readOwn("assets"); err != nil {
		return err
	}
	s.templates = template.New("").Funcs(template.FuncMap{
		"generator": func() string { return output.Mark },
		"withCode":  withCode,
	})
	for _, name := range overlaid(templates.FS, own) {
		if path.Ext(name) != ".html" {
			continue
		}
		text, ok := own[name]
		if !ok {
			text, _ = templates.FS.ReadFile(name)
		}
		if _, err := s.templates.New(name).Parse(string(text)); err != nil {
			return s.templateProblem(err)
		}
	}
	return nil
}

// withCode escapes a message that was worded for a terminal too, and sets what it has between backticks as code.
func withCode(message string) template.HTML {
	parts := strings.Split(template.HTMLEscapeString(message), "`")
	if len(parts)%2 == 0 {
		return template.HTML(strings.Join(parts, "`"))
	}
	for i := 1; i < len(parts); i += 2 {
		parts[i] = "<code>" + parts[i] + "</code>"
	}
	return template.HTML(strings.Join(parts, ""))
}

// readOwn reads the project's files in a folder, by their names within it.
func (s *Site) readOwn(folder string) (map[string][]byte, error) {
	files := map[string][]byte{}
	if project := s.Files.FS(); project == nil {
		return files, nil
	} else if info, err := fs.Stat(project, folder); err != nil || !info.IsDir() {
		return files, nil
	}
	names, _ := s.Files.Expand(folder) // which fails only for an empty folder
	for _, name := range names {
		if !slices.Contains(themeExtensions, strings.ToLower(path.Ext(name))) {
			continue
		}
		data, err := s.Files.ReadBytes(name)
		if err != nil {
			return nil, s.Files.Problem(name, err)
		}
		files[strings.TrimPrefix(name, folder+"/")], s.Inputs = data, append(s.Inputs, name)
	}
	return files, nil
}

// themeExtensions keeps whatever else a repository has in folders of these common names private.
var themeExtensions = strings.Fields(".html .css .js .svg .png .jpg .jpeg .gif .webp .avif .ico .woff .woff2")

// overlaid lists, in order, the embedded files and a project's own.
func overlaid(embedded fs.FS, own map[string][]byte) []string {
	names := slices.Collect(maps.Keys(own))
	fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *Site) asset(name string) []byte {
	data, ok := s.assets[name]
	if !ok {
		data, _ = assets.FS.ReadFile(name)
	}
	return data
}

// assetPath returns where an asset is published. Jekyll would drop a folder called vendor.
func assetPath(name string) string { return "assets/" + strings.TrimPrefix(name, "vendor/") }

// render executes a template, in memory if that is large enough.
func (s *Site) render(memory []byte, name string, data *pageData) ([]byte, error) {
	if size := data.size(); cap(memory) < size {
		memory = make([]byte, size)
	}
	html := bytes.NewBuffer(memory[:0])
	if err := s.templates.ExecuteTemplate(html, name, data); err != nil {
		return nil, s.templateProblem(err)
	}
	return html.Bytes(), nil
}

// templateProblem gives a template's error the position of the file that the user can mend.
func (s *Site) templateProblem(err error) error {
	m := regexp.MustCompile(`(?s)template: ?([^:]+):(\d+)(?::(\d+))?: (.*)`).FindStringSubmatch(err.Error())
	if m == nil {
		return err
	}
	at := diag.Position{File: s.Files.Display("templates/" + m[1])}
	at.Line, _ = strconv.Atoi(m[2])
	at.Column, _ = strconv.Atoi(m[3])
	return at.Errorf("%s", m[4]).WithHint("templates use Go's html/template; remove the file to use the built-in one")
}
