//go:build ignore

// Gen writes lexers.zip: Chroma's lexers for the languages that notes are likely to quote.
package main

import (
	"archive/zip"
	"bytes"
	"log"
	"os"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

const languages = `bash c c# c++ clojure cmake css dart diff elixir erlang fortran gas go haskell ini java javascript json
	julia kotlin llvm lua nasm ocaml perl powershell protobuf python r ruby rust scala sql swift toml typescript xml yaml zig`

func main() {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name := range strings.FieldsSeq(languages) {
		lexer := lexers.Get(name).(*chroma.RegexLexer)
		data, err := chroma.Marshal(chroma.MustNewLexer(lexer.Config(), func() chroma.Rules { return standalone(lexer) }))
		check(err)
		file, err := w.Create(strings.Join(lexer.Config().Aliases, " "))
		check(err)
		_, err = file.Write(data)
		check(err)
	}
	check(w.Close())
	check(os.WriteFile("lexers.zip", out.Bytes(), 0o666))
}

// standalone returns a lexer's rules, with plain strings for those that hand over to another lexer.
func standalone(lexer *chroma.RegexLexer) chroma.Rules {
	rules := lexer.MustRules().Clone()
	for _, state := range rules {
		for i, rule := range state {
			alone := chroma.MustNewLexer(&chroma.Config{}, func() chroma.Rules {
				return chroma.Rules{"root": {{Pattern: rule.Pattern, Type: rule.Type}}}
			})
			data, err := chroma.Marshal(alone)
			if err != nil || bytes.Contains(data, []byte("<using ")) {
				state[i].Type = chroma.String
			}
		}
	}
	return rules
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
