#!/usr/bin/env bash
# Gathers into the folder $1 the licence of everything that a release binary holds.
set -euo pipefail
shopt -s nullglob nocaseglob

out=$1

# gather NAME DIR copies the licence files at the top of DIR.
gather() {
	local file
	for file in "$2"/{licen[cs]e,copying,notice,patents,authors}* "$2"/{,third_party_}licen[cs]es/*; do
		if [[ -f $file && $file != *.go ]]; then
			mkdir -p "$out/$1"
			cat "$file" > "$out/$1/${file##*/}"
		fi
	done
}

for system in linux darwin windows; do
	CGO_ENABLED=0 GOOS=$system go list -deps \
		-f '{{with .Module}}{{if not .Main}}{{.Path}}|{{.Dir}}|{{$.ImportPath}}|{{$.Dir}}{{end}}{{end}}' ./cmd/benchbook
done | sort -u | while IFS='|' read -r module module_dir package package_dir; do
	gather "$module" "$module_dir"
	gather "$package" "$package_dir"
	if [[ -z $(find "$out/$module" -maxdepth 1 -iname 'licen[cs]e*' -o -maxdepth 1 -iname 'copying*') ]]; then
		echo "no licence found for $module" >&2
		exit 1
	fi
	# The Go fonts have terms of their own.
	if [[ $package == golang.org/x/image/font/gofont/* ]]; then
		cat "$module_dir/font/gofont/ttfs/README" > "$out/$module/LICENSE.fonts"
	fi
done

mkdir -p "$out/go" "$out/javascript"
cat "$(go env GOROOT)/LICENSE" > "$out/go/LICENSE"
cp assets/vendor/*.LICENSE assets/vendor/*.NOTICE "$out/javascript"
