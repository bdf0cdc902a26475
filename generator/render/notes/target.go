package notes

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/render/markdown"
)

// An Image is a picture that a note shows.
type Image struct {
	Path      string // as config.Files takes it
	Name      string // to publish it under: unique, and free of its folders
	MediaType string
	Data      []byte

	nodes []*ast.Image
}

var mediaTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
	".svg": "image/svg+xml", ".webp": "image/webp", ".avif": "image/avif",
}

// A Link leads to a file or folder of the project, or within the page if Path is empty.
// What it reaches is known only to the site, which checks it and gives it an address.
type Link struct {
	diag.Position
	Written string // as the note has it
	Path    string // as config.Files takes it
	Anchor  string
	URL     string // where it leads from the page that HTML last rendered; empty for nowhere

	node *ast.Link
}

func (n *Note) resolveTargets(files *config.Files, notePath string) {
	local := func(destination []byte) (target *url.URL, ok bool) {
		target, err := url.Parse(unescape(destination))
		if err != nil {
			// A stray "%" is a file's name, not an escape.
			target = &url.URL{Path: string(destination)}
		}
		if ok = target.Scheme == "" && target.Host == ""; ok && target.Path != "" {
			target.Path = config.Join(path.Dir(notePath), target.Path)
		}
		return target, ok
	}
	for _, node := range find[*ast.Link](n.root) {
		if target, ok := local(node.Destination); ok && len(node.Destination) > 0 {
			n.Links = append(n.Links, &Link{Position: n.at(node.Pos()), Written: string(node.Destination), Path: target.Path, Anchor: target.Fragment, node: node})
		}
	}
	images := map[string]*Image{}
	for _, node := range find[*ast.Image](n.root) {
		target, ok := local(node.Destination)
		switch {
		case target.Scheme == "data":
		case !ok:
			n.linkTo(node)
			continue
		case images[target.Path] == nil:
			images[target.Path] = n.loadImage(files, target.Path, n.at(node.Pos()))
			fallthrough
		default:
			images[target.Path].nodes = append(images[target.Path].nodes, node)
		}
		n.caption(node)
	}
}

func (n *Note) loadImage(files *config.Files, name string, at diag.Position) *Image {
	extension := strings.ToLower(path.Ext(name))
	image := &Image{Path: name, MediaType: mediaTypes[extension]}
	if image.MediaType == "" {
		n.problems.Add(at.Errorf("%s is not an image", files.Display(name)).
			WithHint("use PNG, JPEG, GIF, SVG, WebP or AVIF"))
		return image
	}
	data, err := files.ReadBytes(name)
	if err != nil {
		n.problems.AddAt(at, files.Problem(name, err))
	}
	sum := sha256.Sum256(data)
	image.Data, image.Name = data, "image-"+hex.EncodeToString(sum[:6])+extension
	n.Images = append(n.Images, image)
	return image
}

// linkTo turns an image from elsewhere into a link, since a page fetches nothing from the network.
func (n *Note) linkTo(image *ast.Image) {
	n.Warnings.Add(n.at(image.Pos()).Warnf("an image from the network is shown as a link").
		WithHint("save it beside the note to show it"))
	link := ast.NewLink()
	link.Destination = image.Destination
	for outer := image.Parent(); outer != nil; outer = outer.Parent() {
		if outer.Kind() == ast.KindLink {
			link.Destination = nil // links do not nest, and a badge has one around it
		}
	}
	if !image.HasChildren() {
		link.AppendChild(link, ast.NewString([]byte("image")))
	}
	for image.HasChildren() {
		link.AppendChild(link, image.FirstChild())
	}
	image.Parent().ReplaceChild(image.Parent(), image, link)
}

// caption makes a figure of an image that stands alone, with its title or else its description below.
func (n *Note) caption(image *ast.Image) {
	paragraph, text := image.Parent(), cmp.Or(unescape(image.Title), n.text(image))
	if paragraph.Kind() == ast.KindParagraph && paragraph.ChildCount() == 1 && text != "" {
		wrap(paragraph, &wrapper{caption: text})
	}
}

// Relinked returns the note's source with the chosen links leading to their URL, for a copy of the
// note that has left its project.
func (n *Note) Relinked(choose func(*Link) bool) []byte {
	// Another experiment's numbers are written out, since it does not come along.
	var source []byte
	end := 0
	for _, d := range n.directives {
		if d.from != "" {
			source, end = append(append(source, n.source[end:d.start]...), markdown.Figure(d.figure)...), d.end
		}
	}
	source = append(source, n.source[end:]...)
	for _, link := range n.Links {
		if choose(link) {
			// The tree keeps no place for a destination, which may also stand in a definition.
			written := regexp.MustCompile(`(\][(:]\s*)<?` + regexp.QuoteMeta(link.Written) + `>?([\s)]|$)`)
			source = written.ReplaceAll(source, []byte("${1}<"+strings.ReplaceAll(link.URL, "$", "$$")+">${2}"))
		}
	}
	return source
}
