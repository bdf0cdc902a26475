// Package highlight marks up source code as HTML, with classes that the site's styles colour.
//
// Importing Chroma's own package of lexers would have every command load hundreds of them as it
// starts. So some are kept here, as data, and each is loaded when a note first quotes its language.
package highlight

//go:generate go run gen.go

import (
	"archive/zip"
	_ "embed"
	"html"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
)

// maxLength is the most code, in bytes, that is worth the time of a lexer.
const maxLength = 64 << 10

// lexersZip has a file for each lexer, named with all the names of its language.
//
//go:embed lexers.zip
var lexersZip string

// lexers has a loader for each name of a language.
var lexers = sync.OnceValue(func() map[string]func() (*chroma.RegexLexer, error) {
	archive, err := zip.NewReader(strings.NewReader(lexersZip), int64(len(lexersZip)))
	if err != nil {
		panic(err)
	}
	loaders := map[string]func() (*chroma.RegexLexer, error){}
	for _, file := range archive.File {
		load := sync.OnceValues(func() (*chroma.RegexLexer, error) {
			data, err := fs.ReadFile(archive, file.Name)
			if err != nil {
				return nil, err
			}
			return chroma.Unmarshal(data)
		})
		for name := range strings.FieldsSeq(file.Name) {
			loaders[name] = load
		}
	}
	return loaders
})

// HTML returns code escaped, and marked up if its language is known.
func HTML(code, language string) string {
	tokens := tokenize(code, strings.ToLower(language))
	if tokens == nil {
		return html.EscapeString(code)
	}
	var b strings.Builder
	for _, token := range tokens {
		text := html.EscapeString(token.Value)
		if class := classOf(token.Type); class != "" {
			text = `<span class="` + class + `">` + text + "</span>"
		}
		b.WriteString(text)
	}
	return b.String()
}

func tokenize(code, language string) []chroma.Token {
	if language == "" || len(code) > maxLength || lexers()[language] == nil {
		return nil
	}
	lexer, err := lexers()[language]()
	if err != nil {
		return nil
	}
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexer), nil, code)
	if err != nil {
		return nil
	}
	return tokens
}

var functions = []chroma.TokenType{chroma.NameFunction, chroma.NameClass, chroma.NameTag, chroma.NameBuiltin}

func classOf(t chroma.TokenType) string {
	switch {
	case t.InCategory(chroma.Keyword), t.InSubCategory(chroma.CommentPreproc):
		return "code-keyword"
	case t.InCategory(chroma.Comment), t == chroma.GenericSubheading:
		return "code-comment"
	case t.InSubCategory(chroma.String), t == chroma.GenericInserted:
		return "code-string"
	case t.InSubCategory(chroma.Number), t == chroma.GenericDeleted:
		return "code-number"
	case slices.Contains(functions, t):
		return "code-name"
	}
	return ""
}
