package main

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

//go:embed operator
var operatorFiles embed.FS

var templates = template.Must(template.ParseFS(operatorFiles, "operator/*"))

// generateWide writes an operator with 5 controllers for each step of factor, a kind for each, and a
// chain of 4 helper packages for each step, which every controller calls through from end to end.
func generateWide(dir, checkout string, factor int) error {
	controllers, depth := 5*factor, 4*factor
	g := newGenerator(dir, checkout, controllers)
	for i := range controllers {
		g.render(fmt.Sprintf("controller%d/controller.go", i), "controller", i)
	}
	for i := range depth {
		g.render(fmt.Sprintf("step%d/step.go", i), "step", map[string]int{"This": i, "Next": (i + 1) % depth})
	}
	return g.err
}

// long is one Reconcile that has so many of something.
type long struct {
	Shape string
	Size  int
}

var shapes = []string{"requests", "helpers", "branches", "findings"}

func (l long) String() string { return fmt.Sprint(l.Size, " ", l.Shape) }

// bugs is how many findings it must give.
func (l long) bugs() int {
	if l.Shape == "findings" {
		return l.Size + 1
	}
	return 1
}

// generate writes the operator to a folder of its own below root.
func (l long) generate(root, checkout string) (dir string, err error) {
	g := newGenerator(filepath.Join(root, fmt.Sprint(l.Shape, l.Size)), checkout, 1)
	g.render("controller0/controller.go", "long", l)
	return g.dir, g.err
}

type generator struct {
	dir string
	err error
}

// newGenerator writes all of a module but its controllers. Its dependencies are those of opvet's demo.
func newGenerator(dir, checkout string, controllers int) *generator {
	g, donor := &generator{dir: dir}, filepath.Join(checkout, "testdata", "demo")
	g.render("main.go", "main", controllers)
	g.render("api/v1/types.go", "api", controllers)
	goMod, err := os.ReadFile(filepath.Join(donor, "go.mod"))
	_, requirements, _ := strings.Cut(string(goMod), "\ngo ")
	g.write("go.mod", "module example.com/generated\n\ngo "+requirements)
	g.err = errors.Join(g.err, err, copyFile(filepath.Join(donor, "go.sum"), filepath.Join(dir, "go.sum")))
	return g
}

func (g *generator) render(path, name string, data any) {
	var text strings.Builder
	g.err = errors.Join(g.err, templates.ExecuteTemplate(&text, name+".tmpl", data))
	g.write(path, text.String())
}

func (g *generator) write(path, text string) {
	path = filepath.Join(g.dir, path)
	g.err = errors.Join(g.err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
}
